// What every group of rows is given, and how it prints a row.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/host/driver.h"
#include "bench/host/transfers.h"
#include "bench/host/usage.h"
#include "bench/measure.h"

namespace bench {

enum class Mode {
  Time,
  CheckOnly,  // small sizes, and no times
  TimeOnly,   // for a driver that runs nothing
};

// Does the operation so many times, and waits.
using Work = std::function<void(int count)>;

struct Side {
  Work work;
  std::function<bool()> isRight = [] { return true; };
};

struct Row {
  std::string name;
  const char* baseline;
  double target;  // the highest ratio of times that is good enough; zero if there is none
  Rounds rounds{201, 0.002};
};

struct Session {
  Mode mode;
  std::unique_ptr<RawDriver> raw;
  Runtime* cuda;  // on an NVIDIA GPU

  // The full size, or a small one if only results are wanted.
  int size(int full, int small) const { return mode == Mode::CheckOnly ? small : full; }
  void report(const Row& row, const Side& ours, const Side& baseline) const;
};

std::string besideThisProgram(const std::string& name);
void* symbolInCudaLibrary(const char* name);
template <class Function>
Function* fromCudaLibrary(const char* name) {
  return reinterpret_cast<Function*>(symbolInCudaLibrary(name));
}
// Runs a program that checks its results and prints a Usage.
Usage usageOf(const std::vector<std::string>& command);

void reportLaunches(const Session& session);
void reportGraphs(const Session& session);
void reportThreads(const Session& session);
void reportAllocation(const Session& session);
void reportCopies(const Session& session);
void reportStart(const Session& session);
void reportFreeMemory(const Session& session);
void reportSmallCalls(const Session& session);
void reportWholeProgram(const Session& session);
void reportScaling(const Session& session);

// The child's side of reportScaling.
void measureScaling(const std::string& what, int count);

}  // namespace bench
