# shellcheck shell=bash
# Shared by the scripts: where things are, and how environments are installed.

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
environments=$root/.env
toolchain=$environments/toolchain
build=$root/build

# shellcheck source=debian.sh
source "$root/scripts/debian.sh"
# shellcheck source=intel-gpu.sh
source "$root/scripts/intel-gpu.sh"
# shellcheck source=level-zero.sh
source "$root/scripts/level-zero.sh"
# shellcheck source=rocm.sh
source "$root/scripts/rocm.sh"

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# quietly COMMAND...: shows its output, on stderr, only if it fails.
quietly() {
  local output status=0
  output=$("$@" 2>&1) || status=$?
  ((status == 0)) || say "$output"
  return "$status"
}

package_manager() {
  local candidate
  for candidate in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if type -P "$candidate"; then return; fi
  done
  die "set-up needs micromamba, mamba or conda, and none is on PATH.
Install micromamba, one file that needs no root: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
}

# install_environment NAME [OPTION...]: makes .env/NAME match scripts/environments/NAME.txt.
install_environment() {
  local name=$1 prefix=$environments/$1 specs=$root/scripts/environments/$1.txt manager
  shift
  if cmp -s "$specs" "$prefix/installed.txt"; then return; fi
  manager=$(package_manager)
  say "==> Installing $name from conda-forge"
  rm -rf "$prefix"
  quietly "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    --file "$specs" "$@" || die "$manager could not install $name, for the reason above.
Set-up needs access to conda-forge, the system's CA certificates and room on the disk."
  cp "$specs" "$prefix/installed.txt"
}

install_toolchain() {
  [[ $MACHTYPE == x86_64-*linux-gnu* || $MACHTYPE == x86_64-*-linux ]] ||
    die "CHIP needs x86-64 Linux with the GNU C library, and this is $MACHTYPE."
  install_environment toolchain
  # A conda environment holds its own path in many files, as in this one.
  [[ $(<"$toolchain/etc/OpenCL/vendors/pocl.icd") -ef $toolchain/lib/libpocl.so ]] ||
    die "the checkout was moved or copied after set-up. Delete .env and build, and run this again."
  PREFIX=$toolchain sh "$root/packaging/conda/post-link.sh"
}

install_intel_cpu() {
  [[ $(realpath -m "$environments") != *' '* ]] ||
    die "Intel's CPU driver cannot find its own libraries in a path with a space: $environments
Move the checkout to use that driver, which scripts/test does."
  install_environment intel-cpu
}

# No conda package has them.
install_amd_headers() {
  local folder=$environments/amd-headers
  if [[ -d $folder/usr/include/hip ]] || ! is_debian_12; then return; fi
  say "==> Unpacking AMD's headers"
  private_apt update || true
  mkdir -p "$folder"
  (cd "$folder" && private_apt download libamdhip64-dev && dpkg-deb --extract ./*.deb .) ||
    die "apt could not download libamdhip64-dev"
  rm -rf "$environments/apt"
}

use_toolchain() { export PATH=$build/bin:$toolchain/bin:$PATH; }

configure() {
  if [[ -f $build/build.ninja ]]; then return; fi
  say "==> Configuring"
  quietly cmake -S "$root" --preset conda
}

# build_target TARGET: configures on first use, then builds. A terminal gets Ninja's one line of
# progress.
build_target() {
  configure
  say "==> Building $1"
  if [[ -t 2 ]]; then
    cmake --build "$build" --target "$1" >&2
  else
    quietly cmake --build "$build" --target "$1"
  fi
}

driver_names() { basename --suffix=.sh "$root"/scripts/drivers/*.sh; }

# load_driver NAME: defines install_driver and select_driver from scripts/drivers/NAME.sh.
load_driver() {
  local file=$root/scripts/drivers/${1,,}.sh
  [[ -f $file ]] || die "no driver is named '$1'. The choices: $(driver_names | xargs)"
  # shellcheck source=/dev/null
  source "$file"
}

# use_opencl_vendors FOLDER: shows the OpenCL drivers of one folder, and no others.
use_opencl_vendors() {
  export OCL_ICD_VENDORS=$1/ CHIP_BE=${CHIP_BE:-opencl}
  unset OCL_ICD_FILENAMES
}
