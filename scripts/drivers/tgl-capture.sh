# shellcheck shell=bash disable=SC2154
# Intel's GPU driver as a Tiger Lake iGPU. It takes commands, and runs nothing.

install_driver() {
  install_level_zero_loader
  install_intel_gpu
}

select_driver() { use_capture tgllp; }
