// LAPACK's routines, each for every type. entry_points.cmake reads the names here.
#pragma once

#include "libraries/hipblas/routines/arguments.h"

namespace chip::hipsolver {

using namespace blas;

void potrf(const Call&, Fill, Index n, Out a, Out info);
void potrs(const Call&, Fill, Index n, Index columns, In a, Out b, Out info);
void getrf(const Call&, Index m, Index n, Out a, Out pivots, Out info);
void getrs(const Call&, Operation, Index n, Index columns, In a, In pivots, Out b, Out info);
void geqrf(const Call&, Index m, Index n, Out a, Out tau, Out info);
void orgqr(const Call&, Index m, Index n, Index k, Out a, In tau, Out info);
void ungqr(const Call&, Index m, Index n, Index k, Out a, In tau, Out info);
void ormqr(const Call&, Side, Operation, Index m, Index n, Index k, In a, In tau, Out c, Out info);
void unmqr(const Call&, Side, Operation, Index m, Index n, Index k, In a, In tau, Out c, Out info);
void syevd(const Call&, int job, Fill, Index n, Out a, Out values, Out info);
void heevd(const Call&, int job, Fill, Index n, Out a, Out values, Out info);

}  // namespace chip::hipsolver
