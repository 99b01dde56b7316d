#!/usr/bin/env bash
# small_runtime.sh BUILD CMAKE: the component `runtime` is small, and runs programs by itself.
source "$(dirname "$0")/../integration/common.sh"

cmake=$2
prints '' "$cmake" --install "$build" --component runtime --prefix 'first place'
mv 'first place' 'moved runtime'
tree=$scratch/'moved runtime'

bytes=$(tar -C "$tree" -czf - . | wc -c)
echo "The runtime takes $bytes bytes with gzip"
((bytes < 50000000)) || fail "the runtime is too large"
[[ ! -e $tree/lib/chip/libdevice.10.bc ]] || fail "it has NVIDIA's libdevice, unasked"
while IFS= read -r -d '' file; do
  [[ $(realpath "$file") == "$(realpath "$tree")"/* ]] || fail "$file leads outside"
  [[ ! $(llvm-readelf -d "$file" 2>/dev/null) =~ path:\ \[([^]]*:)?/ ]] || fail "$file searches outside"
done < <(find "$tree" ! -type d -print0)

unshare --map-root-user --mount true || skip "hiding the toolchain needs a mount namespace"
# elsewhere COMMAND...: as on a machine that has only the runtime and the driver.
elsewhere() {
  # shellcheck disable=SC2016 # that shell expands them
  unshare --map-root-user --mount bash -ec \
    'for folder in "${@:1:3}"; do mount -t tmpfs none "$folder"; done; exec "${@:4}"' - \
    "$(realpath "$build/lib/chip/toolchain")" "$project/.env/libdevice" "$build" \
    env -i "HOME=$scratch" "OCL_ICD_VENDORS=$OCL_ICD_VENDORS" "LD_LIBRARY_PATH=$tree/lib" "$@"
}
refuses '' elsewhere "$clang" --version

cat >kernels.hip <<'EOF'
#include <hip/hip_runtime.h>
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void report(int n) {
  const int next = __shfl_down(fibonacci(n + threadIdx.x), 1);
  if (threadIdx.x == 0) printf("%d %.3f\n", next, tgammaf(n * 0.5f));
}
int main() { report<<<1, 2>>>(9); return hipDeviceSynchronize(); }
EOF
quietly "$hipcc" kernels.hip -o kernels
quietly "$hipcc" "$project/tests/rocm/host_program.c" -lamdhip64 -lhiprtc -o uses_hiprtc
cp "$build"/tests/bin/{reduction,stencil} .
prints 'probing.*building sum.*PASS$' elsewhere CHIP_LOGLEVEL=info ./reduction
prints '^55 11.632$' elsewhere ./kernels
prints 'PASS$' elsewhere CHIP_CHECK=memory ./stencil
refuses "needs CHIP's compiler.*hiprtcCompileProgram" elsewhere ./uses_hiprtc

# A cache that the whole toolchain filled serves it.
prints 'PASS$' env CHIP_CACHE_DIR=filled ./stencil
prints 'from the cache.*PASS$' \
  elsewhere CHIP_LOGLEVEL=debug CHIP_SHARED_CACHE_DIR=filled CHIP_CACHE_DIR=own ./stencil
[[ ! -e own ]] || fail "the runtime built what the cache had"

if [[ -f $build/lib/libhipblas.so ]]; then
  cat >dot.c <<'EOF'
#include <hipblas/hipblas.h>
#include <stdio.h>
int main(void) {
  float *x, dot = 0;
  hipblasHandle_t handle;
  if (hipMallocManaged((void**)&x, 2 * sizeof *x, hipMemAttachGlobal) || hipblasCreate(&handle)) return 1;
  x[0] = 3, x[1] = 4;
  return hipblasSdot(handle, 2, x, 1, x, 1, &dot) || printf("%g\n", dot) < 0;
}
EOF
  quietly "$hipcc" dot.c -lhipblas -o dot
  prints '^25$' elsewhere ./dot
fi

# With its smaller LLVM, chip-jit makes the same images for every target.
cp "$build/libexec/chip/chip-kernels" "$tree/libexec/chip"
nvidia='{"kind":"nvidia","nvidiaArchitecture":90}'
refuses "need NVIDIA's libdevice" elsewhere "$tree/libexec/chip/chip-kernels" kernels images "$nvidia"
prints '' "$cmake" --install "$build" --component libdevice --prefix "$tree"
for target in '{"kind":"generic"}' '{"kind":"intel-gpu"}' '{"kind":"cpu"}' "$nvidia"; do
  for program in kernels reduction; do
    whole=$("$build/libexec/chip/chip-kernels" $program images "$target")
    small=$(elsewhere "$tree/libexec/chip/chip-kernels" $program images "$target")
    [[ $whole == images/* && $small == "$whole" ]] || fail "$program differs for $target"
  done
done
