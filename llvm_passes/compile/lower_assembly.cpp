// Lowers the inline assembly for AMD's and NVIDIA's GPUs that ordinary programs use. Hints, fences,
// moves, loads and stores are here. Any other instruction is a function in bitcode/assembly.hip.
//
//   %y = call i32 asm "bfe.u32 $0, $1, 4, 8;", "=r,r"(i32 %x)
// becomes
//   %y = call i32 @__chip_asm_bfe_u32(i32 %x, i32 4, i32 8)
//
// For a statement that is not known, the call stays with the mnemonic as its text, and
// chip-check-supported refuses it if a kernel can still reach it.
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

#include "common/built_ins.h"
#include "common/pass.h"
#include "compile/assembly_operands.h"
#include "compile/assembly_text.h"
#include "compile/device_library.h"

namespace chip::passes {
namespace {

using Groups = SmallVector<StringRef, 8>;

class Lowering {
 public:
  Lowering(CallInst& call, const Module& library)
      : builder_(&call), operands_(builder_, call), library_(library) {}

  bool lower(const AssemblyStatement& statement) {
    using Rule = bool (Lowering::*)(const Groups&, ArrayRef<StringRef>);
    static const std::pair<Regex, Rule> kRules[] = {
        {Regex("^(s_nop|s_sleep|s_setprio|nanosleep\\.u32|prefetchu?\\..*)$"), &Lowering::hint},
        {Regex("^s_wait(cnt|cnt_vscnt|_[a-z_]+cnt)$"), &Lowering::wait},
        {Regex("^(buffer_(wbinvl1(_vol)?|gl[01]_inv|inv|wbl2)|(membar|fence(\\.sc|\\.acq_rel)?)\\.("
               "cta|gl|gpu|sys))$"),
         &Lowering::fence},
        {Regex("^(v_mov_b|mov\\.[bsuf])(16|32|64)$"), &Lowering::move},
        {Regex("^(flat|global|ds)_(load|read|store|write)_([usbi]?)(byte|short|dword|dwordx2|"
               "dwordx[34]|8|16|32|64|96|128)$"),
         &Lowering::amdAccess},
        {Regex("^(ld|ldu|st)((\\.(weak|volatile|relaxed|acquire|release|cta|gpu|sys|global|nc|c["
               "agsv]|lu|w[bt]|L[12]::[0-9a-zB_]+))*)(\\.v[24])?\\.([bsuf])(8|16|32|64)$"),
         &Lowering::ptxAccess},
    };
    Groups groups;
    for (const auto& [pattern, rule] : kRules)
      if (pattern.match(statement.mnemonic, &groups))
        return (this->*rule)(groups, statement.operands);
    return callLibrary(statement);
  }

  Value* result() const { return operands_.result(); }

 private:
  bool hint(const Groups&, ArrayRef<StringRef>) { return true; }

  // A wait for vector memory orders global accesses for the whole device.
  bool wait(const Groups&, ArrayRef<StringRef> counters) {
    const bool isLocal = counters.size() == 1 && counters[0].starts_with("lgkmcnt");
    emitFence(builder_, isLocal ? Scope::Block : Scope::Device);
    return true;
  }

  static Scope scopeIn(StringRef mnemonic) {
    return mnemonic.contains(".sys")   ? Scope::System
           : mnemonic.contains(".cta") ? Scope::Block
                                       : Scope::Device;
  }

  bool fence(const Groups& groups, ArrayRef<StringRef>) {
    emitFence(builder_, scopeIn(groups[0]));
    return true;
  }

  bool move(const Groups& groups, ArrayRef<StringRef> operands) {
    if (operands.size() != 2) return false;
    Value* value = read(operands[1], builder_.getIntNTy(std::stoi(groups[2].str())));
    return value && operands_.write(operands[0], value);
  }

  // An operand, or one of PTX's special registers, which the library has as functions too.
  Value* read(StringRef operand, Type* type) {
    if (!operand.consume_front("%")) return operands_.read(operand, type);
    const Function* reader = libraryFunction(("register." + operand).str());
    return reader ? reinterpreted(builder_, call(*reader, {}), type) : nullptr;
  }

  // Only a pointer or a 64-bit number is an address here: shared memory has no 32-bit ones.
  Value* addressOf(StringRef base, StringRef offset) {
    Value* address = operands_.valueOf(base.trim());
    Value* bytes =
        offset.empty() ? builder_.getInt32(0) : read(offset.trim(), builder_.getInt32Ty());
    if (!address || !bytes) return nullptr;
    if (address->getType()->isIntegerTy(64))
      address = builder_.CreateIntToPtr(address, builder_.getPtrTy(kGeneric));
    return address->getType()->isPointerTy() ? builder_.CreatePtrAdd(address, bytes) : nullptr;
  }

  bool access(bool loads, Value* address, StringRef data, Type* type, bool isSigned,
              bool isVolatile, bool isWholeAligned = false) {
    if (!address) return false;
    const Align alignment(
        (isWholeAligned ? type : type->getScalarType())->getPrimitiveSizeInBits() / 8);
    if (loads)
      return operands_.write(data, builder_.CreateAlignedLoad(type, address, alignment, isVolatile),
                             isSigned);
    Value* value = read(data, type);
    return value && builder_.CreateAlignedStore(value, address, alignment, isVolatile);
  }

