// Integer intrinsics and cached loads, against wider arithmetic and plain loops.
#include <algorithm>

#include "cases.h"

// The bits that `source` picks from `bits` for each place of the result; -1 picks a zero.
template <class Source>
uint64_t gathered(uint64_t bits, int width, Source source) {
  uint64_t result = 0;
  for (int place = 0; place < width; ++place)
    if (const int from = source(place); from >= 0 && from < 64)
      result |= (bits >> from & 1) << place;
  return result;
}

uint64_t joined(unsigned low, unsigned high) { return uint64_t{high} << 32 | low; }

uint64_t extracted(uint64_t word, int offset, int width) {
  return gathered(word, width, [&](int place) { return place + offset; });
}

uint64_t inserted(uint64_t word, uint64_t field, int offset, int width) {
  const auto inField = [&](int place) { return place - offset < width ? place - offset : -1; };
  return (word & ~gathered(~0ULL, 64, inField)) | gathered(field, 64, inField);
}

int nthSetBit(uint64_t mask, int base, int offset) {
  std::vector<int> places;
  for (int place = 0; place < 64; ++place)
    if ((mask >> place & 1) && (offset > 0   ? place >= base
                                : offset < 0 ? place <= base
                                             : place == base))
      places.push_back(place);
  if (offset < 0) std::ranges::reverse(places);
  const size_t index = std::max(abs(offset), 1) - 1;
  return index < places.size() ? places[index] : -1;
}

template <class Sum>
Sum dot(unsigned a, unsigned b, Sum sum, int width, bool saturate) {
  int64_t total = sum;
  for (int at = 0; at < 32; at += width)
    total += int64_t(Sum(a << at) >> (32 - width)) * (Sum(b << at) >> (32 - width));
  return saturate ? clamped<Sum>(total) : Sum(total);
}
#define DOT(Sum, Vector, width)                                                                    \
  SAME(amd_mixed_dot(std::bit_cast<Vector>(int(x)), std::bit_cast<Vector>(int(y)), Sum(z), x & 1), \
       dot<Sum>(x, y, z, width, x & 1))

void testIntrinsics() {
  using U = unsigned;
  using Wide = __int128;
  compare(
      integerSweep<uint64_t>(4000), SAME(__popc(x), std::popcount(U(x))),
      SAME(__popcll(x), std::popcount(x)), SAME(__clz(x), std::countl_zero(U(x))),
      SAME(__clzll(x), std::countl_zero(x)), SAME(__ffs(x), (std::countr_zero(U(x)) + 1) % 33),
      SAME(__ffsll(x), (std::countr_zero(x) + 1) % 65),
      SAME(__lastbit_u32_u64(x), x == 0 ? -1 : std::countr_zero(x)),
      SAME(__brev(x), gathered(x, 32, [](int place) { return 31 - place; })),
      SAME(__brevll(x), gathered(x, 64, [](int place) { return 63 - place; })),
      SAME(__fns(x, y % 32, int(z % 15) - 7), nthSetBit(U(x), y % 32, int(z % 15) - 7)),
      SAME(__fns64(x, y % 64, int(z % 15) - 7), nthSetBit(x, y % 64, int(z % 15) - 7)),
      SAME(__bitextract_u32(x, y, z % (33 - y % 32)),
           extracted(U(x), y % 32, z % (33 - y % 32) % 32)),
      SAME(__bitextract_u64(x, y, z % (65 - y % 64)), extracted(x, y % 64, z % (65 - y % 64) % 64)),
      SAME(__bitinsert_u32(x, y, z, z >> 6), U(inserted(x, y, z % 32, (z >> 6) % 32))),
      SAME(__bitinsert_u64(x, y, z, z >> 6), inserted(x, y, z % 64, (z >> 6) % 64)),
      SAME(__funnelshift_l(x, y, z), U(joined(x, y) << z % 32 >> 32)),
      SAME(__funnelshift_r(x, y, z), U(joined(x, y) >> z % 32)),
      SAME(__funnelshift_lc(x, y, z), U(joined(x, y) << std::min(U(z), 32u) >> 32)),
      SAME(__funnelshift_rc(x, y, z), U(joined(x, y) >> std::min(U(z), 32u))),
      SAME(__byte_perm(x, y, z),
           gathered(joined(x, y), 32,
                    [=](int place) { return (z >> place / 8 * 4) % 8 * 8 + place % 8; })),
      SAME(__hadd(x, y), (long(int(x)) + int(y)) >> 1),
      SAME(__rhadd(x, y), (long(int(x)) + int(y) + 1) >> 1),
      SAME(__uhadd(x, y), (long(U(x)) + U(y)) >> 1),
      SAME(__urhadd(x, y), (long(U(x)) + U(y) + 1) >> 1),
      SAME(__sad(x, y, z), U(labs(long(int(x)) - int(y)) + z)),
      SAME(__usad(x, y, z), U(labs(long(U(x)) - U(y)) + z)),
      SAME(__mul24(x, y), int((long(x << 40) >> 40) * (long(y << 40) >> 40))),
      SAME(__umul24(x, y), U(x % (1 << 24) * (y % (1 << 24)))),
      SAME(__mulhi(x, y), int(Wide(int(x)) * int(y) >> 32)),
      SAME(__umulhi(x, y), U(Wide(U(x)) * U(y) >> 32)),
      SAME(__mul64hi(x, y), long(Wide(long(x)) * long(y) >> 64)),
      SAME(__umul64hi(x, y), uint64_t(__uint128_t(x) * y >> 64)),
      SAME(abs(long(x | 1)), long(x) < 0 ? -(x | 1) : x | 1),
      SAME(min(int(x), int(y)), std::min<int>(x, y)), SAME(max(int(x), U(y)), std::max<U>(x, y)),
      SAME(min(x, int(y)), std::min<uint64_t>(x, int(y))),
      SAME(max(long(x), short(y)), std::max<long>(x, short(y))),
      SAME(umin(x, y), std::min<U>(x, y)), SAME(llmax(x, y), std::max<long>(x, y)),
      SAME(ullmin(x, y), std::min(x, y)), DOT(int, short2, 16), DOT(int, char4, 8),
      DOT(int, int, 4), DOT(U, ushort2, 16), DOT(U, uchar4, 8), DOT(U, U, 4));
}

template <class T>
__device__ void copyWithHints(T* out, const T* in) {
  __stwb(out, __ldg(in));
  __stcg(out + 1, __ldca(in + 1));
  __stcs(out + 2, __ldcg(in + 2));
  __stwt(out + 3, __ldcs(in + 3));
  out[4] = __ldlu(in + 4);
  out[5] = __ldcv(in + 5);
}

// Each type has a row of 32 words.
template <class... T>
__global__ void copyRows(unsigned* out, const unsigned* in) {
  int at = -32;
  ((at += 32, copyWithHints(reinterpret_cast<T*>(out + at), reinterpret_cast<const T*>(in + at))),
   ...);
}

template <class... T>
void testCacheHints() {
  std::vector<unsigned> in, expected;
  for (const size_t size : {sizeof(T)...}) {
    for (size_t word = 0; word < 32; ++word) {
      in.push_back(randomBits() >> 34);
      expected.push_back(word * 4 < 6 * size ? in.back() : 0);
    }
  }
  EXPECT(results(in.size(), copyRows<T...>, 1, 1, upload(in)) == expected);
}

int main() {
  testIntrinsics();
  testCacheHints<short, char2, short3, float, long, float3, float4>();
  return verdict();
}
