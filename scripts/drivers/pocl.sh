# shellcheck shell=bash disable=SC2154
# PoCL on the CPU. It comes with the toolchain.

install_driver() { install_environment toolchain; }

select_driver() { use_opencl_vendors "$toolchain/etc/OpenCL/vendors"; }
