// Makes `mma` instructions of the products of tiles. Each call gives one of an instruction's four
// results; the optimiser merges the copies.
//
//   %r = call @__chip_tile_product_v1(4, 2, ...)   =>   %all = asm "mma.sync.aligned.m16n8k8..."
//                                                       %r = extractvalue %all, 2
#include <llvm/IR/InlineAsm.h>

#include "common/amd_imports.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// By __chip_tile_kind. PTX's first matrix is the tile's columns, which are AMD's second.
constexpr const char* kForms[] = {
    "m16n8k16.row.col.s32.u8.u8.s32",   "m16n8k16.row.col.s32.u8.s8.s32",
    "m16n8k16.row.col.s32.s8.u8.s32",   "m16n8k16.row.col.s32.s8.s8.s32",
    "m16n8k8.row.col.f32.f16.f16.f32",  "m16n8k8.row.col.f32.bf16.bf16.f32",
    "m16n8k4.row.col.f32.tf32.tf32.f32"};

Value* matrixInstruction(CallInst& call) {
  const auto* kind = dyn_cast<ConstantInt>(call.getArgOperand(0));
  if (!kind) refuse(call, "the signs of a matrix product must be constants");
  const SmallVector<Value*> operands(drop_begin(call.args(), 2));
  Type* word = call.getType();
  auto* type = FunctionType::get(StructType::get(word, word, word, word),
                                 SmallVector<Type*>(operands.size(), word), false);
  const std::string text = std::string("mma.sync.aligned.") + kForms[kind->getZExtValue()] +
                           " {$0, $1, $2, $3}, {$4, $5}, {$6}, {$7, $8, $9, $10};";
  IRBuilder<> builder(&call);
  CallInst* sums = builder.CreateCall(
      InlineAsm::get(type, text, "=r,=r,=r,=r,r,r,r,r,r,r,r", /*hasSideEffects=*/false), operands);
  sums->setDoesNotAccessMemory();
  sums->setConvergent();
  return builder.CreateExtractValue(sums, cast<ConstantInt>(call.getArgOperand(1))->getZExtValue());
}

void lowerTileProducts(Module& module) {
  for (CallInst* call : callsTo(module, kTileProduct))
    replaceAndErase(call, matrixInstruction(*call));
}

const RegisterPass kPass("chip-lower-tile-products", lowerTileProducts);

}  // namespace
}  // namespace chip::passes
