#!/usr/bin/env bash
# A program may close a library, or exit from any thread, while a build runs in the background.
source "$(dirname "$0")/../integration/common.sh"

cat >library.hip <<'EOF'
#include <hip/hip_runtime.h>
static __global__ void sum(float* out, int terms) {
  for (int term = 0; term < terms; ++term) out[blockIdx.x * 256 + threadIdx.x] += term;
}
extern "C" bool makeHot(int terms) {
  float* out;
  if (hipMalloc(&out, 4 << 20) != hipSuccess) return false;
  for (int launch = 0; launch < 12; ++launch) sum<<<4096, 256>>>(out, terms);
  return hipFree(out) == hipSuccess;
}
EOF
cat >program.hip <<'EOF'
#include <dlfcn.h>
#include <hip/hip_runtime.h>
#include <thread>
int main() {
  if (hipFree(nullptr) != hipSuccess) return 1;
  for (int round = 0; round < 4; ++round) {
    void* library = dlopen("./library.so", RTLD_NOW);
    if (!reinterpret_cast<bool (*)(int)>(dlsym(library, "makeHot"))(round + 2)) return 1;
    if (round == 3) std::thread(std::exit, 0).join();
    std::this_thread::sleep_for(std::chrono::milliseconds(10 + 60 * round));
    dlclose(library);
  }
}
EOF
quietly "$hipcc" -shared -fPIC library.hip -o library.so
quietly "$hipcc" program.hip -o program
CHIP_CACHE_DIR=$scratch/cache quietly timeout 100 ./program
