// Finds values that are linear across one vector under a run-time condition: that no index wraps,
// and no row ends, between its first lane and its last. Accesses test that to avoid a gather.
#pragma once

#include "targets/cpu/lanes.h"

namespace chip::passes {

struct Progression {
  Value* first;
  int64_t stride;
  Value* holds;  // the scalar condition under which the lanes are `first + lane * stride`
};

class Progressions {
 public:
  explicit Progressions(const Lanes& lanes) : lanes_(lanes) {}

  // Emits the first lane's value and the condition next to the value's definition.
  std::optional<Progression> of(Value* value, unsigned vector);

 private:
  std::optional<Progression> follow(Instruction& instruction, unsigned vector);

  const Lanes& lanes_;
  DenseMap<std::pair<Value*, unsigned>, std::optional<Progression>> known_;
};

}  // namespace chip::passes
