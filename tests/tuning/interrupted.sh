#!/usr/bin/env bash
# A program may open or close a library, or exit from any thread, while a build runs in the
# background.
source "$(dirname "$0")/../integration/common.sh"

cat >library.hip <<'EOF'
#include <hip/hip_runtime.h>
#include <thread>
static __global__ void sum(float* out, int terms) {
  for (int term = 0; term < terms; ++term) out[blockIdx.x * 256 + threadIdx.x] += term;
}
extern "C" bool makeHot(int terms) {
  float* out;
  if (hipMalloc(&out, 4 << 20) != hipSuccess) return false;
  for (int launch = 0; launch < 12; ++launch) sum<<<4096, 256>>>(out, terms);
  return hipFree(out) == hipSuccess;
}
#ifdef CONSTRUCTING
__attribute__((constructor)) static void construct() {
  // Long enough for that build to reach the driver, which may then wait for the loader.
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  if (!makeHot(1)) std::abort();
}
#endif
EOF
cat >program.hip <<'EOF'
#include <dlfcn.h>
#include <hip/hip_runtime.h>
#include <thread>
int main(int count, char** libraries) {
  if (hipFree(nullptr) != hipSuccess) return 1;
  for (int round = 0; round < 4; ++round) {
    void* library = dlopen("./library.so", RTLD_NOW);
    if (!reinterpret_cast<bool (*)(int)>(dlsym(library, "makeHot"))(round + 2)) return 1;
    if (round == 3) std::thread(std::exit, 0).join();
    std::this_thread::sleep_for(std::chrono::milliseconds(10 + 60 * round));
    if (count > 1) {
      void* other = dlopen(libraries[1], RTLD_NOW);
      if (!other || dlclose(other)) return 1;
    }
    dlclose(library);
  }
}
EOF
quietly "$hipcc" -shared -fPIC library.hip -o library.so
quietly "$hipcc" -shared -fPIC -DCONSTRUCTING library.hip -o constructing.so
quietly "$hipcc" program.hip -o program
CHIP_CACHE_DIR=$scratch/cache quietly timeout 100 ./program
CHIP_CACHE_DIR=$scratch/other quietly timeout 100 ./program ./constructing.so
