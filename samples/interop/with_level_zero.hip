// Calls Level Zero from a HIP program, as a library such as oneMKL would: on HIP's context, memory
// and stream. Build: hipcc with_level_zero.hip -lze_loader
#include <hip/chip_native.h>
#include <level_zero/ze_api.h>

#include "../sample.h"

__global__ void addIndex(unsigned* values) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = values[i] * 3 + i;
}

void check(ze_result_t result, int line = __builtin_LINE()) {
  if (result == ZE_RESULT_SUCCESS) return;
  std::fprintf(stderr, "line %d: Level Zero error 0x%x\n", line, result);
  std::exit(EXIT_FAILURE);
}

int main() {
  printDevice();
  chipNativeDevice native;
  CHECK(chipDeviceGetNative(&native, 0));
  if (native.api != chipNativeApiLevelZero) {
    std::puts("HIP uses no Level Zero device here");
    return 4;
  }
  auto device = static_cast<ze_device_handle_t>(native.device);
  const auto context = static_cast<ze_context_handle_t>(native.context);
  const size_t count = 1 << 18;
  const DeviceArray<unsigned> first(count), second(count);

  // The stream's own list: commands run in the order of the calls.
  hipStream_t stream;
  ze_command_list_handle_t list;
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CHECK(chipStreamGetNative(reinterpret_cast<void**>(&list), stream));
  const unsigned char byte = 1;
  check(zeCommandListAppendMemoryFill(list, first.data(), &byte, 1, first.bytes(), nullptr, 0,
                                      nullptr));
  addIndex<<<blocksFor(count, 256), 256, 0, stream>>>(first.data());

  // A list that HIP does not know: events order it with the stream, both ways.
  const ze_command_queue_desc_t ofList{.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                       .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
  const ze_event_pool_desc_t ofPool{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                    ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
  const ze_event_desc_t ofEvent{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr, 0, ZE_EVENT_SCOPE_FLAG_HOST};
  ze_command_list_handle_t other;
  ze_event_pool_handle_t pool;
  ze_event_handle_t nativeAdded, nativeCopied;
  check(zeCommandListCreateImmediate(context, device, &ofList, &other));
  check(zeEventPoolCreate(context, &ofPool, 1, &device, &pool));
  check(zeEventCreate(pool, &ofEvent, &nativeCopied));

  hipEvent_t added, copied;
  CHECK(hipEventCreate(&added));
  CHECK(hipEventRecord(added, stream));
  CHECK(chipEventGetNative(reinterpret_cast<void**>(&nativeAdded), added));
  check(zeCommandListAppendMemoryCopy(other, second.data(), first.data(), first.bytes(),
                                      nativeCopied, 1, &nativeAdded));
  CHECK(chipEventCreateFromNative(&copied, nativeCopied));
  CHECK(hipStreamWaitEvent(stream, copied));
  addIndex<<<blocksFor(count, 256), 256, 0, stream>>>(second.data());

  std::vector<unsigned> got(count), want(count);
  check(zeCommandListAppendMemoryCopy(list, got.data(), second.data(), second.bytes(), nullptr, 0,
                                      nullptr));
  CHECK(hipStreamSynchronize(stream));  // which waits for Level Zero's copy too
  for (unsigned i = 0; i < count; ++i) want[i] = (0x01010101 * 3 + i) * 3 + i;

  for (hipEvent_t event : {added, copied}) CHECK(hipEventDestroy(event));
  CHECK(hipStreamDestroy(stream));
  check(zeEventDestroy(nativeCopied));
  check(zeEventPoolDestroy(pool));
  check(zeCommandListDestroy(other));
  return verdict("HIP with Level Zero", got, want);
}
