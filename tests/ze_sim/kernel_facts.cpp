#include "ze_sim/kernel_facts.h"

#include <algorithm>
#include <bit>
#include <map>

#include "code/spirv.h"

namespace ze_sim {
namespace {

using chip::code::Passing;
using chip::code::SpirvInstruction;
using spv::Op;

struct Type {
  uint64_t bytes = 0;
  uint64_t alignment = 1;
  // For a pointer: how a parameter of it is passed, and the size of a private one's target.
  Passing passing = Passing::Value;
  uint64_t privateBytes = 0;
};

uint64_t roundUp(uint64_t value, uint64_t step) { return (value + step - 1) / step * step; }

class Types {
 public:
  const Type& operator[](uint32_t id) { return types_[id]; }

  void note(const SpirvInstruction& one) {
    const Op opcode = one.opcode();
    if (opcode == Op::OpDecorate && spv::Decoration{one.word(2)} == spv::Decoration::CPacked)
      isPacked_[one.word(1)] = true;
    if (opcode == Op::OpConstant) constants_[one.word(2)] = one.word(3);
    if (opcode == Op::OpTypeBool) types_[one.word(1)] = {1, 1};
    if (opcode == Op::OpTypeInt || opcode == Op::OpTypeFloat)
      types_[one.word(1)] = {one.word(2) / 8, one.word(2) / 8};
    if (opcode == Op::OpTypeVector) {
      const uint64_t bytes = types_[one.word(2)].bytes * std::bit_ceil(one.word(3));
      types_[one.word(1)] = {bytes, bytes};
    }
    if (opcode == Op::OpTypeArray) {
      const Type element = types_[one.word(2)];
      types_[one.word(1)] = {element.bytes * constants_[one.word(3)], element.alignment};
    }
    if (opcode == Op::OpTypeStruct) types_[one.word(1)] = structOf(one);
    if (opcode == Op::OpTypePointer) types_[one.word(1)] = pointerOf(one);
  }

 private:
  Type structOf(const SpirvInstruction& one) {
    Type whole;
    for (size_t i = 2; i < one.wordCount(); ++i) {
      const Type& member = types_[one.word(i)];
      const uint64_t alignment = isPacked_[one.word(1)] ? 1 : member.alignment;
      whole.bytes = roundUp(whole.bytes, alignment) + member.bytes;
      whole.alignment = std::max(whole.alignment, alignment);
    }
    whole.bytes = roundUp(whole.bytes, whole.alignment);
    return whole;
  }

  Type pointerOf(const SpirvInstruction& one) {
    const spv::StorageClass storage{one.word(2)};
    if (storage == spv::StorageClass::Function)
      return {8, 8, Passing::Value, types_[one.word(3)].bytes};
    return {8, 8,
            storage == spv::StorageClass::Workgroup ? Passing::SharedMemory : Passing::Pointer};
  }

  std::map<uint32_t, Type> types_;
  std::map<uint32_t, uint32_t> constants_;
  std::map<uint32_t, bool> isPacked_;
};

class CallGraph {
 public:
  void add(uint32_t caller, uint32_t callee) { callees_[caller].push_back(callee); }

  double pathsFrom(uint32_t function) {
    const auto [known, isNew] = paths_.try_emplace(function, 1);
    if (isNew)
      for (const uint32_t callee : callees_[function]) known->second += pathsFrom(callee);
    return known->second;
  }

 private:
  std::map<uint32_t, std::vector<uint32_t>> callees_;
  std::map<uint32_t, double> paths_;
};

}  // namespace

std::vector<KernelCode> kernelsOf(std::string_view module) {
  Types types;
  // The whole module's figures are bounds for each kernel's.
  chip::code::KernelDescription whole{.hasLoops = true};
  size_t barriers = 0;
  std::map<uint32_t, std::string> names;
  std::map<uint32_t, chip::code::Signature> signatures;
  CallGraph calls;
  uint32_t function = 0;
  for (chip::code::SpirvReader reader(module); const auto one = reader.next();) {
    types.note(*one);
    const Op opcode = one->opcode();
    if (opcode == Op::OpEntryPoint) names[one->word(2)] = one->stringAt(3);
    if (opcode == Op::OpFunction) function = one->word(2);
    if (opcode == Op::OpFunctionCall) calls.add(function, one->word(3));
    if (opcode == Op::OpFunctionParameter) {
      const Type& type = types[one->word(1)];
      signatures[function].parameters.push_back(
          {.passing = type.passing,
           .size = static_cast<uint32_t>(type.privateBytes ? type.privateBytes : type.bytes)});
    }
    if (opcode == Op::OpVariable)
      whole.privateBytes += roundUp(types[one->word(1)].privateBytes, 8);
    barriers += opcode == Op::OpControlBarrier;
    whole.usesHalves |= opcode == Op::OpTypeFloat && one->word(2) == 16;
    whole.usesWarps |= opcode == Op::OpExecutionMode &&
                       spv::ExecutionMode{one->word(2)} == spv::ExecutionMode::SubgroupSize;
  }
  whole.usesBarriers = barriers != 0;
  std::vector<KernelCode> kernels;
  for (const auto& [id, name] : names) {
    kernels.push_back({signatures[id], whole, calls.pathsFrom(id), barriers});
    kernels.back().description.name = name;
  }
  return kernels;
}

}  // namespace ze_sim
