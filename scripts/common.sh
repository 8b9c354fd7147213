# shellcheck shell=bash
# What the scripts share. Sourced, not run.

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/placard
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' "$checkout/Cargo.toml")

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages [APT_OPTION]... PACKAGE...: touches apt only if one is missing.
install_packages() {
  local package
  for package; do
    if [[ $package != -* && $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      as_root apt-get update -qq
      as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qqy --no-install-recommends -o DPkg::Lock::Timeout=600 "$@"
      return
    fi
  done
}

rust_is_new_enough() {
  local found
  found=$(rustc --version 2>/dev/null) && dpkg --compare-versions "$(cut -d' ' -f2 <<<"$found")" ge "$rust_version"
}

# Uses the Rust that is there if it will do. Otherwise adds one, without changing the user's default or profile.
install_rust() {
  local rustup_bin=${CARGO_HOME:-$HOME/.cargo}/bin
  PATH=$PATH:$rustup_bin
  rust_is_new_enough && return
  PATH=$rustup_bin:$PATH
  if ! command -v rustup >/dev/null; then
    install_packages ca-certificates curl
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none
  fi
  export RUSTUP_TOOLCHAIN=$rust_version
  rust_is_new_enough || rustup toolchain install "$rust_version" --profile minimal --component clippy,rustfmt
}

# Everything that it takes to build placard and to run it.
install_basics() {
  install_packages gcc libc6-dev libgbm-dev libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri \
    libfontconfig1 fonts-dejavu-core tzdata
  install_rust
}

# The Debian mirror that apt uses. Prints nothing on Ubuntu, where mmdebstrap then takes its own default.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands this itself.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# cached NAME RECIPE [FILE]...: prints the folder that `RECIPE FOLDER` made, running it only if it or a FILE has changed.
cached() {
  local folder=$cache/$1 recipe=$2 stamp
  stamp=$(cat "${@:2}" | sha256sum)
  if [[ $(cat "$folder/stamp" 2>/dev/null) != "$stamp" ]]; then
    rm -rf "$folder"
    mkdir -p "$folder"
    "$recipe" "$folder" >&2 || return
    echo "$stamp" >"$folder/stamp"
  fi
  echo "$folder"
}
