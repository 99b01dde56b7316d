// Code objects from earlier releases still run. stored/ has one for each format version.
#include <unistd.h>

#include <numeric>
#include <string>

#include "check.h"

int main(int, char** argv) {
  hipModule_t module;
  hipFunction_t kernel;
  OK(hipModuleLoad(&module, argv[1]));
  OK(hipModuleGetFunction(&kernel, module, "everything"));

  int* out = upload(std::vector<int>(40));
  bool flag = true;
  std::vector<int> large(1100);
  std::iota(large.begin(), large.end(), 100);
  void* arguments[] = {&out, &flag, large.data()};

  std::FILE* printed = std::tmpfile();
  const int saved = dup(STDOUT_FILENO);
  dup2(fileno(printed), STDOUT_FILENO);
  const hipError_t launched = hipModuleLaunchKernel(kernel, 1, 1, 1, 8, 8, 1, 40 * sizeof(int),
                                                    nullptr, arguments, nullptr);
  const hipError_t finished = hipDeviceSynchronize();
  dup2(saved, STDOUT_FILENO);
  OK(launched);
  OK(finished);

  const std::vector<int> got = download(out, 40);
  for (int t = 0; t < 40; ++t) {
    const int other = 39 - t;
    EXPECT(got[t] == 100 + (other ^ 1) + (other < 32 ? 32 : 8) + other % 32 + 20);
  }
  char line[32] = {};
  std::rewind(printed);
  EXPECT(std::fgets(line, sizeof line, printed) && line == std::string("stored 173\n"));
  return pass();
}
