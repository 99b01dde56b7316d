// The standard library and HIP's types in device code. It is built for each C++ standard from 11.
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdio>
#include <limits>
#include <numeric>

#include "host_and_device.h"

template <class T>
__device__ bool isNear(T a, T b) {
  return std::abs(a - b) <=
         16 * std::numeric_limits<decltype(std::abs(a))>::epsilon() * std::abs(b);
}

template <class T>
__device__ int checkCmath(T one) {
  static_assert(std::is_same<decltype(std::exp(one)), T>::value, "");
  int exponent = 0, quotient = 0;
  T whole = 0;
  HOLDS(std::abs(-one) == 1 && std::abs(-long(one)) == 1 && std::llabs(-3 * int(one)) == 3);
  HOLDS(std::frexp(6 * one, &exponent) == T(0.75) && exponent == 3);
  HOLDS(std::modf(T(2.5) * one, &whole) == T(0.5) && whole == 2);
  HOLDS(std::remquo(7 * one, 2 * one, &quotient) == -1 && quotient == 4);
  HOLDS(isNear<T>(std::pow(3 * one, 3), 27) && isNear(std::log(std::exp(2 * one)), 2 * one));
  HOLDS(isNear(std::tgamma(5 * one), 24 * one) && isNear(std::atan2(one, one), T(M_PI_4)));
  HOLDS(std::isnan(std::sqrt(-one)) && std::isinf(one / (one - 1)) && std::signbit(-one));
  using Limits = std::numeric_limits<T>;
  HOLDS(std::nextafter(one, Limits::infinity()) == 1 + Limits::epsilon());
  HOLDS(std::fpclassify(Limits::min() / (2 * one)) == FP_SUBNORMAL && Limits::lowest() < -one);
#if __cplusplus >= 201703L
  HOLDS(std::hypot(2 * one, 3 * one, 6 * one) == 7);
#endif
#if __cplusplus >= 202002L
  HOLDS(std::lerp(one, 5 * one, T(0.25)) == 2 && std::midpoint(one, 5 * one) == 3);
#endif
  return 0;
}

template <class T>
__device__ int checkStdComplex(T one) {
  using Z = std::complex<T>;
  const Z a(3 * one, 4), b(1, -one), small = b / T(4);
  HOLDS(a + b == Z(4, 3) && a * b == Z(7, 1) && a / b == Z(-0.5, 3.5) && one - a == Z(-2, -4));
  HOLDS(isNear(std::abs(a), T(5)) && isNear(std::norm(a), T(25)) && std::conj(a).imag() == -4);
  HOLDS(isNear(std::sqrt(a), Z(2, 1)) && isNear(std::exp(std::log(a)), a));
  HOLDS(isNear(std::polar(T(5), std::arg(a)), a) && isNear(std::pow(a, Z(2)), Z(-7, 24)));
  HOLDS(isNear(std::tan(b), std::sin(b) / std::cos(b)) &&
        isNear(std::sinh(std::asinh(small)), small));
  const T huge = std::numeric_limits<T>::max() / 16, infinity = std::numeric_limits<T>::infinity();
  HOLDS(isNear(a * huge / (b * huge), a / b) && a / Z(infinity, one) == Z(0));
  HOLDS(std::isinf((Z(infinity, infinity) * Z(one, 0)).real()) &&
        std::isinf((a / Z(one - 1)).real()));
  return 0;
}

__device__ int checkAlgorithms(int one) {
  const std::array<int, 5> fixed{{4, one, 5, 2, 3}};
  HOLDS(fixed.size() == 5 && std::get<2>(fixed) == 5 && std::min(one, 2) == 1);
#if __cplusplus >= 201402L
  HOLDS(std::max({3, 7 * one, 5}) == 7 && fixed[one] == 1);
#endif
#if __cplusplus >= 201703L
  std::array<int, 5> numbers = fixed;
  numbers[one] = std::clamp(9 * one, 0, 6);
  HOLDS(*std::max_element(numbers.begin(), numbers.end()) == 6 && numbers.back() == 3);
#if !defined(__clang_analyzer__)  // clang-tidy runs without hipcc's plugin
  HOLDS(std::array{one, 2}.size() == 2);
#endif
#endif
#if __cplusplus >= 202002L
  std::sort(numbers.begin(), numbers.end());
  HOLDS(numbers == std::array<int, 5>{2, 3, 4, 5, 6} &&
        *std::lower_bound(numbers.begin(), numbers.end(), 4 * one) == 4);
  std::reverse(numbers.begin(), numbers.end());
  std::swap(numbers[0], numbers[one]);
  std::copy_n(fixed.begin(), one + 1, numbers.begin() + 3);
  HOLDS(std::accumulate(numbers.begin(), numbers.end(), 0) == 20 && numbers.front() == 5);
#endif
  return 0;
}

__global__ void checkWithoutDoubles(int* lines, int one) {
  lines[0] = checkTypes(one);
  lines[1] = checkAlgorithms(one);
  lines[2] = checkCmath<float>(one);
  lines[3] = checkStdComplex<float>(one);
}

__global__ void checkWithDoubles(int* lines, int one) {
  lines[4] = checkCmath<double>(one);
  lines[5] = checkStdComplex<double>(one);
  const hipDoubleComplex z = hipComplexFloatToDouble(make_hipComplex(3 * one, 4));
  lines[6] = isNear(hipCabs(hipCdiv(hipCmul(z, z), hipConj(z))), 5.0) ? 0 : __LINE__;
  lines[7] = std::sqrt(16 * one) == 4 && std::pow(2 * one, 0.0f) == 1 ? 0 : __LINE__;
}

int main() {
  std::array<int, 8> lines{};
  int* device = nullptr;
  hipDeviceProp_t properties;
  if (hipGetDeviceProperties(&properties, 0) || hipMalloc(&device, sizeof lines) ||
      hipMemset(device, 0, sizeof lines))
    return 1;
  checkWithoutDoubles<<<1, 1>>>(device, 1);
  if (properties.arch.hasDoubles) checkWithDoubles<<<1, 1>>>(device, 1);
  if (hipGetLastError() || hipMemcpy(lines.data(), device, sizeof lines, hipMemcpyDeviceToHost))
    return 1;
  const int line = std::max(*std::max_element(lines.begin(), lines.end()), checkTypes(1));
  std::printf(line == 0 ? "PASS\n" : "FAIL line %d\n", line);
  return line != 0;
}
