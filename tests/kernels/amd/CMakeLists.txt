# Builds that name an AMD chip, and AMD's built-ins.

# amd_test(<name> <source> [LABELS <label>...] [FLAGS <flag>...])
function(amd_test name source)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" "LABELS;FLAGS")
  chip_hip_program(amd_${name} ${source}.hip ${test_FLAGS})
  chip_device_test(amd/${name} COMMAND ${CHIP_TEST_BIN_DIR}/amd_${name} LABELS amd ${test_LABELS})
endfunction()

amd_test(amdgcn_builtins amdgcn_builtins)
amd_test(header_habits header_habits FLAGS -DN=1024)
amd_test(rocm_version_header rocm_version_header LABELS full)
amd_test(wave64 wave64 FLAGS --offload-arch=gfx90a)
amd_test(instructions instructions FLAGS --offload-arch=gfx1030)
amd_test(lanes_32 lanes FLAGS --offload-arch=gfx1100)
amd_test(lanes_64 lanes FLAGS --offload-arch=gfx942:sramecc+:xnack-)
amd_test(waves_O0 waves LABELS full FLAGS --offload-arch=gfx1030 -mwavefrontsize64 -O0)
amd_test(waves waves LABELS warps FLAGS --offload-arch=gfx90a)
amd_test(wave_reductions wave_reductions FLAGS --offload-arch=gfx90a)
