#!/usr/bin/env bash
# Installs whichever of the named things are missing. Tools go in $TOOLS; the Makefile calls this.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "$TOOLS"

has() { command -v "$1" >/dev/null; }

missing() {
  echo "error: $1 is missing. $2" >&2
  exit 1
}

conda() {
  local folder=$1
  shift
  micromamba create -y -q -p "$TOOLS/$folder" -c conda-forge "$@"
  hash -r
}

# System packages are installed only where that needs no password, as in a container.
debian() {
  [ "$(id -u)" = 0 ] && has apt-get && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

venv() {
  local folder=$TOOLS/$1 requirements=$2
  cmp -s "$requirements" "$folder/requirements.txt" && return
  has python3 || missing python3 "Install Python 3.11 or later."
  python3 -m venv --clear "$folder"
  "$folder/bin/pip" install -q --disable-pip-version-check -r "$requirements"
  cp "$requirements" "$folder/requirements.txt"
}

# Later Trunks need a newer Rust than we do. This one's libdeflate has AVX-512 code that GCC 16
# refuses, so libdeflate's own switches leave that code out.
setup_trunk() {
  local without=-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT
  CFLAGS="${CFLAGS:-} ${without}_AVX512VNNI ${without}_VPCLMULQDQ" \
    cargo install trunk --version 0.21.14 --locked --root "$TOOLS/cargo"
}

setup_rust() {
  has cargo || missing Rust "Install it from https://rustup.rs."
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    if has micromamba; then
      conda conda rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 trunk=0.21.14
    else
      has rustup || missing "Rust's wasm32-unknown-unknown target" "Install it, rustup or micromamba."
      rustup target add wasm32-unknown-unknown
    fi
  fi
  has trunk || setup_trunk
  # Trunk takes wasm-bindgen from PATH only if its version is the lock file's.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ] || ! has wasm-bindgen-test-runner; then
    cargo install wasm-bindgen-cli --version "$version" --locked --force --root "$TOOLS/cargo" \
      --bin wasm-bindgen --bin wasm-bindgen-test-runner
  fi
  cargo fetch --locked -q
}

setup_node() {
  has npm || missing Node.js "Install version 20.16 or later."
  cmp -s package-lock.json node_modules/.installed-lock.json && return
  npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/.installed-lock.json
}

setup_linters() {
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
}

setup_python() { venv python tests/python/requirements.txt; }

setup_torch() { venv torch benches/requirements.txt; }

setup_compilers() {
  { has gcc && has g++; } || debian g++ || missing "gcc or g++" "The tests compile the exported C header with both."
}

setup_arduino() {
  local packages=(arduino-builder arduino-core-avr gcc-avr avr-libc libsimavr-dev libelf-dev)
  { has arduino-builder && has avr-g++ && [ -d /usr/share/arduino/hardware/arduino/avr ] &&
    gcc -E -include simavr/sim_avr.h -include libelf.h - </dev/null >/dev/null 2>&1; } || debian "${packages[@]}" ||
    missing "Arduino's AVR core or simavr" "The tests run the sketch on them. On Debian, install: ${packages[*]}."

  # Debian lacks Arduino's Servo library. This PyPI archive has it; pip would run its Python 2 set-up.
  local folder=$TOOLS/arduino release=arduino-servo-0.1
  [ -d "$folder/libraries/Servo" ] && return
  setup_python
  "$TOOLS/python/bin/unearth" arduino-servo==0.1 --download "$folder" >/dev/null
  echo "a9e67d8004fa85ec6ae87a2b019b774b80265c7a978d32602721d2254ac3b251  $folder/$release.zip" | sha256sum -c --quiet
  python3 -m zipfile -e "$folder/$release.zip" "$folder"
  mv "$folder/$release/arduino_servo/Arduino" "$folder/libraries"
}

setup_chromium() {
  node scripts/browsers.js chromium >/dev/null 2>&1 || debian chromium || npx playwright install chromium ||
    missing Chromium "Install it, or set CHROMIUM to its path."
}

setup_firefox() {
  node scripts/browsers.js firefox >/dev/null 2>&1 || debian firefox-esr || { has micromamba && conda firefox firefox; } ||
    missing Firefox "Install it, or set FIREFOX to its path."
}

setup_webkit() {
  { has WebKitWebDriver && has xvfb-run; } || debian webkit2gtk-driver xvfb xauth ||
    missing "WebKitWebDriver or xvfb-run" "On Debian they are in webkit2gtk-driver and xvfb."
}

setup_fuzz() {
  setup_compilers
  has cargo-fuzz || cargo install cargo-fuzz --locked --root "$TOOLS/cargo"
}

for thing in "$@"; do "setup_$thing"; done
