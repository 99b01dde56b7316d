// The values that a kernel takes straight from its arguments.
#pragma once

#include <optional>

#include "code/description.h"
#include "common/ir.h"

namespace chip::passes {

// The bytes that the value is, if it is a kernel's parameter or a load from a fixed place in one.
std::optional<code::IntegerField> fieldOf(Value* value);

std::vector<std::pair<Value*, code::IntegerField>> valuesInParameters(Function& kernel);

// The integers that a kernel might run faster for knowing, and that are none of these pointers.
std::vector<code::IntegerField> integersWorthKnowing(Function& kernel,
                                                     ArrayRef<code::FollowedPointer> pointers);

}  // namespace chip::passes
