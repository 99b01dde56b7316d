#!/usr/bin/env bash
# extract_tables.sh LLVM_TOOLS LIBRARY FILE...: copies the library's array rocrand_h_NAME to each
# file FOLDER/NAME.
set -euo pipefail
tools=$1 library=$2
shift 2

read -r start offset < <("$tools/llvm-readelf" --sections "$library" |
  sed -nE 's/.* \.rodata +PROGBITS +([0-9a-f]+) ([0-9a-f]+) .*/\1 \2/p')
for file; do
  read -r address size _ < <("$tools/llvm-nm" --dynamic --print-size "$library" |
    grep " R rocrand_h_${file##*/}$")
  mkdir -p "${file%/*}"
  dd if="$library" of="$file" bs=1M iflag=skip_bytes,count_bytes status=none \
    skip=$((0x$address - 0x$start + 0x$offset)) count=$((0x$size))
done
