// A program of KERNELS kernels: start [N] runs the first N of them once each, or else one, and ends
// as soon as it has checked the result. It prints the seconds and kilobytes that all but one took.
#include <array>
#include <utility>

#include "bench/host/usage.h"
#include "check.h"

#ifndef KERNELS
#define KERNELS 1
#endif

template <unsigned kTerm>
__global__ void step(unsigned* word) {
  *word = *word * 31 + kTerm + 1;
}

template <unsigned... kTerms>
constexpr auto stepsOf(std::integer_sequence<unsigned, kTerms...>) {
  return std::array<void (*)(unsigned*), KERNELS>{step<kTerms>...};
}

int main(int argc, char** argv) {
  constexpr auto kSteps = stepsOf(std::make_integer_sequence<unsigned, KERNELS>());
  const unsigned count = argc > 1 ? std::atoi(argv[1]) : 1;
  unsigned* word = upload(std::vector{0u});
  unsigned expected = 0;
  const auto run = [&](unsigned first, unsigned end) {
    for (unsigned term = first; term < end; ++term) {
      kSteps.at(term)<<<1, 1>>>(word);
      expected = expected * 31 + term + 1;
    }
    EXPECT(download(word, 1).front() == expected);
  };
  run(0, 1);
  const bench::Usage before = bench::Usage::now();
  run(1, count);
  (bench::Usage::now() - before).print();
  std::_Exit(0);
}
