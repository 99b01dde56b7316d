#!/usr/bin/env bash
# What cannot be compiled is refused with its place and the reason.
source "$(dirname "$0")/common.sh"

# refused REASON DECLARATIONS STATEMENTS
refused() {
  printf '%s\n__global__ void kernel(int* p) {\n  %s\n}\n' "$2" "$3" >bad.hip
  for level in -O0 -O3; do refuses "bad.hip:3.*$1" "$hipcc" "$level" -c bad.hip; done
}

refused 'inline assembly with s_sendmsg' '' 'asm volatile("s_nop 0\ns_sendmsg 1");'
refused 'inline assembly with mov.u32' '' 'asm("mov.u32 %0, %%smid;" : "=r"(*p));'
refused 'inline assembly with bar.sync' '' 'asm volatile("bar.sync 1;");'
refused 'elsewhere\(int\) has no definition' '__device__ int elsewhere(int);' '*p = elsewhere(1);'
refused 'counter has no definition.*-fgpu-rdc' 'extern __device__ int counter;' '*p = counter;'
refused 'constant size' '' 'int* own = (int*)__builtin_alloca(*p); own[p[1]] = 1; *p = own[p[2]];'
refused 'computed goto' '' \
  'void* places[] = {&&a, &&b, &&c}; goto *places[*p]; a: p[1] = 1; b: p[2] = 2; c: p[3] = 3;'

printf '__managed__ int target;\n__device__ int* pointer = &target;\n' >bad.hip
refuses 'bad.hip:2.*dynamic initialization is not supported' "$hipcc" -c bad.hip

# Code that no kernel reaches may do anything.
printf '__device__ int elsewhere(int);\n__device__ int unused() { return elsewhere(1); }\n' >good.hip
quietly "$hipcc" -c good.hip
