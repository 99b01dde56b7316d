// An expression tree with SIZE one-line virtual classes, which share one dispatcher.
#include "check.h"
#ifndef SIZE
#define SIZE 30
#endif
#define HD __host__ __device__
struct Node {
  const Node *a, *b;
  HD virtual unsigned eval(unsigned x) const { return x; }
};
template <int I>
struct Op : Node {
  HD unsigned eval(unsigned x) const override {
    return a->eval(x + I) * (2 * I + 1) + b->eval(x ^ I);
  }
};
template <int I = 0>
HD Node* make(int kind, void* place) {
  if constexpr (I == SIZE)
    return new (place) Node;
  else
    return kind == I ? new (place) Op<I> : make<I + 1>(kind, place);
}
HD unsigned evaluate(int seed) {  // a tree of seven nodes
  alignas(Node) char room[7][sizeof(Node)];
  Node* node[7];
  for (int i = 6; i >= 0; --i) {
    node[i] = make(i < 3 ? (seed + i) % SIZE : -1, room[i]);
    if (i < 3) node[i]->a = node[2 * i + 1], node[i]->b = node[2 * i + 2];
  }
  return node[0]->eval(seed);
}
__global__ void run(unsigned* out) { out[threadIdx.x] = evaluate(threadIdx.x); }
int main() {
  unsigned* out = upload(std::vector<unsigned>(64));
  run<<<1, 64>>>(out);
  const auto got = download(out, 64);
  for (int i = 0; i < 64; ++i) EXPECT(got[i] == evaluate(i));
  return pass();
}
