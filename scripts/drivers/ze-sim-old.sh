# shellcheck shell=bash disable=SC2154
# The simulated Level Zero driver, on PoCL: API 1.1, no fp64, and work-groups of 512.

install_driver() {
  install_environment toolchain
  install_level_zero_loader
}

select_driver() { use_simulator old "$toolchain/etc/OpenCL/vendors"; }
