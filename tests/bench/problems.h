// The benchmark's inputs and their checks. Values are small integers, so every result is exact.
#pragma once

#include "runner.h"

namespace bench {

Problem emptyProblem(int size);
Problem triadProblem(int size);
Problem dgemmProblem(int size);
Problem reduceProblem(int size);
Problem spmvProblem(int rows);

}  // namespace bench
