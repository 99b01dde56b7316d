#!/usr/bin/env bash
# hipcc and hipconfig take what ROCm's do.
source "$(dirname "$0")/../integration/common.sh"
root=$(realpath "$build")

# answers TEXT OPTION...: hipconfig prints exactly that, with no new line, for each of the options.
answers() {
  for option in "${@:2}"; do
    [[ $("$build/bin/hipconfig" "$option" && echo .) == "$1." ]] || fail "hipconfig $option is not $1"
  done
}
answers "$root" --path -p --rocmpath -R
answers spirv --platform -P
answers clang --compiler -c
answers "$root/libexec/chip/bin" --hipclangpath -l
answers 6.3.42134-0 --version -v
answers $'spirv\n' -Pn
answers " -D__HIP_PLATFORM_SPIRV__ -I${root// /\\ }/include" --cpp_config -C
prints 'HIP version: 6.3.*HIP_PLATFORM: spirv' "$build/bin/hipconfig"
prints 'chip-jit: good' "$build/bin/hipconfig" --check
refuses 'usage: hipconfig' "$build/bin/hipconfig" --no-such-option

prints '^HIP version: 6\.3\.42134-0.clang version 19' "$hipcc" --version
prints '^6\.3\.42134-0$' "$hipcc" --short-version
prints '-D__HIP_PLATFORM_SPIRV__.*-lCHIP' "$hipcc" --cxxflags --ldflags

write_kernel_source main.cpp compute 'sizeof(TEXT) + (unsafeAtomicAdd((float*)out, 1.0f), 0)'
cat >>main.cpp <<'EOF'
extern "C" int fromC(), renamed();
int main() {
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
  ++threads;
  printf("%d %d %d\n", compute(), threads, renamed());
}
EOF
echo 'int fromC(void) { int class = 5; return class; }' >part.c
quietly "$hipcc" -std=c++17 -Wall -Werror --offload-arch=gfx90a -munsafe-fp-atomics -c part.c
export HIPCC_COMPILE_FLAGS_APPEND="-DTEXT='\"a b\"'" HIPCC_LINK_FLAGS_APPEND=-Wl,--defsym=renamed=fromC
quietly "$hipcc" -c main.cpp -Werror -fopenmp --offload-arch=gfx90a:xnack+ --offload-arch gfx1100 \
  --amdgpu-target=gfx906 "--offload-arch=$("$build/bin/rocm_agent_enumerator")" -munsafe-fp-atomics \
  -mcumode -mcode-object-version=5 -parallel-jobs=4 -mllvm -amdgpu-no-such-option=true \
  -fgpu-flush-denormals-to-zero -fno-gpu-rdc --rocm-path=/opt/rocm -D__HIP_PLATFORM_AMD__ \
  -Xcompiler -Wall,-fPIC --no-offload-arch=gfx906 -Xarch_gfx90a -O1
HIPCC_VERBOSE=7 prints 'HIP_PATH=.*hipcc-args: -x hip main.o.*hipcc-cmd: .*clang.*--defsym' \
  "$hipcc" -x hip main.o part.o -fopenmp -Xoffload-linker --whole-archive -lamdhip64 -lhiprtc -o program
prints '^4 3 5$' ./program
unset HIPCC_COMPILE_FLAGS_APPEND HIPCC_LINK_FLAGS_APPEND

# Distributions and developers add these for the host. They must leave kernels alone.
write_kernel_source checked.hip compute '*out + threadIdx.x'
echo 'int main(int count, char**) { return compute() + (count + INT_MAX); }' >>checked.hip
quietly "$hipcc" -O1 -march=native -flto -fcf-protection -fstack-protector-all -fsanitize=undefined \
  -fno-sanitize-recover=all -fprofile-instr-generate -fcoverage-mapping -fzero-call-used-regs=used \
  checked.hip -o checked
refuses 'signed integer overflow' ./checked

# ROCm's Clang takes only .hip files for HIP.
printf '#ifdef __HIP__\n#error\n#endif\nint main() {}\n' >plain.cpp
quietly "$build/bin/amdclang++" plain.cpp -o plain
[[ $(llvm-readelf -d plain) != *libCHIP* ]] || fail "a plain program needs libCHIP"

# Relocatable code is linked without being asked, also into a code object.
echo '__device__ int seven() { return 7; }' >callee.hip
echo '__device__ int seven();' >caller.hip
write_kernel_source caller.hip compute 'seven()'
echo 'int main() { return compute() != 7; }' >>caller.hip
quietly "$build/bin/amdclang++" --offload-arch=gfx942 -fgpu-rdc -c callee.hip caller.hip
quietly "$hipcc" caller.o callee.o -o program
quietly ./program
quietly "$hipcc" --genco caller.o callee.o -o linked.co
validate linked.co
