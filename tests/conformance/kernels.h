// The suite's kernels. Plain C++ can name them too, and launches them with hipLaunchKernel.
#pragma once

#include <hip/hip_runtime_api.h>

// Steps do not commute, so any reordering changes the result.
__host__ __device__ inline unsigned mixed(unsigned value, unsigned key, int rounds) {
  for (int round = 0; round < rounds; ++round) value = (value ^ value >> 7) * 2654435761u + key;
  return value;
}

struct Indirect {
  int* target;
  char padding[3000];  // more than some drivers take
  int value;
};

__global__ void nothing();
// Sets flags[0], and returns once flags[1] is set.
__global__ void awaitFlag(volatile int* flags);
__global__ void addTo(int* counter, int amount);
__global__ void countFrom(int* out, int first, int count);
__global__ void mixInto(unsigned* to, const unsigned* from, int rounds);
__global__ void storeIndirectly(Indirect request);
__global__ void recordShape(unsigned* gridAndBlock);
__global__ void reverseBlock(int* values);  // needs an int of dynamic shared memory for each thread
__global__ void boundedTo64(int* out);
// out[0] = ++counter * factors[2], and ++managed
__global__ void useVariables(int* out);
__global__ void useCounter(int* out);

template <class T>
__global__ void addVectors(T* sum, const T* left, const T* right, int count);

const void* counterSymbol();  // an int that starts as 5
const void* factorsSymbol();  // constant ints that start as 1, 2, 3, 4
int& managedVariable();       // starts as 7
