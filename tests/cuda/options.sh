#!/usr/bin/env bash
# cucc takes what Makefiles give nvcc.
source "$(dirname "$0")/../integration/common.sh"
cucc=$build/bin/cucc

# Every header compiles, and each name stands for one that HIP declares.
(cd "$build/include/chip/cuda" && printf '#include <%s>\n' ./*.h cooperative_groups/*.h) >all.cu
quietly "$cucc" -E -dD --cuda-host-only all.cu -o all.i
cut -d ' ' -f 3 "$build"/include/chip/cuda/names/*.h | sort -u >needed
grep -vE '^#define (make_|__)?(cu|CU|nv|NV)' all.i | grep -oE '\w*(hip|HIP)\w+' | sort -u >declared
(($(wc -l <needed) > 900)) || fail "names are missing"
quietly comm -23 <(grep . needed) declared

mkdir 'toolkit include'
echo '#error not this one' >'toolkit include/cuda_runtime.h'
echo '__device__ int twice(int x) { return 2 * x; }' >twice.cu
cat >kernel.cu <<'EOF'
__device__ int twice(int x);
__global__ void kernel(int* out) {
#ifdef __CUDA_ARCH__
  *out = twice(__CUDA_ARCH__) + FIRST + SECOND;
#endif
}
void launch(int* out) { kernel<<<1, 1>>>(out); }
EOF
cat >main.cpp <<'EOF'
#include <cuda_runtime.h>
#ifdef __CUDACC__
#error a C++ file has no kernels
#endif
void launch(int*);
extern "C" int* allocate();
int main() {
  int* out = allocate();
  launch(out);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%d %d\n", status, *out);
}
EOF
cat >allocate.c <<'EOF'
#include <cuda_runtime_api.h>
int* allocate(void) {
  void* new;
  return cudaMallocHost(&new, sizeof(int)) == cudaSuccess ? new : 0;
}
EOF
options=(-O3 -std=c++14 -m64 -ccbin g++ -gencode 'arch=compute_70,code=sm_70' -lineinfo -G
  '--generate-code=arch=compute_86,code=[sm_86,compute_86]' -Xcompiler '-DFIRST=1,-fPIC -Wall'
  --compiler-options=-DSECOND=2 -Xptxas -v --ptxas-options=-O3 --maxrregcount=64 --use_fast_math
  -ftz=true --fmad false --expt-relaxed-constexpr --extended-lambda --default-stream per-thread
  -Wno-deprecated-gpu-targets -t 2 -Werror cross-execution-space-call -I 'toolkit include')
quietly "$cucc" "${options[@]}" -dc kernel.cu
quietly "$cucc" "${options[@]}" -rdc=true -c twice.cu
quietly "$cucc" "${options[@]}" -c main.cpp
quietly "$cucc" "${options[@]}" -c allocate.c

quietly "$cucc" "${options[@]}" main.o allocate.o kernel.o twice.o -Xlinker -z,now -lcudart -o program
prints '^0 1723$' ./program

# After a device link of its own, any compiler can link the program.
quietly "$cucc" -arch=sm_86 -dlink kernel.o twice.o -o linked.o
quietly "$clang" --driver-mode=g++ main.o allocate.o kernel.o twice.o linked.o \
  "$build/lib/libCHIP.so" "-Wl,-rpath,$build/lib" -o program
prints '^0 1723$' ./program
quietly "$cucc" -dlink main.o -o empty.o
quietly "$cucc" main.o allocate.o kernel.o twice.o linked.o empty.o -o program
prints '^0 1723$' ./program

quietly "$cucc" -lib kernel.o twice.o -o libkernels.a
quietly "$cucc" main.o allocate.o -L. -lkernels -o program
prints '^0 1723$' ./program
refuses 'takes true or false' "$cucc" -rdc=maybe -c twice.cu

# Lists, long names and files of options.
echo 'A B C TEXT PAIR(x, y) D E' >macros.cpp
echo '--define-macro D=4' >options.txt
prints '^1 2 3,3 "a,b" y x 4 E$' "$cucc" -E -P macros.cpp -DA=1,B=2 -D 'C=3\,3,TEXT="a,b"' \
  '-DPAIR(a,b)=b a' --options-file options.txt -Xcompiler -DE=5 --undefine-macro=E -O 2 -t0 -m 64
prints '"-rpath" "there".*"-lm" "-ldl"' "$cucc" -### main.o -Xcompiler '"-Wl,-rpath,there"' -lm,cudart,dl
refuses '-odir is not supported' "$cucc" -odir objects -c twice.cu
prints 'release 12\.0,.*clang version' "$cucc" -V
