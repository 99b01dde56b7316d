# shellcheck shell=bash disable=SC2154
# Intel's OpenCL driver for CPUs.

install_driver() { install_intel_cpu; }

select_driver() { use_opencl_vendors "$environments/intel-cpu/etc/OpenCL/vendors"; }
