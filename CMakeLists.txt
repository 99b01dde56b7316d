cmake_minimum_required(VERSION 3.25)
project(CHIP VERSION 0.1.0 LANGUAGES C CXX)

set(CHIP_TOOLCHAIN_PREFIX "" CACHE PATH
    "A private prefix whose C++ runtime and OpenCL drivers programs should find unaided")
set(CHIP_TEST_DRIVERS system CACHE STRING
    "Drivers for the device tests: names that scripts/on knows, or 'system'")
set(CHIP_CAPTURE_DRIVERS "" CACHE STRING
    "Names that scripts/on knows for Intel's GPU driver; any also turns on the ocloc check")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(CTest)
include(cmake/Layout.cmake)
include(cmake/Toolchain.cmake)
include(cmake/HipObjects.cmake)
include(cmake/RocmLibraries.cmake)

add_subdirectory(src/support)
add_subdirectory(src/code)
add_subdirectory(src/backend)
add_subdirectory(src/core)
add_subdirectory(src/api)
add_subdirectory(src/rtc)
add_subdirectory(src/rocm)
add_subdirectory(src/cuda)
add_subdirectory(src/tools)
add_subdirectory(llvm_passes)
add_subdirectory(bitcode)
add_subdirectory(src/libraries)

include(cmake/Packages.cmake)
include(cmake/Install.cmake)

if(BUILD_TESTING)
  include(cmake/Testing.cmake)
  add_subdirectory(samples)
  add_subdirectory(tests)
endif()
