# rocBLAS's functions, on hipBLAS's routines.
chip_upstream_headers(rocblas)
chip_blas_entry_points(entry_points rocblas
                       ${CMAKE_CURRENT_SOURCE_DIR}/../hipblas/routines/routines.h)
chip_library(rocblas 4 api.cpp ${entry_points})
target_link_libraries(rocblas PRIVATE hipblas)
