# shellcheck shell=bash
# Sourced, from the top of the checkout, on x86-64 Linux. Builds the command and the C library for a platform.
# The packages and .ci/platforms all take their files from here, so what is shipped is what was run.

source .ci/toolchains

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
builds=$target/platforms
dist=$target/dist

# The platforms have .NET's names. Each has Rust's target, and the prefix of its GNU tools.
declare -A rust_target=(
  [linux-x64]=x86_64-unknown-linux-gnu
  [linux-x86]=i686-unknown-linux-gnu
  [linux-arm64]=aarch64-unknown-linux-gnu
  [win-x64]=x86_64-pc-windows-gnu
  [win-x86]=i686-pc-windows-gnu
)
declare -A gnu=(
  [linux-x64]=x86_64-linux-gnu
  [linux-x86]=i686-linux-gnu
  [linux-arm64]=aarch64-linux-gnu
  [win-x64]=x86_64-w64-mingw32
  [win-x86]=i686-w64-mingw32
)
declare -A compiler_package=(
  [linux-x64]=g++
  [linux-x86]=g++-i686-linux-gnu
  [linux-arm64]=g++-aarch64-linux-gnu
  [win-x64]=g++-mingw-w64-x86-64-win32
  [win-x86]=g++-mingw-w64-i686-win32
)
shipped=(linux-x64 win-x64 win-x86)

# folder_of PLATFORM: where build_platform leaves its bin/, lib/ and include/.
folder_of() {
  echo "$builds/acmotion-$version-$1"
}

# build_platform PLATFORM
build_platform() {
  local from=$builds/${rust_target[$1]}/release to
  to=$(folder_of "$1")
  hash "${gnu[$1]}-g++" 2>/dev/null || debian_packages "${compiler_package[$1]}"
  compile "$1"
  rm -rf "$to"
  mkdir -p "$to"/{bin,include,lib}
  cp crates/ffi/include/acmotion.h "$to/include"
  case $1 in
    win-*) cp "$from/acmotion.exe" "$to/bin" && cp "$from"/{acmotion_ffi.dll,libacmotion_ffi.dll.a,libacmotion_ffi.a} "$to/lib" ;;
    *) cp "$from/acmotion" "$to/bin" && cp "$from"/libacmotion_ffi.{so,a} "$to/lib" ;;
  esac
}

compile() (
  local triple=${rust_target[$1]} options=()
  use_rust_source
  [ "$1" = linux-x64 ] || options=("-Zbuild-std=std,panic_unwind" "--config=target.$triple.linker='${gnu[$1]}-gcc'")
  [ "$1" != win-x86 ] || build_startup_objects "$triple"
  # A panic's message names a source file, which should not show the builder's home folder.
  CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$HOME=~" \
    cargo build --quiet --locked --release --target "$triple" --target-dir "$builds" "${options[@]}" -p acmotion-cli -p acmotion-ffi
)

# 32-bit MinGW unwinds with the help of two objects, which cargo does not build with the standard library.
build_startup_objects() {
  local rustlib name
  rustlib=$(rustc --print sysroot)/lib/rustlib
  mkdir -p "$rustlib/$1/lib"
  for name in rsbegin rsend; do
    [ -e "$rustlib/$1/lib/$name.o" ] ||
      rustc -O -Awarnings --target "$1" --emit obj "$rustlib/src/rust/library/rtstartup/$name.rs" -o "$rustlib/$1/lib/$name.o"
  done
}

# write_licences FOLDER PLATFORM: ours, and those of what is linked in on that platform.
write_licences() {
  use_node
  cp LICENSE-APACHE LICENSE-MIT "$1"
  {
    node packaging/notices.js "${rust_target[$2]}" acmotion-cli acmotion-ffi
    if [[ $2 = win-* ]]; then
      printf '== The MinGW-w64 runtime, in the files for Windows ==\n\n'
      cat /usr/share/doc/mingw-w64-common/copyright
    fi
  } >"$1/LICENSE-THIRD-PARTY"
}
