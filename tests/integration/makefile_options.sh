#!/usr/bin/env bash
# hipcc takes what Makefiles give it.
source "$(dirname "$0")/common.sh"

mkdir 'my include' 'my lib'
echo '#define FROM_HEADER 1' >'my include/value.h'
echo '#include "value.h"' >first.hip
write_kernel_source first.hip first 'FROM_HEADER + FROM_OPTION'
write_kernel_source second.cpp second 20
write_kernel_source third.cu third 300
write_kernel_source fourth.txt fourth 'sizeof(TEXT) * 1000'
write_kernel_source fifth.cc fifth 50000
cat >main.c <<'EOF'
#include <hip/hip_runtime_api.h>
#include <stdio.h>
int first(void), second(void), third(void), fourth(void), fifth(void);
int main(void) {
  int new = first() + second() + third() + fourth() + fifth(); /* only C allows this name */
  printf("%d %s\n", new, hipGetErrorName(hipGetLastError()));
}
EOF

quietly "$hipcc" -c first.hip -I 'my include' -DFROM_OPTION=2 -O0 -g -std=c++11 -Wall -Wextra \
  -MMD -MP -MF first.cpp -MT first.o
grep -q 'value.h' first.cpp || fail "no dependencies were written"
prints 'value.h' "$hipcc" -MM first.hip '-Imy include'

quietly "$hipcc" -O1 -std=c++14 -fPIC -shared second.cpp -o 'my lib/libsecond.so'
quietly "$hipcc" -O2 --offload-arch=gfx90a,gfx1100 -fPIC -shared third.cu -o 'my lib/libthird.so'

# As an editor on Windows would save it.
printf '\xef\xbb\xbf-c\r\n-x hip fourth.txt\r\n"-DTEXT=\\"a b\\""\r\n@nested.rsp\r\n' >options.rsp
echo '-o "fourth object.o"' >nested.rsp
quietly "$hipcc" @options.rsp
llvm-ar rc libfourth.a 'fourth object.o'

quietly "$hipcc" main.c first.o libfourth.a fifth.cc -L 'my lib' -lsecond -l third -lm \
  "-Wl,-rpath,$PWD/my lib" -o program
prints '^54323 hipSuccess$' ./program
for file in program 'my lib'/*.so; do validate "$file"; done

# A response file may hold more than a command line can. Any of Clang's options keeps its value.
head -c 200000 /dev/zero | tr '\0' x | sed 's/^/-DLONG=/' >long.rsp
echo 'LONG FROM_HEADER' >uses.c
prints 'x{1000} 1$' "$hipcc" @long.rsp -E uses.c --include 'my include/value.h' -cxx-isystem folder.cpp

# Batch systems leave TMPDIR empty, or naming the folder of a job that has ended.
TMPDIR='' quietly "$hipcc" -c second.cpp
TMPDIR=$PWD/gone refuses 'TMPDIR=.*gone cannot hold temporary files' "$hipcc" -c second.cpp

refuses 'sm_6 is not known' "$hipcc" $'--offload-arch=gfx90a;sm_80\nsm_6' -c second.cpp
refuses 'sm_5 is not known' "$hipcc" --offload-arch=sm_5 -c second.cpp
refuses 'hipstdpar is not supported' "$hipcc" --hipstdpar -c second.cpp
refuses 'missing.cpp' "$hipcc" missing.cpp
refuses '-o needs a value' "$hipcc" second.cpp -o
