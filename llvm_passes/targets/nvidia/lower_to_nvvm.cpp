// Replaces SPIR-V's operations and address spaces by those of LLVM's NVPTX target. Math functions
// become calls to libdevice.
//
//   call @__spirv_ControlBarrier(...)   =>   call @llvm.nvvm.barrier0()
//   call @__spirv_ocl_sin(float %x)          call @__nv_sinf(float %x)
//   load i32, ptr addrspace(4) %p            load i32, ptr %p
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/MDBuilder.h>

#include "common/amd_imports.h"
#include "common/atomics.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/llvm_versions.h"
#include "common/narrow_atomics.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

Value* intrinsic(IRBuilderBase& builder, Intrinsic::ID id, ArrayRef<Value*> arguments = {}) {
  return builder.CreateIntrinsic(id, {}, arguments);
}

Value* index(IRBuilderBase& builder, CallInst& call, StringRef builtIn) {
  const StringRef name = StringSwitch<StringRef>(builtIn)
                             .Case("LocalInvocationId", "tid")
                             .Case("WorkgroupSize", "ntid")
                             .Case("WorkgroupId", "ctaid")
                             .Case("NumWorkgroups", "nctaid")
                             .Default("");
  if (name.empty()) refuse(call, builtIn + " has no equivalent in PTX");
  const char axis = "xyz"[cast<ConstantInt>(call.getArgOperand(0))->getZExtValue()];
  const std::string reader = ("llvm.nvvm.read.ptx.sreg." + name + "." + Twine(axis)).str();
  auto* value = cast<CallInst>(intrinsic(builder, intrinsicNamed(reader)));
  if (const auto range = call.getRange()) {
    const ConstantRange narrow = range->truncate(value->getType()->getIntegerBitWidth());
    value->setMetadata(
        LLVMContext::MD_range,
        MDBuilder(call.getContext()).createRange(narrow.getLower(), narrow.getUpper()));
  }
  return builder.CreateZExt(value, call.getType());
}

Value* fence(IRBuilderBase& builder, CallInst& call) {
  const auto scope = static_cast<Scope>(cast<ConstantInt>(call.getArgOperand(0))->getZExtValue());
  return intrinsic(builder, scope == Scope::System   ? Intrinsic::nvvm_membar_sys
                            : scope == Scope::Device ? Intrinsic::nvvm_membar_gl
                                                     : Intrinsic::nvvm_membar_cta);
}

Value* assembleAtomic(IRBuilderBase& builder, const Twine& instruction, Value* address,
                      ArrayRef<Value*> operands) {
  Type* type = operands[0]->getType();
  const std::string kind = registerFor(type);
  std::string text = (instruction + " $0, [$1]").str();
  std::string constraints = "=" + kind + ",l";
  SmallVector<Value*> arguments{builder.CreateAddrSpaceCast(address, builder.getPtrTy())};
  SmallVector<Type*> types{builder.getPtrTy()};
  for (Value* operand : operands) {
    arguments.push_back(operand);
    types.push_back(type);
    text += ", $" + std::to_string(arguments.size());
    constraints += "," + kind;
  }
  return builder.CreateCall(InlineAsm::get(FunctionType::get(type, types, false), text + ";",
                                           constraints + ",~{memory}", /*hasSideEffects=*/true),
                            arguments);
}

// LLVM's own atomics have the device's scope.
Value* systemAtomic(IRBuilderBase& builder, StringRef name, Value* address,
                    ArrayRef<Value*> operands) {
  const bool isWide = operands[0]->getType()->getPrimitiveSizeInBits() == 64;
  const StringRef operation = StringSwitch<StringRef>(name)
                                  .Case("AtomicExchange", "exch.b")
                                  .Case("AtomicCompareExchange", "cas.b")
                                  .Case("AtomicIAdd", "add.u")
                                  .Case("AtomicFAddEXT", "add.f")
                                  .Case("AtomicAnd", "and.b")
                                  .Case("AtomicOr", "or.b")
                                  .Case("AtomicXor", "xor.b")
                                  .Case("AtomicSMax", "max.s")
                                  .Case("AtomicSMin", "min.s")
                                  .Case("AtomicUMax", "max.u")
                                  .Case("AtomicUMin", "min.u");
  return assembleAtomic(builder, "atom.sys." + operation + (isWide ? "64" : "32"), address,
                        operands);
}

Value* narrowAdd(IRBuilderBase& builder, CallInst& call) {
  return assembleAtomic(builder,
                        Twine("atom.add.noftz.") +
                            (narrowFormatOf(call) == NarrowFormat::Half ? "f16" : "bf16") +
                            (call.getType()->isIntegerTy(32) ? "x2" : ""),
                        call.getArgOperand(0), call.getArgOperand(3));
}

