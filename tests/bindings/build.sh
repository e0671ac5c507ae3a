# shellcheck shell=bash
# Sourced, from the top of the checkout. Builds the C++ and C# programs against a built library.

source .ci/toolchains

programs=$target/bindings
csharp_tests=$target/csharp/bin/Tests/release/Tests.dll

# build_cpp SOURCE LIBRARY: makes a program in $programs, named after its source.
build_cpp() {
  mkdir -p "$programs"
  g++ -std=c++17 -O2 -g -Wall -Wextra -Wpedantic -Werror -pthread -Icrates/ffi/include "$1" "$2" -o "$programs/$(basename "$1" .cpp)"
}

# play_scripts DEMO COMMAND...: has a runner play each conformance script on its file.
play_scripts() {
  local demo=$1
  shift
  "$@" dat-fixtures/portal.dat tests/bindings/conformance.txt
  "$@" "$demo" tests/bindings/client.txt
}

# build_csharp PROJECT
build_csharp() {
  dotnet build "$1" --configuration Release --verbosity quiet --disable-build-servers -warnaserror >&2
}
