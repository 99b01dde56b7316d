# For rattler-build; scripts/conda-package builds and checks it.
package:
  name: chip
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script:
    env:
      # Set it where conda-forge's level-zero-devel cannot be had.
      LEVEL_ZERO_INCLUDE: ${{ env.get("LEVEL_ZERO_INCLUDE", default="") }}
    content: |
      # The Clang that builds CHIP is the one that CHIP will run, so it comes from the host prefix.
      cmake -S . -B build-conda -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF \
        -DCMAKE_C_COMPILER="$PREFIX/bin/clang" -DCMAKE_CXX_COMPILER="$PREFIX/bin/clang++" \
        -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX" \
        -DCHIP_TOOLCHAIN_PREFIX="$PREFIX" \
        -DCHIP_LEVEL_ZERO_INCLUDE_DIR="${LEVEL_ZERO_INCLUDE:-$PREFIX/include}"
      cmake --build build-conda --parallel "$CPU_COUNT"
      cmake --install build-conda
      cp packaging/conda/post-link.sh "$PREFIX/bin/.chip-post-link.sh"

requirements:
  build:
    - cmake
    - ninja
  host:
    - clangxx 19.1.7.*
    - clangdev 19.1.7.*
    - llvmdev 19.1.7.*
    - llvm-spirv-19
    - libstdcxx-devel_linux-64 14.3.*
    - libgcc-devel_linux-64 14.3.*
    - sysroot_linux-64 2.28.*
    - cuda-nvvm-tools 13.2.*
    - nlohmann_json
    - opencl-headers
    - spirv-headers
    - xxhash
    - zlib
    - zstd
    - if: not env.get("LEVEL_ZERO_INCLUDE", default="")
      then: level-zero-devel
  run:
    # The plugins need exactly the Clang that they were built for.
    - clangxx 19.1.7.*
    - clang-tools 19.1.7.*
    - llvm-tools 19.1.7.*
    - llvm-spirv-19
    - libstdcxx-devel_linux-64 14.3.*
    - libgcc-devel_linux-64 14.3.*
    - sysroot_linux-64 2.28.*
    - llvm-openmp
    - cuda-nvvm-tools 13.2.*
    - pocl-cpu 7.1.*
    - ocl-icd
  run_constraints:
    # It has files of the same names.
    - hip-runtime-amd <0

tests:
  - script: hipconfig --check

about:
  summary: HIP on OpenCL and Level Zero, in place of ROCm
  license: MIT
  license_file: LICENSE
