# Finds the stock tools that CHIP runs, and links them into the build folder.
set(CHIP_LLVM_VERSIONS 19 21)
# Machines often have several, and LLVM's package matches only the major version asked for.
foreach(version IN LISTS CHIP_LLVM_VERSIONS)
  if(NOT LLVM_DIR)
    find_package(LLVM ${version}.1 QUIET CONFIG)
  endif()
endforeach()
find_package(LLVM REQUIRED CONFIG)
if(NOT LLVM_VERSION_MAJOR IN_LIST CHIP_LLVM_VERSIONS)
  list(JOIN CHIP_LLVM_VERSIONS " or " versions)
  message(FATAL_ERROR "CHIP needs LLVM ${versions}, and ${LLVM_DIR} has ${LLVM_PACKAGE_VERSION}. "
                      "Name another with -DLLVM_DIR=PREFIX/lib/cmake/llvm.")
endif()
find_program(CHIP_CLANG clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED NO_DEFAULT_PATH)
find_program(CHIP_BUNDLER clang-offload-bundler HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED
             NO_DEFAULT_PATH)
find_program(CHIP_LLVM_LINK llvm-link HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED NO_DEFAULT_PATH)
find_program(CHIP_LLVM_SPIRV NAMES llvm-spirv-${LLVM_VERSION_MAJOR} llvm-spirv
             HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_file(CHIP_LIBDEVICE libdevice.10.bc PATH_SUFFIXES nvvm/libdevice PATHS /usr/local/cuda
          NO_CMAKE_FIND_ROOT_PATH DOC "NVIDIA's math library, needed for NVIDIA GPUs")

file(CREATE_LINK ${CHIP_CLANG} ${CHIP_LIBEXEC_DIR}/clang++ SYMBOLIC)
file(CREATE_LINK ${CHIP_BUNDLER} ${CHIP_LIBEXEC_DIR}/clang-offload-bundler SYMBOLIC)
file(CREATE_LINK ${CHIP_LLVM_SPIRV} ${CHIP_LIBEXEC_DIR}/llvm-spirv SYMBOLIC)
if(CHIP_LIBDEVICE)
  file(CREATE_LINK ${CHIP_LIBDEVICE} ${CHIP_DATA_DIR}/libdevice.10.bc SYMBOLIC)
else()
  message(WARNING "No libdevice.10.bc: kernels that call math functions will not build for NVIDIA")
endif()
