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
  code::TuningRecord record() const;
  bool isDecided() const { return stage_ == Stage::Decided; }
  const BuiltKernel* leader() const { return leader_; }

  // Returns true to one caller for each of two steps: the favourite's build, and the preparation of
  // the trial once that is due. The caller must then call one of the next two.
  bool claimBuild();
  // Does the first step if that needs no compiler, and returns whether it has.
  bool loadFromCache();
  void build(const BuildOptions& options);
  // Claims and does the steps that are due, before any launch needs them.
  void buildAhead(const BuildOptions& options);

  Turn nextTurn();
  void report(size_t turn, SyncPoint start, SyncPoint end);
  // Returns whether this call has reached the verdict. At the last chance, one round is enough: a
  // program of few launches would otherwise keep a slower variant for ever.
  bool tryToDecide(bool isLastChance = false);
  // The general kernel wins, as the driver has refused a launch of another.
  void concede();

 private:
  enum class Stage { Unbuilt, Building, Leading, Preparing, Timing, Decided };
  using Clock = std::chrono::steady_clock;
  using Verdict = code::TuningRecord::Verdict;

  struct Timing {
    std::vector<const BuiltKernel*> contenders;          // the general kernel first, as null
    std::vector<std::pair<SyncPoint, SyncPoint>> spans;  // by turn; contenders take turns in order
    size_t turns = 0;
    size_t reports = 0;
    size_t warmUps = 0;  // untimed launches of the next turn's contender
  };

  code::Variant variantFor(uint32_t mostThreadsPerItem);
  const BuiltKernel* buildFor(uint32_t mostThreadsPerItem, const BuildOptions& options);
  void buildFavourite(const BuildOptions& options);
  bool isTrialDue() const;
  void prepareTrial(const BuildOptions& options);
  void decide(const BuiltKernel* winner);

  Device& device_;
  Function& function_;
  const code::LaunchFacts facts_;
  const Verdict earlierVerdict_;
  const uint32_t untimedRuns_;
  std::atomic<Stage> stage_;
  std::atomic<const BuiltKernel*> leader_ = nullptr;
  std::atomic<Clock::time_point> firstLaunch_{};  // of the favourite
  Guarded<Timing> timing_;
};

}  // namespace chip::core
