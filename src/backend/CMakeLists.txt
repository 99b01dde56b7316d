add_library(chip_backend STATIC backlog.cpp intel_gpu.cpp paging.cpp pinned_pages.cpp)
target_link_libraries(chip_backend PUBLIC chip_support)
add_subdirectory(opencl)
add_subdirectory(level_zero)
