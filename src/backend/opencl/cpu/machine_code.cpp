#include "backend/opencl/cpu/machine_code.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <initializer_list>
#include <utility>

#include "backend/opencl/cpu/kernel_code.h"

namespace chip::backend::opencl::cpu {
namespace {

constexpr uintptr_t kPageBytes = 4096;
constexpr uint8_t kReturn = 0xc3;

struct DisabledFunction {
  std::atomic<uintptr_t> entry;
  std::atomic<uint8_t> firstByte;
};
std::array<DisabledFunction, 64> disabled;

// The system call reads its argument before it rejects the operation.
bool isReadable(uintptr_t address) {
  return address >= kPageBytes &&
         syscall(SYS_rt_sigprocmask, -1, address & ~uintptr_t{7}, nullptr, 8) == -1 &&
         errno == EINVAL;
}

template <class T>
T valueAt(uintptr_t address) {
  T value;
  std::memcpy(&value, reinterpret_cast<const void*>(address), sizeof value);
  return value;
}

// As the compiler wrote it.
uint8_t codeAt(uintptr_t address) {
  const auto byte = valueAt<uint8_t>(address);
  if (byte != kReturn) return byte;
  for (const DisabledFunction& function : disabled)
    if (function.entry == address) return function.firstByte;
  return byte;
}

// The length of a ModRM byte with the SIB byte and displacement that follow it.
size_t operandBytes(uintptr_t modRm) {
  const unsigned mode = codeAt(modRm) >> 6, base = codeAt(modRm) & 7;
  if (mode == 3) return 1;
  const bool hasSib = base == 4;
  const bool hasNoBase = mode == 0 && (hasSib ? codeAt(modRm + 1) & 7 : base) == 5;
  return 1 + hasSib + (mode == 1 ? 1 : mode == 2 || hasNoBase ? 4 : 0);
}

// A driver calls a kernel through a pointer, and its own functions by name or through the GOT.
bool followsIndirectCall(uintptr_t address) {
  constexpr uint8_t kThroughGot = 0x15;
  for (uintptr_t call = address - 2; call >= address - 7; --call) {
    if (codeAt(call) == 0xff && (codeAt(call + 1) >> 3 & 7) == 2 &&
        codeAt(call + 1) != kThroughGot && call + 1 + operandBytes(call + 1) == address)
      return true;
  }
  return false;
}

// The callee-saved registers, in the order in which LLVM pushes them.
struct SavedRegister {
  int inContext;
  int inDwarf;
  std::initializer_list<uint8_t> push;
};
const std::array<SavedRegister, 6> kSavedRegisters{{{REG_RBP, 6, {0x55}},
                                                    {REG_R15, 15, {0x41, 0x57}},
                                                    {REG_R14, 14, {0x41, 0x56}},
                                                    {REG_R13, 13, {0x41, 0x55}},
                                                    {REG_R12, 12, {0x41, 0x54}},
                                                    {REG_RBX, 3, {0x53}}}};

struct Frame {
  uintptr_t pc = 0;
  uintptr_t sp = 0;
  std::array<uintptr_t, kSavedRegisters.size()> saved{};  // RBP is the first
};

// The part of a function's prologue that has run.
struct Prologue {
  // Reads from `start`, and no further than `end`.
  Prologue(uintptr_t start, uintptr_t end) : next(start), end(end) {
    for (size_t i = 0; i < kSavedRegisters.size(); ++i) {
      pushes[i] = take(kSavedRegisters[i].push);
      if (i == 0 && pushes[i]) hasFramePointer = take({0x48, 0x89, 0xe5});  // mov rbp, rsp
    }
    if (take({0x50})) {  // push rax
      localBytes = 8;
    } else if (take({0x48, 0x83, 0xec})) {  // sub rsp, imm8
      localBytes = valueAt<uint8_t>(next);
    } else if (take({0x48, 0x81, 0xec})) {  // sub rsp, imm32
      localBytes = valueAt<uint32_t>(next);
    }
  }

  bool take(std::initializer_list<uint8_t> bytes) {
    if (next + bytes.size() > end) return false;
    for (uintptr_t place = next; const uint8_t byte : bytes)
      if (codeAt(place++) != byte) return false;
    next += bytes.size();
    return true;
  }

