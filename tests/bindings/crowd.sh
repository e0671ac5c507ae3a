#!/usr/bin/env bash
# Runs the crowd workload through each binding in turn, and prints its cost per actor-tick with the
# states included. JavaScript takes part if its package has been built.
# Usage: crowd.sh [ROUNDS [ACTORS [TICKS]]]
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/bindings/build.sh
rounds=${1:-9} actors=${2:-10000} ticks=${3:-300} dat=dat-fixtures/portal.dat
# A run that only checks the work can spare itself a release build.
native=${NATIVE_PROFILE:-release}

use_cpp
from_debian jq
use_dotnet
if [ "$native" = debug ]; then build_debug; else cargo build -q --release --locked -p acmotion --example crowd; fi
cargo build -q --release --locked -p acmotion-ffi
build_cpp tests/bindings/cpp/crowd.cpp "$target/release/libacmotion_ffi.a"
build_csharp tests/bindings/csharp

bindings=(Rust C++ 'C#')
if [ -d crates/wasm/package/src/generated ]; then bindings+=(JavaScript); fi

run() {
  case $1 in
    Rust) "$target/$native/examples/crowd" --dat $dat --actors "$actors" --ticks "$ticks" ;;
    C++) "$programs/crowd" $dat "$actors" "$ticks" ;;
    'C#') dotnet "$csharp_tests" crowd $dat "$actors" "$ticks" ;;
    JavaScript) node tests/bindings/crowd.js --dat $dat --actors "$actors" --ticks "$ticks" ;;
  esac
}

results=$programs/crowd.jsonl
for _ in $(seq "$rounds"); do
  for binding in "${bindings[@]}"; do
    run "$binding" | jq --compact-output --arg binding "$binding" '. + {$binding}'
  done
done >"$results"

jq --slurp --raw-output '
  def rounded(scale): . * scale | round / scale;
  . as $runs
  | if map([.states, .hooks, .completed, .substates, (.mean_distance | rounded(1000))]) | unique | length != 1
    then error("the bindings did not do the same work") else . end
  | $ARGS.positional
  | map(. as $name | [$runs[] | select(.binding == $name) | .ns_per_actor_tick + .ns_per_state * .states / .actors / .ticks]
    | sort | {$name, best: .[0], median: .[length / 2 | floor]})
  | .[0] as $rust
  | "| Binding | Best, ns | To Rust | Median, ns | To Rust |", "|---|---|---|---|---|",
    (.[] | "| \(.name) | \(.best | rounded(10)) | \(.best / $rust.best | rounded(100)) | \(.median | rounded(10)) | \(.median / $rust.median | rounded(100)) |")
' "$results" --args "${bindings[@]}"
