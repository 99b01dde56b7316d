# Finds ROCm's libraries by the names that projects use.
cmake_minimum_required(VERSION 3.25)
project(Libraries CXX)

set(PACKAGES "" CACHE STRING "Packages to find beside those that the program needs")
find_package(ROCM CONFIG REQUIRED)
find_package(ROCmCMakeBuildTools CONFIG REQUIRED)
find_package(rocprim 3.4 REQUIRED)
find_package(rocRAND REQUIRED)
foreach(package hipcub rocthrust hiprand hipblas-common ${PACKAGES})
  find_package(${package} REQUIRED)
  list(APPEND targets ${${package}_LIBRARIES})
endforeach()

add_executable(program program.cu)
set_source_files_properties(program.cu PROPERTIES LANGUAGE CXX)
target_link_libraries(program PRIVATE roc::rocprim_hip hip::hipcub roc::rocthrust hip::hiprand
                      roc::rocrand roc::hipblas-common ${targets})
