#include "core/kernels/module_state.h"

#include "core/kernels/services.h"
#include "core/memory/copy.h"
#include "core/memory/device_allocator.h"
#include "core/memory/fill.h"
#include "core/streams/stream_set.h"

namespace chip::core {

ModuleState::ModuleState(Device& device, const code::StateLayout& layout,
                         const Variables& managed) {
  if (layout.size == 0) return;
  const size_t alignment = std::max<size_t>(layout.alignment, kBlockAlignment);
  const size_t bytes = roundUp(layout.size, sizeof(uint64_t));
  block_ = allocatorOf(device).allocate(backend::MemoryKind::Device,
                                        checkedOffset(1, layout.size, 2 * alignment));
  start_ = reinterpret_cast<char*>(roundUp(reinterpret_cast<uintptr_t>(block_.get()), alignment));
  const code::StateHeader header = servicesOf(device).headerFor(layout);

  Stream& stream = streamsOf(device).internal();
  const auto write = [&](uint64_t offset, const void* value, size_t size) {
    require(offset <= bytes && size <= bytes - offset, hipErrorInvalidImage);
    copyAsync(stream, {Region::on(device, start_ + offset), Region::pageable(value), {size, 1, 1}});
  };
  try {
    enqueueFill(stream, {Region::on(device, start_), {bytes, 1, 1}, 0, sizeof(uint64_t)});
    write(0, &header, sizeof header);
    exposed_.add(device, start_, sizeof header, "state of the module");
    for (const code::Variable& variable : layout.variables) {
      exposed_.add(device, start_ + variable.offset, variable.size, "variable", variable.name);
      write(variable.offset, variable.initialBytes.data(), variable.initialBytes.size());
      if (const auto elsewhere = managed.find(variable.name); elsewhere != managed.end()) {
        write(variable.offset, &elsewhere->second->start, sizeof(void*));
      } else if (!variable.name.empty()) {
        variables_[variable.name] =
            describeAllocation(Allocation::Origin::Variable, backend::MemoryKind::Device, device,
                               start_ + variable.offset, variable.size);
      }
    }
    for (const code::Relocation& relocation : layout.relocations) {
      const char* target = start_ + relocation.target;
      write(relocation.offset, &target, sizeof target);
    }
    stream.synchronize();
  } catch (...) {
    stream.keepUntilDone(std::make_shared<Block>(std::move(block_)));
    throw;
  }
  for (const auto& [name, variable] : variables_) {
    if (variable->bytes) addAllocation(variable);
  }
}

ModuleState::~ModuleState() {
  for (const auto& [name, variable] : variables_) removeAllocation(*variable);
}

AllocationPtr ModuleState::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : found->second;
}

}  // namespace chip::core
