// One problem, and the ways of running it that the benchmark compares.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

using Bytes = std::vector<char>;

// Its kernel takes the buffers, of which it writes the last, and then the size.
struct Problem {
  std::vector<Bytes> buffers;
  int size = 0;
  std::array<unsigned, 2> blocks{1, 1};
  std::array<unsigned, 2> threads{1, 1};
  std::function<bool(const Bytes&)> isRight;
};

// A problem that is on the device.
class Job {
 public:
  virtual ~Job() = default;
  // Launches the kernel so many times, and waits.
  virtual void run(int launches) = 0;
  virtual Bytes output() = 0;
};

using Runner = Job*(const Problem& problem, const char* kernel);

// hip_runner.hip, under hipcc and under nvcc.
extern "C" Runner hipJob;
extern "C" Runner cudaJob;
// Hand-written OpenCL C on the driver itself, on the device that HIP uses.
Runner openClJob;

}  // namespace bench
