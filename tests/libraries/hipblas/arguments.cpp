#include <cmath>
#include <random>

#include "comparison.h"

namespace comparison {

Number Argument::get(int member, int64_t i) const {
  const int64_t at = member * length + i;
  return isComplex(type) ? Number(parts[2 * at], parts[2 * at + 1]) : parts[at];
}

void Argument::set(int member, int64_t i, Number number) {
  data(member)[isComplex(type) ? 2 * i : i] = number.real();
  if (isComplex(type)) data(member)[2 * i + 1] = number.imag();
}

Argument Argument::map(const std::function<Number(int, int, Number)>& change) const {
  Argument changed = *this;
  const int64_t rows = hasStep ? std::max<int64_t>(std::abs(value), 1) : length;
  for (int member = 0; member < kBatch; ++member) {
    for (int64_t i = 0; i < length; ++i) {
      changed.set(member, i, change(i % rows, i / rows, get(member, i)));
    }
  }
  return changed;
}

Argument Argument::nans() const {
  return map([](int, int, Number) { return Number(NAN, NAN); });
}

Argument Argument::withType() const {
  Argument changed = *this;
  changed.namesType = true;
  return changed;
}

Argument Argument::onlyFor(Audience who) const {
  Argument changed = *this;
  changed.audience = who;
  return changed;
}

static Argument option(int first, const std::string& letters, char letter) {
  return {Argument::kOption, int64_t(first + letters.find(letter)), letter};
}

Argument operation(char letter) { return option(111, "NTC", letter); }
Argument fill(char letter) { return option(121, "UL", letter); }
Argument diagonal(char letter) { return option(131, "NU", letter); }
Argument side(char letter) { return option(141, "LR", letter); }

Argument output(Argument::Kind kind, char type, int64_t length) {
  Argument result(kind, 0, type);
  result.length = length;
  result.parts.assign(kBatch * length * (isComplex(type) ? 2 : 1), 77);
  return result;
}

Argument scalar(char type, Number number) {
  return output(Argument::kScalar, type).map([&](int, int, Number) { return number; });
}

Argument array(char type, int64_t length) {
  static std::minstd_rand random;
  // Each type holds these exactly.
  const bool isInteger = type == 'q' || type == 'i';
  const int levels = isInteger || type == 'h' || type == 'b' ? 128 : 1 << 20;
  Argument result = output(Argument::kArray, type, length);
  for (double& part : result.parts) {
    part = (int(random() % (2 * levels)) - levels) / (isInteger ? 1.0 : levels);
  }
  return result;
}

static Argument withStep(Argument argument, int step) {
  argument.hasStep = true;
  argument.value = step;
  return argument;
}

Argument vector(char type, int n, int increment) {
  return withStep(array(type, int64_t{n} * std::abs(increment) + 2), increment);
}

Argument matrix(char type, int rows, int columns, int padding) {
  return withStep(array(type, int64_t{rows + padding} * columns + 4), rows + padding);
}

}  // namespace comparison
