#include "core/kernels/tuning/tuner.h"

#include <algorithm>
#include <utility>

#include "code/description_text.h"
#include "code/specialise.h"
#include "core/devices/per_device.h"
#include "core/diagnostics/options.h"
#include "core/kernels/background.h"
#include "core/kernels/launch_shape.h"
#include "core/kernels/tuning/observation.h"
#include "support/error.h"

namespace chip::core {
namespace {

// The first launches are often a warm-up or a check, with other arguments.
constexpr uint64_t kIgnoredLaunches = 2;
// A contest starts after this many, or at exit, for the next run, after half as many.
constexpr uint64_t kHotLaunches = 10;
// Work is counted in threads. One that has a loop counts as this many.
constexpr uint64_t kLoopWeight = 16;
constexpr uint64_t kLeastWork = 1 << 12;
// After this many contests for one block, a new one assumes only what they all have in common.
constexpr size_t kExactContests = 5;
constexpr uint32_t kPollEvery = 8;
// A graph waits at most this many launches for a kernel to become hot.
constexpr uint64_t kLongestWarmUp = 256;

bool isEager() { return diagnostics().tuning == Tuning::Eager; }

bool hasSmallIndices(const LaunchShape& shape) {
  using code::LaunchFacts;
  const auto fits = [](uint64_t blocks, uint32_t threads) {
    return blocks < LaunchFacts::kBlockLimit && blocks * threads < LaunchFacts::kThreadLimit;
  };
  return fits(shape.grid.x, shape.block.x) && fits(shape.grid.y, shape.block.y) &&
         fits(shape.grid.z, shape.block.z);
}

// The kernels whose tuners may have something to store.
struct ActiveKernels {
  explicit ActiveKernels(Device&) {}
  struct List {
    std::vector<std::weak_ptr<Function>> functions;
  };
  Guarded<List> list;
};

}  // namespace

// Zero for a launch that is never tuned.
uint64_t Tuner::workOf(const LaunchShape& shape) const {
  const uint64_t work = std::min<uint64_t>(countOf(shape.grid), UINT32_MAX) * shape.blockThreads() *
                        (function_.description().hasLoops ? kLoopWeight : 1);
  return (work >= kLeastWork || isEager()) && hasSmallIndices(shape) ? work : 0;
}

// On a CPU, a build takes a core from the kernels.
uint64_t Tuner::hotWork() const {
  return uint64_t{1} << (device_.info().type == backend::DeviceType::Cpu ? 27 : 22);
}

Tuner::Choice Tuner::choose(const LaunchShape& shape, void* const* arguments) {
  const uint64_t work = workOf(shape);
  if (work == 0) return {};
  const RecentLaunch& launch = observe(shape, arguments);
  Contest* contest = launch.contest || isFull_ ? launch.contest : noteUncovered(launch.facts, work);
  if (!contest) return {};
  if (!contest->isDecided()) {
    if (contest->claimBuild()) startBuild(*contest);
    if (++undecidedLaunches_ % kPollEvery == 0 && contest->tryToDecide())
      runInBackground([this, alive = function_.shared()](const std::stop_token&) { store(); });
  }
  return {contest, contest->nextTurn()};
}

std::optional<const BuiltKernel*> Tuner::finalChoice(const LaunchShape& shape,
                                                     void* const* arguments) {
  const uint64_t work = workOf(shape);
  if (work == 0) return nullptr;
  const Contest* contest = observe(shape, arguments).contest;
  if (contest) return contest->isDecided() ? std::optional(contest->leader()) : std::nullopt;
  if (isFull_ || work * kLongestWarmUp < hotWork()) return nullptr;
  return std::nullopt;
}

Contest* Tuner::contestFor(const code::LaunchFacts& launch) {
  if (!hasRecalled_) recall();
  for (Contest* contest : contests_)
    if (!contest || contest->facts().covers(launch)) return contest;
  return nullptr;
}

const RecentLaunch& Tuner::observe(const LaunchShape& shape, void* const* arguments) {
  auto& recentLaunches = thisThread().recentLaunches;
  RecentLaunch& recent = recentLaunches[number_ % recentLaunches.size()];
  // It is nobody's if the arguments are refused halfway.
  const bool isOurs = std::exchange(recent.tuner, 0) == number_;
  if (updateInputs(recent.inputs, function_.description(), shape, arguments) || !isOurs) {
    observeLaunch(device_, function_.description(), shape, arguments, recent.facts);
    recent.contest = nullptr;
  }
  recent.tuner = number_;
  if (!recent.contest) recent.contest = contestFor(recent.facts);
  return recent;
}

Contest* Tuner::noteUncovered(const code::LaunchFacts& launch, uint64_t work) {
  auto state = state_.lock();
  if (Contest* contest = contestFor(launch)) return contest;
  markActive(state);
  Candidate& candidate = state->candidates[launch.block];
  if (++candidate.launches <= kIgnoredLaunches + 1)
    candidate.facts = launch;
  else
    candidate.facts.widenTo(launch);
  candidate.work += work;
  if (!isEager() && (candidate.launches < kHotLaunches || candidate.work < hotWork()))
    return nullptr;
  return startContest(state, candidate);
}

Contest* Tuner::startContest(LockedState& state, Candidate& candidate) {
  if (isFull_) return nullptr;
  if (candidate.earlier.size() >= kExactContests)
    for (const Contest* earlier : candidate.earlier) candidate.facts.widenTo(earlier->facts());
  Contest* contest = add(state, {candidate.facts});
  isFull_ = state->contests.size() == state->remembered + kMostContests;
  candidate.earlier.push_back(contest);
  candidate.launches = candidate.work = 0;
  return contest;
}

Contest* Tuner::add(LockedState& state, const code::TuningRecord& record) {
  Contest* contest =
      state->contests.emplace_back(std::make_unique<Contest>(device_, function_, record)).get();
  contests_[state->contests.size() - 1] = contest;
  return contest;
}

void Tuner::markActive(LockedState& state) {
  if (std::exchange(state->isActive, true)) return;
  const auto list = perDevice<ActiveKernels>(device_).list.lock();
  std::erase_if(list->functions, [](const auto& function) { return function.expired(); });
  list->functions.push_back(function_.shared());
}

void Tuner::startBuild(Contest& contest) {
  if (isEager()) return contest.build({});
  if (contest.loadFromCache()) return;
  runInBackground([this, &contest, alive = function_.shared()](const std::stop_token& stop) {
    store();
    contest.build({.stop = stop});
  });
}

void Tuner::buildRemembered(const std::stop_token& stop) {
  recall();
  for (Contest* contest : contests_)
    if (contest) contest->buildAhead({.stop = stop});
}

std::string Tuner::cacheKey() const {
  const backend::DeviceInfo& info = device_.info();
  return concat("tuning ", code::toText(function_.description()), code::toText(info.target), ' ',
                code::specialiserIdentity(), '\n', info.name, '\n', info.buildIdentity);
}

void Tuner::recall() {
  auto state = state_.lock();
  if (hasRecalled_) return;
  if (const auto text = isEager() ? std::nullopt : diskCache().load(cacheKey())) {
    for (const code::TuningRecord& record : code::tuningRecordsFromText(*text)) add(state, record);
    state->remembered = state->contests.size();
    state->stored = *text;
    markActive(state);
  }
  hasRecalled_ = true;
}

void Tuner::store() {
  if (isEager()) return;
  const auto state = state_.lock();
  std::vector<code::TuningRecord> records;
  for (const auto& contest :
       std::span(state->contests).last(std::min(kMostContests, state->contests.size())))
    records.push_back(contest->record());
  std::string text = code::toText(records);
  if (records.empty() || text == state->stored) return;
  diskCache().store(cacheKey(), text);
  state->stored = std::move(text);
}

void Tuner::conclude() {
  for (Contest* contest : contests_)
    if (contest) contest->tryToDecide(/*isLastChance=*/true);
  auto state = state_.lock();
  for (auto& [block, candidate] : state->candidates) {
    if (candidate.launches >= kHotLaunches / 2 && candidate.work >= hotWork())
      startContest(state, candidate);
  }
  state.unlock();
  store();
}

void Tuner::concludeAll(Device& device) {
  const auto functions = perDevice<ActiveKernels>(device).list.lock()->functions;
  for (const std::weak_ptr<Function>& active : functions)
    if (const auto function = active.lock()) function->tunerFor(device).conclude();
}

}  // namespace chip::core
