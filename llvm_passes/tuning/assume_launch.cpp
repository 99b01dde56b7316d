// Builds a launch's facts into the kernel: its shape, its integer arguments, its pointers'
// alignment and its textures' formats.
//
//   %width = call @WorkgroupSize(0)       =>   256
//   %n = load i32, ptr %struct.n               1000
//   %block = call @WorkgroupId(0)              call range(0, 4) @WorkgroupId(0)
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/parameter_fields.h"
#include "checker/accesses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "tuning/exact_folder.h"

namespace chip::passes {
namespace {

using code::Fact;
using code::LaunchFacts;

constexpr unsigned kAlignment = 16;

void assumeIndex(CallInst& call, const LaunchFacts& facts, ExactFolder& folder) {
  StringRef name = spirvNameOf(&call);
  if (!name.consume_front("BuiltIn") || call.arg_empty()) return;
  const uint64_t axis = cast<ConstantInt>(call.getArgOperand(0))->getZExtValue();
  const uint64_t threads = facts.block[axis];
  const Fact& grid = facts.grid[axis];
  const uint64_t mostBlocks =
      grid.has(Fact::Exact) ? grid.value : (LaunchFacts::kThreadLimit - 1) / threads;
  const auto lieIn = [&](uint64_t least, uint64_t most) {
    const unsigned bits = call.getType()->getIntegerBitWidth();
    if (least == most) return folder.replace(&call, ConstantInt::get(call.getType(), least));
    call.addRangeRetAttr(ConstantRange(APInt(bits, least), APInt(bits, most + 1)));
  };
  if (name == "LocalInvocationId") lieIn(0, threads - 1);
  if (name == "WorkgroupSize") lieIn(threads, threads);
  if (name == "WorkgroupId") lieIn(0, mostBlocks - 1);
  if (name == "NumWorkgroups") lieIn(grid.has(Fact::Exact) ? mostBlocks : 1, mostBlocks);
}

// A mask costs one instruction, and unlike an assumption reaches every driver.
void assumeZeroBits(Value& number, const Fact& fact, Function& kernel) {
  APInt possible = APInt::getAllOnes(number.getType()->getIntegerBitWidth());
  if (fact.has(Fact::MultipleOf16)) possible.clearLowBits(Log2_32(kAlignment));
  if (fact.has(Fact::Below2To31) && possible.getBitWidth() > 31)
    possible.clearHighBits(possible.getBitWidth() - 31);
  if (possible.isAllOnes()) return;
  auto* load = dyn_cast<Instruction>(&number);
  IRBuilder<> builder(load ? load->getNextNode() : &*builderAtStart(kernel).GetInsertPoint());
  Value* masked = builder.CreateAnd(&number, possible);
  number.replaceUsesWithIf(masked, [&](Use& use) { return use.getUser() != masked; });
}

void assumePointer(Value& pointer, const Fact& fact, ExactFolder& folder) {
  for (User* user : to_vector(pointer.users())) {
    auto* test = dyn_cast<ICmpInst>(user);
    if (!test || !test->isEquality() || !isa<ConstantPointerNull>(test->getOperand(1))) continue;
    if (!fact.has(Fact::NonNull) && !fact.has(Fact::Exact)) continue;
    const bool holds = fact.has(Fact::NonNull) == (test->getPredicate() == ICmpInst::ICMP_NE);
    folder.replace(test, ConstantInt::getBool(test->getType(), holds));
  }
  if (!fact.has(Fact::MultipleOf16)) return;
  LLVMContext& context = pointer.getContext();
  if (auto* parameter = dyn_cast<Argument>(&pointer)) {
    if (parameter->getParamAlign().valueOrOne() < kAlignment)
      parameter->addAttr(Attribute::getWithAlignment(context, Align(kAlignment)));
  } else if (auto* load = dyn_cast<LoadInst>(&pointer)) {
    load->setMetadata(LLVMContext::MD_align,
                      MDNode::get(context, ConstantAsMetadata::get(ConstantInt::get(
                                               Type::getInt64Ty(context), kAlignment))));
  }
}

const code::TextureFact* textureOf(Value* root, const Job& job) {
  const auto& textures = job.target.facts.textures;
  const auto index = followedIndexOf(root, job.kernel);
  const auto found =
      index ? std::ranges::find(textures, *index, &code::TextureFact::pointer) : textures.end();
  return found == textures.end() ? nullptr : &*found;
}

// Sampling functions are too large to have been inlined, until their modes are known.
void inlineTextureUsers(Function& kernel, const Job& job) {
  constexpr unsigned kMostInstructions = 50'000;
  const auto takesTexture = [&](CallInst* call) {
    return definedCalleeOf(call) && any_of(call->args(), [&](Value* argument) {
             return argument->getType()->isPointerTy() &&
                    textureOf(getUnderlyingObject(argument), job);
           });
  };
  while (kernel.getInstructionCount() < kMostInstructions) {
    const std::vector<CallInst*> calls = allOf<CallInst>(kernel);
    const auto call = find_if(calls, takesTexture);
    InlineFunctionInfo details;
    if (call == calls.end() || !InlineFunction(**call, details).isSuccess()) return;
  }
}

void assumeTextures(Function& kernel, const Job& job, ExactFolder& folder) {
  const DataLayout& layout = kernel.getDataLayout();
  for (LoadInst* load : allOf<LoadInst>(kernel)) {
    int64_t offset = 0;
    const code::TextureFact* texture =
        textureOf(GetPointerBaseWithConstantOffset(load->getOperand(0), offset, layout), job);
    if (!texture) continue;
    Constant* words = ConstantDataArray::get(kernel.getContext(), ArrayRef(texture->words));
    if (offset < 0 || offset + layout.getTypeStoreSize(load->getType()) > sizeof texture->words)
      continue;
    if (Constant* value =
            ConstantFoldLoadFromConst(words, load->getType(), APInt(64, offset), layout))
      folder.replace(load, value);
  }
}

void assumeLaunch(Module& module, const Job& job) {
  Function& kernel = *kernelsOf(module).front();
  const LaunchFacts& facts = job.target.facts;
  if (!facts.textures.empty()) inlineTextureUsers(kernel, job);
  ExactFolder folder(module, job.kernel.flushesDenormals);
  assumeTextures(kernel, job, folder);
  for (CallInst* call : allOf<CallInst>(module)) assumeIndex(*call, facts, folder);

  for (const auto& [value, field] : valuesInParameters(kernel)) {
    const auto& integers = job.kernel.integers;
    if (const auto index = followedIndexOf(value, job.kernel)) {
      const Fact& fact = facts.pointers[*index];
      if (value->getType()->isPointerTy())
        assumePointer(*value, fact, folder);
      else
        assumeZeroBits(*value, fact, kernel);
    } else if (const auto found = find(integers, field);
               found != integers.end() && value->getType()->isIntegerTy()) {
      const Fact& fact = facts.integers[found - integers.begin()];
      if (fact.has(Fact::Exact))
        folder.replace(value, ConstantInt::get(value->getType(), fact.value));
      else
        assumeZeroBits(*value, fact, kernel);
    }
  }
  folder.hideConstants();
}

const RegisterPass kPass("chip-assume-launch", assumeLaunch);

}  // namespace
}  // namespace chip::passes
