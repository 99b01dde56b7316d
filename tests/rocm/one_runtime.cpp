// libCHIP and both versions of libamdhip64 are one runtime, and version 7 has its own layouts.
#include <dlfcn.h>

#include "check.h"

#define IN(library, function) reinterpret_cast<decltype(&function)>(dlsym(library, #function))

namespace {

using AddMemsetNode = hipError_t(hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t,
                                 const void*, hipCtx_t);
using SetMemsetNode = hipError_t(hipGraphExec_t, hipGraphNode_t, const void*, hipCtx_t);

template <class Parameters>
void checkMemsetNodes(void* library, int* memory) {
  void* add = nullptr;
  OK(IN(library, hipGetProcAddress)("hipDrvGraphAddMemsetNode", &add, 600, 0, nullptr));
  auto* set =
      reinterpret_cast<SetMemsetNode*>(dlsym(library, "hipDrvGraphExecMemsetNodeSetParams"));
  Parameters fill{};
  fill.dst = memory;
  fill.elementSize = 4;
  fill.width = 2;
  fill.height = 1;
  fill.value = 7;

  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  OK(hipMemset(memory, 0, 4 * sizeof(int)));
  OK(hipGraphCreate(&graph, 0));
  OK(reinterpret_cast<AddMemsetNode*>(add)(&node, graph, nullptr, 0, &fill, nullptr));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  OK(hipGraphLaunch(executable, nullptr));
  fill.dst = memory + 1;
  fill.value = 9;
  OK(set(executable, node, &fill, nullptr));
  OK(hipGraphLaunch(executable, nullptr));
  EXPECT(download(memory, 4) == (std::vector{7, 9, 9, 0}));
  EXPECT(set(executable, node, nullptr, nullptr) == hipErrorInvalidValue);
  EXPECT(hipGetLastError() == hipErrorInvalidValue);
}

}  // namespace

int main() {
  void* const six = dlopen("libamdhip64.so.6", RTLD_NOW);
  void* const seven = dlopen("libamdhip64.so.7", RTLD_NOW);
  EXPECT(six && seven);
  int version = 0;
  OK(IN(six, hipRuntimeGetVersion)(&version));
  EXPECT(version == HIP_VERSION);
  OK(IN(seven, hipRuntimeGetVersion)(&version));
  EXPECT(version / 10000000 == 7);

  int* memory = upload(std::vector<int>(4));
  checkMemsetNodes<HIP_MEMSET_NODE_PARAMS>(six, memory);
  checkMemsetNodes<hipMemsetParams>(seven, memory);
  OK(IN(six, hipFree)(memory));
  EXPECT(IN(seven, hipFree)(memory) == hipErrorInvalidValue);

  EXPECT(reinterpret_cast<uint16_t (*)(float)>(dlsym(six, "__gnu_f2h_ieee"))(-2.5f) == 0xc100);
  EXPECT(reinterpret_cast<float (*)(uint16_t)>(dlsym(six, "__gnu_h2f_ieee"))(0xc100) == -2.5f);
  return pass();
}
