// Where each thread accesses a row of neighbouring elements, as in a blocked arrangement or a large
// struct, each access alone would be a gather or a scatter. One wide access for each lane and a
// transposition are several times faster.
#pragma once

#include <deque>

#include "targets/cpu/progressions.h"

namespace chip::passes {

// Loads, or stores, of one basic block, in the order of their addresses.
using Row = SmallVector<Instruction*>;

class Rows {
 public:
  Rows(Function& function, const Shapes& shapes);

  // For each access, in program order. Gives nothing if it is to be widened alone.
  std::optional<Vectors> widen(const Lanes& lanes, Progressions& progressions, Instruction& access,
                               const Vectors& mask);

 private:
  struct State {
    Row row;
    size_t seen = 0;
    bool isDeclined = false;
    std::vector<Vectors> loaded = {};
  };

  std::deque<State> states_;
  DenseMap<const Instruction*, State*> stateOf_;
};

}  // namespace chip::passes
