// Moves all global variables into one block that the runtime allocates, and that kernels get as a
// hidden parameter. Drivers cap program-scope variables at 64 KB, and would not share them between
// kernels that are built one at a time.
//
//   store i32 1, ptr addrspace(1) @count   =>   store i32 1, ptr addrspace(1) (%variables + 40)
#include "code/description_text.h"
#include "code/device_abi.h"
#include "code/records.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "support/text.h"

#include <llvm/IR/ReplaceConstant.h>

namespace chip::passes {
namespace {

constexpr StringLiteral kStateForMessages = "__chip_state_for_messages";
constexpr StringLiteral kStateForHeap = "__chip_state_for_heap";
constexpr StringLiteral kStateForGrid = "__chip_state_for_grid";
// After each variable, so that the memory checker sees an overrun.
constexpr uint64_t kRedZoneBytes = 16;

class StateBuilder {
 public:
  explicit StateBuilder(Module& module) : layout_(module.getDataLayout()) {
    state_.size = sizeof(code::StateHeader);
    state_.alignment = alignof(code::StateHeader);
    state_.usesMessages = !callsTo(module, kStateForMessages).empty();
    state_.usesHeap = state_.hasBitmapHeap = !callsTo(module, kStateForHeap).empty();
    for (GlobalVariable& variable : module.globals())
      if (variable.getAddressSpace() == kGlobal && !variable.isDeclaration()) place(variable);
    for (auto [entry, variable] : zip(offsets_, state_.variables)) {
      write(*entry.first, entry.first->getInitializer(), variable, 0);
      variable.initialBytes.erase(variable.initialBytes.find_last_not_of('\0') + 1);
    }
  }

  const code::StateLayout& state() const { return state_; }
  const MapVector<GlobalVariable*, uint64_t>& offsets() const { return offsets_; }

 private:
  void place(GlobalVariable& variable) {
    const uint64_t size = layout_.getTypeAllocSize(variable.getValueType());
    // Programs read arrays of numbers as float4 and the like.
    const Align alignment = std::max(layout_.getPreferredAlign(&variable), Align(size >= 16  ? 16
                                                                                 : size >= 8 ? 8
                                                                                             : 1));
    const uint64_t offset = alignTo(state_.size, alignment);
    offsets_[&variable] = offset;
    state_.variables.push_back(
        {variable.hasLocalLinkage() ? "" : variable.getName().str(), offset, size});
    state_.size = alignTo(offset + size, sizeof(uint32_t)) + kRedZoneBytes;
    state_.alignment = std::max(state_.alignment, alignment.value());
  }

  static void writeBytes(code::Variable& variable, uint64_t at, StringRef bytes) {
    std::string& initial = variable.initialBytes;
    initial.resize(std::max<size_t>(initial.size(), at + bytes.size()));
    copy(bytes, initial.begin() + at);
  }

  static void writeNumber(code::Variable& variable, uint64_t at, const APInt& number) {
    writeBytes(
        variable, at,
        {reinterpret_cast<const char*>(number.getRawData()), divideCeil(number.getBitWidth(), 8)});
  }

  void write(const GlobalVariable& owner, Constant* value, code::Variable& variable, uint64_t at) {
    if (value->isNullValue() || isa<UndefValue>(value)) return;
    if (auto* integer = dyn_cast<ConstantInt>(value))
      return writeNumber(variable, at, integer->getValue());
    if (auto* real = dyn_cast<ConstantFP>(value))
      return writeNumber(variable, at, real->getValue().bitcastToAPInt());
    if (auto* data = dyn_cast<ConstantDataSequential>(value))
      return writeBytes(variable, at, data->getRawDataValues());
    if (!isa<ConstantAggregate>(value)) return writeAddress(owner, value, variable, at);
    auto* structure = dyn_cast<StructType>(value->getType());
    for (const Use& element : value->operands()) {
      const unsigned i = element.getOperandNo();
      const uint64_t offset = structure ? layout_.getStructLayout(structure)->getElementOffset(i)
                                        : layout_.getTypeAllocSize(element->getType()) * i;
      write(owner, cast<Constant>(element), variable, at + offset);
    }
  }

