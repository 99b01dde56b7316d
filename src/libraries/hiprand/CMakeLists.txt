chip_library(hiprand 1 api.cpp)
target_link_libraries(hiprand PRIVATE rocrand)