  // flat_load_dword DATA, ADDRESS MODIFIER... and flat_store_dword ADDRESS, DATA MODIFIER...
  bool amdAccess(const Groups& groups, ArrayRef<StringRef> operands) {
    static const Regex kCacheModifier("^(off|glc|slc|dlc|sc[01]|nt|(th|scope):[A-Z_]+)$");
    if (operands.size() < 2) return false;
    StringRef offset;
    for (StringRef modifier : operands.drop_front(2)) {
      if (modifier.consume_front("offset:"))
        offset = modifier;
      else if (!kCacheModifier.match(modifier))
        return false;
    }
    const bool loads = groups[2] == "load" || groups[2] == "read";
    const StringRef data = operands[loads ? 0 : 1];
    Value* address = addressOf(operands[loads ? 1 : 0], offset);
    const unsigned bits = StringSwitch<unsigned>(groups[4])
                              .Cases("byte", "8", 8)
                              .Cases("short", "16", 16)
                              .Cases("dword", "32", 32)
                              .Cases("dwordx2", "64", 64)
                              .Cases("dwordx3", "96", 96)
                              .Default(128);
    const Value* operand = operands_.valueOf(data);
    if (address && operand && operand->getType()->isIntegerTy(128) && bits == 128)
      return accessAtomically(loads, address, data);
    Type* type = builder_.getIntNTy(bits);
    if (bits > 64) type = FixedVectorType::get(builder_.getInt32Ty(), bits / 32);
    return access(loads, address, data, type, groups[3] == "s" || groups[3] == "i",
                  /*isVolatile=*/true);
  }

  // Libraries count on AMD's chips to move a 128-bit integer in one piece.
  bool accessAtomically(bool loads, Value* address, StringRef data) {
    const Function& function =
        *library_.getFunction(loads ? "__chip_load_128" : "__chip_store_128");
    address = reinterpreted(builder_, address, function.getArg(0)->getType());
    if (loads) return operands_.write(data, call(function, address));
    return call(function, {address, read(data, function.getArg(1)->getType())});
  }

  // ld.QUALIFIER... DATA, [ADDRESS+OFFSET] and st.QUALIFIER... [ADDRESS+OFFSET], DATA
  bool ptxAccess(const Groups& groups, ArrayRef<StringRef> operands) {
    static const Regex kSeesOtherBlocks("volatile|relaxed|acquire|release|\\.c[gv]|\\.wt");
    if (operands.size() < 2) return false;
    const bool loads = groups[1] != "st";
    const StringRef qualifiers = groups[2];
    const auto [base, offset] = operands[loads ? 1 : 0].trim("[]").split('+');
    Type* type = builder_.getIntNTy(std::stoi(groups[7].str()));
    if (!groups[5].empty()) type = FixedVectorType::get(type, groups[5].back() - '0');
    if (qualifiers.contains("release")) emitFence(builder_, scopeIn(qualifiers));
    const bool isKnown =
        access(loads, addressOf(base, offset), operands[loads ? 0 : 1], type, groups[6] == "s",
               kSeesOtherBlocks.match(qualifiers), /*isWholeAligned=*/true);
    if (qualifiers.contains("acquire")) emitFence(builder_, scopeIn(qualifiers));
    return isKnown;
  }

  const Function* libraryFunction(StringRef mnemonic) const {
    static const Regex kNoMatter("\\.ftz|\\.aligned|_e32$|_e64$");
    std::string name = kNoMatter.sub("", mnemonic);
    std::ranges::replace(name, '.', '_');
    return library_.getFunction("__chip_asm_" + name);
  }

  Value* call(const Function& function, ArrayRef<Value*> arguments) {
    return callFunction(builder_, function.getName(), function.getReturnType(), arguments);
  }

  // The parameters are the last operands. The result goes to the first, which may be one of them.
  bool callLibrary(const AssemblyStatement& statement) {
    const Function* function = libraryFunction(statement.mnemonic);
    if (!function) return false;
    const ArrayRef<StringRef> operands = statement.operands;
    const bool hasResult = !function->getReturnType()->isVoidTy();
    const bool accumulates = statement.mnemonic.contains("c_");
    if (operands.size() != function->arg_size() + (hasResult && !accumulates)) return false;
    SmallVector<Value*> arguments;
    for (const auto& [parameter, operand] :
         zip(function->args(), operands.take_back(function->arg_size())))
      arguments.push_back(read(operand, parameter.getType()));
    if (is_contained(arguments, nullptr)) return false;
    // Only barrier 0 is the block's.
    if (statement.mnemonic.starts_with("bar") && !statement.mnemonic.contains("warp") &&
        arguments[0] != builder_.getInt32(0))
      return false;
    Value* result = call(*function, arguments);
    return !hasResult || operands_.write(operands[0], result);
  }

  IRBuilder<> builder_;
  AssemblyOperands operands_;
  const Module& library_;
};

void setText(CallInst& call, StringRef text) {
  const auto& old = *cast<InlineAsm>(call.getCalledOperand());
  call.setCalledOperand(
      InlineAsm::get(old.getFunctionType(), text, old.getConstraintString(), old.hasSideEffects()));
}

void lowerAssembly(Module& module) {
  std::unique_ptr<Module> library;
  for (CallInst* call : allOf<CallInst>(module)) {
    const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
    if (!assembly) continue;
    const SmallVector<AssemblyStatement> statements = parseAssembly(assembly->getAsmString());
    if (statements.empty()) {
      setText(*call, "");
      continue;
    }
    if (!library) library = readDeviceLibrary(module.getContext());
    Lowering lowering(*call, *library);
    const auto* unknown =
        find_if_not(statements, [&](const auto& next) { return lowering.lower(next); });
    if (unknown == statements.end())
      replaceAndErase(call, lowering.result());
    else
      setText(*call, unknown->mnemonic);
  }
}

const RegisterPass kPass("chip-lower-assembly", lowerAssembly);

}  // namespace
}  // namespace chip::passes
