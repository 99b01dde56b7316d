# shellcheck shell=bash disable=SC2154
# Intel's current GPU driver as a Panther Lake iGPU. It takes commands, and runs nothing.

install_driver() {
  install_level_zero_loader
  install_intel_gpu current
}

select_driver() { use_capture current ptl; }
