// What LLVM 19 and 21 spell differently. No other file of the passes tests the version.
#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/TargetParser/Triple.h>

#include "common/llvm.h"

namespace chip::passes {

#if LLVM_VERSION_MAJOR >= 21

inline void setTriple(Module& module, const Triple& triple) { module.setTargetTriple(triple); }

inline void copyDebugFormat(Function&, const Function&) {}

inline auto insertCountedLoop(Value* count, Instruction* before) {
  return SplitBlockAndInsertSimpleForLoop(count, before->getIterator());
}

inline Intrinsic::ID intrinsicNamed(StringRef name) { return Intrinsic::lookupIntrinsicID(name); }

template <class Model>
TargetTransformInfo costModelFor(const DataLayout& layout) {
  return TargetTransformInfo(std::make_unique<Model>(layout));
}

inline Value* createNvvmBarrier(IRBuilderBase& builder) {
  return builder.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all, builder.getInt32(0));
}

// The calling convention is enough.
inline void markNvvmKernel(Function&) {}

inline void limitNvvmThreads(Function& kernel, unsigned threads) {
  kernel.addFnAttr("nvvm.maxntid", std::to_string(threads));
}

#else

inline void setTriple(Module& module, const Triple& triple) {
  module.setTargetTriple(triple.str());
}

inline void copyDebugFormat(Function& to, const Function& from) {
  to.setIsNewDbgInfoFormat(from.IsNewDbgInfoFormat);
}

inline auto insertCountedLoop(Value* count, Instruction* before) {
  return SplitBlockAndInsertSimpleForLoop(count, before);
}

inline Intrinsic::ID intrinsicNamed(StringRef name) { return Function::lookupIntrinsicID(name); }

template <class Model>
TargetTransformInfo costModelFor(const DataLayout& layout) {
  return TargetTransformInfo(Model(layout));
}

inline Value* createNvvmBarrier(IRBuilderBase& builder) {
  return builder.CreateIntrinsic(Intrinsic::nvvm_barrier0, {}, {});
}

inline void annotateForNvvm(Function& kernel, StringRef property, unsigned value) {
  LLVMContext& context = kernel.getContext();
  kernel.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(MDNode::get(
          context, {ValueAsMetadata::get(&kernel), MDString::get(context, property),
                    ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), value))}));
}

inline void markNvvmKernel(Function& kernel) { annotateForNvvm(kernel, "kernel", 1); }

inline void limitNvvmThreads(Function& kernel, unsigned threads) {
  annotateForNvvm(kernel, "maxntidx", threads);
}

#endif

}  // namespace chip::passes
