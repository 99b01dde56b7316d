// On a CPU, one work-item runs a whole block: it takes the threads a gang at a time, and a gang's
// threads are the lanes of SIMD vectors. pipeline.cpp lists the stages.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Threads that are neighbours in the block's linear order, and run in lockstep.
struct Gang {
  static constexpr unsigned kWidestVector = 16;  // in SPIR-V

  unsigned lanes = 1;
  // The block's width is a multiple of the lanes, so a gang is full and lies in one row.
  bool fitsRows = true;
  // The most gangs that have started and not finished: one, unless they wait for each other.
  unsigned resident = 1;

  unsigned vectorLanes() const { return std::min(lanes, kWidestVector); }
  unsigned vectors() const { return lanes / vectorLanes(); }
};

// Imports that stand for the gang's number and the number of gangs, until loopOverGangs.
inline constexpr StringLiteral kGangIndex = "__chip_gang_index";
inline constexpr StringLiteral kGangCount = "__chip_gang_count";
// Tells the analyses that the call gives less than `limit`.
void markBelow(CallInst& index, uint64_t limit);

// The rest of the kernel, with its loop over gangs, runs `count` times. This gives the round's
// number. It must come before kGangCount, in the entry block.
inline constexpr StringLiteral kRepeat = "__chip_repeat";
Value* emitRepeat(IRBuilderBase& builder, Value* count);

// Marks the latch of a loop of one block that runs an instruction for each active lane.
inline constexpr StringLiteral kLaneLoopMetadata = "chip.lane_loop";
// Marks the variable that holds the values that are live across barriers.
inline constexpr StringLiteral kSpillsMetadata = "chip.spills";

// The gang is an attribute, "chip-gang"="LANES,FITS_ROWS,RESIDENT", so that a stage can run alone.
void setGang(Function& function, const Gang& gang);
Gang gangOf(const Function& function);

// The functions that run a gang, and not one thread. Each comes before those that it calls.
bool runsGang(const Function& function);
std::vector<Function*> gangFunctionsOf(Module& module);

}  // namespace chip::passes
