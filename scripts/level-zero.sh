# shellcheck shell=bash disable=SC2154
# Level Zero's headers and loader, and Intel's GPU driver. Nothing is installed in the system.

level_zero_loader=$environments/level-zero-loader
intel_gpu=$environments/intel-gpu

has_apt() { type -P apt-get dpkg-deb >/dev/null; }

# private_apt ARGUMENT...: apt-get with the system's sources, but lists and downloads of our own.
apt_options=()
private_apt() {
  local state=$environments/apt
  mkdir -p "$state/lists/partial" "$state/archives/partial"
  printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/apt.conf"
  quietly apt-get --quiet=2 --config-file "$state/apt.conf" -o Debug::NoLocking=true \
    -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$state/lists" \
    -o Dir::Cache="$state" -o Dir::Cache::Archives="$state/archives" "${apt_options[@]}" "$@"
}

# use_debian_sid: makes private_apt see that suite alone, from the system's mirror. Call it in a
# subshell.
use_debian_sid() {
  local mirror sources=$environments/apt/sid.list
  # shellcheck disable=SC2016 # apt expands it
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    'Component: main' | grep '/debian/$' | sed -n 1p) || return
  mkdir -p "$environments/apt"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$sources"
  apt_options=(-o Dir::Etc::SourceList="$sources" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Status=/dev/null)
}

# unpack_packages FOLDER PACKAGE...: the packages, and the dependencies that the system lacks.
unpack_packages() {
  local folder=$1 package
  shift
  # One unreachable source fails the update, though the others may have what is needed.
  private_apt update || true
  rm -rf "$folder" "$environments/apt/archives"
  private_apt install --yes --download-only --reinstall --no-install-recommends "$@" || return
  for package in "$environments"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder" || return
  done
  rm -rf "$environments/apt"
}

# Links .env/level-zero-headers/include/level_zero to the first headers that can be had.
install_level_zero_headers() {
  local folder=$environments/level-zero-headers headers=/usr/include/level_zero
  if [[ -f $folder/include/level_zero/ze_api.h ]]; then return; fi
  say "==> Getting the Level Zero headers"
  if [[ -f $headers/ze_api.h ]]; then
    :
  elif has_apt && unpack_packages "$folder" libze-dev; then
    headers=../usr/include/level_zero
  elif (install_environment level-zero-devel --no-deps) &&
    [[ -f $environments/level-zero-devel/include/level_zero/ze_api.h ]]; then
    headers=../../level-zero-devel/include/level_zero
  else
    rm -rf "$environments/level-zero-devel"
    die "the Level Zero headers are not in $headers, and neither apt nor conda-forge gave them.
Install your distribution's package (libze-dev, oneapi-level-zero-devel, level-zero-devel or
level-zero-headers) and run this again."
  fi
  mkdir -p "$folder/include"
  ln -sfn "$headers" "$folder/include/level_zero"
}

# The capture settings, and the layout of the package, are those of this release.
is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# Unpacks Intel's GPU driver and ocloc. $intel_gpu/lib holds every library of theirs.
install_intel_gpu() {
  if [[ -f $intel_gpu/vendors/intel.icd ]]; then return; fi
  if ! is_debian_12; then
    say "The checks with Intel's GPU driver and compiler need Debian 12's package, and are skipped."
    return
  fi
  say "==> Unpacking Intel's GPU driver"
  unpack_packages "$intel_gpu" intel-opencl-icd || die "apt could not download intel-opencl-icd"
  ln -s usr/lib/x86_64-linux-gnu "$intel_gpu/lib"
  mkdir "$intel_gpu/vendors"
  echo "$intel_gpu/lib/intel-opencl/libigdrcl.so" >"$intel_gpu/vendors/intel.icd"
}

install_level_zero_loader() { install_environment level-zero-loader --no-deps; }

# use_level_zero_driver LIBRARY: shows that driver alone, under the loader's validation layer.
use_level_zero_driver() {
  export ZE_ENABLE_ALT_DRIVERS=$1
  export LD_LIBRARY_PATH=$level_zero_loader/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export ZE_ENABLE_VALIDATION_LAYER=${ZE_ENABLE_VALIDATION_LAYER:-1} ZE_ENABLE_PARAMETER_VALIDATION=1
  # shellcheck disable=SC2034 # scripts/on runs the command through it
  launcher=("$root/scripts/ze-watch")
}

# use_simulator PROFILE VENDORS: the driver of tests/ze_sim, running kernels on an OpenCL driver.
use_simulator() {
  local library=$build/tests/bin/libze_sim.so
  [[ -f $library ]] || (use_toolchain && build_target ze_sim)
  use_level_zero_driver "$library"
  export ZE_SIM_PROFILE=$1 ZE_SIM_OPENCL_VENDORS=$2/ CHIP_BE=${CHIP_BE:-level0}
  # It stands in for a GPU, so PoCL gets whole blocks, in which it would repeat loads after barriers.
  export POCL_PREGION_VALUE_REMAT=0
  use_opencl_vendors "$level_zero_loader" # which has none
}

# Exits as a skipped test does where install_intel_gpu has said that they cannot be had.
use_intel_gpu_libraries() {
  [[ -d $intel_gpu/lib ]] || exit 4
  export LD_LIBRARY_PATH=$intel_gpu/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# use_capture PRODUCT: Intel's driver, through both APIs, recording commands that nothing runs.
use_capture() {
  use_intel_gpu_libraries
  use_level_zero_driver "$intel_gpu/lib/libze_intel_gpu.so.1"
  export OCL_ICD_VENDORS=$intel_gpu/vendors/
  unset OCL_ICD_FILENAMES
  export NEOReadDebugKeys=1 SetCommandStreamReceiver=1 ProductFamilyOverride=$1
  # The record would be gigabytes, in the working folder.
  export AUBDumpCaptureFileName=/dev/null
}
