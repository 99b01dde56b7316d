// Descriptions as JSON. The readers throw Failure::InvalidCode.
#pragma once

#include <string>
#include <string_view>

#include "code/description.h"
#include "code/target.h"

namespace chip::code {

std::string toText(const KernelDescription& kernel);
std::string toText(const StateLayout& state);
std::string toText(const Target& target);
std::string toText(const Coarsening& coarsening);
std::string toText(const std::vector<TuningRecord>& records);

KernelDescription kernelFromText(std::string_view text);
StateLayout stateFromText(std::string_view text);
Target targetFromText(std::string_view text);
Coarsening coarseningFromText(std::string_view text);
std::vector<TuningRecord> tuningRecordsFromText(std::string_view text);

}  // namespace chip::code
