# shellcheck shell=bash disable=SC2154
# Intel's GPU driver as a Ponte Vecchio of two tiles. It takes commands, and runs nothing.

install_driver() {
  install_level_zero_loader
  install_intel_gpu
}

select_driver() {
  use_capture pvc
  export HardwareInfoOverride=2x4x8 CreateMultipleSubDevices=2
  # Otherwise OpenCL waits for timestamps that nothing will write.
  export EnableTimestampWaitForQueues=0 EnableTimestampWaitForEvents=0
}