Value* wrappingCount(IRBuilderBase& builder, CallInst& call) {
  return assembleAtomic(
      builder,
      Twine(scopeOfCall(call) == Scope::System ? "atom.sys" : "atom") +
          (wrappingOperationOf(call) == AtomicRMWInst::UIncWrap ? ".inc.u32" : ".dec.u32"),
      call.getArgOperand(0), call.getArgOperand(3));
}

Value* atomic(IRBuilderBase& builder, CallInst& call, StringRef name) {
  constexpr AtomicOrdering kRelaxed = AtomicOrdering::Monotonic;
  Value* address = call.getArgOperand(0);
  // PTX defines volatile as relaxed, with the system's scope.
  if (name == "AtomicLoad") return builder.CreateLoad(call.getType(), address, /*isVolatile=*/true);
  if (name == "AtomicStore")
    return builder.CreateStore(call.getArgOperand(3), address, /*isVolatile=*/true);

  const bool compares = name == "AtomicCompareExchange";
  SmallVector<Value*, 2> operands{call.getArgOperand(call.arg_size() - 1)};
  if (compares) operands.push_back(call.getArgOperand(4));
  if (scopeOfCall(call) == Scope::System && addressSpaceOf(address) != kShared)
    return systemAtomic(builder, name, address, operands);
  if (!compares)
    return builder.CreateAtomicRMW(operationNamed(name), address, operands[0], {}, kRelaxed);
  return builder.CreateExtractValue(
      builder.CreateAtomicCmpXchg(address, operands[0], operands[1], {}, kRelaxed, kRelaxed), 0);
}

Value* openClFunction(IRBuilderBase& builder, CallInst& call, StringRef name) {
  SmallVector<Value*> arguments(call.args());
  if (name == "u_mul_hi") return intrinsic(builder, Intrinsic::nvvm_mulhi_ull, arguments);
  const auto id = StringSwitch<Intrinsic::ID>(name)
                      .Case("fma", Intrinsic::fma)
                      .Case("sqrt", Intrinsic::sqrt)
                      .Case("fabs", Intrinsic::fabs)
                      .Case("fmin", Intrinsic::minnum)
                      .Case("fmax", Intrinsic::maxnum)
                      .Case("floor", Intrinsic::floor)
                      .Case("ceil", Intrinsic::ceil)
                      .Case("trunc", Intrinsic::trunc)
                      .Case("rint", Intrinsic::rint)
                      .Case("copysign", Intrinsic::copysign)
                      .Case("popcount", Intrinsic::ctpop)
                      .Case("clz", Intrinsic::ctlz)
                      .Case("ctz", Intrinsic::cttz)
                      .Default(Intrinsic::not_intrinsic);
  if (id == Intrinsic::ctlz || id == Intrinsic::cttz) arguments.push_back(builder.getFalse());
  if (id != Intrinsic::not_intrinsic) return builder.CreateIntrinsic(call.getType(), id, arguments);

  std::string function =
      StringSwitch<std::string>(name)
          .Case("pown", "powi")
          .StartsWith("native_", ("fast_" + name.substr(strlen("native_"))).str())
          .Default(name.str());
  if (arguments[0]->getType()->isFloatTy()) function += 'f';
  return callFunction(builder, "__nv_" + function, call.getType(), arguments);
}

// A mask that is still zero after chip-converge-warps means the whole warp.
Value* warpOperation(IRBuilderBase& builder, CallInst& call) {
  Value* mask = call.getArgOperand(0);
  if (mask == builder.getInt32(0)) mask = builder.getInt32(~0u);
  const StringRef name = calleeNameOf(&call);
  if (name == kSyncWarp) return intrinsic(builder, Intrinsic::nvvm_bar_warp_sync, mask);
  if (name == kBallot)
    return intrinsic(builder, Intrinsic::nvvm_vote_ballot_sync,
                     {mask, builder.CreateIsNotNull(call.getArgOperand(1))});
  Value* source = call.getArgOperand(2);
  if (const auto* offset = dyn_cast<ConstantInt>(source); offset && name == kShuffleBy) {
    const bool isUp = offset->isNegative();
    return intrinsic(builder,
                     isUp ? Intrinsic::nvvm_shfl_sync_up_i32 : Intrinsic::nvvm_shfl_sync_down_i32,
                     {mask, call.getArgOperand(1), builder.getInt(offset->getValue().abs()),
                      builder.getInt32(isUp ? 0 : kWarpSize - 1)});
  }
  if (name == kShuffleBy)
    source = builder.CreateAdd(intrinsic(builder, Intrinsic::nvvm_read_ptx_sreg_laneid), source);
  return intrinsic(builder, Intrinsic::nvvm_shfl_sync_idx_i32,
                   {mask, call.getArgOperand(1), source, builder.getInt32(kWarpSize - 1)});
}

