// Function pointers, virtual calls and recursion.
#include "check.h"

using Operation = int (*)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int multiply(int a, int b) { return a * b; }
__device__ int subtract(int a, int b) { return a - b; }
__device__ Operation operations[] = {add, multiply};

__global__ void takeAddress(Operation* out) { *out = subtract; }
__global__ void callThrough(int* out, Operation given) {
  out[threadIdx.x] = threadIdx.x < 2 ? operations[threadIdx.x](6, 7) : given(6, 7);
}

void testFunctionPointers() {
  const Operation fromKernel = results(1, takeAddress, 1, 1)[0];
  EXPECT(results(3, callThrough, 1, 3, fromKernel) == (std::vector<int>{13, 42, -1}));
  Operation fromVariable[2];
  OK(hipMemcpyFromSymbol(fromVariable, operations, sizeof fromVariable));
  EXPECT(results(3, callThrough, 1, 3, fromVariable[1])[2] == 42);
}

__device__ int destroyed;

struct Expression {
  __device__ virtual ~Expression() { ++destroyed; }
  __device__ virtual int value(int x) const = 0;
};
struct Named {
  __device__ virtual char name() const { return '?'; }
};
struct Variable : Named, Expression {
  __device__ int value(int x) const override { return x; }
  __device__ char name() const override { return 'x'; }
};
struct Constant : Expression {
  __device__ explicit Constant(int number) : number(number) {}
  __device__ int value(int) const override { return number; }
  int number;
};
struct Sum : Expression {
  __device__ Sum(Expression* left, Expression* right) : left(left), right(right) {}
  __device__ ~Sum() override {
    delete left;
    delete right;
  }
  __device__ int value(int x) const override { return left->value(x) + right->value(x); }
  Expression *left, *right;
};

__global__ void build(Expression** out) {
  out[0] = new Variable;
  out[1] = new Sum(new Sum(out[0], new Constant(5)), new Sum(new Variable, new Variable));
}
__global__ void evaluate(int* out, Expression* variable, Expression* sum) {
  int (Expression::* const method)(int) const = &Expression::value;
  const Named* named = static_cast<Variable*>(variable);
  out[threadIdx.x] = (sum->*method)(threadIdx.x) + 1000 * named->name();
}
__global__ void destroy(int* out, Expression* expression) {
  delete expression;
  *out = destroyed;
}

void testVirtualCalls() {
  const auto objects = results(2, build, 1, 1);
  const auto got = results(40, evaluate, 1, 40, objects[0], objects[1]);
  for (int x = 0; x < 40; ++x) EXPECT(got[x] == 3 * x + 5 + 1000 * 'x');
  EXPECT(results(1, destroy, 1, 1, objects[1])[0] == 7);
}

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

struct Pair {
  long values[3];
};
__host__ __device__ long down(Pair pair, int depth, long* trail);
__host__ __device__ Pair up(int depth, long* trail) {
  long own[2] = {depth, *trail};
  const long below = depth > 0 ? down({{depth, 2, 3}}, depth - 1, own + depth % 2) : 1;
  *trail += own[0] - own[1];
  return {{below, own[0], own[1]}};
}
__host__ __device__ long down(Pair pair, int depth, long* trail) {
  pair.values[depth % 3] += ++*trail;
  const Pair result = up(depth, trail);
  return pair.values[0] * 3 + pair.values[1] + result.values[depth % 3] + result.values[0];
}

__host__ __device__ long recurse(int n) {
  long trail = n;
  const long result = down({{1, 2, 3}}, n, &trail);
  return result * 31 + trail + fibonacci(n);
}
__global__ void recurseOnDevice(long* out) { out[threadIdx.x] = recurse(threadIdx.x); }

void testRecursion() {
  const auto got = results(14, recurseOnDevice, 1, 14);
  for (int n = 0; n < 14; ++n) EXPECT(got[n] == recurse(n));
}

struct Step {
  __device__ virtual int after(int x) const = 0;
};
template <int kFactor>
struct Scaling : Step {
  __device__ int after(int x) const override { return kFactor * x; }
};

// The optimiser turns this into a choice between the entries of two vtables.
__global__ void chooseLocalObject(int* out) {
  const Scaling<2> even;
  const Scaling<3> odd;
  out[threadIdx.x] = (threadIdx.x % 2 ? static_cast<const Step*>(&odd) : &even)->after(threadIdx.x);
}

int main() {
  EXPECT((results(4, chooseLocalObject, 1, 4) == std::vector{0, 3, 4, 9}));
  testFunctionPointers();
  testVirtualCalls();
  testRecursion();
  return pass();
}
