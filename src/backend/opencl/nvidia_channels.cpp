#include "backend/opencl/nvidia_channels.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "support/text.h"

namespace chip::backend::opencl {
namespace {

// The driver gives a queue a free channel if there is one. The null stream can hold two, with and
// without profiling, and the runtime's own work must not wait behind it.
constexpr int kChannels = 3;
constexpr std::array kVariables{"CUDA_DEVICE_MAX_CONNECTIONS", "CUDA_DEVICE_MAX_COPY_CONNECTIONS"};

bool isSet(const char* variable) { return std::getenv(variable); }

}  // namespace

// setenv may free the list that another thread's getenv is reading, so this makes a new one.
FewNvidiaChannels::FewNvidiaChannels() : isAsking_(std::ranges::none_of(kVariables, isSet)) {
  if (!isAsking_) return;
  static auto& entries = *new std::vector<char*>;
  std::vector<char*> longer;
  for (char** entry = environ; entry && *entry; ++entry) longer.push_back(*entry);
  for (const char* variable : kVariables)
    longer.push_back(strdup(concat(variable, '=', kChannels).c_str()));
  longer.push_back(nullptr);
  environ = longer.data();
  entries = std::move(longer);
}

FewNvidiaChannels::~FewNvidiaChannels() {
  if (!isAsking_) return;
  for (const char* variable : kVariables) unsetenv(variable);
}

}  // namespace chip::backend::opencl
