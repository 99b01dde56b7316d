#!/usr/bin/env bash
# build_systems.sh INSTALLATION CMAKE: projects written for ROCm build unchanged.
source "$(dirname "$0")/../integration/common.sh"
cmake=$2
cp -r "$project/tests/packaging/projects" 'my projects'
cp "$project/tests/rocm/host_program.c" 'my projects'
ninja=$(type -P ninja)

# builds PROJECT [OPTION...]: it configures and builds, and its program is right.
builds() {
  rm -rf out
  prints '' as_user "$cmake" -G Ninja "-DCMAKE_MAKE_PROGRAM=$ninja" -S "my projects/$1" -B out "${@:2}"
  prints '' as_user "$cmake" --build out
  prints '^48 1 42$' as_user out/program
}

builds language "-DCMAKE_HIP_COMPILER=${clang%/*}/clang++" -DCMAKE_BUILD_TYPE=Release
builds package "-DCMAKE_CXX_COMPILER=${clang%/*}/clang++"
gxx=$(as_user which g++ || true)
builds language -DCMAKE_HIP_PLATFORM=spirv '-DCMAKE_HIP_ARCHITECTURES=gfx90a;gfx942' \
  ${gxx:+"-DCMAKE_CXX_COMPILER=$gxx"}
prints 'CMAKE_AR:FILEPATH=[^=]*/libexec/chip/bin/llvm-ar' cat out/CMakeCache.txt
builds package "-DCMAKE_CXX_COMPILER=$build/llvm/bin/amdclang++"
builds package -DCMAKE_CXX_COMPILER=hipcc
prints 'result 42$' as_user out/host_program

# The rest use what the machine happens to have.
if as_user which pkg-config cc >/dev/null; then
  options=$(PKG_CONFIG_PATH=$build/lib/pkgconfig pkg-config --cflags --libs 'hip >= 6.3')
  quietly xargs cc 'my projects/host_program.c' -o from_pkg_config <<<"$options"
  prints 'result 42$' as_user ./from_pkg_config
fi
if [[ -n $gxx ]]; then
  prints 'cannot compile kernels.*CMAKE_CXX_COMPILER=.*hipcc' as_user "$cmake" -G Ninja \
    "-DCMAKE_MAKE_PROGRAM=$ninja" -S 'my projects/package' -B host -DCMAKE_CXX_COMPILER=g++
  prints '' as_user "$cmake" --build host --target host_program
  prints 'result 42$' as_user host/host_program
  quietly as_user hipcc -c 'my projects/main.hip'
  quietly as_user g++ main.o -Lout -lkernels "-L$build/lib" -lamdhip64 -o mixed
  prints '^48 1 42$' as_user "LD_LIBRARY_PATH=out:$build/lib" ./mixed
  builds module -DCMAKE_CXX_COMPILER=g++ "-DCMAKE_MODULE_PATH=$build/lib/cmake/hip"
fi
if [[ $(/usr/bin/cmake --version 2>&1) =~ version\ (3\.(2[1-9]|3)|4) ]]; then
  cmake=/usr/bin/cmake builds language
fi