Value* dotProduct(IRBuilderBase& builder, CallInst& call) {
  const uint64_t signs = cast<ConstantInt>(call.getArgOperand(3))->getZExtValue();
  const std::string text =
      std::string("dp4a") + (signs & 1 ? ".s32" : ".u32") + (signs & 2 ? ".s32" : ".u32");
  return computeInPtx(builder, text + " $0, $1, $2, $3;", call.getType(),
                      {call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2)});
}

// The instruction for a pair runs at four times the rate of that for one number.
Value* roundToBfloat16(IRBuilderBase& builder, Value* number) {
  Value* pair = intrinsic(builder, Intrinsic::nvvm_ff2bf16x2_rn,
                          {number, ConstantFP::get(number->getType(), 0)});
  return builder.CreateLShr(builder.CreateBitCast(pair, builder.getInt32Ty()), 16, "",
                            /*isExact=*/true);
}

Value* lowered(CallInst& call) {
  IRBuilder<> builder(&call);
  StringRef name = spirvNameOf(&call);
  if (isWarpOperation(&call)) return warpOperation(builder, call);
  if (calleeNameOf(&call) == kLaneId)
    return intrinsic(builder, Intrinsic::nvvm_read_ptx_sreg_laneid);
  if (calleeNameOf(&call) == kDotBytes) return dotProduct(builder, call);
  if (calleeNameOf(&call) == kPermuteBytes)
    return intrinsic(builder, Intrinsic::nvvm_prmt, SmallVector<Value*>(call.args()));
  if (calleeNameOf(&call) == kRoundToBfloat16) return roundToBfloat16(builder, call.getOperand(0));
  if (isBarrier(&call)) return createNvvmBarrier(builder);
  if (name == "MemoryBarrier") return fence(builder, call);
  if (isNarrowAdd(&call)) return narrowAdd(builder, call);
  if (isWrappingCount(&call)) return wrappingCount(builder, call);
  if (isAtomicCall(&call)) return atomic(builder, call, name);
  if (name.consume_front("BuiltIn")) return index(builder, call, name);
  if (name.consume_front("ocl_")) return openClFunction(builder, call, name);
  refuse(call, calleeNameOf(&call) + " has no equivalent in PTX");
}

// NVPTX's generic address space has the number of SPIR-V's private one, and also holds allocas.
Type* renumbered(Type* type) {
  return type->isPointerTy() && type->getPointerAddressSpace() == kGeneric
             ? PointerType::get(type->getContext(), 0)
             : type;
}

void renumberSignature(Function& old) {
  const auto types = to_vector(map_range(old.getFunctionType()->params(), renumbered));
  Function* fresh = moveBody(old, renumbered(old.getReturnType()), types);
  fresh->setAttributes(old.getAttributes());
  for (auto [from, to] : zip(old.args(), fresh->args())) {
    to.takeName(&from);
    from.mutateType(to.getType());
    from.replaceAllUsesWith(&to);
  }
  for (CallInst* call : callsTo(old)) {
    call->mutateFunctionType(fresh->getFunctionType());
    call->setCalledOperand(fresh);
  }
  old.eraseFromParent();
}

void renumberGeneric(Module& module) {
  for (Function* function : definitionsOf(module)) expandConstantExpressions(*function);
  for (Function* function : definitionsOf(module)) renumberSignature(*function);
  for (Instruction* instruction : allOf(module)) {
    instruction->mutateType(renumbered(instruction->getType()));
    for (Use& operand : instruction->operands()) {
      Type* type = renumbered(operand->getType());
      if (type != operand->getType() && isa<Constant>(operand))
        operand.set(isa<UndefValue>(operand) ? UndefValue::get(type)
                                             : Constant::getNullValue(type));
    }
  }
  for (AddrSpaceCastInst* cast : allOf<AddrSpaceCastInst>(module))
    if (cast->getSrcTy() == cast->getDestTy()) replaceAndErase(cast, cast->getOperand(0));
}

void lowerToNvvm(Module& module) {
  renumberGeneric(module);
  for (CallInst* call : allOf<CallInst>(module))
    if (calleeNameOf(call) != kClock && !definedCalleeOf(call) && !call->isInlineAsm() &&
        !isa<IntrinsicInst>(call))
      replaceAndErase(call, lowered(*call));
  for (CallInst* call : allOf<CallInst>(module)) call->setCallingConv(CallingConv::C);
  for (Function& function : make_early_inc_range(module)) {
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
    else
      function.setCallingConv(isKernel(function) ? CallingConv::PTX_Kernel : CallingConv::C);
  }
}

const RegisterPass kPass("chip-lower-to-nvvm", lowerToNvvm);

}  // namespace
}  // namespace chip::passes
