# Finds the stock tools that CHIP runs, and links them into the build folder.
find_package(LLVM 19.1 REQUIRED CONFIG)
find_program(CHIP_CLANG clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED NO_DEFAULT_PATH)
find_program(CHIP_BUNDLER clang-offload-bundler HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(CHIP_LLVM_LINK llvm-link HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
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
