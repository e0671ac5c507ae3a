#!/usr/bin/env bash
# Runs the frame workload through each binding, as retail draws it and then smooth, and prints its cost per frame.
# Usage: frame.sh [ROUNDS [FRAMES]]
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/bindings/workloads.sh
rounds=${1:-9} frames=${2:-14400} scene=("$programs/frame.dat" "$programs/frame.snapshot")

run() {
  local options=(--frames "$frames")
  [ "$smooth" = 0 ] || options+=(--smooth)
  case $1 in
    Rust) "$target/$native/examples/frame" "${options[@]}" ;;
    C++) "$programs/frame" "${scene[@]}" "$frames" "$smooth" ;;
    'C#') dotnet "$csharp_tests" frame "${scene[@]}" "$frames" "$smooth" ;;
    JavaScript) node tests/bindings/frame.js "${scene[@]}" "$frames" "$smooth" ;;
  esac
}

build_workload frame
"$target/$native/examples/frame" --frames 1 --save-records "${scene[0]}" --save-snapshot "${scene[1]}" >/dev/null
for smooth in 0 1; do
  compare "$rounds" µs '[.checksum, .changed_per_frame]' .us_per_frame
  echo
done
