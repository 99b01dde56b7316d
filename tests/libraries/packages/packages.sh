#!/usr/bin/env bash
# packages.sh BUILD CMAKE: a moved installation has ROCm's libraries, or says how to get them.
source "$(dirname "$0")/../../integration/common.sh"
cmake=$2

prints '' "$cmake" --install "$build" --prefix "$scratch/first place"
mv 'first place' 'moved tree'
build=$scratch/'moved tree'
quietly find "$build/include" -type l

configure() {
  as_user "$cmake" -G Ninja "-DCMAKE_MAKE_PROGRAM=$(type -P ninja)" -DCMAKE_CXX_COMPILER=hipcc \
    -DCMAKE_BUILD_TYPE=Release -S "$project/tests/libraries/packages/project" -B out "$@"
}

libraries=(hipblas rocblas hipfft hipsparse hipsolver)
built=
for library in "${libraries[@]}"; do
  if [[ -e $1/lib/lib$library.so ]]; then built+="$library;"; fi
done
prints '' configure "-DPACKAGES=$built"
prints '' as_user "$cmake" --build out
prints '^same$' out/program

cat >host.c <<'EOF'
#include <curand.h>
int main(void) {
  curandGenerator_t generator;
  float value = 0;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  return curandGenerateUniform(generator, &value, 1) != CURAND_STATUS_SUCCESS || value == 0;
}
EOF
quietly as_user cucc host.c -lcurand -o host
quietly as_user ./host

# The libraries find their own files there: OpenBLAS, and rocRAND's tables.
for file in openblas/libopenblas.so.0 rocrand/mt19937_jump; do
  [[ ! -e $1/lib/chip/$file || -e $build/lib/chip/$file ]] || fail "the installation lacks $file"
done

# The system's g++ has no -L of ours when it links to a library that uses them.
if as_user which g++ >/dev/null; then
  echo 'int use() { return 0; }' >middle.cpp
  echo 'int use(); int main() { return use(); }' >top.cpp
  quietly as_user g++ -shared middle.cpp -Wl,--no-as-needed "$build"/lib/lib{CHIP,amdhip64,hip*,roc*}.so \
    -o libmiddle.so
  quietly as_user g++ -Wl,--no-as-needed top.cpp ./libmiddle.so "-Wl,-rpath-link,$build/lib" -o top
fi

for library in "${libraries[@]}"; do
  rm -f "$build/lib/lib$library".so*
  advice="CHIP's $library is not built yet: run[[:space:]]+scripts/libraries"
  refuses "$advice" configure "-DPACKAGES=$library"
  refuses "$advice" as_user hipcc host.c "-l$library"
done
refuses "CHIP's hipblas is not built" as_user cucc host.c -lcublas

# A library of the same name that the user points to is theirs to choose.
echo 'int main(void) { return 0; }' >empty.c
quietly as_user hipcc -shared empty.c -o libhipblas.so
quietly as_user hipcc empty.c -L. -lhipblas
