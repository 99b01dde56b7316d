// Every operation on integers of widths that SPIR-V lacks, and the intrinsics that it lacks.
#include <cstdint>

#include "check.h"

using Word = uint64_t;

struct Digest {
  Word* next;
  template <class T>
  __host__ __device__ void operator()(T value) {
    Word folded = static_cast<Word>(value);
    if constexpr (sizeof(T) > 8) folded = folded * 31 + static_cast<Word>(value >> 64);
    if constexpr (sizeof(T) > 16) folded = folded * 31 + static_cast<Word>(value >> 128);
    *next++ = folded;
  }
};

template <int Bits>
__host__ __device__ void exercise(Word x, Word y, Digest& digest) {
  using Unsigned = unsigned _BitInt(Bits);
  using Signed = _BitInt(Bits);
  const auto spread = [](Word low, Word high) {
    if constexpr (Bits <= 64)
      return static_cast<Unsigned>(low);
    else
      return static_cast<Unsigned>(high) << (Bits - 64) ^ low;
  };
  const Unsigned a = spread(x, y), b = spread(y, x >> y % 64) | 1;
  const Signed c = static_cast<Signed>(a), d = static_cast<Signed>(b);
  const unsigned by = y % Bits;
  for (const Unsigned value : {Unsigned(a + b), Unsigned(a - b), Unsigned(a * b), Unsigned(a / b),
                               Unsigned(a << by), Unsigned(a >> by), Unsigned(c >> by),
                               Unsigned(d == -1 ? 0 : c % d), a < b ? a : Unsigned(~b)})
    digest(value);
  digest((c < d) + 2 * (a >= b) + 4 * (c == d));
  digest(((c > d) - (c < d)) * 3 + (a < b ? -1 : a != b));  // three-way comparisons
  digest(static_cast<int64_t>(c));
  const float real = static_cast<float>(c >> (Bits > 100 ? Bits - 100 : 0));
  digest(__builtin_bit_cast(unsigned, real));
  digest(static_cast<Signed>(real / 2));
}

template <class T>
__host__ __device__ void checkedArithmetic(T a, T b, Digest& digest) {
  T sum, difference, product;
  digest(__builtin_add_overflow(a, b, &sum) + 2 * __builtin_sub_overflow(a, b, &difference) +
         4 * __builtin_mul_overflow(a, b, &product));
  digest(sum ^ difference ^ product);
  using One = T __attribute__((ext_vector_type(2)));
  digest(__builtin_elementwise_add_sat(One{a, a}, One{b, b}).x);
  digest(__builtin_elementwise_sub_sat(One{a, a}, One{b, b}).y);
}

__host__ __device__ void bitTricks(Word x, Word y, Digest& digest) {
  digest(__builtin_bswap64(x) ^ __builtin_bswap16(y) ^ __builtin_bitreverse32(x));
  digest(__builtin_rotateleft64(x, y) ^ __builtin_rotateright8(x, y));
  const unsigned __int128 wide = static_cast<unsigned __int128>(x & y) << y % 65;
  digest(__builtin_clzg(wide, 128) + 256 * __builtin_ctzg(wide, 128) +
         65536 * __builtin_popcountg(wide));
  using Bytes = unsigned char __attribute__((ext_vector_type(8)));
  using Shorts = short __attribute__((ext_vector_type(3)));
  const Bytes bytes = __builtin_bit_cast(Bytes, x) * __builtin_bit_cast(Bytes, y);
  const Shorts shorts = __builtin_convertvector(bytes.s520, Shorts) - short(100);
  digest(__builtin_bit_cast(Word, bytes) + shorts[y % 3]);
  digest(__builtin_fpclassify(1, 2, 3, 4, 5, __builtin_bit_cast(float, unsigned(x))));
}

constexpr int kResults = 128;

__host__ __device__ void everything(Word x, Word y, Word* out) {
  Digest digest{out};
  exercise<5>(x, y, digest);
  exercise<24>(x, y, digest);
  exercise<47>(x, y, digest);
  exercise<65>(x, y, digest);
  exercise<128>(x, y, digest);
  checkedArithmetic<int8_t>(x, y, digest);
  checkedArithmetic<uint32_t>(x, y, digest);
  checkedArithmetic<int64_t>(x, y, digest);
  checkedArithmetic<uint64_t>(x, y, digest);
  bitTricks(x, y, digest);
}

__global__ void everythingOnDevice(Word* out, const Word* in) {
  everything(in[2 * threadIdx.x], in[2 * threadIdx.x + 1], out + kResults * threadIdx.x);
}

// These types must be laid out as on the host.
struct Layouts {
  char first;
  __int128 wide;
  char second;
  long double extended;
  int last;
};

__global__ void readLayouts(Word* out, Layouts given, __int128 direct) {
  out[0] = sizeof(Layouts);
  out[1] = static_cast<Word>((given.wide + direct) >> 64) + given.second + given.last;
}

int main() {
  std::vector<Word> in;
  for (const Word x : {0ul, 1ul, ~0ul, 1ul << 63, 0x7f800000ul, 1ul << 23})
    for (const Word y : {0ul, 1ul, ~0ul, 1ul << 63}) in.insert(in.end(), {x, y});
  for (Word state = 1; in.size() < 512;) {
    state = state * 6364136223846793005 + 1442695040888963407;
    in.push_back(state >> (in.size() % 3 == 0 ? in.size() % 59 : 0));
  }
  const auto got = results(256 * kResults, everythingOnDevice, 1, 256, upload(in));
  for (int t = 0; t < 256; ++t) {
    Word want[kResults] = {};
    everything(in[2 * t], in[2 * t + 1], want);
    for (int i = 0; i < kResults; ++i) {
      if (got[t * kResults + i] != want[i]) std::printf("input %d, result %d\n", t, i);
      EXPECT(got[t * kResults + i] == want[i]);
    }
  }

  const auto layouts =
      results(2, readLayouts, 1, 1, {1, __int128{3} << 64, 20, 1.0L, 100}, __int128{4} << 64);
  EXPECT(layouts == (std::vector<Word>{sizeof(Layouts), 127}));
  return pass();
}
