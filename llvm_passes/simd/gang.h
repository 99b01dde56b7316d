// On a CPU, one work-item runs a whole block: it takes the threads a gang at a time, and a gang's
// threads are the lanes of vectors. These are the steps to that, in the order they run.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Threads that are neighbours in the block's linear order, and run in lockstep.
struct Gang {
  static constexpr unsigned kWidestVector = 16;  // in SPIR-V

  unsigned lanes = 1;
  // The block's width is a multiple of the lanes, so a gang is full and lies in one row.
  bool fitsRows = true;
  // The most gangs that are under way at once: one, unless they wait for each other.
  unsigned resident = 1;

  unsigned vectorLanes() const { return std::min(lanes, kWidestVector); }
  unsigned vectors() const { return lanes / vectorLanes(); }
};

// Imports that stand for the gang's number and the number of gangs, until loopOverGangs.
inline constexpr StringLiteral kGangIndex = "__chip_gang_index";
inline constexpr StringLiteral kGangCount = "__chip_gang_count";
// Where a gang lets the others run.
inline constexpr StringLiteral kYield = "__chip_yield";

struct Waits {
  bool forOthers = false;
  bool forLock = false;
};

Waits markWaits(Function& kernel);
void numberThreads(Function*& kernel, const Gang& gang);
void exposeAddresses(Function& kernel);
void spreadPrivateMemory(Function& kernel, const Gang& gang);
void structureBranches(Function& kernel);
void widenToGang(Function& kernel, const Gang& gang);
void loopOverGangs(Function& kernel, const Gang& gang);
void moveToScratch(Function*& kernel, uint64_t slotBytes);

}  // namespace chip::passes
