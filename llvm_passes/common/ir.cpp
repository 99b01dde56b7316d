#include "common/ir.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/WithColor.h>

#include <cstdlib>

#include "code/records.h"
#include "common/calls.h"
#include "support/text.h"

namespace chip::passes {

std::vector<Function*> definitionsOf(Module& module) {
  std::vector<Function*> definitions;
  for (Function& function : module)
    if (!function.isDeclaration()) definitions.push_back(&function);
  return definitions;
}

std::vector<CallInst*> callsTo(Module& module, StringRef name) {
  Function* callee = module.getFunction(name);
  return callee ? callsTo(*callee) : std::vector<CallInst*>();
}

void replaceAndErase(Instruction* instruction, Value* replacement) {
  if (!instruction->use_empty()) instruction->replaceAllUsesWith(replacement);
  instruction->eraseFromParent();
}

AllocaInst* entryAlloca(Function& function, Type* type) {
  return IRBuilder<>(&function.getEntryBlock(), function.getEntryBlock().begin())
      .CreateAlloca(type);
}

CallInst* callFunction(IRBuilderBase& builder, StringRef name, Type* result,
                       ArrayRef<Value*> arguments) {
  SmallVector<Type*> types;
  for (Value* argument : arguments) types.push_back(argument->getType());
  Module& module = *builder.GetInsertBlock()->getModule();
  FunctionCallee callee = module.getOrInsertFunction(name, FunctionType::get(result, types, false));
  auto* function = cast<Function>(callee.getCallee());
  function->setCallingConv(CallingConv::SPIR_FUNC);
  function->setDoesNotThrow();
  CallInst* call = builder.CreateCall(callee, arguments);
  call->setCallingConv(CallingConv::SPIR_FUNC);
  return call;
}

void expandConstantExpressions(Function& function) {
  SetVector<Constant*> expressions;
  const auto note = [&](Value* value) {
    auto* constant = dyn_cast<Constant>(value);
    if (constant && (isa<ConstantExpr>(constant) || constant->containsConstantExpression()))
      expressions.insert(constant);
  };
  for (Instruction& instruction : instructions(function)) for_each(instruction.operands(), note);
  for (size_t i = 0; i < expressions.size(); ++i) for_each(expressions[i]->operands(), note);
  convertUsersOfConstantsToInstructions(expressions.getArrayRef(), &function,
                                        /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);
}

void replacePair(Instruction* pair, Value* first, Value* second) {
  for (User* user : make_early_inc_range(pair->users())) {
    auto* part = cast<ExtractValueInst>(user);
    replaceAndErase(part, part->getIndices()[0] == 0 ? first : second);
  }
  pair->eraseFromParent();
}

bool isPlainNumber(const Type* type) {
  return type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(8) || type->isIntegerTy(16) ||
         type->isIntegerTy(32) || type->isIntegerTy(64);
}

Type* wordsFor(const DataLayout& layout, Type* type, Align alignment) {
  const uint64_t size = std::max<uint64_t>(layout.getTypeAllocSize(type), 1);
  const uint64_t word = commonAlignment(std::min(alignment, Align(8)), size).value();
  return ArrayType::get(Type::getIntNTy(type->getContext(), word * 8), size / word);
}

const DILocation* userLocationOf(const Instruction& instruction) {
  const DILocation* at = instruction.getDebugLoc();
  while (at && at->getInlinedAt() &&
         (at->getFilename().contains("include/hip/") || at->getFilename().contains("/c++/")))
    at = at->getInlinedAt();
  return at;
}

SourcePlace sourcePlaceOf(const Instruction& instruction) {
  const DILocation* at = userLocationOf(instruction);
  return {at ? at->getFilename().str() : instruction.getModule()->getSourceFileName(),
          at ? at->getLine() : 0, demangled(instruction.getFunction()->getName().str())};
}

void refuse(const Twine& reason) {
  WithColor::error() << reason << '\n';
  std::exit(EXIT_FAILURE);
}

void refuse(const Instruction& where, const Twine& reason) {
  const SourcePlace place = sourcePlaceOf(where);
  errs() << place.file << (place.line ? concat(':', place.line) : "") << ": ";
  refuse("in " + place.function + ": " + reason);
}

void addRecord(Module& module, StringRef key, StringRef text) {
  LLVMContext& context = module.getContext();
  for (const std::string& string : code::recordStrings(key, text)) {
    module.getOrInsertNamedMetadata("spirv.SourceExtension")
        ->addOperand(MDNode::get(context, MDString::get(context, string)));
  }
}

}  // namespace chip::passes
