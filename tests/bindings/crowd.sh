#!/usr/bin/env bash
# Runs the crowd workload through each binding, and prints its cost per actor-tick with the states included.
# Usage: crowd.sh [ROUNDS [ACTORS [TICKS]]]
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/bindings/workloads.sh
rounds=${1:-9} actors=${2:-10000} ticks=${3:-300} dat=dat-fixtures/portal.dat

run() {
  case $1 in
    Rust) "$target/$native/examples/crowd" --dat $dat --actors "$actors" --ticks "$ticks" ;;
    C++) "$programs/crowd" $dat "$actors" "$ticks" ;;
    'C#') dotnet "$csharp_tests" crowd $dat "$actors" "$ticks" ;;
    JavaScript) node tests/bindings/crowd.js --dat $dat --actors "$actors" --ticks "$ticks" ;;
  esac
}

build_workload crowd
compare "$rounds" ns '[.states, .hooks, .completed, .substates, (.mean_distance * 1000 | round)]' \
  '.ns_per_actor_tick + .ns_per_state * .states / .actors / .ticks'
