#include "targets/cpu/gang_calls.h"

#include "common/calls.h"
#include "common/kernels.h"
#include "common/llvm_versions.h"

namespace chip::passes {

void GangFunction::addCall(const CallInst& call, const Shapes& shapes) {
  for (const auto [index, argument] : enumerate(call.args())) {
    if (index == parameters_.size()) parameters_.push_back(shapes.of(argument));
    parameters_[index] = meet(parameters_[index], shapes.of(argument));
  }
}

void GangFunction::declare(Function& scalar, const Lanes& lanes) {
  const unsigned vectors = lanes.gang.vectors();
  SmallVector<Type*> types;
  for (const auto& [parameter, shape] : zip(scalar.args(), parameters_)) {
    if (shape.isLinear)
      types.push_back(parameter.getType());
    else
      types.append(vectors, lanes.vectorType(parameter.getType()));
  }
  types.append(vectors, lanes.vectorType(lanes.builder.getInt1Ty()));

  Type* result = scalar.getReturnType();
  if (!result->isVoidTy()) result = lanes.vectorType(result);
  if (!result->isVoidTy() && vectors > 1)
    result = StructType::get(scalar.getContext(), SmallVector<Type*>(vectors, result));
  function_ = Function::Create(FunctionType::get(result, types, false), scalar.getLinkage(), "",
                               scalar.getParent());
  function_->setCallingConv(scalar.getCallingConv());
  function_->addFnAttr(Attribute::NoInline);
}

Vectors GangFunction::call(const Lanes& lanes, CallInst& scalar, const Vectors& mask) const {
  SmallVector<Value*> arguments;
  for (const auto& [argument, shape] : zip(scalar.args(), parameters_))
    append_range(arguments, shape.isLinear ? Vectors{argument} : lanes.of(argument));
  append_range(arguments, mask);
  Value* result = callDefinition(lanes.builder, *function_, arguments);
  if (!result->getType()->isStructTy()) return {result};
  return lanes.each([&](unsigned i) { return lanes.builder.CreateExtractValue(result, i); });
}

Vectors GangFunction::enter(Function& scalar, Lanes& lanes) const {
  Argument* next = function_->arg_begin();
  for (auto [parameter, shape] : zip(scalar.args(), parameters_)) {
    if (shape.isLinear)
      ++next;
    else
      lanes.define(&parameter, lanes.each([&](unsigned) { return next++; }));
  }
  // A mask that is always full lets accesses go without one.
  return lanes.each([&](unsigned) -> Value* {
    Constant* full = Constant::getAllOnesValue(next->getType());
    const auto passesFull = [&](CallInst* call) {
      return call->getArgOperand(next->getArgNo()) == full;
    };
    const bool isFull = all_of(callsTo(*function_), passesFull);
    Value* mask = next++;
    return isFull ? full : mask;
  });
}

void GangFunction::adopt(Function& scalar, const Lanes& lanes) const {
  Argument* next = function_->arg_begin();
  for (auto [parameter, shape] : zip(scalar.args(), parameters_)) {
    if (shape.isLinear) parameter.replaceAllUsesWith(next);
    next += shape.isLinear ? 1 : lanes.gang.vectors();
  }
  copyDebugFormat(*function_, scalar);
  function_->splice(function_->begin(), &scalar);
  function_->takeName(&scalar);
  scalar.eraseFromParent();
}

void returnVectors(const Lanes& lanes, ReturnInst& scalar) {
  const Vectors vectors = lanes.of(scalar.getReturnValue());
  Value* result = vectors.front();
  if (vectors.size() > 1) {
    result = UndefValue::get(StructType::get(
        scalar.getContext(), SmallVector<Type*>(vectors.size(), result->getType())));
    for (const auto [i, vector] : enumerate(vectors))
      result = lanes.builder.CreateInsertValue(result, vector, i);
  }
  scalar.setOperand(0, result);
}

}  // namespace chip::passes
