# shellcheck shell=bash disable=SC2154
# Intel's old GPU driver as a Tiger Lake iGPU. It takes commands, and runs nothing.

install_driver() {
  install_level_zero_loader
  install_intel_gpu old
}

select_driver() { use_capture old tgllp; }
