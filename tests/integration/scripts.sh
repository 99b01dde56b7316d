#!/usr/bin/env bash
# The scripts that users start with.
source "$(dirname "$0")/common.sh"
export XDG_CACHE_HOME=$scratch/cache

prints 'Device: .*PASS$' env -C "$project" CDPATH=. scripts/run

write_kernel_source 'my file.hip' compute 7
printf '%s\n' 'int main(int, char** v) { printf("%d <%s>\n", compute(), v[1]); return 3; }' >>'my file.hip'
refuses '7 <two words>$' "$project/scripts/run" 'my file.hip' 'two words'
refuses 'no such file: missing.hip' "$project/scripts/run" missing.hip

# A program needs nothing from the shell that built it.
quietly env -i "$hipcc" "$project/samples/vector_add.hip" -o vector_add
prints 'PASS$' env -i "HOME=$scratch" ./vector_add
printf '%s\n' '#include <omp.h>' 'int main() { return omp_get_max_threads() < 1; }' >openmp.cpp
quietly "$hipcc" -fopenmp openmp.cpp -o openmp
quietly env -i ./openmp

prints "^$scratch\$" "$project/scripts/on" PoCL pwd
prints 'hipcc$' "$project/scripts/on" pocl sh -c 'command -v hipcc'
refuses "no driver is named 'cuda'.*intel-cpu" "$project/scripts/on" cuda true

# A checkout with nothing installed, on a machine with no package manager.
mkdir checkout bin
cp -r "$project/scripts" checkout
for tool in bash dirname cmp; do ln -s "$(command -v "$tool")" bin; done
refuses 'needs micromamba, mamba or conda.*Install micromamba' env -i "PATH=$scratch/bin" checkout/scripts/run "$PWD/my file.hip"
ln -s /bin/false bin/micromamba
ln -s "$(command -v rm)" bin
refuses 'could not install toolchain.*conda-forge' env -i "PATH=$scratch/bin" checkout/scripts/setup
# The package manager's output shows only when it fails.
rm bin/micromamba
printf '%s\n' '#!/bin/sh' 'echo chatter; echo more >&2' "exit \$STATUS" >bin/micromamba
chmod +x bin/micromamba
ln -s /bin/true bin/cp
install='source checkout/scripts/common.sh; install_environment ruff'
prints '^==> Installing ruff from conda-forge$' env -i "PATH=$scratch/bin" STATUS=0 bash -c "$install"
refuses 'chatter.more.*could not install ruff' env -i "PATH=$scratch/bin" STATUS=1 bash -c "$install"
refuses 'needs x86-64 Linux.*aarch64' env MACHTYPE=aarch64-unknown-linux-gnu checkout/scripts/setup

# One that was copied with its toolchain.
mkdir -p checkout/.env/toolchain
cp -r "$project"/.env/toolchain/{installed.txt,etc} checkout/.env/toolchain
refuses 'moved or copied.*Delete .env and build' checkout/scripts/setup
