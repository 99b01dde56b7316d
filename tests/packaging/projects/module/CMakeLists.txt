# The FindHIP module of older projects.
cmake_minimum_required(VERSION 3.20)
project(Module LANGUAGES CXX)
find_package(HIP MODULE REQUIRED)

set(CMAKE_BUILD_TYPE Release)
set(HIP_HIPCC_FLAGS_RELEASE -fgpu-rdc)
hip_add_library(kernels STATIC ../kernels.hip ../twice.hip HIPCC_OPTIONS "-Wall -O2")
hip_add_executable(program ../main.hip)
target_link_libraries(program kernels)
