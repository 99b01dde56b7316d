# shellcheck shell=bash disable=SC2154
# The simulated Level Zero driver, on PoCL: one card of two tiles, with a recent API.

install_driver() {
  install_environment toolchain
  install_level_zero_loader
}

select_driver() { use_simulator tiles "$toolchain/etc/OpenCL/vendors"; }