  void writeAddress(const GlobalVariable& owner, Value* address, code::Variable& variable,
                    uint64_t at) {
    APInt offset(64, 0);
    while (auto* expression = dyn_cast<ConstantExpr>(address)) {
      auto* element = dyn_cast<GEPOperator>(expression);
      if (!expression->isCast() && !(element && element->accumulateConstantOffset(layout_, offset)))
        break;
      address = expression->getOperand(0);
    }
    if (isa<ConstantPointerNull>(address)) return writeNumber(variable, at, offset);
    if (auto* number = dyn_cast<ConstantInt>(address))
      return writeNumber(variable, at, number->getValue().zextOrTrunc(64) + offset);
    const auto* target = offsets_.find(dyn_cast<GlobalVariable>(address));
    if (target == offsets_.end()) {
      refuse("the variable " + demangled(owner.getName().str()) +
             " starts as the address of something that is not a device variable of this module");
    }
    state_.relocations.push_back({variable.offset + at, target->second + offset.getSExtValue()});
  }

  const DataLayout& layout_;
  code::StateLayout state_;
  MapVector<GlobalVariable*, uint64_t> offsets_;
};

void replaceByOffset(GlobalVariable& variable, Value& state, uint64_t offset) {
  DenseMap<Function*, Value*> addresses;
  for (Use& use : make_early_inc_range(variable.uses())) {
    auto* user = dyn_cast<Instruction>(use.getUser());
    if (!user) continue;
    Value*& address = addresses[user->getFunction()];
    if (!address) {
      IRBuilder<> builder = builderAtStart(*user->getFunction());
      address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &state, offset);
    }
    use.set(address);
  }
}

// Constants come through a parameter of their own, which tells drivers that they never change.
void useParameters(Module& module, const MapVector<GlobalVariable*, uint64_t>& offsets,
                   Align alignment) {
  Type* global = PointerType::get(module.getContext(), kGlobal);
  const StandIn variables(global), constants(global);
  for (const auto& [variable, offset] : offsets) {
    const bool isConstant = variable->isConstant() || variable->hasMetadata(kConstantMetadata);
    replaceByOffset(*variable, isConstant ? *constants : *variables, offset);
  }
  const auto syncsGrid = [](const Value* value) { return calleeNameOf(value) == kStateForGrid; };
  for (Function* function : functionsThatReach(module, syncsGrid))
    function->addFnAttr(kGridSyncAttribute);
  for (const StringRef name : {kStateForMessages, kStateForHeap, kStateForGrid}) {
    for (CallInst* header : callsTo(module, name))
      replaceAndErase(header,
                      IRBuilder<>(header).CreateAddrSpaceCast(variables.get(), header->getType()));
  }

  const auto addParameter = [&](Function*& kernel, StringRef role) {
    Argument* state = appendHiddenParameter(kernel, kGlobal, role);
    state->addAttr(Attribute::getWithAlignment(kernel->getContext(), alignment));
    return state;
  };
  supplyFromKernels(*variables,
                    [&](Function*& kernel) { return addParameter(kernel, kVariablesParameter); });
  supplyFromKernels(*constants, [&](Function*& kernel) {
    Argument* state = addParameter(kernel, kConstantsParameter);
    state->addAttr(Attribute::NoAlias);
    state->addAttr(Attribute::ReadOnly);
    return state;
  });
}

void lowerModuleState(Module& module) {
  const StateBuilder builder(module);
  const code::StateLayout& state = builder.state();
  const bool usesHeader =
      state.usesMessages || state.usesHeap || !callsTo(module, kStateForGrid).empty();
  if (state.variables.empty() && !usesHeader) return;
  addRecord(module, code::kStateKey, code::toText(state));

  SmallVector<Constant*> variables(make_first_range(builder.offsets()));
  convertUsersOfConstantsToInstructions(variables);
  useParameters(module, builder.offsets(), Align(state.alignment));
  for (GlobalVariable* variable : make_first_range(builder.offsets()))
    variable->setLinkage(GlobalValue::InternalLinkage);
}

const RegisterPass kPass("chip-lower-module-state", lowerModuleState);

}  // namespace
}  // namespace chip::passes
