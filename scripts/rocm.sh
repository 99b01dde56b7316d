# shellcheck shell=bash disable=SC2154
# The headers of ROCm's libraries, unmodified, from Debian sid. Nothing is installed in the system.

install_rocm_headers() {
  local folder=$environments/rocm packages=$root/scripts/environments/rocm.txt
  if cmp -s "$packages" "$folder/installed.txt"; then return; fi
  # The user has unpacked them.
  if [[ -d $folder/usr/include && ! -f $folder/installed.txt ]]; then return; fi
  say "==> Unpacking the headers of ROCm's libraries"
  if has_apt && (use_debian_sid && download_rocm_packages "$folder" "$packages"); then
    cp "$packages" "$folder/installed.txt"
  else
    say "They could not be had from Debian sid, so CHIP builds without them. To add them, unpack the
development packages of ROCm 6.4 and the headers of VkFFT 1.3.4 so that $folder/usr has their
include folder, or name another place with -DCHIP_ROCM_PREFIX. See docs/libraries.md."
  fi
  rm -rf "$environments/apt"
}

# It is not run. The build copies from it the tables of Sobol's generators and of MT19937.
install_rocrand_tables() {
  local folder=$environments/rocrand packages=$root/scripts/environments/rocrand.txt
  if cmp -s "$packages" "$folder/installed.txt"; then return; fi
  # The headers did not come from Debian, so neither should the tables.
  if [[ ! -f $environments/rocm/installed.txt ]]; then return; fi
  say "==> Unpacking rocRAND's tables"
  if (use_debian_sid && download_rocm_packages "$folder" "$packages"); then
    cp "$packages" "$folder/installed.txt"
  else
    say "They could not be had from Debian sid, so Sobol's generators and MT19937 will be missing."
  fi
  rm -rf "$environments/apt"
}

download_rocm_packages() {
  local names package
  mapfile -t names <"$2"
  private_apt update && cd "$environments/apt" && private_apt download "${names[@]}" || return
  for package in ./*.deb; do dpkg-deb --extract "$package" "$1" || return; done
}
