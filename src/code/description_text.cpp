#include "code/description_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "code/device_abi.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::code {

// A field that a text lacks takes its default, so adding one needs no new format version.
NLOHMANN_JSON_SERIALIZE_ENUM(Argument::Kind, {{Argument::Kind::Value, "value"},
                                              {Argument::Kind::Pointer, "pointer"},
                                              {Argument::Kind::Struct, "struct"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Argument, kind, size, alignment)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FollowedPointer, argument, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(IntegerField, argument, offset, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(
    KernelDescription, hash, arguments, followedPointers, memoryChecks, staticSharedBytes,
    maxBlockThreads, usesVariables, usesConstants, usesDynamicShared, usesWarps, hasLoops, hasCalls,
    usesBarriers, hasDivergentBarriers, hasImpliedWarpBarriers, usesGridSync, usesDoubles,
    usesHalves, usesClocks, usesDotProducts, roundsToBfloat16, usesMathFunctions, usesNativeMath,
    flushesDenormals, privateBytes, usesFloatAtomicAdd, usesDoubleAtomicAdd, usesIndirectPointers,
    leastStackBytes, hasWaits, widensWrappedIndex, bypassesCaches, signallingPointers,
    atomicPointers, hasUntracedAtomics, hasDoubleMathInCalls, isIndirectOnlyForMessages, integers,
    readOnlyPointers, instructions, usesNarrowAtomicAdd, permutesBytes, alternativePointers,
    usesWrappingCounts, usesOptionalInstructions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Relocation, offset, target)
NLOHMANN_JSON_SERIALIZE_ENUM(TargetKind, {{TargetKind::Generic, nameOf(TargetKind::Generic)},
                                          {TargetKind::IntelGpu, nameOf(TargetKind::IntelGpu)},
                                          {TargetKind::Cpu, nameOf(TargetKind::Cpu)},
                                          {TargetKind::Nvidia, nameOf(TargetKind::Nvidia)}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BlockClass, inWarps, widthFactor, maxThreads,
                                                scratchBytes, isOneRow, isColumn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Fact, traits, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TextureFact, pointer, words)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LaunchFacts, block, grid, integers, pointers,
                                                textures, mostThreadsPerItem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Coarsening, threadsPerItem, width)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TuningRecord, facts, verdict, untimedRuns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Target, kind, nvidiaArchitecture, floatAtomicAdd,
                                                doubleAtomicAdd, nativeHalves, coarseNativeMath,
                                                shaderClock, cycleCounter, maskedAccesses, blocks,
                                                stackBytes, argumentBytes, emulatesDoubles, folds,
                                                boundsRegisters, pinnedRanges, facts, hasSplitGrid)

void to_json(nlohmann::json& json, const Variable& variable) {
  json = {{"name", variable.name},
          {"offset", variable.offset},
          {"size", variable.size},
          {"initialBytes",
           std::vector<uint8_t>(variable.initialBytes.begin(), variable.initialBytes.end())}};
}

void from_json(const nlohmann::json& json, Variable& variable) {
  const auto bytes = json.at("initialBytes").get<std::vector<uint8_t>>();
  variable = {json.at("name"), json.at("offset"), json.at("size"), {bytes.begin(), bytes.end()}};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StateLayout, size, alignment, variables,
                                                relocations, usesMessages, usesHeap, hasBitmapHeap)

namespace {

void require(bool holds, std::string_view otherwise) {
  if (!holds)
    throw Error(Failure::InvalidCode,
                concat("the device code's description is damaged: ", otherwise));
}

template <class Description>
Description parse(std::string_view text) {
  try {
    return nlohmann::json::parse(text).get<Description>();
  } catch (const nlohmann::json::exception& error) {
    require(false, error.what());
    throw;
  }
}

}  // namespace

std::string toText(const KernelDescription& kernel) { return nlohmann::json(kernel).dump(); }
std::string toText(const StateLayout& state) { return nlohmann::json(state).dump(); }
std::string toText(const Target& target) { return nlohmann::json(target).dump(); }
std::string toText(const Coarsening& coarsening) { return nlohmann::json(coarsening).dump(); }
std::string toText(const std::vector<TuningRecord>& records) {
  return nlohmann::json(records).dump();
}

KernelDescription kernelFromText(std::string_view text) {
  auto kernel = parse<KernelDescription>(text);
  for (const Argument& argument : kernel.arguments)
    require(std::has_single_bit(argument.alignment), "an argument has no valid alignment");
  const auto fits = [&](const IntegerField& field) {
    return field.argument < kernel.arguments.size() && field.size <= sizeof(uint64_t) &&
           uint64_t{field.offset} + field.size <= kernel.arguments[field.argument].size;
  };
  const auto isInside = [&](const FollowedPointer& pointer) {
    return fits({pointer.argument, pointer.offset, sizeof(uint64_t)});
  };
  require(std::ranges::all_of(kernel.integers, fits), "an integer lies outside its argument");
  require(std::ranges::all_of(kernel.followedPointers, isInside) &&
              std::ranges::all_of(kernel.signallingPointers, isInside) &&
              std::ranges::all_of(kernel.atomicPointers, isInside),
          "a pointer lies outside its argument");
  return kernel;
}

StateLayout stateFromText(std::string_view text) {
  auto state = parse<StateLayout>(text);
  const auto fits = [&](uint64_t offset, uint64_t size) {
    return offset <= state.size && size <= state.size - offset;
  };
  require(std::has_single_bit(state.alignment) && fits(0, sizeof(StateHeader)),
          "the module's state has no valid size");
  for (const Variable& variable : state.variables) {
    require(fits(variable.offset, variable.size) && variable.initialBytes.size() <= variable.size,
            "a variable lies outside the module's state");
  }
  for (const Relocation& relocation : state.relocations)
    require(fits(relocation.offset, sizeof(uint64_t)),
            "an address lies outside the module's state");
  return state;
}

Target targetFromText(std::string_view text) { return parse<Target>(text); }

Coarsening coarseningFromText(std::string_view text) { return parse<Coarsening>(text); }

std::vector<TuningRecord> tuningRecordsFromText(std::string_view text) {
  return parse<std::vector<TuningRecord>>(text);
}

}  // namespace chip::code
