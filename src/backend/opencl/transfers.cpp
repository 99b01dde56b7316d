#include "backend/opencl/transfers.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace chip::backend::opencl {
namespace {

constexpr const char* kCopySource = R"(
kernel void transfer(ulong to, ulong toRow, ulong toSlice, ulong from, ulong fromRow,
                     ulong fromSlice, ulong unit, ulong width, ulong rows, ulong count) {
  for (ulong i = get_global_id(0); i < count; i += get_global_size(0)) {
    ulong line = i / width, x = (i - line * width) * unit, z = line / rows, y = line - z * rows;
    ulong target = to + z * toSlice + y * toRow + x, source = from + z * fromSlice + y * fromRow + x;
    if (unit == 16) *(global uint4*)target = *(global uint4*)source;
    else if (unit == 4) *(global uint*)target = *(global uint*)source;
    else *(global uchar*)target = *(global uchar*)source;
  }
})";

constexpr const char* kFillSource = R"(
kernel void transfer(ulong to, ulong pattern, ulong unit, ulong count) {
  for (ulong i = get_global_id(0); i < count; i += get_global_size(0)) {
    if (unit == 8) ((global ulong*)to)[i] = pattern;
    else if (unit == 4) ((global uint*)to)[i] = pattern;
    else if (unit == 2) ((global ushort*)to)[i] = pattern;
    else ((global uchar*)to)[i] = pattern;
  }
})";

struct StridedCopy {
  Strided to;
  Strided from;
  Extent extent;

  template <class Copy>
  void forEachRow(Copy copy) const {
    const auto row = [](const Strided& side, size_t y, size_t z) {
      return static_cast<char*>(side.start) + z * side.slicePitch + y * side.rowPitch;
    };
    for (size_t z = 0; z < extent.slices; ++z) {
      for (size_t y = 0; y < extent.rows; ++y)
        copy(row(to, y, z), row(from, y, z), extent.rowBytes);
    }
  }
};

// The pattern repeats in all eight bytes.
struct RunFill {
  char* to;
  std::array<std::byte, 8> pattern;
  size_t bytes;
};

void runOnHost(const StridedCopy& copy) { copy.forEachRow(std::memcpy); }

void runOnHost(const RunFill& fill) {
  const auto [to, pattern, bytes] = fill;
  if (std::ranges::count(pattern, pattern[0]) == 8) {
    std::memset(to, static_cast<int>(pattern[0]), bytes);
    return;
  }
  for (size_t word = 0; word < bytes / 8; ++word) std::memcpy(to + 8 * word, pattern.data(), 8);
  std::memcpy(to + bytes / 8 * 8, pattern.data(), bytes % 8);
}

// The driver keeps a copy of the job.
template <class Job>
void enqueueOnHost(const Api& api, cl_command_queue queue, Job job) {
  const auto run = [](void* copy) { runOnHost(*static_cast<Job*>(copy)); };
  check(api.clEnqueueNativeKernel(queue, run, &job, sizeof job, 0, nullptr, nullptr, 0, nullptr,
                                  nullptr),
        "clEnqueueNativeKernel");
}

uint64_t address(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

}  // namespace

void Transfers::copy(cl_command_queue queue, const Strided& to, const Strided& from,
                     const Extent& extent) {
  StridedCopy copy{to, from, extent};
  if (usesSystemMemory()) return enqueueOnHost(context_.api(), queue, copy);
  constexpr size_t kFewRows = 4;
  const size_t rows = extent.rows * extent.slices;
  if (rows <= kFewRows || !memory_.isReachable(to.start) || !memory_.isReachable(from.start)) {
    return copy.forEachRow([&](void* target, const void* source, size_t bytes) {
      memory_.copy(queue, target, source, bytes, nullptr);
    });
  }
  const uint64_t bits = address(to.start) | to.rowPitch | to.slicePitch | address(from.start) |
                        from.rowPitch | from.slicePitch | extent.rowBytes;
  const uint64_t unit = bits % 16 == 0 ? 16 : bits % 4 == 0 ? 4 : 1;
  const uint64_t width = extent.rowBytes / unit;
  const uint64_t arguments[] = {
      address(to.start), to.rowPitch, to.slicePitch, address(from.start), from.rowPitch,
      from.slicePitch,   unit,        width,         extent.rows,         width * rows};
  run(copyKernel_, kCopySource, queue, width * rows, arguments);
}

void Transfers::fill(cl_command_queue queue, void* to, std::span<const std::byte> pattern,
                     size_t bytes) {
  std::array<std::byte, 8> repeated;
  for (size_t i = 0; i < repeated.size(); ++i) repeated[i] = pattern[i % pattern.size()];
  // PoCL crashes when asked to fill memory that it did not allocate.
  if (usesSystemMemory())
    return enqueueOnHost(context_.api(), queue, RunFill{static_cast<char*>(to), repeated, bytes});
  // GPUs fill fastest in wide units, so the unaligned tail of a long fill is done separately.
  constexpr size_t kLongRun = 1 << 20;
  if (const size_t odd = bytes % repeated.size(); odd && bytes > kLongRun) {
    fill(queue, static_cast<char*>(to) + bytes - odd, pattern, odd);
    bytes -= odd;
  }
  const uint64_t unit = uint64_t{1} << std::countr_zero(address(to) | bytes | repeated.size());
  if (memory_.canFill(to, bytes))
    return memory_.fill(queue, to, std::span(repeated).first(unit), bytes);
  const uint64_t arguments[] = {address(to), std::bit_cast<uint64_t>(repeated), unit, bytes / unit};
  run(fillKernel_, kFillSource, queue, bytes / unit, arguments);
}

void Transfers::run(LazyKernel& lazy, const char* source, cl_command_queue queue, size_t items,
                    std::span<const uint64_t> arguments) {
  std::unique_lock lock(lazy.mutex);
  if (!lazy.kernel) {
    KernelRequest request{.entryPoint = "transfer", .usesIndirectPointers = true};
    request.signature.parameters.assign(arguments.size(), {.size = sizeof(uint64_t)});
    callDriver([&] {
      lazy.kernel = std::make_unique<OpenClKernel>(
          context_, memory_, buildProgram(context_, ProgramForm::Source, source), request);
    });
  }
  lock.unlock();
  std::vector<const void*> values;
  for (const uint64_t& argument : arguments) values.push_back(&argument);
  const uint32_t threads = std::min(256u, lazy.kernel->info().maxBlockThreads);
  const uint32_t blocks = std::min<size_t>((items + threads - 1) / threads, 1 << 16);
  lazy.kernel->enqueue(queue, 0, {{blocks, 1, 1}, {threads, 1, 1}, values.data(), 0});
}

}  // namespace chip::backend::opencl
