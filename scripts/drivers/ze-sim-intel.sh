# shellcheck shell=bash disable=SC2154
# The simulated Level Zero driver, on Intel's CPU driver: native 32-wide sub-groups.

install_driver() {
  install_intel_cpu
  install_level_zero_loader
}

select_driver() { use_simulator subgroups "$environments/intel-cpu/etc/OpenCL/vendors"; }
