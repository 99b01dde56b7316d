// Times two jobs in turn, so that both meet the same machine.
#pragma once

#include <ctime>

#include "runner.h"

namespace bench {

struct Comparison {
  // Medians, for one launch.
  double seconds;
  double baselineSeconds;
  // Of the rounds' ratios of time to the baseline's time: the quartiles.
  std::array<double, 3> ratios;
};

struct Rounds {
  int count = 41;
  double seconds = 0.02;  // that the baseline takes in each, at least
  clockid_t clock = CLOCK_MONOTONIC;
};

Comparison compare(Job& job, Job& baseline, const Rounds& rounds = {});

}  // namespace bench
