#!/usr/bin/env bash
# Intel's compiler makes the right instructions of what we hand it: machine_code.sh BUILD_FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# assemble CHIP STATEMENT: leaves its machine code in $scratch/dump.
assemble() {
  rm -rf "${scratch:?}"/*
  # ocloc_check.sh skips an image that it has built before, so the name is new each time.
  printf '#include <hip/hip_runtime.h>\n__global__ void probe_%s(int* p) { %s }\n' \
    "$(date +%s%N)" "$2" >"$scratch/probe.hip"
  IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=$scratch/dump \
    "$(dirname "$0")/ocloc_check.sh" "$tree" "$1" "$scratch/probe.hip" -O2
  subject="on $1 for: $2"
}

fail() {
  echo "$1 $subject"
  exit 1
}
has() { grep -qE "$1" "$scratch"/dump/*_entry_*.asm || fail "no $1"; }
lacks() { if grep -E "$1" "$scratch"/dump/*_entry_*.asm; then fail "unwanted $1"; fi; }

tree=$1
for chip in tgllp pvc; do
  for product in sdot4 udot4; do
    assemble "$chip" "p += 3 * threadIdx.x; p[0] = __builtin_amdgcn_$product(p[1], p[2], p[0], false);"
    has ' dp4a '
  done
done

assemble bmg '*p = clock64();'
has ' tm0'

# Uncached in L1, where there is one; and no atomic update, which the host's memory may not allow.
for chip in dg2 pvc bmg; do
  assemble "$chip" 'while (*(volatile int*)p == 0);'
  has 'load\.ugm[.a-z0-9]*\.uc\.uc'
done
assemble pvc 'while (__hip_atomic_load(p, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM) == 0);'
has 'load\.ugm[.a-z0-9]*\.uc\.uc'

# The shuffle of a 16-bit value moves 32 bits.
assemble dg2 'auto* q = (unsigned short*)p + threadIdx.x; *q = __shfl(unsigned{*q}, p[threadIdx.x]);'
has 'r\[a0.*:u?[df] '
lacks 'r\[a0[^ ]*:(u?w|hf) '

# Emulated doubles run in fewer than 32 lanes, and an integer becomes one by our arithmetic.
assemble dg2 'auto* q = (double*)p + threadIdx.x; *q = sqrt(__shfl_xor(*q, 1)) / *q;'
lacks '\(32\|M0\)'
assemble tgllp '((double*)p)[threadIdx.x] = p[threadIdx.x];'
grep -rq __igcbuiltin_dp_add "$scratch/dump" || fail "no emulated addition"
if grep -rq int32_to_dp "$scratch/dump"; then fail "Intel's conversion"; fi
