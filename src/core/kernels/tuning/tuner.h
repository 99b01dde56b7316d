// Tunes one kernel on one device for the launches that it keeps getting. docs/tuning.md has the
// rules.
#pragma once

#include <map>

#include "core/base/thread_state.h"
#include "core/kernels/tuning/contest.h"

namespace chip::core {

// Thread-safe. A launch that a contest covers takes no lock, once that contest is decided.
//
// contests_ only grows, under the lock of state_. No launch waits for a compiler here, except under
// Tuning::Eager.
class Tuner {
 public:
  struct Choice {
    Contest* contest = nullptr;
    Contest::Turn turn = {};
  };

  Tuner(Device& device, Function& function) : device_(device), function_(function) {}

  // For a launch whose general kernel isTunable. Notes the launch, and may start a build.
  Choice choose(const LaunchShape& shape, void* const* arguments);

  // What every later launch like this one will run: null for the general kernel, or nothing if that
  // may still change.
  std::optional<const BuiltKernel*> finalChoice(const LaunchShape& shape, void* const* arguments);

  // Builds what earlier runs have chosen or asked for.
  void buildRemembered(const std::stop_token& stop);

  // For process exit. Stores what the device's tuners have learnt since they last did.
  static void concludeAll(Device& device);

 private:
  static constexpr size_t kMostContests = 16;  // that a run starts, and that the cache keeps
  using Block = std::array<uint32_t, 3>;

  // The launches with one block that no contest covers.
  struct Candidate {
    code::LaunchFacts facts;
    uint64_t launches = 0;
    uint64_t work = 0;
    std::vector<const Contest*> earlier;  // of this run
  };

  struct State {
    std::map<Block, Candidate> candidates;
    std::vector<std::unique_ptr<Contest>> contests;
    size_t remembered = 0;  // the first so many are from earlier runs
    std::string stored;     // what the cache has
    bool isActive = false;
  };
  using LockedState = Locked<State, std::mutex>;

  uint64_t workOf(const LaunchShape& shape) const;
  uint64_t hotWork() const;
  void recall();
  Contest* contestFor(const code::LaunchFacts& launch);
  const RecentLaunch& observe(const LaunchShape& shape, void* const* arguments);
  Contest* noteUncovered(const code::LaunchFacts& launch, uint64_t work);
  Contest* startContest(LockedState& state, Candidate& candidate);
  Contest* add(LockedState& state, const code::TuningRecord& record);
  void markActive(LockedState& state);
  void startBuild(Contest& contest);
  void conclude();
  void store();
  std::string cacheKey() const;

  inline static std::atomic<uint64_t> tunersMade_ = 0;

  const uint64_t number_ = ++tunersMade_;
  Device& device_;
  Function& function_;
  std::atomic<bool> hasRecalled_ = false;
  std::atomic<bool> isFull_ = false;
  std::atomic<uint32_t> undecidedLaunches_ = 0;
  std::array<std::atomic<Contest*>, 2 * kMostContests> contests_{};
  Guarded<State> state_;
};

}  // namespace chip::core
