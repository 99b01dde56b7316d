// The addresses of managed variables in initialisers, which Clang would take for constants.
#include "check.h"

extern __managed__ int low;
int* early = &low;
__managed__ int low = 3, high = 40;
static __managed__ int row[3] = {1, 2, 3};
inline __managed__ int everywhere = 7;
template <class T>
__managed__ T ofType = 9;

struct Pair {
  int* first;
  int* second;
};

namespace inner {
__managed__ int own = 5;
const Pair pair = {&own, row + 1};
}  // namespace inner

int* const last = &row[2];
int& alias = high;

__global__ void twice(int* p) { *p *= 2; }

__global__ void addOne() {
  int* all[] = {&low, &high, &inner::own, row, &everywhere, &ofType<int>};
  ++*all[threadIdx.x];
}

int main() {
  int* both[] = {&low, &high};
  static const Pair kept = {&low, &everywhere};
  for (int* p : both) twice<<<1, 1>>>(p);
  for (int* p :
       {early, kept.first, kept.second, inner::pair.first, inner::pair.second, last, &alias})
    twice<<<1, 1>>>(p);
  for (int* p : {&row[0], &ofType<int>}) twice<<<1, 1>>>(p);
  addOne<<<1, 6>>>();
  OK(hipDeviceSynchronize());
  EXPECT(low == 25 && high == 161 && inner::own == 11 && everywhere == 15 && ofType<int> == 19);
  EXPECT(row[0] == 3 && row[1] == 4 && row[2] == 6);
  return pass();
}
