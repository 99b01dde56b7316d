// A managed variable lives on the first device. A kernel of the second uses it if the two are
// peers, and is otherwise refused: on a GPU it would fault.
#include "check.h"

__managed__ int count = 0;
__global__ void increment() { ++count; }

int main() {
  int arePeers = 0;
  OK(hipDeviceCanAccessPeer(&arePeers, 1, 0));
  OK(hipSetDevice(1));
  increment<<<1, 1>>>();
  EXPECT(hipGetLastError() == (arePeers ? hipSuccess : hipErrorNotSupported));
  OK(hipDeviceSynchronize());
  EXPECT(count == arePeers);
  return pass();
}
