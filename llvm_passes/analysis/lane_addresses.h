// Proves that two accesses by different lanes of a warp never touch the same bytes, as when each
// thread keeps a row or a column of a table in shared memory.
#pragma once

#include <llvm/IR/ConstantRange.h>

#include <map>

#include "common/analyses.h"

namespace chip::passes {

// base + fixed terms + constant + a part that varies as the thread runs. All are in bytes.
struct LaneAddress {
  const Value* base = nullptr;
  // Thread indices and launch constants, with their coefficients.
  std::map<const Value*, int64_t> fixedTerms;
  int64_t constant = 0;
  int64_t bytes = 0;

  // The varying part is a multiple of `period`, which is zero if there is none.
  ConstantRange varying{APInt(64, 0)};
  int64_t period = 0;
  // The terms that it is the sum of, in the same form.
  SmallVector<std::pair<ConstantRange, int64_t>, 2> varyingTerms;
  // A further part is a multiple of this times blockDim.x.
  int64_t blockPeriod = 0;

  // The fixed terms of different lanes differ by a multiple of `step`, and by under `span` steps.
  // The step is zero if they may not differ, and the span if it is not known.
  int64_t step = 0;
  int64_t span = 0;
  // Set for table[thread + n][...], where C++ keeps the rest within that row.
  std::optional<int64_t> row;
};

class LaneAddresses {
 public:
  // `axes` are those along which the lanes of a warp may differ.
  explicit LaneAddresses(unsigned axes) : axes_(axes) {}

  LaneAddress of(Instruction& access, const Value* pointer, int64_t bytes);

 private:
  unsigned axes_;
  Analyses analyses_;
};

// The same with launch constants counted as varying, so that it compares with any other row's.
LaneAddress inAnyRow(LaneAddress address);

bool lanesMayCollide(const LaneAddress& a, const LaneAddress& b);

}  // namespace chip::passes
