chip_upstream_headers(hipsolver)
chip_blas_entry_points(entry_points hipsolver ${CMAKE_CURRENT_SOURCE_DIR}/routines.h)
chip_library(hipsolver 0 api.cpp ${entry_points} routines.cpp cholesky.hip eigenvalues.hip)
target_link_libraries(hipsolver PRIVATE hipblas)
