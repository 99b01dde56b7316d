// BLAS's routines, each for every type, index width and form of batch. entry_points.cmake reads the
// names here, and sends to each the functions of upstream's header that are named after it.
#pragma once

#include "libraries/hipblas/routines/arguments.h"

#pragma GCC visibility push(default)
namespace chip::blas {

// level1.cpp
void axpy(const Call&, Index n, In alpha, In x, Out y);
void scal(const Call&, Index n, In alpha, Out x);
void copy(const Call&, Index n, In x, Out y);
void swap(const Call&, Index n, Out x, Out y);
void rot(const Call&, Index n, Out x, Out y, In c, In s);
void rotm(const Call&, Index n, Out x, Out y, In parameters);
void rotg(const Call&, Out a, Out b, Out c, Out s);
void rotmg(const Call&, Out d1, Out d2, Out x1, In y1, Out parameters);
void dot(const Call&, Index n, In x, In y, Out result);
void dotu(const Call&, Index n, In x, In y, Out result);
void dotc(const Call&, Index n, In x, In y, Out result);
void asum(const Call&, Index n, In x, Out result);
void nrm2(const Call&, Index n, In x, Out result);
void amax(const Call&, Index n, In x, Out result);
void amin(const Call&, Index n, In x, Out result);

// level2.cpp
void gemv(const Call&, Operation, Index m, Index n, In alpha, In a, In x, In beta, Out y);
void gbmv(const Call&, Operation, Index m, Index n, Index below, Index above, In alpha, In a, In x,
          In beta, Out y);
void symv(const Call&, Fill, Index n, In alpha, In a, In x, In beta, Out y);
void hemv(const Call&, Fill, Index n, In alpha, In a, In x, In beta, Out y);
void sbmv(const Call&, Fill, Index n, Index k, In alpha, In a, In x, In beta, Out y);
void hbmv(const Call&, Fill, Index n, Index k, In alpha, In a, In x, In beta, Out y);
void spmv(const Call&, Fill, Index n, In alpha, In a, In x, In beta, Out y);
void hpmv(const Call&, Fill, Index n, In alpha, In a, In x, In beta, Out y);
void trmv(const Call&, Fill, Operation, Diagonal, Index n, In a, Out x);
void tbmv(const Call&, Fill, Operation, Diagonal, Index n, Index k, In a, Out x);
void tpmv(const Call&, Fill, Operation, Diagonal, Index n, In a, Out x);
void trsv(const Call&, Fill, Operation, Diagonal, Index n, In a, Out x);
void tbsv(const Call&, Fill, Operation, Diagonal, Index n, Index k, In a, Out x);
void tpsv(const Call&, Fill, Operation, Diagonal, Index n, In a, Out x);
void ger(const Call&, Index m, Index n, In alpha, In x, In y, Out a);
void geru(const Call&, Index m, Index n, In alpha, In x, In y, Out a);
void gerc(const Call&, Index m, Index n, In alpha, In x, In y, Out a);
void syr(const Call&, Fill, Index n, In alpha, In x, Out a);
void her(const Call&, Fill, Index n, In alpha, In x, Out a);
void spr(const Call&, Fill, Index n, In alpha, In x, Out a);
void hpr(const Call&, Fill, Index n, In alpha, In x, Out a);
void syr2(const Call&, Fill, Index n, In alpha, In x, In y, Out a);
void her2(const Call&, Fill, Index n, In alpha, In x, In y, Out a);
void spr2(const Call&, Fill, Index n, In alpha, In x, In y, Out a);
void hpr2(const Call&, Fill, Index n, In alpha, In x, In y, Out a);

// level3.cpp
void gemm(const Call&, Operation, Operation, Index m, Index n, Index k, In alpha, In a, In b,
          In beta, In c, Out d);
void gemm(const Call&, Operation, Operation, Index m, Index n, Index k, In alpha, In a, In b,
          In beta, Out c);
void symm(const Call&, Side, Fill, Index m, Index n, In alpha, In a, In b, In beta, Out c);
void hemm(const Call&, Side, Fill, Index m, Index n, In alpha, In a, In b, In beta, Out c);
void syrk(const Call&, Fill, Operation, Index n, Index k, In alpha, In a, In beta, Out c);
void herk(const Call&, Fill, Operation, Index n, Index k, In alpha, In a, In beta, Out c);
void syrkx(const Call&, Fill, Operation, Index n, Index k, In alpha, In a, In b, In beta, Out c);
void herkx(const Call&, Fill, Operation, Index n, Index k, In alpha, In a, In b, In beta, Out c);
void syr2k(const Call&, Fill, Operation, Index n, Index k, In alpha, In a, In b, In beta, Out c);
void her2k(const Call&, Fill, Operation, Index n, Index k, In alpha, In a, In b, In beta, Out c);
void trmm(const Call&, Side, Fill, Operation, Diagonal, Index m, Index n, In alpha, In a, In b,
          Out c);
void trsm(const Call&, Side, Fill, Operation, Diagonal, Index m, Index n, In alpha, In a, Out b);
void trtri(const Call&, Fill, Diagonal, Index n, In a, Out inverse);
void geam(const Call&, Operation, Operation, Index m, Index n, In alpha, In a, In beta, In b,
          Out c);
void dgmm(const Call&, Side, Index m, Index n, In a, In x, Out c);

// mixed_types.cpp
void axpyEx(const Call&, Index n, In alpha, In x, Out y, Type compute);
void scalEx(const Call&, Index n, In alpha, Out x, Type compute);
void rotEx(const Call&, Index n, Out x, Out y, In c, In s, Type compute);
void dotEx(const Call&, Index n, In x, In y, Out result, Type compute);
void dotcEx(const Call&, Index n, In x, In y, Out result, Type compute);
void nrm2Ex(const Call&, Index n, In x, Out result, Type compute);
void gemmEx(const Call&, Operation, Operation, Index m, Index n, Index k, In alpha, In a, In b,
            In beta, In c, Out d, Type compute);
void gemmEx(const Call&, Operation, Operation, Index m, Index n, Index k, In alpha, In a, In b,
            In beta, Out c, Type compute);
void trsmEx(const Call&, Side, Fill, Operation, Diagonal, Index m, Index n, In alpha, In a, Out b,
            In inverses, Index inversesSize, Type compute);

// lu.cpp
void getrf(const Call&, Index n, Out a, Out pivots, Out info);
void getrs(const Call&, Operation, Index n, Index columns, In a, In pivots, Out b, Out hostInfo);
void getri(const Call&, Index n, In a, In pivots, Out inverse, Out info);

// least_squares.cpp
void gels(const Call&, Operation, Index m, Index n, Index columns, Out a, Out b, Out hostInfo,
          Out info);

}  // namespace chip::blas
#pragma GCC visibility pop
