// The short calls that programs make in loops, from one source for HIP and for CUDA.
#pragma once

#include <functional>
#include <vector>

namespace bench {

struct SmallCall {
  const char* name;
  std::function<void(int count)> run;  // and waits
  std::function<bool()> isRight;
};

// Both give the same calls, in the same order.
extern "C" void hipSmallCalls(std::vector<SmallCall>& calls);
extern "C" void cudaSmallCalls(std::vector<SmallCall>& calls);

}  // namespace bench
