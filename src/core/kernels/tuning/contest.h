// The tuned variants for one set of facts, and the timing that decides between them and the general
// kernel. Every timed launch is one of the program's own.
#pragma once

#include <chrono>

#include "core/kernels/function.h"
#include "core/streams/stream.h"

namespace chip::core {

// Thread-safe. Until there is a verdict, untimed launches take the most tuned variant that is
// built.
class Contest {
 public:
  // What one launch is to run. If it has a number, the launch is timed and reported.
  struct Turn {
    const BuiltKernel* tuned = nullptr;  // null for the general kernel
    std::optional<size_t> number = {};
  };

  Contest(Device& device, Function& function, const code::TuningRecord& record);

  const code::LaunchFacts& facts() const { return facts_; }
  code::TuningRecord record();
  bool isDecided() const { return stage_ == Stage::Decided; }
  const BuiltKernel* leader() const { return leader_; }

  // Returns true to one caller, who must then call build(); or to none, if nothing is to be built.
  bool claimBuild();
  // Gives it a leader at once, if that needs no compiler. Returns whether nothing is left to build.
  bool loadFromCache();
  void build(const std::stop_token& stop);

  Turn nextTurn();
  void report(size_t turn, SyncPoint start, SyncPoint end);
  // Returns whether this call has reached the verdict.
  bool tryToDecide();
  // The general kernel wins, as the driver has refused a launch of another.
  void concede();

 private:
  enum class Stage { Unbuilt, Building, Timing, Decided };
  using Verdict = code::TuningRecord::Verdict;

  struct Timing {
    std::vector<const BuiltKernel*> contenders;          // the general kernel first, as null
    std::vector<std::pair<SyncPoint, SyncPoint>> spans;  // by turn; contenders take turns in order
    std::optional<std::chrono::steady_clock::time_point> firstLaunch;
    size_t turns = 0;
    size_t reports = 0;
  };

  code::Variant variantFor(uint32_t mostThreadsPerItem);
  const BuiltKernel* buildFor(uint32_t mostThreadsPerItem, const std::stop_token& stop);
  bool mayStartTiming(std::chrono::steady_clock::time_point firstLaunch) const;
  void decide(const BuiltKernel* winner);

  Device& device_;
  Function& function_;
  const code::LaunchFacts facts_;
  const Verdict earlierVerdict_;
  const uint32_t untimedRuns_;
  std::atomic<Stage> stage_;
  std::atomic<const BuiltKernel*> leader_ = nullptr;
  Guarded<Timing> timing_;
};

}  // namespace chip::core
