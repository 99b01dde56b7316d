// Device printf with %s: each call comes out as one unbroken line.
#include "check.h"

#include <unistd.h>
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
__global__ void talk(const char* fromHost) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  printf("%02d|%s|%-6s|%.3s|%s|100%%|%lld|%.2f\n", t, "fixed", t & 1 ? "odd" : "even",
         fromHost + t % 4, fromHost, -(1ll << 40) - t, t * 0.25);
}
int main() {
  requireDoubles();
  const char text[] = "ab%dcdefg";
  char *d, line[200];
  OK(hipMalloc(&d, sizeof text));
  OK(hipMemcpy(d, text, sizeof text, hipMemcpyHostToDevice));
  FILE* tmp = tmpfile();
  EXPECT(tmp);
  fflush(stdout);
  int saved = dup(1);
  EXPECT(dup2(fileno(tmp), 1) == 1);
  talk<<<2, 32>>>(d);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
  fflush(stdout);
  EXPECT(dup2(saved, 1) == 1);
  rewind(tmp);
  std::vector<std::string> got, want;
  while (fgets(line, sizeof line, tmp)) got.push_back(line);
  for (int t = 0; t < 64; t++) {
    snprintf(line, sizeof line, "%02d|%s|%-6s|%.3s|%s|100%%|%lld|%.2f\n", t, "fixed",
             t & 1 ? "odd" : "even", text + t % 4, text, -(1ll << 40) - t, t * 0.25);
    want.push_back(line);
  }
  std::sort(got.begin(), got.end());
  EXPECT(got == want);
  puts("PASS");
}
