# HIP as a package, with kernels in what CMake takes for C++ files.
cmake_minimum_required(VERSION 3.16)
project(Package LANGUAGES CXX)
set(HIP_ROOT_DIR "the project's own")
find_package(hip 6.0 CONFIG REQUIRED)
if(NOT HIP_ROOT_DIR STREQUAL "the project's own")
  message(FATAL_ERROR "The package changed HIP_ROOT_DIR")
endif()
find_package(hiprtc CONFIG REQUIRED)

foreach(name kernels twice main)
  configure_file(../${name}.hip ${name}.cpp COPYONLY)
endforeach()
add_library(kernels SHARED ${PROJECT_BINARY_DIR}/kernels.cpp ${PROJECT_BINARY_DIR}/twice.cpp)
target_compile_options(kernels PRIVATE -fgpu-rdc)
target_link_libraries(kernels PRIVATE hip::device)

add_executable(program ${PROJECT_BINARY_DIR}/main.cpp)
target_link_libraries(program PRIVATE kernels hip::host)

configure_file(../host_program.c host_program.cpp COPYONLY)
add_executable(host_program ${PROJECT_BINARY_DIR}/host_program.cpp)
target_link_libraries(host_program PRIVATE hip::amdhip64 hiprtc::hiprtc)
