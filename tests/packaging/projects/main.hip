#include <hip/hip_runtime_api.h>

#include <iostream>

void launch(int* out);

int main() {
  int* out = nullptr;
  if (hipMallocManaged(&out, 3 * sizeof *out) != hipSuccess) return 1;
  launch(out);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  std::cout << out[0] << ' ' << out[1] << ' ' << out[2] << '\n';
}
