# HIP as a package, with kernels in what CMake takes for C++ files.
cmake_minimum_required(VERSION 3.16)
project(Package LANGUAGES CXX)
find_package(hip 6.0 CONFIG REQUIRED)
find_package(hiprtc CONFIG REQUIRED)

file(CONFIGURE OUTPUT kernels.cpp CONTENT [[
#include "@PROJECT_SOURCE_DIR@/../kernels.hip"
#include "@PROJECT_SOURCE_DIR@/../twice.hip"
]])
add_library(kernels SHARED ${PROJECT_BINARY_DIR}/kernels.cpp)
target_link_libraries(kernels PRIVATE hip::device)

configure_file(../main.hip main.cpp COPYONLY)
add_executable(program ${PROJECT_BINARY_DIR}/main.cpp)
target_link_libraries(program PRIVATE kernels hip::host)

configure_file(../host_program.c host_program.cpp COPYONLY)
add_executable(host_program ${PROJECT_BINARY_DIR}/host_program.cpp)
target_link_libraries(host_program PRIVATE hip::amdhip64 hiprtc::hiprtc)
