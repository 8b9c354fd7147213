# shellcheck shell=bash
# What the scripts share. Sourced, not run.

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/placard
rustup_bin=${CARGO_HOME:-$HOME/.cargo}/bin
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

install_rustup() {
  PATH=$rustup_bin:$PATH
  command -v rustup >/dev/null && return
  install_packages ca-certificates curl
  curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none
}

# Uses the Rust that is there if it will do. Otherwise adds one, without changing the user's default or profile.
install_rust() {
  PATH=$PATH:$rustup_bin
  rust_is_new_enough && return
  install_rustup
  export RUSTUP_TOOLCHAIN=$rust_version
  rust_is_new_enough || rustup toolchain install "$rust_version" --profile minimal --component clippy,rustfmt
}

# install_rust_for TARGET: selects the oldest Rust that placard supports, from rustup or else from conda-forge.
install_rust_for() {
  local conda=$cache/rust-$rust_version-$1
  if [[ ! -d $conda/lib/rustlib/$1 ]]; then
    export RUSTUP_TOOLCHAIN=$rust_version
    if install_rustup; then
      [[ $(RUSTUP_AUTO_INSTALL=0 rustup target list --installed 2>/dev/null) == *"$1"* ]] && return
      rustup toolchain install "$rust_version" --profile minimal --target "$1" --no-self-update && return
    fi
    if ! command -v micromamba >/dev/null; then
      echo "Rust $rust_version for $1 is needed, and neither rustup nor micromamba could install it." >&2
      return 1
    fi
    micromamba create -qy -p "$conda" -c conda-forge "rust=$rust_version" "rust-std-$1=$rust_version"
  fi
  PATH=$conda/bin:$PATH
}

# Everything that it takes to build placard and to run it.
install_basics() {
  install_packages gcc libc6-dev libgbm-dev libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri \
    libfontconfig1 fonts-dejavu-core tzdata ca-certificates
  install_rust
}

# The Debian mirror that apt uses. Prints nothing on Ubuntu, where mmdebstrap then takes its own default.
debian_mirror() {
  # It is read from apt's lists, which a machine that has the packages may still lack.
  [[ -n $(apt-get indextargets) ]] || as_root apt-get update -qq >&2
  # shellcheck disable=SC2016 # apt expands this itself.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# bootstrap RELEASE FOLDER [OPTION]...: runs mmdebstrap on that mirror.
bootstrap() {
  local mirror
  install_packages mmdebstrap debian-archive-keyring
  mapfile -t mirror < <(debian_mirror)
  as_root mmdebstrap "${@:3}" "$1" "$2" "${mirror[@]}"
}

# What the package needs, as a list of names.
package_dependencies() {
  sed -n '/^Depends: /{s///; s/ [(|][^,]*//g; s/,//g; p}' "$checkout/packaging/debian/control"
}

# cached NAME RECIPE [ARGUMENT]...: prints the folder that `RECIPE FOLDER ARGUMENT...` made. Runs that only if an argument
# has changed, or a file in the recipe's folder.
cached() {
  local folder=$cache/$1 recipe=$2 stamp
  stamp=$({ cat "$(dirname "$recipe")"/* && echo "${@:3}"; } | sha256sum)
  if [[ $(cat "$folder/stamp" 2>/dev/null) != "$stamp" ]]; then
    rm -rf "$folder"
    mkdir -p "$folder"
    "$recipe" "$folder" "${@:3}" >&2 || return
    echo "$stamp" >"$folder/stamp"
  fi
  echo "$folder"
}
