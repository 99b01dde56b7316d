# The FindHIP module of older projects.
cmake_minimum_required(VERSION 3.20)
project(Module LANGUAGES CXX)
find_package(HIP MODULE REQUIRED)

hip_add_library(kernels STATIC ../kernels.hip ../twice.hip HIPCC_OPTIONS "-fgpu-rdc -O2")
hip_add_executable(program ../main.hip)
target_link_libraries(program kernels)
