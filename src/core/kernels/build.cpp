#include "core/kernels/build.h"

#include <algorithm>

#include "backend/ptx_assembler.h"
#include "code/waiting.h"
#include "core/devices/lifetime.h"
#include "core/diagnostics/options.h"
#include "core/kernels/build_watch.h"
#include "core/kernels/driver_probe.h"
#include "core/kernels/function.h"
#include "core/streams/build_turns.h"
#include "support/error.h"
#include "support/process_state.h"

namespace chip::core {
namespace {

code::BuildPlan planFor(const Device& device, const Function& function,
                        const code::Variant& variant) {
  code::BuildPlan plan(function.description(), device.info().target, variant);
  dropMissingIntrinsics(device, plan.kernel, plan.target);
  return plan;
}

std::string cacheKeyOf(const Device& device, const code::BuildPlan& plan) {
  return plan.imageKey() + "\nentry 5\n" + device.info().buildIdentity;
}

// The start of a cache entry, before BuiltKernel::ptx and the driver's binary.
struct EntryHeader {
  code::Coarsening coarsening;
  uint32_t mayWait = false;
  uint32_t ptxBytes = 0;
};

void store(const std::string& key, const BuiltKernel& built, bool mayWait,
           std::string_view binary) {
  const EntryHeader header{built.coarsening, mayWait, static_cast<uint32_t>(built.ptx.size())};
  diskCache().store(key,
                    concat(std::string_view(reinterpret_cast<const char*>(&header), sizeof header),
                           built.ptx, binary));
}

// A small tuned variant is finished even at the exit, so that the next run starts with it.
std::optional<std::string> assemble(const code::BuildPlan& plan, std::string_view ptx,
                                    const std::stop_token& stop) {
  constexpr size_t kMostBytesAtExit = 16 << 10;  // about 0.1 s at most
  const bool isWorthFinishing = plan.variant.facts && ptx.size() <= kMostBytesAtExit;
  return backend::assemblePtx(ptx, plan.target.nvidiaArchitecture,
                              isWorthFinishing ? std::stop_token() : stop);
}

// What a build in the background must hold while it calls the driver.
BuildTurns::Turn awaitTurn(const Device& device, const BuildOptions& options, BuildWatch& watch) {
  if (options.stop.stop_possible()) return BuildTurns::take(device, options.stop);
  if (!BuildTurns::tryToTake(device)) watch.warnIfHeldUp();
  return {};
}

void loadOrBuild(Device& device, const Function& function, const BuildOptions& options,
                 BuiltKernel& built) {
  const code::BuildPlan& plan = built.plan;
  backend::KernelRequest request{plan.entryPoint, plan.signature, plan.usesIndirectPointers};
  request.sparesSharedMemory =
      plan.kernel.isIndirectOnlyForMessages && !plan.variant.pointersByValue;
  request.isCooperative = plan.kernel.usesGridSync;
  request.blocksMayWait = plan.kernel.blocksMayWait();
  BuildWatch watch(device, function, plan, options);
  const std::string key = cacheKeyOf(device, plan);
  const auto tryToLoad = [&](std::string_view binary) {
    try {
      require(!options.stop.stop_requested(), hipErrorDeinitialized);
      const BuildTurns::Turn turn = awaitTurn(device, options, watch);
      built.kernel = device.driver().load(binary, request);
    } catch (const Error& refusal) {
      log(LogLevel::Info, "the driver refused the binary of ", function.displayName(), ": ",
          refusal.what());
    }
    return built.kernel != nullptr;
  };
  if (const std::optional<std::string> entry = diskCache().load(key)) {
    EntryHeader header;
    entry->copy(reinterpret_cast<char*>(&header), sizeof header);
    request.mayWait = header.mayWait;
    built.coarsening = header.coarsening;
    built.ptx = entry->substr(sizeof header, header.ptxBytes);
    if (tryToLoad(std::string_view(*entry).substr(sizeof header + header.ptxBytes)))
      return log(LogLevel::Debug, "loaded ", function.displayName(), " from the cache");
  }
  log(LogLevel::Info, plan.variant.facts ? "tuning " : "building ", function.displayName(), " for ",
      device.info().name);
  const code::Image image = watch.makeImage();
  request.mayWait = plan.target.kind == code::TargetKind::Cpu && plan.kernel.hasLoops &&
                    code::mayWait(image.bytes);
  built.coarsening = image.coarsening;
  if (plan.target.kind == code::TargetKind::Nvidia) {
    if (plan.kernel.usesDynamicShared && plan.variant.fixedSharedBytes == 0)
      built.ptx = image.bytes;
    if (const std::optional<std::string> binary = assemble(plan, image.bytes, options.stop)) {
      store(key, built, request.mayWait, *binary);
      if (tryToLoad(*binary)) return;
    }
    require(!options.stop.stop_requested() && !options.mustBeStoppable, hipErrorDeinitialized);
  }
  const BuildTurns::Turn turn = awaitTurn(device, options, watch);
  built.kernel = device.driver().build(image.bytes, request);
  try {
    store(key, built, request.mayWait, built.kernel->binary());
  } catch (const Error& error) {
    log(LogLevel::Info, "cannot cache ", function.displayName(), ": ", error.what());
  }
}

// Variants of a kernel that waits could differ in how many blocks are resident, and one that reads
// a clock is probably measuring its own code.
bool isTunable(const code::BuildPlan& plan) {
  const code::KernelDescription& kernel = plan.kernel;
  return diagnostics().tuning != Tuning::Off && !kernel.blocksMayWait() && !kernel.usesClocks &&
         kernel.leastStackBytes == 0 &&
         plan.variant == code::Variant{.blocks = plan.variant.blocks};
}

const char* labelOf(const BuiltKernel& tuned) {
  const code::LaunchFacts& facts = tuned.plan.variant.facts;
  const auto count = [](const std::vector<code::Fact>& all, code::Fact::Trait trait) {
    return concat(std::ranges::count_if(all, [&](const code::Fact& one) { return one.has(trait); }),
                  " of ", all.size());
  };
  return internedText(concat("tuned: ", count(facts.integers, code::Fact::Exact),
                             " integers constant, ", count(facts.pointers, code::Fact::Unaliased),
                             " pointers unaliased, ", tuned.coarsening.threadsPerItem,
                             " threads to a work-item"));
}

void checkDoubles(Device& device, const Function& function) {
  if (!function.description().usesDoubles) return;
  const backend::DeviceInfo& info = device.info();
  if (!info.hasDoubles) {
    refuse(hipErrorNotSupported,
           concat("the kernel ", function.displayName(), " uses double precision, which ",
                  info.name, " does not have"),
           LogLevel::Error);
  }
  if (function.description().hasDoubleMathInCalls && !info.buildsDoubleMathInCalls) {
    refuse(hipErrorNotSupported,
           concat("the kernel ", function.displayName(),
                  " calls a function with double-precision math, which the driver of ", info.name,
                  " is too old to emulate: update it, or mark the function __forceinline__"),
           LogLevel::Error);
  }
  if (info.target.emulatesDoubles && !device.hasEmulatedDoubles.test_and_set())
    log(LogLevel::Info, info.name, " has no fp64, so doubles are emulated, which is slow");
}

uint32_t threadsServedBy(const BuiltKernel& built) {
  if (built.plan.signature.block == code::Signature::Block::Single) return kMaxBlockThreads;
  const uint32_t items = built.kernel->info().maxBlockThreads, folds = built.plan.variant.folds;
  return folds == 1 ? items : items / kWarpSize * kWarpSize * folds;
}

size_t dynamicSharedBytesOf(const Device& device, const Function& function,
                            const BuiltKernel& built) {
  const backend::DeviceInfo& info = device.info();
  const size_t declared = function.maxDynamicSharedBytes(device);
  if (!addsSharedVariables(device)) return declared;
  const size_t taken = std::min(info.sharedBytesPerBlock, built.kernel->info().sharedBytes);
  const size_t left = std::min(declared, info.sharedBytesPerBlock - taken);
  return left - left % info.dynamicSharedStep;
}

}  // namespace

bool hasRoomForWarps(const Device& device, const Function& function,
                     const code::BlockClass& blocks) {
  return !code::emulatesWarps(function.description(), device.info().target) ||
         code::exchangeWordsOf(blocks) * sizeof(uint32_t) <= function.maxDynamicSharedBytes(device);
}

const code::DiskCache& diskCache() {
  static const auto* const cache = new code::DiskCache(code::DiskCache::fromSettings());
  return *cache;
}

bool isCached(Device& device, const Function& function, const code::Variant& variant) {
  return diskCache().load(cacheKeyOf(device, planFor(device, function, variant))).has_value();
}

std::shared_ptr<BuiltKernel> buildVariant(Device& device, const Function& function,
                                          const code::Variant& variant,
                                          const BuildOptions& options) {
  checkDoubles(device, function);
  // A driver would refuse it without saying why.
  if (!hasRoomForWarps(device, function, variant.blocks)) {
    refuse(hipErrorLaunchOutOfResources,
           concat(function.displayName(), " leaves too little shared memory on ",
                  device.info().name, ", where its warp operations need up to 9 KiB"),
           LogLevel::Error);
  }
  auto built = std::make_shared<BuiltKernel>(planFor(device, function, variant));
  try {
    callDriver([&] { loadOrBuild(device, function, options, *built); });
  } catch (const Error& error) {
    const Failure failure =
        error.failure() == Failure::InvalidCode ? Failure::BuildFailed : error.failure();
    throw Error(failure,
                concat("cannot build ", function.displayName(), " for ", device.info().name, ": ",
                       error.what()),
                error.where());
  }
  noteCompilerUsed();
  if (variant.blocks.scratchBytes != 0) {
    // Blocks that wait keep their slots while the launches of other streams run.
    constexpr uint32_t kConcurrentLaunches = 32;
    const uint32_t launches = function.description().hasWaits ? kConcurrentLaunches : 1;
    built->scratch.emplace(device.info().multiprocessors * launches, variant.blocks.scratchBytes);
  }
  built->maxBlockThreads = std::min(function.maxBlockThreads(), threadsServedBy(*built));
  built->maxDynamicSharedBytes = dynamicSharedBytesOf(device, function, *built);
  built->sharedParameterLimit = built->kernel->info().sharedParameterLimit;
  built->isTunable = isTunable(built->plan);
  if (variant.facts) built->label = labelOf(*built);
  return built;
}

}  // namespace chip::core
