#include "backend/opencl/nvidia_registers.h"

#include <charconv>
#include <random>

#include "support/text.h"

namespace chip::backend::opencl {
namespace {

constexpr std::string_view kComment = "\n// registers ";

uint32_t numberAfter(std::string_view text, std::string_view label) {
  uint32_t number = 0;
  if (const size_t place = text.rfind(label); place != text.npos)
    std::from_chars(text.data() + place + label.size(), text.data() + text.size(), number);
  return number;
}

}  // namespace

std::string madeUnique(std::string_view ptx) {
  std::random_device random;
  return concat("// ", random(), ' ', random(), '\n', ptx);
}

uint32_t registersInLog(std::string_view log) { return numberAfter(log, "Used "); }

std::string withRegisters(std::string binary, uint32_t registers) {
  return registers ? concat(binary, kComment, registers) : std::move(binary);
}

uint32_t takeRegisters(std::string_view& binary) {
  const uint32_t registers = numberAfter(binary, kComment);
  binary = binary.substr(0, binary.rfind(kComment));
  return registers;
}

}  // namespace chip::backend::opencl
