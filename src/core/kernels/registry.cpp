#include "core/kernels/registry.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/guarded.h"
#include "core/base/thread_state.h"
#include "core/devices/device_list.h"
#include "core/devices/failures.h"
#include "core/kernels/amd_identity.h"
#include "core/kernels/background.h"
#include "core/streams/stream_set.h"
#include "support/error.h"

namespace chip::core {

struct FatBinary {
  const void* bundle = nullptr;
  int registrations = 0;  // with separate compilation, one for each translation unit
  std::vector<const void*> hostAddresses;
  Variables managed;
  std::vector<std::pair<AllocationPtr, const void*>> initialValues;
  std::shared_ptr<Module> module;
};

namespace {

struct Symbol {
  FatBinary* binary;
  const char* name;
  bool isKernel;
};

// Its lock also guards each FatBinary.
struct Registry {
  std::map<const void*, FatBinary> binaries;
  // A template's host address can be registered by several binaries; the first one serves it.
  std::multimap<const void*, Symbol> symbols;
};

// Advances when kernels are unregistered, which invalidates each thread's cache of them.
std::atomic<uint64_t> functionsEpoch = 0;

void addSymbol(const void* hostAddress, const Symbol& symbol) {
  const auto registry = lockGlobal<Registry>();
  // Programs built by 0.1.0 register everything twice.
  const auto [first, end] = registry->symbols.equal_range(hostAddress);
  if (std::any_of(first, end,
                  [&](const auto& entry) { return entry.second.binary == symbol.binary; }))
    return;
  registry->symbols.emplace_hint(end, hostAddress, symbol);
  symbol.binary->hostAddresses.push_back(hostAddress);
}

std::shared_ptr<Module> readModule(const FatBinary& binary) {
  return std::make_shared<Module>(code::CodeObject::bundleAt(binary.bundle), binary.managed);
}

std::shared_ptr<Module> openModule(const FatBinary& binary) {
  try {
    return readModule(binary);
  } catch (const Error& error) {
    if (error.failure() != Failure::InvalidCode) throw;
    refuse(hipErrorInvalidImage, error.what(), LogLevel::Error);
  }
}

// No module if the address is unknown.
std::pair<std::shared_ptr<Module>, std::string> lookUp(const void* hostAddress, bool isKernel) {
  devices();
  const auto registry = lockGlobal<Registry>();
  const auto found = registry->symbols.lower_bound(hostAddress);
  if (found == registry->symbols.end() || found->first != hostAddress ||
      found->second.isKernel != isKernel)
    return {};
  FatBinary& binary = *found->second.binary;
  if (!binary.module) binary.module = openModule(binary);
  return {binary.module, found->second.name};
}

}  // namespace

FatBinary* registerFatBinary(const void* bundle) {
  const auto registry = lockGlobal<Registry>();
  FatBinary& binary = registry->binaries[bundle];
  binary.bundle = bundle;
  ++binary.registrations;
  return &binary;
}

std::vector<const void*> registeredBundles() {
  const auto registry = lockGlobal<Registry>();
  std::vector<const void*> bundles;
  for (const auto& [bundle, binary] : registry->binaries) bundles.push_back(bundle);
  return bundles;
}

void registerFunction(FatBinary* binary, const void* hostAddress, const char* name) {
  addSymbol(hostAddress, {binary, name, true});
}

void registerVariable(FatBinary* binary, const void* hostAddress, const char* name) {
  addSymbol(hostAddress, {binary, name, false});
}

void* registerManagedVariable(FatBinary* binary, void* initialValue, const char* name, size_t bytes,
                              size_t alignment) {
  if (devicesIfAny().empty()) return initialValue;
  auto registry = lockGlobal<Registry>();
  if (binary->managed.contains(name)) return binary->managed[name]->start;
  registry.unlock();
  const AllocationPtr variable = makeManagedVariable(*devices().front(), bytes, alignment,
                                                     {static_cast<char*>(initialValue), bytes});
  registry = lockGlobal<Registry>();
  binary->managed[name] = variable;
  binary->initialValues.emplace_back(variable, initialValue);
  return variable->start;
}

void unregisterFatBinary(FatBinary* binary) {
  auto registry = lockGlobal<Registry>();
  if (--binary->registrations > 0) return;
  for (const void* address : binary->hostAddresses) {
    auto [entry, end] = registry->symbols.equal_range(address);
    while (entry != end)
      entry = entry->second.binary == binary ? registry->symbols.erase(entry) : std::next(entry);
  }
  const auto gone = registry->binaries.extract(binary->bundle);
  ++functionsEpoch;
  registry.unlock();
  if (binary->module) {
    // Releasing a kernel waits for the driver's compiler, which may be waiting for this dlclose.
    runInBackground([retired = binary->module->unload()](const std::stop_token&) {
      try {
        releaseAfterQueuedWork(retired);
      } catch (...) {
        reportException("dlclose");
      }
    });
  }
  for (const auto& [name, variable] : binary->managed) {
    removeAllocation(*variable);
    streamsOf(*variable->device).keepUntilDone(variable);
  }
}

Function* findFunction(const void* hostAddress) {
  ThreadState& thread = thisThread();
  if (const uint64_t epoch = functionsEpoch; thread.functionsEpoch != epoch) {
    thread.functions.clear();
    thread.functionsEpoch = epoch;
  }
  if (const auto known = thread.functions.find(hostAddress); known != thread.functions.end())
    return known->second;
  const auto [module, name] = lookUp(hostAddress, true);
  if (!module) return nullptr;
  Function* function = module->function(name);
  if (!function) {
    refuse(hipErrorInvalidDeviceFunction,
           concat("the program has no device code for ", demangled(name)), LogLevel::Error);
  }
  return thread.functions[hostAddress] = function;
}

Function& functionAt(const void* hostAddress) {
  Function* function = findFunction(hostAddress);
  if (!function) function = FunctionHandles::find(hostAddress).get();
  require(function, hipErrorInvalidDeviceFunction);
  return *function;
}

std::vector<std::shared_ptr<Function>> allFunctionsIfAtMost(size_t most) {
  const auto registry = lockGlobal<Registry>();
  const auto isKernel = [](const auto& entry) { return entry.second.isKernel; };
  if (std::cmp_greater(std::ranges::count_if(registry->symbols, isKernel), most)) return {};
  std::vector<std::shared_ptr<Function>> functions;
  for (const auto& [address, symbol] : registry->symbols) {
    if (!symbol.isKernel) continue;
    FatBinary& binary = *symbol.binary;
    try {
      if (!binary.module) binary.module = readModule(binary);
      if (Function* function = binary.module->function(symbol.name))
        functions.push_back(function->shared());
    } catch (const Error& error) {
      log(LogLevel::Info, "cannot read ", demangled(symbol.name), " ahead: ", error.what());
    }
  }
  return functions;
}

AllocationPtr variableAt(Device& device, const void* hostAddress) {
  const auto [module, name] = lookUp(hostAddress, false);
  // The host's address of a managed variable is its real one.
  AllocationPtr variable = module ? module->variable(device, name) : findAllocation(hostAddress);
  const bool isManaged = variable && variable->origin == Allocation::Origin::Variable &&
                         variable->advice && variable->start == hostAddress;
  require(module ? variable != nullptr : isManaged, hipErrorInvalidSymbol);
  return variable;
}

void restoreManagedVariables(const Device& device) {
  const auto registry = lockGlobal<Registry>();
  for (const auto& [bundle, binary] : registry->binaries) {
    for (const auto& [variable, value] : binary.initialValues) {
      if (variable->device == &device) std::memcpy(variable->start, value, variable->bytes);
    }
  }
}

}  // namespace chip::core
