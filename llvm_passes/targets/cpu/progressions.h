// Addresses that are linear in the lanes of one vector, unless an index wraps or a row ends there.
#pragma once

#include "targets/cpu/lanes.h"

namespace chip::passes {

struct Progression {
  Value* first;
  int64_t stride;
  Value* holds;  // a scalar condition
};

class Progressions {
 public:
  explicit Progressions(const Lanes& lanes) : lanes_(lanes) {}

  // The code for it goes beside the value's own.
  std::optional<Progression> of(Value* value, unsigned vector);

 private:
  std::optional<Progression> follow(Instruction& instruction, unsigned vector);

  const Lanes& lanes_;
  DenseMap<std::pair<Value*, unsigned>, std::optional<Progression>> known_;
};

}  // namespace chip::passes
