#!/usr/bin/env bash
# main_job.sh INSTALLATION: compiles and runs programs, with nothing set up but PATH.
source "$(dirname "$0")/../integration/common.sh"

cp "$project"/samples/{reduction.hip,sample.h} "$project/tests/rocm/host_program.c" .

prints 'good$' as_user hipconfig --check
prints "^$(realpath "$build")\$" as_user hipconfig --path
quietly as_user hipcc --offload-arch=sm_90 reduction.hip -o reduction
prints 'PASS$' as_user ./reduction
quietly as_user hipcc host_program.c -lamdhip64 -lhiprtc -o host_program
prints 'result 42$' as_user ./host_program

cat >root.cu <<'EOF'
__managed__ float value = 8;
__global__ void kernel() { value = cbrtf(value); }
int main() { kernel<<<1, 1>>>(); return cudaDeviceSynchronize() || fabsf(value - 2) > 1e-6f; }
EOF
quietly as_user cucc root.cu -o root
quietly as_user ./root
