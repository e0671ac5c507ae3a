# shellcheck shell=bash
# Sourced, after packaging/build.sh, by a script that has a $scratch folder. Runs other platforms' programs.

# Debian's wine32 upgrades many other packages, so it is used only if it is there.
declare -A wine_loader=([win-x64]=/usr/lib/wine/wine64 [win-x86]=${WINE32:-/usr/lib/wine/wine})

# can_run PLATFORM
can_run() {
  [ "$1" != win-x86 ] || [ -x "${wine_loader[win-x86]}" ]
}

# prepare_to_run PLATFORM. Call stop_wine at the end.
prepare_to_run() {
  case $1 in
    linux-arm64) debian_packages qemu-user ;;
    win-*) start_wine "$1" ;;
  esac
}

# Makes a fresh Windows in $scratch.
start_wine() {
  debian_packages wine wine64
  stop_wine
  export WINEPREFIX=$scratch/wine-$1 WINEARCH=win64 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
  [ "$1" = win-x64 ] || WINEARCH=win32
  mkdir "$WINEPREFIX"
  # Without this, the server and its services would start again for each program.
  wineserver --persistent
  run_on "$1" wineboot --init >"$scratch/wineboot.log" 2>&1
  # Wine 8 lacks a library that Windows has had since version 10, and that every Rust program imports.
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -e "$library" ] || "${gnu[$1]}-gcc" -shared -Wl,--kill-at tests/platforms/bcryptprimitives.c -ladvapi32 -o "$library"
}

# It ends only the programs that start_wine's Windows holds.
stop_wine() {
  [[ ${WINEPREFIX:-} = "$scratch"/* ]] || return 0
  wineserver --kill || true
  wineserver --wait
}

# run_on PLATFORM PROGRAM ARGUMENT...: the program's name has no `.exe`.
run_on() {
  case $1 in
    linux-x64) "${@:2}" ;;
    linux-x86) /usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path /usr/i686-linux-gnu/lib "${@:2}" ;;
    linux-arm64) qemu-aarch64 -L /usr/aarch64-linux-gnu "${@:2}" ;;
    win-*) "${wine_loader[$1]}" "$2.exe" "${@:3}" ;;
  esac
}
