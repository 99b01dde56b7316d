#include "core/kernels/tuning/contest.h"

#include <algorithm>

#include "core/diagnostics/options.h"
#include "core/kernels/background.h"
#include "core/streams/build_turns.h"
#include "support/error.h"

namespace chip::core {
namespace {

// A contender must take less than this share of the time of a less tuned one.
constexpr double kWinningRatio = 0.99;

// Timing costs up to a few milliseconds. So it waits until a run has lasted long enough to hide
// that, or until several short runs have gained from the variant.
constexpr std::chrono::milliseconds kUntimedStart(100);
constexpr uint32_t kMostUntimedRuns = 3;

size_t roundsOn(const Device& device) {
  return device.info().type == backend::DeviceType::Cpu ? 7 : 5;
}

// Merged blocks stay on their cores, which pays only once the caches have settled.
size_t warmUpsFor(const Device& device, const BuiltKernel* contender) {
  return device.info().type == backend::DeviceType::Cpu && contender && contender->coarsening ? 4
                                                                                              : 0;
}

// Launches of one round are neighbours, so they are likely to have had similar work.
double medianRatio(const std::vector<double>& times, size_t contenders, size_t one, size_t other) {
  std::vector<double> ratios;
  for (size_t round = 0; round < times.size(); round += contenders)
    ratios.push_back(times[round + one] / times[round + other]);
  std::ranges::sort(ratios);
  return ratios[ratios.size() / 2];
}

}  // namespace

Contest::Contest(Device& device, Function& function, const code::TuningRecord& record)
    : device_(device),
      function_(function),
      facts_(record.facts),
      earlierVerdict_(record.verdict),
      untimedRuns_(record.untimedRuns),
      stage_(record.verdict == Verdict::NoFaster ? Stage::Decided : Stage::Unbuilt) {}

code::TuningRecord Contest::record() const {
  if (!isDecided())
    return {facts_, earlierVerdict_, untimedRuns_ + (firstLaunch_.load() != Clock::time_point())};
  const BuiltKernel* winner = leader_;
  return winner ? code::TuningRecord{winner->plan.variant.facts, Verdict::Faster}
                : code::TuningRecord{facts_, Verdict::NoFaster};
}

bool Contest::isTrialDue() const {
  const Clock::time_point first = firstLaunch_;
  return untimedRuns_ >= kMostUntimedRuns ||
         (first != Clock::time_point() && Clock::now() - first >= kUntimedStart);
}

bool Contest::claimBuild() {
  Stage stage = stage_;
  if (stage == Stage::Unbuilt) return stage_.compare_exchange_strong(stage, Stage::Building);
  return stage == Stage::Leading && isTrialDue() &&
         stage_.compare_exchange_strong(stage, Stage::Preparing);
}

code::Variant Contest::variantFor(uint32_t mostThreadsPerItem) {
  const auto& [x, y, z] = facts_.block;
  code::Variant variant = function_.plainVariantFor(device_, {x, y, z});
  variant.facts = facts_;
  variant.facts.mostThreadsPerItem = mostThreadsPerItem;
  return variant;
}

const BuiltKernel* Contest::buildFor(uint32_t mostThreadsPerItem, const BuildOptions& options) {
  const BuiltKernel* built = function_.tryToBuild(device_, variantFor(mostThreadsPerItem), options);
  if (!built) return nullptr;
  // Its registers may leave room for fewer threads than the general kernel's.
  const auto& [x, y, z] = facts_.block;
  return std::max(x, built->coarsening.width) * y * z <= built->maxBlockThreads ? built : nullptr;
}

bool Contest::loadFromCache() {
  if (stage_ != Stage::Building ||
      !isCached(device_, function_, variantFor(facts_.mostThreadsPerItem)))
    return false;
  const BuildTurns::Turn turn = BuildTurns::tryToTake(device_);
  if (!turn) return false;
  buildFavourite({});
  return true;
}

void Contest::build(const BuildOptions& options) {
  stage_ == Stage::Building ? buildFavourite(options) : prepareTrial(options);
}

void Contest::buildAhead(const BuildOptions& options) {
  // Before the claim, so that a launch meanwhile can still take a cached favourite.
  if (stage_ == Stage::Unbuilt &&
      isCached(device_, function_, variantFor(facts_.mostThreadsPerItem)))
    buildFor(facts_.mostThreadsPerItem, options);
  while (claimBuild()) build(options);
}

void Contest::buildFavourite(const BuildOptions& options) {
  const BuiltKernel* favourite = buildFor(facts_.mostThreadsPerItem, options);
  if (!favourite && facts_.mostThreadsPerItem != 0) favourite = buildFor(0, options);
  if (options.stop.stop_requested()) return;
  if (!favourite || earlierVerdict_ == Verdict::Faster || diagnostics().tuning == Tuning::Eager)
    return decide(favourite);
  leader_ = favourite;
  stage_ = Stage::Leading;
}

void Contest::prepareTrial(const BuildOptions& options) {
  const BuiltKernel* favourite = leader_;
  const BuiltKernel* inOwnBlocks =
      favourite && favourite->coarsening ? buildFor(0, options) : nullptr;
  const auto timing = timing_.lock();
  timing->contenders = {nullptr};
  for (const BuiltKernel* built : {inOwnBlocks, favourite})
    if (built) timing->contenders.push_back(built);
  timing->spans.resize(timing->contenders.size() * roundsOn(device_));
  Stage expected = Stage::Preparing;
  stage_.compare_exchange_strong(expected, Stage::Timing);
}

Contest::Turn Contest::nextTurn() {
  const Stage stage = stage_;
  if (stage == Stage::Leading && firstLaunch_.load() == Clock::time_point())
    firstLaunch_ = Clock::now();
  if (stage != Stage::Timing) return {leader_};
  // A build takes a core from a CPU's kernels, and would decide the trial.
  if (device_.info().type == backend::DeviceType::Cpu && runningBackgroundJobs() != 0)
    return {leader_};
  const auto timing = timing_.lock();
  if (timing->turns >= timing->spans.size()) return {leader_};
  const BuiltKernel* contender = timing->contenders[timing->turns % timing->contenders.size()];
  // The first round has no warm-ups, as a program of few launches must get through it.
  if (timing->turns >= timing->contenders.size() &&
      timing->warmUps++ < warmUpsFor(device_, contender))
    return {contender};
  timing->warmUps = 0;
  return {contender, timing->turns++};
}

void Contest::report(size_t turn, SyncPoint start, SyncPoint end) {
  const auto timing = timing_.lock();
  if (isDecided()) return;
  timing->spans[turn] = {std::move(start), std::move(end)};
  ++timing->reports;
}

bool Contest::tryToDecide(bool isLastChance) {
  if (stage_ != Stage::Timing || device_.fault() != hipSuccess) return false;
  auto timing = timing_.lock();
  const size_t count = timing->contenders.size();
  if (isLastChance && timing->reports == timing->turns && timing->turns >= count)
    timing->spans.resize(timing->turns / count * count);
  if (isDecided() || timing->reports < timing->spans.size()) return false;
  // The latest is the likeliest to be unfinished.
  const auto isOver = [](const auto& span) {
    return span.second.reached() && span.first.reached();
  };
  if (!std::all_of(timing->spans.rbegin(), timing->spans.rend(), isOver)) return false;

  std::vector<double> times;
  try {
    for (const auto& [start, end] : timing->spans)
      times.push_back(
          std::max(1.0, double(int64_t(end.marker->nanoseconds() - start.marker->nanoseconds()))));
  } catch (const Error& error) {
    log(LogLevel::Info, "cannot time ", function_.displayName(), ": ", error.what());
    times.assign(timing->spans.size(), 1);
  }
  size_t best = 0;
  for (size_t next = 1; next < count; ++next)
    if (medianRatio(times, count, next, best) < kWinningRatio) best = next;
  const BuiltKernel* winner = timing->contenders[best];
  log(LogLevel::Info, function_.displayName(),
      winner ? concat(" runs ", medianRatio(times, count, 0, best), " times as fast when ",
                      winner->label)
             : " is no faster when tuned");
  timing->spans.clear();
  decide(winner);
  return true;
}

void Contest::concede() {
  const auto timing = timing_.lock();
  decide(nullptr);
}

void Contest::decide(const BuiltKernel* winner) {
  leader_ = winner;
  stage_ = Stage::Decided;
}

}  // namespace chip::core
