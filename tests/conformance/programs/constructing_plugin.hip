// A library that runs a new kernel while it is opened, and another while it is closed.
#include "check.h"

namespace {

template <int Value>
__global__ void store(int* out) {
  *out = Value;
}

template <int Value>
int throughKernel() {
  int* device = upload(std::vector<int>(1));
  store<Value><<<1, 1>>>(device);
  return download(device, 1)[0];
}

struct Plugin {
  ~Plugin() { EXPECT(throughKernel<12>() == 12); }
  int result = throughKernel<11>();
} thePlugin;

}  // namespace

extern "C" int runPlugin() { return thePlugin.result; }