  uintptr_t next;
  uintptr_t end;
  std::array<bool, kSavedRegisters.size()> pushes{};
  bool hasFramePointer = false;
  uintptr_t localBytes = 0;
};

// The caller's frame, if a return address lies where this prologue would have left it.
std::optional<Frame> callerOf(const Frame& frame, const Prologue& prologue) {
  const uintptr_t slot =
      prologue.hasFramePointer
          ? frame.saved[0] + 8
          : frame.sp + prologue.localBytes + 8 * std::ranges::count(prologue.pushes, true);
  if (slot < frame.sp || slot % 16 != 8 || !isReadable(slot)) return std::nullopt;
  Frame caller{valueAt<uintptr_t>(slot), slot + 8, frame.saved};
  if (!isReadable(caller.pc - 8) || !isReadable(caller.pc)) return std::nullopt;
  const bool isReturnAddress = isKernelCode(caller.pc)
                                   ? codeAt(caller.pc - 5) == 0xe8 || followsIndirectCall(caller.pc)
                                   : isDriverCode(caller.pc) && followsIndirectCall(caller.pc);
  if (!isReturnAddress) return std::nullopt;
  uintptr_t pushed = slot;
  for (size_t i = 0; i < kSavedRegisters.size(); ++i)
    if (prologue.pushes[i]) caller.saved[i] = valueAt<uintptr_t>(pushed -= 8);
  return caller;
}

// Kernels have no unwind tables. So this looks back for the nearest prologue that fits the stack,
// and if none does, takes the function for a leaf without a frame.
std::optional<Frame> callerOfKernelFrame(const Frame& frame) {
  constexpr uintptr_t kLongestFunction = uintptr_t{4} << 20;
  for (uintptr_t start = frame.pc - 1; frame.pc - start < kLongestFunction; --start) {
    const bool entersPage = start % kPageBytes == kPageBytes - 1;
    if (entersPage && !(isReadable(start) && isKernelCode(start))) break;
    const Prologue prologue(start, frame.pc);
    if (prologue.next == start) continue;
    if (const std::optional<Frame> caller = callerOf(frame, prologue)) return caller;
  }
  return callerOf(frame, Prologue(frame.pc, frame.pc));
}

// A kernel may be in memcpy or a math library, which do have unwind tables.
std::optional<Frame> innermostKernelFrame(const ucontext_t& context) {
  const greg_t* registers = context.uc_mcontext.gregs;
  struct Search {
    Frame frame;
    int framesLeft = -1;  // until the interrupted one is reached
    bool isFound = false;
  } search{
      {static_cast<uintptr_t>(registers[REG_RIP]), static_cast<uintptr_t>(registers[REG_RSP])}};
  if (!isReadable(search.frame.pc) || !isReadable(search.frame.sp)) return std::nullopt;
  if (isKernelCode(search.frame.pc)) {
    for (size_t i = 0; i < kSavedRegisters.size(); ++i)
      search.frame.saved[i] = registers[kSavedRegisters[i].inContext];
    return search.frame;
  }
  const auto visit = [](_Unwind_Context* unwound, void* data) {
    constexpr int kDeepestLibraryCall = 3;
    auto& [frame, framesLeft, isFound] = *static_cast<Search*>(data);
    const uintptr_t pc = _Unwind_GetIP(unwound);
    if (framesLeft < 0) {
      if (pc == frame.pc) framesLeft = kDeepestLibraryCall;
      return _URC_NO_REASON;
    }
    if (!isKernelCode(pc)) return --framesLeft > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
    frame = {pc, _Unwind_GetCFA(unwound)};
    for (size_t i = 0; i < kSavedRegisters.size(); ++i)
      frame.saved[i] = _Unwind_GetGR(unwound, kSavedRegisters[i].inDwarf);
    isFound = true;
    return _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(visit, &search);
  return search.isFound ? std::optional(search.frame) : std::nullopt;
}

void writeCode(uintptr_t address, uint8_t byte) {
  void* page = reinterpret_cast<void*>(address & -kPageBytes);
  if (mprotect(page, kPageBytes, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) return;
  *reinterpret_cast<volatile uint8_t*>(address) = byte;
  mprotect(page, kPageBytes, PROT_READ | PROT_EXEC);
}

}  // namespace

std::optional<uintptr_t> returnFromKernel(ucontext_t& context) {
  std::optional<Frame> frame = innermostKernelFrame(context);
  uintptr_t outermost = 0;
  while (frame && isKernelCode(frame->pc)) {
    outermost = frame->pc;
    frame = callerOfKernelFrame(*frame);
  }
  if (!frame) return std::nullopt;
  greg_t* registers = context.uc_mcontext.gregs;
  registers[REG_RIP] = static_cast<greg_t>(frame->pc);
  registers[REG_RSP] = static_cast<greg_t>(frame->sp);
  for (size_t i = 0; i < kSavedRegisters.size(); ++i)
    registers[kSavedRegisters[i].inContext] = static_cast<greg_t>(frame->saved[i]);
  return outermost;
}

bool skipDivision(ucontext_t& context) {
  greg_t& pc = context.uc_mcontext.gregs[REG_RIP];
  uintptr_t opcode = pc;
  while (codeAt(opcode) == 0x66 || codeAt(opcode) >> 4 == 4) ++opcode;  // operand size, REX
  if ((codeAt(opcode) & 0xfe) != 0xf6) return false;
  const uintptr_t next = opcode + 1 + operandBytes(opcode + 1);
  pc = static_cast<greg_t>(next);
  return true;
}

void disableFunction(uintptr_t entry) {
  const auto firstByte = valueAt<uint8_t>(entry);
  auto* free = std::ranges::find_if(disabled, [](const auto& one) { return one.entry == 0; });
  if (firstByte == kReturn || free == disabled.end()) return;
  free->firstByte = firstByte;
  free->entry = entry;
  writeCode(entry, kReturn);
}

void enableFunctionsWhere(bool (*isStillLoaded)(uintptr_t entry)) {
  for (DisabledFunction& function : disabled) {
    const uintptr_t entry = function.entry;
    if (entry && isStillLoaded(entry) && valueAt<uint8_t>(entry) == kReturn)
      writeCode(entry, function.firstByte);
    function.entry = 0;
  }
}

}  // namespace chip::backend::opencl::cpu
