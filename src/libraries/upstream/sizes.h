// With no architecture named, rocPRIM takes the sizes that suit gfx908. For 4-byte numbers these do
// better on NVIDIA's GPUs. The outermost wrapper reads this last, so each part follows the whole
// table that it specialises, and comes before any use.
#if defined(ROCPRIM_DEVICE_DETAIL_CONFIG_DEVICE_REDUCE_HPP_) && !defined(__CHIP_REDUCE_SIZES)
#define __CHIP_REDUCE_SIZES(T)                                                                   \
  template <>                                                                                    \
  struct rocprim::detail::default_reduce_config<unsigned(rocprim::detail::target_arch::unknown), \
                                                T>                                               \
      : rocprim::reduce_config<256, 16, rocprim::block_reduce_algorithm::using_warp_reduce> {};
__CHIP_REDUCE_SIZES(int)
__CHIP_REDUCE_SIZES(unsigned)
__CHIP_REDUCE_SIZES(float)
#endif

#if defined(ROCPRIM_DEVICE_DETAIL_CONFIG_DEVICE_SCAN_HPP_) && !defined(__CHIP_SCAN_SIZES)
#define __CHIP_SCAN_SIZES(T)                                                                      \
  template <>                                                                                     \
  struct rocprim::detail::default_scan_config<unsigned(rocprim::detail::target_arch::unknown), T> \
      : rocprim::scan_config<128, 31, rocprim::block_load_method::block_load_transpose,           \
                             rocprim::block_store_method::block_store_transpose,                  \
                             rocprim::block_scan_algorithm::using_warp_scan> {};
__CHIP_SCAN_SIZES(int)
__CHIP_SCAN_SIZES(unsigned)
__CHIP_SCAN_SIZES(float)
#endif

#if defined(ROCPRIM_DEVICE_DETAIL_CONFIG_DEVICE_RADIX_SORT_ONESWEEP_HPP_) && \
    !defined(__CHIP_SORT_SIZES)
#define __CHIP_SORT_SIZES(T)                                                    \
  template <>                                                                   \
  struct rocprim::detail::default_radix_sort_onesweep_config<                   \
      unsigned(rocprim::detail::target_arch::unknown), T>                       \
      : rocprim::radix_sort_onesweep_config<rocprim::kernel_config<256, 32>,    \
                                            rocprim::kernel_config<256, 22>, 8, \
                                            rocprim::block_radix_rank_algorithm::match> {};
__CHIP_SORT_SIZES(int)
__CHIP_SORT_SIZES(unsigned)
__CHIP_SORT_SIZES(float)
#endif

// Above this, one sweep for each digit is faster than merging, on NVIDIA's GPUs and on CPUs.
#if defined(ROCPRIM_DEVICE_DEVICE_RADIX_SORT_CONFIG_HPP_) && !defined(__CHIP_MERGE_SORT_LIMIT)
#define __CHIP_MERGE_SORT_LIMIT (1 << 17)
template <>
struct rocprim::radix_sort_config<>
    : rocprim::radix_sort_config<rocprim::default_config, rocprim::default_config,
                                 rocprim::default_config, __CHIP_MERGE_SORT_LIMIT> {};
#endif
