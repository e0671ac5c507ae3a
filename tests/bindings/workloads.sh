# shellcheck shell=bash
# Sourced, from the top of the checkout. Runs a workload through each binding in turn. JavaScript takes
# part if its package has been built.

source tests/bindings/build.sh

# A run that only checks the work can spare itself a release build.
native=${NATIVE_PROFILE:-release}
bindings=(Rust C++ 'C#')
if [ -d crates/wasm/package/src/generated ]; then bindings+=(JavaScript); fi

# build_workload NAME
build_workload() {
  use_cpp
  from_debian jq
  use_dotnet
  if [ "$native" = debug ]; then build_debug; else cargo build -q --release --locked -p acmotion --example "$1"; fi
  cargo build -q --release --locked -p acmotion-ffi
  build_cpp "tests/bindings/cpp/$1.cpp" "$target/release/libacmotion_ffi.a"
  build_csharp tests/bindings/csharp
}

# compare ROUNDS UNIT WORK COST: calls the caller's `run BINDING`, and prints a table. WORK and COST are
# jq filters over what that prints; every run must give the same WORK.
compare() {
  local rounds=$1 unit=$2 work=$3 cost=$4 binding
  for _ in $(seq "$rounds"); do
    for binding in "${bindings[@]}"; do
      run "$binding" | jq --compact-output --arg binding "$binding" "{\$binding, work: ($work), cost: ($cost)}"
    done
  done >"$programs/runs.jsonl"

  jq --slurp --raw-output --arg unit "$unit" '
    def rounded(scale): . * scale | round / scale;
    . as $runs
    | if map(.work) | unique | length != 1 then error("the bindings did not do the same work") else . end
    | $ARGS.positional
    | map(. as $name | [$runs[] | select(.binding == $name) | .cost] | sort | {$name, best: .[0], median: .[length / 2 | floor]})
    | .[0] as $rust
    | "| Binding | Best, \($unit) | To Rust | Median, \($unit) | To Rust |", "|---|---|---|---|---|",
      (.[] | "| \(.name) | \(.best | rounded(10)) | \(.best / $rust.best | rounded(100)) | \(.median | rounded(10)) | \(.median / $rust.median | rounded(100)) |")
  ' "$programs/runs.jsonl" --args "${bindings[@]}"
}
