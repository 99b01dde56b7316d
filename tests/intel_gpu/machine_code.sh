#!/usr/bin/env bash
# Intel's compiler makes the right instructions of what we hand it: machine_code.sh BUILD_FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# has CHIP PATTERN STATEMENT: the statement's machine code matches.
has() {
  rm -rf "${scratch:?}"/*
  # ocloc_check.sh skips an image that it has built before, so the name is new each time.
  printf '#include <hip/hip_runtime.h>\n__global__ void probe_%s(int* p) { %s }\n' \
    "$(date +%s%N)" "$3" >"$scratch/probe.hip"
  IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=$scratch/dump \
    "$(dirname "$0")/ocloc_check.sh" "$tree" "$1" "$scratch/probe.hip" -O2
  grep -qE "$2" "$scratch"/dump/*.asm || {
    echo "no $2 on $1 for: $3"
    exit 1
  }
}

tree=$1
for chip in tgllp pvc; do
  for product in sdot4 udot4; do
    has "$chip" ' dp4a ' "p += 3 * threadIdx.x; p[0] = __builtin_amdgcn_$product(p[1], p[2], p[0], false);"
  done
done

# Uncached in L1, where there is one; and no atomic update, which the host's memory may not allow.
for read in '*(volatile int*)p' '__hip_atomic_load(p, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM)'; do
  has pvc 'load\.ugm[.a-z0-9]*\.uc\.uc' "while ($read == 0);"
done
