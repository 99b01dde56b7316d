#include "ze_sim/host_pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "support/descriptor.h"
#include "support/memory_mappings.h"
#include "support/process_state.h"
#include "ze_sim/arena.h"
#include "ze_sim/report.h"

namespace ze_sim {
namespace {

// A fault may be delivered after its move has ended, so the latest few are remembered.
struct Move {
  std::atomic<const void*> start, end;
};
std::array<Move, 16> moves;
size_t moveCount = 0;

// Puts the pages at `replacement` in place of these, with the same contents. Other threads may be
// writing to the program's variables there, and this thread's stack may be there too.
void replacePages(const Range& pages, void* replacement) {
  if (replacement == MAP_FAILED) report("cannot map pages to stand in for the program's");
  Move& move = moves[moveCount++ % moves.size()];
  move.start = pages.start;
  move.end = pages.start + pages.bytes;
  chip::onSpareStack([pages, replacement] {
    mprotect(pages.start, pages.bytes, PROT_READ);
    // Not memcpy: a sanitizer's would object to the gaps between the program's variables.
    const void* from = pages.start;
    void* to = replacement;
    size_t bytes = pages.bytes;
    asm volatile("rep movsb" : "+S"(from), "+D"(to), "+c"(bytes) : : "memory");
    mremap(replacement, pages.bytes, pages.bytes, MREMAP_MAYMOVE | MREMAP_FIXED, pages.start);
  });
}

}  // namespace

bool shareWithExecutor(const Range& pages) {
  if (std::ranges::any_of(chip::mappingsOver(pages.start, pages.bytes),
                          [](const auto& one) { return one.isShared || !one.isWritable; }))
    return false;
  const auto file = chip::Descriptor::memoryFile("ze-sim-host-pages", pages.bytes);
  const std::string path = chip::concat("/proc/", getpid(), "/fd/", file.get());
  if (!askExecutor(Message(Request::Share, pages, path)).take<bool>()) return false;
  replacePages(pages, file.map(pages.bytes));
  return true;
}

void stopSharing(const Range& pages) {
  askExecutor(Message(Request::Unshare, pages));
  // The program may have unmapped them already.
  const auto mappings = chip::mappingsOver(pages.start, pages.bytes);
  if (mappings.empty() || !std::ranges::all_of(mappings, &chip::MemoryMapping::isShared)) return;
  replacePages(pages, mmap(nullptr, pages.bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

bool wasMoving(const void* address) {
  return std::ranges::any_of(
      moves, [&](const Move& move) { return address >= move.start && address < move.end; });
}

}  // namespace ze_sim
