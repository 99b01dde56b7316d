#include "backend/opencl/memory.h"

namespace chip::backend::opencl {

Memory::Memory(const Context& context)
    : context_(context),
      readiesByArgument_(context.device().memoryModel != MemoryModel::System &&
                         !context.device().quirks.buffersHaveAddresses),
      listsAllocations_(readiesByArgument_ && context.device().memoryModel == MemoryModel::Svm) {}

void* Memory::track(const Block& block) {
  if (!block.start) return nullptr;
  size_t capacity = block.bytes + kSlack;
  void* aligned = block.start;
  std::align(kSlack, block.bytes, aligned, capacity);
  const std::lock_guard lock(mutex_);
  blocks_[aligned] = block;
  ++version_;
  return aligned;
}

void Memory::add(void* start, size_t bytes) {
  const std::lock_guard lock(mutex_);
  blocks_[start] = {start, bytes};
  ++version_;
}

Memory::Block Memory::forget(void* allocation) {
  const std::lock_guard noLaunchListsIt(listed_);
  const std::lock_guard lock(mutex_);
  ++version_;
  return blocks_.extract(allocation).mapped();
}

std::vector<const void*> Memory::starts() const {
  std::vector<const void*> starts;
  const std::lock_guard lock(mutex_);
  for (const auto& [aligned, block] : blocks_) starts.push_back(block.start);
  return starts;
}

Memory::Block Memory::blockAt(const void* address) const {
  const std::lock_guard lock(mutex_);
  const auto after = blocks_.upper_bound(address);
  if (after == blocks_.begin()) return {};
  const auto& [aligned, block] = *std::prev(after);
  return address < static_cast<const char*>(aligned) + block.bytes ? block : Block{};
}

bool Memory::isReachable(const void* address) const {
  return context_.device().info.reachesPageableMemory || blockAt(address).start;
}

void Memory::copy(cl_command_queue queue, void* to, const void* from, size_t bytes,
                  cl_event* event) {
  check(context_.api().clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, bytes, 0, nullptr, event),
        "clEnqueueSVMMemcpy");
}

void Memory::fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                  size_t bytes) {
  check(context_.api().clEnqueueSVMMemFill(queue, to, pattern.data(), pattern.size(), bytes, 0,
                                           nullptr, nullptr),
        "clEnqueueSVMMemFill");
}

cl_int Memory::setPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  return context_.api().clSetKernelArgSVMPointer(kernel, index, pointer);
}

}  // namespace chip::backend::opencl
