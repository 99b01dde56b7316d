// Makes `mma` instructions of the products of tiles, and `ldmatrix` and `cp.async` of what feeds
// them. Each call gives one of an instruction's four results; the optimiser merges the copies.
//
//   %r = call @__chip_tile_product_v1(4, 2, ...)   =>   %all = asm "mma.sync.aligned.m16n8k8..."
//                                                       %r = extractvalue %all, 2
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

#include "common/amd_imports.h"
#include "common/job.h"
#include "common/pass.h"
#include "support/text.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

// By __chip_tile_kind. PTX's first matrix is the tile's columns, which are AMD's second.
constexpr const char* kForms[] = {
    "m16n8k16.row.col.s32.u8.u8.s32",   "m16n8k16.row.col.s32.u8.s8.s32",
    "m16n8k16.row.col.s32.s8.u8.s32",   "m16n8k16.row.col.s32.s8.s8.s32",
    "m16n8k8.row.col.f32.f16.f16.f32",  "m16n8k8.row.col.f32.bf16.bf16.f32",
    "m16n8k4.row.col.f32.tf32.tf32.f32"};
constexpr const char* kOperands = " {$0, $1, $2, $3}, {$4, $5}, {$6}, {$7, $8, $9, $10};";
constexpr unsigned kResults = 4, kFirstWithWholeDoubleTiles = 90;

uint64_t constantOf(CallInst& call, unsigned argument) {
  const auto* constant = dyn_cast<ConstantInt>(call.getArgOperand(argument));
  if (!constant) refuse(call, "the signs and the form of a matrix product must be constants");
  return constant->getZExtValue();
}

// Assembly in the call's place, with four results of the call's type if it has one.
CallInst* assemble(CallInst& call, const std::string& text, ArrayRef<Value*> operands) {
  const bool hasResults = !call.getType()->isVoidTy();
  const SmallVector<Type*> results(hasResults ? kResults : 0, call.getType());
  SmallVector<Type*> types;
  SmallVector<std::string> constraints;
  for (const Type* type : results) constraints.push_back(concat('=', registerFor(type)));
  for (const Value* operand : operands)
    constraints.emplace_back(registerFor(types.emplace_back(operand->getType())));
  auto* type = FunctionType::get(
      hasResults ? StructType::get(call.getContext(), results) : call.getType(), types, false);
  CallInst* assembly = IRBuilder<>(&call).CreateCall(
      InlineAsm::get(type, text, llvm::join(constraints, ","), /*hasSideEffects=*/!hasResults),
      operands);
  assembly->setConvergent();
  assembly->setDoesNotThrow();
  return assembly;
}

void takeResult(CallInst& call, unsigned whichArgument, CallInst* assembly) {
  replaceAndErase(&call,
                  IRBuilder<>(&call).CreateExtractValue(assembly, constantOf(call, whichArgument)));
}

void multiply(CallInst& call, unsigned whichArgument, const std::string& text) {
  CallInst* sums =
      assemble(call, text, SmallVector<Value*>(drop_begin(call.args(), whichArgument + 1)));
  sums->setDoesNotAccessMemory();
  takeResult(call, whichArgument, sums);
}

std::string doubleProduct(const code::Target& target) {
  const auto mma = [](const char* shape, const char* operands) {
    return concat("mma.sync.aligned.", shape, ".row.col.f64.f64.f64.f64", operands);
  };
  if (ptxArchitectureFor(target) >= kFirstWithWholeDoubleTiles) return mma("m16n8k4", kOperands);
  return mma("m8n8k4", " {$0, $1}, {$4}, {$6}, {$7, $8};") +
         mma("m8n8k4", " {$2, $3}, {$5}, {$6}, {$9, $10};");
}

Value* sharedAddress(CallInst& call, unsigned argument) {
  IRBuilder<> builder(&call);
  return builder.CreatePtrToInt(call.getArgOperand(argument), builder.getInt32Ty());
}

void lowerTileProducts(Module& module, const Job& job) {
  for (CallInst* call : callsTo(module, kTileProduct))
    multiply(*call, 1, concat("mma.sync.aligned.", kForms[constantOf(*call, 0)], kOperands));
  for (CallInst* call : callsTo(module, kDeepTileProduct)) {
    multiply(*call, 1,
             concat("mma.sync.aligned.m16n8k16.row.col.f32.",
                    constantOf(*call, 0) ? "bf16.bf16" : "f16.f16",
                    ".f32 {$0, $1, $2, $3}, {$4, $5, $6, $7}, {$8, $9}, {$10, $11, $12, $13};"));
  }
  for (CallInst* call : callsTo(module, kDoubleTileProduct))
    multiply(*call, 0, doubleProduct(job.target));
  for (CallInst* call : callsTo(module, kLoadTiles)) {
    CallInst* words =
        assemble(*call,
                 concat("ldmatrix.sync.aligned.m8n8.x4", constantOf(*call, 0) ? ".trans" : "",
                        ".shared.b16 {$0, $1, $2, $3}, [$4];"),
                 sharedAddress(*call, 2));
    words->setOnlyReadsMemory();
    takeResult(*call, 1, words);
  }
  for (CallInst* call : callsTo(module, kStartCopy)) {
    assemble(*call,
             "{ .reg .pred p; setp.eq.u32 p, $2, 0; cp.async.cg.shared.global [$0], [$1], 16, p; }",
             {sharedAddress(*call, 0), call->getArgOperand(1), call->getArgOperand(2)});
    call->eraseFromParent();
  }
  for (CallInst* call : callsTo(module, kAwaitCopies)) {
    assemble(*call,
             concat("cp.async.commit_group; cp.async.wait_group ", constantOf(*call, 0), ';'), {});
    call->eraseFromParent();
  }
}

const RegisterPass kPass("chip-lower-tile-products", lowerTileProducts);

}  // namespace
}  // namespace chip::passes
