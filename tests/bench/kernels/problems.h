// The benchmark's inputs and their checks. Where values are small integers, results are exact.
#pragma once

#include "../runner.h"

namespace bench {

Problem triadProblem(int size);
Problem stencilProblem(int side);
Problem blackScholesProblem(int size);
Problem transposeProblem(int side);
Problem sgemmProblem(int side);
Problem dgemmProblem(int side);
Problem nbodyProblem(int bodies);
Problem histogramProblem(int size);
Problem reduceProblem(int size);
Problem spmvProblem(int rows);
Problem scanProblem(int size);
Problem softmaxProblem(int rows);

}  // namespace bench
