#include "backend/level_zero/adoption.h"

#include <array>

#include "support/error.h"

namespace chip::backend::level_zero {
namespace {

void need(bool condition, const char* otherwise) {
  if (!condition) throw Error(Failure::InvalidArgument, otherwise);
}

// True also if the loader or the driver has no answer.
template <class T>
bool mayBe(T expected, ze_result_t (*query)(ze_command_list_handle_t, T*),
           ze_command_list_handle_t list) {
  T answer{};
  return !query || query(list, &answer) != ZE_RESULT_SUCCESS || answer == expected;
}

}  // namespace

void requireUsableList(const DeviceContext& context, ze_command_list_handle_t list) {
  if (context.device.apiVersion < kListQueriesVersion) return;
  need(mayBe<ze_bool_t>(true, api().zeCommandListIsImmediate, list),
       "a stream needs an immediate command list");
  need(mayBe(context.handle, api().zeCommandListGetContextHandle, list) &&
           mayBe(context.device.handle, api().zeCommandListGetDeviceHandle, list),
       "the list is of another context or device");
  uint32_t ordinal = 0;
  const auto askOrdinal = api().zeCommandListGetOrdinal;
  if (!askOrdinal || askOrdinal(list, &ordinal) != ZE_RESULT_SUCCESS) return;
  need(context.device.computeOrdinals.contains(ordinal), "a stream needs a list that runs kernels");
}

void requireMemoryOfKind(const DeviceContext& context, MemoryKind kind, const void* start,
                         size_t bytes) {
  constexpr std::array kTypes{ZE_MEMORY_TYPE_DEVICE, ZE_MEMORY_TYPE_HOST, ZE_MEMORY_TYPE_SHARED};
  for (const size_t offset : {size_t{0}, bytes - 1}) {
    need(context.memoryTypeOf(static_cast<const char*>(start) + offset) ==
             kTypes.at(static_cast<size_t>(kind)),
         "the driver has no such memory of that type");
  }
}

}  // namespace chip::backend::level_zero
