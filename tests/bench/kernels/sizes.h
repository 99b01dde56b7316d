// What the kernels, their twins in OpenCL C and the problems agree on.
#ifndef BENCH_SIZES_H
#define BENCH_SIZES_H

enum {
  kBlock = 256,
  kTile = 16,
  kPatch = 4,  // each thread of SGEMM computes a square of this side
  kTransposeTile = 32,
  kTransposeRows = 8,
  kStencilWidth = 32,
  kStencilHeight = 8,
  kBins = 256,
  kBytesPerThread = 64,
  kSoftmaxColumns = 1024,
};

#endif
