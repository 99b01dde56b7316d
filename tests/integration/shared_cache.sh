#!/usr/bin/env bash
# The recipe of docs/clusters.md: one run fills the caches, and ranks elsewhere only read them.
source "$(dirname "$0")/common.sh"

shared=$scratch/shared
export CHIP_LOGLEVEL=debug

# Any write changes a time, and the time of the last change cannot be set back.
state_of() { find "$1" -printf '%P %s %T@ %C@\n' | sort; }
pocl_builds() { find "$1" -name '*.so' -printf '%P %s %T@\n' | sort; }

# A node has its own copy of CHIP, made at another time. It has no compiler, so cannot build.
mkdir -p 'node/chip/lib/chip' 'node/chip/libexec/chip'
cp "$build/lib/libCHIP.so" node/chip/lib
ln -s "$build"/lib/{libstdc++.so.6,libgcc_s.so.1,libz.so.1,libzstd.so.1} node/chip/lib
llvm-strip "$build/libexec/chip/chip-jit" -o node/chip/libexec/chip/chip-jit
chmod -x node/chip/libexec/chip/chip-jit
# on_node COMMAND...
on_node() {
  CHIP_SHARED_CACHE_DIR=$shared/chip XDG_CACHE_HOME=$scratch/node/cache \
    POCL_CACHE_DIR=$scratch/node/pocl "$@"
}

mkdir -p "$shared/pocl"
prints 'building sum.*PASS$' env "CHIP_CACHE_DIR=$shared/chip" "POCL_CACHE_DIR=$shared/pocl" \
  "XDG_CACHE_HOME=$scratch/filler" "$build/tests/bin/reduction"
filled=$(state_of "$shared")

cp -r "$shared/pocl" node/pocl
copied=$(pocl_builds node/pocl)
ranks=()
for rank in 0 1 2 3; do
  on_node env "LD_LIBRARY_PATH=$scratch/node/chip/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" \
    "$build/tests/bin/reduction" >"rank$rank.log" 2>&1 &
  ranks+=($!)
done
for rank in 0 1 2 3; do
  wait "${ranks[rank]}" || fail "rank $rank failed: $(<"rank$rank.log")"
  prints 'loaded sum.* from the cache.*PASS$' cat "rank$rank.log"
  ! grep -E 'building|probing|CHIP (warn|error)' "rank$rank.log" || fail "rank $rank had to build"
done
[[ ! -e node/cache/chip ]] || fail "the ranks stored kernels of their own"
[[ $(pocl_builds node/pocl) == "$copied" ]] || fail "PoCL built a kernel again"

# A kernel that the shared cache lacks is built once, into the node's own.
prints 'building add.*PASS$' on_node "$build/tests/bin/vector_add"
prints 'loaded add.* from the cache.*PASS$' on_node "$build/tests/bin/vector_add"
# The shared folder stays read-only where it is named as both.
prints 'building add.*PASS$' on_node env "CHIP_CACHE_DIR=$shared/chip/" "$build/tests/bin/vector_add"
prints 'shared cache .* holds [1-9]' on_node "$build/bin/hipInfo" --doctor cache
quietly diff <(echo "$filled") <(state_of "$shared")
