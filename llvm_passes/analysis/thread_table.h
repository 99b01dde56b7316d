// With the block's shape known, whatever depends only on threadIdx can be computed for each thread.
// That tells exactly whether lanes meet in memory, however irregular their addresses are.
#pragma once

#include <map>

#include "common/ir.h"

namespace chip::passes {

class ThreadTable {
 public:
  ThreadTable(Function& kernel, const std::array<uint32_t, 3>& block);

  // Whether no lane's first access touches a byte of the second access of another in its warp.
  bool keepsLanesApart(Instruction& first, Instruction& second);

 private:
  // A value in each thread, or null where it is not known or changes as the thread runs.
  using Column = std::vector<ConstantInt*>;
  struct Footprint {
    const Value* base = nullptr;                  // null if the offset of some thread is not known
    std::vector<std::optional<int64_t>> offsets;  // none for a thread that never makes the access
  };

  const Column& columnOf(Value* value);
  Column compute(Instruction& instruction);
  ConstantInt* incomingValue(PHINode& phi, unsigned thread);
  bool mayBranch(BasicBlock* from, const BasicBlock* to, unsigned thread);
  bool mayRun(BasicBlock* block, unsigned thread);
  const Footprint& footprintOf(Instruction& access);

  const std::array<uint32_t, 3> block_;
  const unsigned threads_ = block_[0] * block_[1] * block_[2];
  const DominatorTree dominators_;
  std::map<const Value*, Column> columns_;
  std::map<const Instruction*, Footprint> footprints_;
};

}  // namespace chip::passes
