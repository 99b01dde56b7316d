#!/usr/bin/env bash
# How long a one-kernel program takes to build, against a host-only one: compile_time.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >device.hip <<'EOF'
#include <hip/hip_runtime.h>
__global__ void twice(float* values) { values[threadIdx.x] *= 2; }
int main() { twice<<<1, 1>>>(nullptr); }
EOF
cat >host.cpp <<'EOF'
#include <cmath>
#include <cstdio>
int main(int count, char**) { std::printf("%f\n", std::sin(count)); }
EOF

microseconds() {
  local start=${EPOCHREALTIME/[.,]/}
  "$@"
  echo $((${EPOCHREALTIME/[.,]/} - start))
}

clang=$(realpath "$build/libexec/chip/clang++")
for _ in {1..11}; do
  echo "$(microseconds "$build/bin/hipcc" -O2 device.hip) $(microseconds "$clang" --driver-mode=g++ -O2 host.cpp)"
done | awk '{ printf "%.2f times: %d ms against %d ms\n", $1 / $2, $1 / 1000, $2 / 1000 }' | sort -n | sed -n 6p
