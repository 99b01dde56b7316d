// Prints "same" if a kernel and the library draw the same number.
#include <hiprand_kernel.h>
#include <thrust/device_ptr.h>
#include <thrust/device_reference.h>

#include <hipcub/thread/thread_store.hpp>

__global__ void draw(unsigned* out) {
  hiprandStatePhilox4_32_10_t state;
  hiprand_init(0, 0, 0, &state);
  hipcub::ThreadStore<hipcub::STORE_DEFAULT>(out, hiprand(&state));
}

int main() {
  unsigned *device, expected = 0;
  hiprandGenerator_t generator;
  if (hipMalloc(&device, sizeof *device) != hipSuccess) return 1;
  draw<<<1, 1>>>(device);
  hiprandCreateGeneratorHost(&generator, HIPRAND_RNG_PSEUDO_PHILOX4_32_10);
  hiprandGenerate(generator, &expected, 1);
  puts(expected != 0 && *thrust::device_pointer_cast(device) == expected ? "same" : "different");
}
