# shellcheck shell=bash disable=SC2154
# Unpacks Debian's packages under .env, with no root.

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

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
