// The functions that stay imports in SPIR-V: its own operations, and CHIP's warp operations.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// SPIR-V's scopes.
enum class Scope : unsigned { System = 0, Device = 1, Block = 2, Warp = 3 };

inline constexpr unsigned kWarpSize = 32;
inline constexpr unsigned kMaxBlockThreads = 1024;

// include/hip/device/warp.h declares these. The first operand of all but kLaneId is a mask.
inline constexpr StringLiteral kLaneId = "__chip_lane_id_v1";
inline constexpr StringLiteral kShuffle = "__chip_shuffle_v1";
inline constexpr StringLiteral kShuffleBy = "__chip_shuffle_by_v1";
inline constexpr StringLiteral kBallot = "__chip_ballot_v1";
inline constexpr StringLiteral kSyncWarp = "__chip_sync_warp_v1";
// clock64, or wall_clock64 if its operand is one.
inline constexpr StringLiteral kClock = "__chip_clock_v1";
// From a float to the bits of the nearest bfloat16, as an i32.
inline constexpr StringLiteral kRoundToBfloat16 = "__chip_round_to_bfloat16_v1";
// __byte_perm, with bit 3 of each selector clear.
inline constexpr StringLiteral kPermuteBytes = "__chip_permute_bytes_v1";
// See atomics.h.
inline constexpr StringLiteral kWrappingCountPrefix = "__chip_count_wrapping";
// See narrow_atomics.h.
inline constexpr StringLiteral kNarrowAddPrefix = "__chip_add_narrow";
// A thread's stack for recursion, in private memory, and its size. The operand of both is the size
// that it has at least.
inline constexpr StringLiteral kStack = "__chip_stack_v1";
inline constexpr StringLiteral kStackBytes = "__chip_stack_bytes_v1";
// The stack's size excludes this header. It is also the stack's alignment.
inline constexpr unsigned kStackHeaderBytes = 16;

// The prefix of spirvNameOf for the fast, less exact math functions.
inline constexpr StringLiteral kNativeMathPrefix = "ocl_native_";

// "ControlBarrier" for __spirv_ControlBarrier, however it is mangled. Empty for anything else.
StringRef spirvNameOf(const Function& function);
StringRef spirvNameOf(const Value* call);
StringRef calleeNameOf(const Value* call);

bool isBarrier(const Value* value);
// A shuffle, ballot or warp barrier: what the lanes of a warp do together.
bool isWarpOperation(const Value* value);
bool isNarrowAdd(const Value* value);
bool isWrappingCount(const Value* value);
bool isAtomicCall(const Value* value);
// A call to one of OpenCL's math functions, or one of LLVM's, that is more than an instruction.
bool callsMathFunction(const Value* value);
// Whether it only computes, and cannot fail, where or for whichever lanes it runs.
bool isHarmless(const Instruction& instruction);
// A math function whose result is not fixed by IEEE 754.
bool isInexactMath(const Value* value);
bool isCostlyMath(Intrinsic::ID id);

// Calls __spirv_<name>. `pointee` is what pointer arguments point to.
CallInst* callSpirv(IRBuilderBase& builder, StringRef name, Type* result,
                    ArrayRef<Value*> arguments, Type* pointee = nullptr);
CallInst* callWarpOperation(IRBuilderBase& builder, StringRef name, ArrayRef<Value*> arguments);
void emitBarrier(IRBuilderBase& builder, Scope scope = Scope::Block);
void emitFence(IRBuilderBase& builder, Scope scope);
// An index built-in, such as "LocalInvocationId", as an i32.
Value* emitIndex(IRBuilderBase& builder, StringRef builtIn, unsigned axis);

// Tells the optimiser which imports are pure and which are convergent. Clang says convergent of
// all of them, and the translator of none.
void describeImports(Module& module);

}  // namespace chip::passes
