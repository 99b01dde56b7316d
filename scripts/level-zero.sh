# shellcheck shell=bash disable=SC2154
# Level Zero's headers and loader. Nothing is installed in the system.

level_zero_loader=$environments/level-zero-loader

# Links .env/level-zero-headers/include/level_zero to the first headers that can be had.
install_level_zero_headers() {
  local folder=$environments/level-zero-headers headers=/usr/include/level_zero
  if [[ -f $folder/include/level_zero/ze_api.h ]]; then return; fi
  say "==> Getting the Level Zero headers"
  if [[ -f $headers/ze_api.h ]]; then
    :
  elif has_apt && unpack_packages "$folder" libze-dev; then
    headers=../usr/include/level_zero
  elif (install_environment level-zero-devel --no-deps) &&
    [[ -f $environments/level-zero-devel/include/level_zero/ze_api.h ]]; then
    headers=../../level-zero-devel/include/level_zero
  else
    rm -rf "$environments/level-zero-devel"
    die "the Level Zero headers are not in $headers, and neither apt nor conda-forge gave them.
Install your distribution's package (libze-dev, oneapi-level-zero-devel, level-zero-devel or
level-zero-headers) and run this again."
  fi
  mkdir -p "$folder/include"
  ln -sfn "$headers" "$folder/include/level_zero"
}

install_level_zero_loader() { install_environment level-zero-loader --no-deps; }

# use_level_zero_driver LIBRARY: shows that driver alone, under the loader's validation layer.
use_level_zero_driver() {
  export ZE_ENABLE_ALT_DRIVERS=$1
  export LD_LIBRARY_PATH=$level_zero_loader/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export ZE_ENABLE_VALIDATION_LAYER=${ZE_ENABLE_VALIDATION_LAYER:-1} ZE_ENABLE_PARAMETER_VALIDATION=1
  # shellcheck disable=SC2034 # scripts/on runs the command through it
  launcher=("$root/scripts/ze-watch")
}

# use_simulator PROFILE VENDORS: the driver of tests/ze_sim, running kernels on an OpenCL driver.
use_simulator() {
  local library=$build/tests/bin/libze_sim.so
  [[ -f $library ]] || (use_toolchain && build_target ze_sim)
  use_level_zero_driver "$library"
  export ZE_SIM_PROFILE=$1 ZE_SIM_OPENCL_VENDORS=$2/ CHIP_BE=${CHIP_BE:-level0}
  # It stands in for a GPU, so PoCL gets whole blocks, in which it would repeat loads after barriers.
  export POCL_PREGION_VALUE_REMAT=0
  use_opencl_vendors "$level_zero_loader" # which has none
}
