// Specialisations in place of upstream's faulty code. As with sizes.h, the outermost wrapper reads
// this last.

// For a range of bits that ends at the key's highest, rocPRIM 6.4 shifts by the key's whole width,
// and then merges in the wrong order.
#if defined(ROCPRIM_DEVICE_DETAIL_DEVICE_RADIX_SORT_HPP_) && !defined(__CHIP_COMPARE_BITS)
template <bool Descending, class T>
struct __chip_compare_bits {
  __host__ __device__ __chip_compare_bits(unsigned first, unsigned count,
                                          rocprim::identity_decomposer = {})
      : mask(count == 0 ? T(0)
                        : T(typename rocprim::make_unsigned<T>::type(-1) >> (8 * sizeof(T) - count)
                                                                                << first)) {}
  __device__ bool operator()(const T& a, const T& b) const {
    return Descending ? (a & mask) > (b & mask) : (b & mask) > (a & mask);
  }
  T mask;
};

#define __CHIP_COMPARE_BITS(T)                                                                   \
  template <bool Descending>                                                                     \
  struct rocprim::detail::radix_merge_compare<Descending, true, T, rocprim::identity_decomposer> \
      : __chip_compare_bits<Descending, T> {                                                     \
    using __chip_compare_bits<Descending, T>::__chip_compare_bits;                               \
  };
__CHIP_COMPARE_BITS(int)
__CHIP_COMPARE_BITS(unsigned)
__CHIP_COMPARE_BITS(long)
__CHIP_COMPARE_BITS(unsigned long)
__CHIP_COMPARE_BITS(long long)
__CHIP_COMPARE_BITS(unsigned long long)
__CHIP_COMPARE_BITS(rocprim::int128_t)
__CHIP_COMPARE_BITS(rocprim::uint128_t)
#endif
