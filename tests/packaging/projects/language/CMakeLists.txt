# HIP as a language, with separate compilation across a static library.
cmake_minimum_required(VERSION 3.21)
project(Language LANGUAGES HIP)

add_library(kernels STATIC ../kernels.hip)
target_compile_options(kernels PUBLIC -fgpu-rdc -Werror=unused-command-line-argument)
add_executable(program ../main.hip ../twice.hip)
target_link_libraries(program PRIVATE kernels)
