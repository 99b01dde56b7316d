// Operations on Clang's vectors, empty asm statements, and the standard library's string views.
#include <array>
#include <string_view>

#include "check.h"

template <class T, int N>
using Vector __attribute__((ext_vector_type(N))) = T;

template <class T, int N>
__host__ __device__ Vector<T, N> vectorOf(const int* in) {
  Vector<T, N> vector;
  for (int i = 0; i < N; ++i) vector[i] = T(in[i]);
  return vector;
}

template <class T, int N>
__host__ __device__ void integers(int*& out, const int* in) {
  const auto a = vectorOf<T, N>(in), b = vectorOf<T, N>(in + 1);
  for (const T result :
       {__builtin_reduce_add(a), __builtin_reduce_mul(a), __builtin_reduce_and(a),
        __builtin_reduce_or(a), __builtin_reduce_xor(a), __builtin_reduce_min(a),
        __builtin_reduce_max(a), __builtin_reduce_xor(__builtin_elementwise_min(a, b)),
        __builtin_reduce_xor(__builtin_elementwise_max(a, b)),
        __builtin_reduce_xor(__builtin_elementwise_add_sat(a, b)),
        __builtin_reduce_xor(__builtin_elementwise_sub_sat(a, b)),
        __builtin_reduce_xor(__builtin_elementwise_bitreverse(a))})
    *out++ = int(result);
}

template <class T, int N>
__host__ __device__ void reals(int*& out, const int* in) {
  const auto a = vectorOf<T, N>(in) / 16, size = __builtin_elementwise_abs(a);
  for (const auto result : {a,
                            __builtin_elementwise_sin(a),
                            __builtin_elementwise_cos(a),
                            __builtin_elementwise_tan(a),
                            __builtin_elementwise_exp(-size),
                            __builtin_elementwise_exp2(-size),
                            __builtin_elementwise_log(size),
                            __builtin_elementwise_log2(size),
                            __builtin_elementwise_log10(size),
                            __builtin_elementwise_pow(size, -size),
                            __builtin_elementwise_sqrt(size),
                            __builtin_elementwise_ceil(a),
                            __builtin_elementwise_floor(a),
                            __builtin_elementwise_trunc(a),
                            __builtin_elementwise_round(a),
                            __builtin_elementwise_rint(a),
                            __builtin_elementwise_nearbyint(a),
                            __builtin_elementwise_roundeven(a),
                            __builtin_elementwise_copysign(size, -a),
                            __builtin_elementwise_fma(a, a, a),
                            __builtin_elementwise_min(a, -a),
                            __builtin_elementwise_max(a, -a)}) {
    *out++ = int(__builtin_reduce_min(result) * 10);
    *out++ = int(__builtin_reduce_max(result) * 10);
  }
}

__host__ __device__ void assembly(int*& out, const int* in) {
  int a = in[0];
  long b = in[1];
  float c = float(in[2]);
  const int* pointer = in;
  *out = 1;
  asm volatile("" ::: "memory");
  *out++ += 2;
  asm("" : "+r"(a));
  asm volatile(" \n\t" : "+r"(b), "+m"(*out), "+r"(pointer) : "r"(a) : "memory");
  asm("" : "=r"(*out) : "0"(in[4]));
  ++out;
  asm volatile("" : "+r"(c), "+r"(a));
#ifdef __HIP_DEVICE_COMPILE__
  asm volatile("" : "+f"(c), "+v"(a));
#endif
  *out++ = a + int(b) * int(c) + pointer[3];
}

template <class Char>
__host__ __device__ void strings(int*& out, const int* in) {
  using View = std::basic_string_view<Char>;
  Char text[8] = {}, copy[8] = {};
  for (int i = 0; i < in[7]; ++i) text[i] = Char(in[i % 4]);
  const View all(text);
  std::char_traits<Char>::copy(copy, text, all.size());
  std::char_traits<Char>::move(copy + 1, copy, 2);
  std::char_traits<Char>::assign(copy + 4, 2, text[1]);
  for (const size_t result :
       {all.size(), all.find(text[2]), all.find(Char('?')), all.find(all.substr(4), 1),
        all.rfind(text[0]), all.find_first_of(all.substr(2, 2)), View(copy).rfind(text[1])})
    *out++ = int(result);
  *out++ = (all == View(copy)) + 2 * (all < all.substr(1)) + 4 * all.starts_with(all.substr(4));
}

__host__ __device__ void cStrings(int*& out, const int* in) {
  const std::array<char, 4> text{char(in[0]), char(in[1]), char(in[2]), 0};
  const char* first = text.data();
  *out++ = __builtin_strchr(first, text.at(in[7] - 4)) - first;
  *out++ = __builtin_strchr(first, in[7] - 6) - first;
  *out++ = (__builtin_strcmp(first, first + 1) < 0) + 2 * (__builtin_strcmp(first + 2, first) > 0);
  *out++ = __builtin_strncmp(first, first + 1, in[7]) < 0;
}

__host__ __device__ void everything(int* out, const int* in) {
  integers<unsigned char, 4>(out, in);
  integers<signed char, 3>(out, in);
  integers<unsigned short, 8>(out, in);
  integers<long, 2>(out, in);
  reals<float, 3>(out, in);
  assembly(out, in);
  strings<char>(out, in);
  strings<wchar_t>(out, in);
  cStrings(out, in);
}

__global__ void onDevice(int* out, const int* in) { everything(out, in); }

int main() {
  const std::vector<int> in{71, -93, 110, 37, -5, 120, 19, 6, 88};
  std::vector<int> expected(128);
  everything(expected.data(), in.data());
  EXPECT(results(expected.size(), onDevice, 1, 1, upload(in)) == expected);
  return pass();
}
