/* Opens and closes a HIP library, with nothing else keeping the runtime loaded. It is C so that
   the headers are compiled as C too. */
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(int count, char** arguments) {
  for (int round = 0; count == 2 && round < 3; ++round) {
    void* plugin = dlopen(arguments[1], RTLD_NOW);
    if (!plugin) return puts(dlerror()), 1;
    int (*run)(void) = (int (*)(void))dlsym(plugin, "runPlugin");
    if (run() != 11 || dlclose(plugin)) return puts("FAIL"), 1;
  }
  puts("PASS");
  return hipSuccess;
}
