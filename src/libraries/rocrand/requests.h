// What a generator can be asked for.
#pragma once

#include <rocrand/rocrand.h>

#include <variant>

namespace chip::rand {

// Integers over their whole range, and the others in (0, 1].
template <class T>
struct Uniform {
  using Value = T;
};

using LongIntegers = Uniform<unsigned long long>;

template <class T>
struct Normal {
  using Value = T;
  T mean, deviation;
  bool isOfLogarithm;
};

struct Discrete {
  using Value = unsigned;
  rocrand_discrete_distribution_st table;
};

// Poisson's distribution for a large lambda.
struct RoundedNormal {
  using Value = unsigned;
  double mean, deviation;
};

using Distribution =
    std::variant<Uniform<unsigned char>, Uniform<unsigned short>, Uniform<unsigned>, LongIntegers,
                 Uniform<half>, Uniform<float>, Uniform<double>, Normal<half>, Normal<float>,
                 Normal<double>, Discrete, RoundedNormal>;

}  // namespace chip::rand
