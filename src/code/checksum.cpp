#include "code/checksum.h"

#include "code/hash.h"
#include "code/records.h"
#include "code/spirv_writer.h"
#include "support/error.h"

namespace chip::code {
namespace {

constexpr std::string_view kChecksumKey = "checksum";

// The instruction that carries a text of one part; empty if there is none.
std::string_view findRecord(std::string_view module, std::string_view key) {
  std::string start = recordStrings(key, " ").front();
  start.pop_back();
  for (SpirvReader reader(module); const auto instruction = reader.next();) {
    if (instruction->opcode() == spv::Op::OpSourceExtension &&
        instruction->stringAt(1).starts_with(start))
      return instruction->bytes();
  }
  return {};
}

std::string checksumBetween(std::string_view before, std::string_view after) {
  const std::string hash = hashOf(hashOf(before) + hashOf(after));
  std::string instruction;
  appendInstruction(instruction, spv::Op::OpSourceExtension,
                    literalString(recordStrings(kChecksumKey, hash).front()));
  return instruction;
}

}  // namespace

std::string withChecksum(std::string_view module) {
  std::string result(module);
  const std::string_view version = findRecord(module, kVersionKey);
  if (version.empty() || !findRecord(module, kChecksumKey).empty()) return result;
  const size_t place = version.data() - module.data();
  return result.insert(place, checksumBetween(module.substr(0, place), module.substr(place)));
}

void verifyChecksum(std::string_view module) {
  const std::string_view record = findRecord(module, kChecksumKey);
  if (record.empty()) return;
  if (record != checksumBetween({module.begin(), record.begin()}, {record.end(), module.end()}))
    throw Error(Failure::InvalidCode, "the SPIR-V module is damaged: its checksum does not match");
}

}  // namespace chip::code
