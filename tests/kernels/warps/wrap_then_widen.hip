// 32-bit arithmetic on the thread's index wraps before it is widened, in kernels with no loop.
#include <utility>

#include "check.h"

template <int Form>
__host__ __device__ long long widen(unsigned i, unsigned seed, const int* table) {
  const unsigned nearTop = 0x7ffffff5u * seed;
  switch (Form) {
    case 0:
      return static_cast<int>(nearTop + i);
    case 1:
      return static_cast<int>(i * (2654435761u * seed));
    case 2:
      return static_cast<int>(i << 27);
    case 3:
      return static_cast<int>(nearTop + i) * 3ll + (2 * nearTop + i);
    case 4:
      return static_cast<int>(seed * 0x80000004u - i) + static_cast<long long>(i);
    default:
      return i >= 11 ? table[static_cast<int>(nearTop + i) + 0x80000000ll] : 0;
  }
}

template <int Form>
__global__ void run(long long* out, unsigned seed, const int* table, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = widen<Form>(i, seed, table);
}

template <int Form>
void test() {
  std::vector<int> table(256);
  for (int i = 0; i < 256; ++i) table[i] = 7 * i;
  const auto got = results(256, run<Form>, 2, 128, 1, upload(table), 256);
  for (int i = 0; i < 256; ++i) EXPECT(got[i] == widen<Form>(i, 1, table.data()));
}

int main() {
  []<int... Forms>(std::integer_sequence<int, Forms...>) {
    (test<Forms>(), ...);
  }(std::make_integer_sequence<int, 6>());
  return pass();
}
