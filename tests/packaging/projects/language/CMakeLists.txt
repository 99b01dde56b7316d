# HIP as a language, with separate compilation across a static library.
cmake_minimum_required(VERSION 3.21)
project(Language LANGUAGES HIP)

add_library(kernels STATIC ../kernels.hip)
target_compile_options(kernels PUBLIC
  "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc;-Werror=unused-command-line-argument>")
add_executable(program ../main.hip ../twice.hip)
target_link_libraries(program PRIVATE kernels)

# The usual mixture: the system's compiler builds the host code.
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  set_source_files_properties(../main.hip PROPERTIES LANGUAGE CXX)
  find_package(hip CONFIG REQUIRED)
  target_link_libraries(program PRIVATE hip::host)
endif()
