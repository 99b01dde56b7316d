include(../Unsupported.cmake)

chip_upstream_headers(hipsparse)
set(sources
  balanced_product.hip dense_conversions.hip dense_matrices.cpp descriptors.cpp handle.cpp
  matrix_properties.cpp products.hip row_compression.hip row_product.hip scan.hip sddmm.hip sort.hip
  sparse_matrices.cpp spgemm.hip spmv_spmm.cpp spsv.hip)
chip_unsupported_functions(unsupported hipsparse ${sources})
chip_library(hipsparse 1 ${sources} ${unsupported})
