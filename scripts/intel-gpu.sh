# shellcheck shell=bash disable=SC2154
# Intel's GPU driver and its compiler, in two releases: "current" from Debian sid, and "old" from
# Debian 12. Nothing is installed in the system.

# install_intel_gpu RELEASE. Where it cannot be had, a file named "missing" keeps the reason.
install_intel_gpu() {
  local folder=$environments/intel-gpu-$1 reason
  if [[ -f $folder/vendors/intel.icd || -f $folder/missing ]]; then return; fi
  say "==> Unpacking the $1 release of Intel's GPU driver"
  if reason=$("unpack_$1_intel_gpu" "$folder"); then
    ln -s usr/lib/x86_64-linux-gnu "$folder/lib"
    mkdir "$folder/vendors"
    echo "$folder/lib/intel-opencl/libigdrcl.so" >"$folder/vendors/intel.icd"
  else
    mkdir -p "$folder"
    echo "The $1 release of Intel's GPU driver is missing: $reason. Delete $folder to try again." |
      tee "$folder/missing" >&2
  fi
}

unpack_old_intel_gpu() {
  is_debian_12 && unpack_packages "$1" intel-opencl-icd && return
  echo "it takes Debian 12 and its package intel-opencl-icd"
  return 1
}

unpack_current_intel_gpu() {
  if has_apt && use_debian_sid && unpack_packages "$1" intel-opencl-icd libze-intel-gpu1 intel-ocloc; then
    ln -s "$(basename "$1"/usr/bin/ocloc-*)" "$1/usr/bin/ocloc"
    # Every test uses the toolchain's loader.
    rm -f "$1"/usr/lib/x86_64-linux-gnu/libOpenCL.so*
    return
  fi
  echo "apt could not get intel-opencl-icd, libze-intel-gpu1 and intel-ocloc from Debian sid"
  return 1
}

# use_intel_gpu RELEASE: sets intel_gpu to its folder, and with_intel_gpu to the words that go before
# a program that loads it. Without that release it exits, as a skipped test does.
use_intel_gpu() {
  intel_gpu=$environments/intel-gpu-$1
  if [[ -f $intel_gpu/missing ]]; then
    cat "$intel_gpu/missing" >&2
    exit 4
  fi
  # Sid's driver needs sid's C library, which the program's children must not inherit.
  local loader=$intel_gpu/lib/ld-linux-x86-64.so.2
  [[ -f $loader ]] || loader=/lib64/ld-linux-x86-64.so.2
  with_intel_gpu=("$loader" --library-path "${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$intel_gpu/lib")
}

# use_capture RELEASE PRODUCT: the driver, through both APIs, recording commands that nothing runs.
use_capture() {
  use_level_zero_driver "$environments/intel-gpu-$1/lib/libze_intel_gpu.so.1"
  use_intel_gpu "$1"
  launcher+=("${with_intel_gpu[@]}")
  export OCL_ICD_VENDORS=$intel_gpu/vendors/
  unset OCL_ICD_FILENAMES
  export NEOReadDebugKeys=1 SetCommandStreamReceiver=1 ProductFamilyOverride=$2
  # The record would be gigabytes, in the working folder.
  export AUBDumpCaptureFileName=/dev/null
  if [[ $1 == old ]]; then return; fi
  export UseAubStream=0 UseExternalAllocatorForSshAndDsh=0 HardwareInfoOverride=2x4x8
  export NEO_CACHE_PERSISTENT=0
  # Otherwise OpenCL waits for timestamps that nothing will write.
  export EnableTimestampWaitForQueues=0 EnableTimestampWaitForEvents=0
}
