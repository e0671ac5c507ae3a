#!/usr/bin/env bash
# Counts instructions with callgrind, and fails if a count is above its limit in docs/performance.md.
# Counts are repeatable where times are not. Needs valgrind, jq and a processor with AVX2.
set -euo pipefail
cd "$(dirname "$0")/../../.."

built() { cargo build --release -p acmotion "$@" --message-format json-render-diagnostics | jq -r '.executable // empty'; }
crowd=$(built --example crowd)
frame=$(built --example frame)
bench=$(built --bench real_size)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# count FUNCTION COMMAND...: the instructions spent inside a function.
count() {
  valgrind -q --tool=callgrind --callgrind-out-file="$scratch/out" --toggle-collect="$1" "${@:2}" >/dev/null
  awk '/^(summary|totals):/ { print $2; exit }' "$scratch/out"
}

failed=0
# report NAME INSTRUCTIONS ITEMS LIMIT
report() {
  awk -v name="$1" -v total="$2" -v items="$3" -v limit="$4" 'BEGIN {
    printf "%-46s %9.1f  (limit %d)\n", name, total / items, limit
    exit total == 0 || total / items > limit
  }' || failed=1
}

actors=${ACTORS:-1200} ticks=${TICKS:-300}
workload=("$crowd" --dat dat-fixtures/portal.dat --actors "$actors" --ticks "$ticks" "$@")
states=$(count crowd::workload::Crowd::give_states "${workload[@]}")
steps=$(count crowd::workload::Crowd::tick "${workload[@]}")
if [ $# -gt 0 ]; then
  awk -v total=$((states + steps)) -v items=$((actors * ticks)) 'BEGIN { printf "per actor-tick %.1f\n", total / items }'
  exit
fi
report "per frame, as retail draws it" "$(count frame::scene::Scene::frame "$frame" --frames 720)" 720 130000
report "per frame, smooth" "$(count frame::scene::Scene::frame "$frame" --frames 720 --smooth)" 720 580000
report "per actor-tick, states included" $((states + steps)) $((actors * ticks)) 340
report "per state applied" "$states" $((actors * ticks / 30)) 1300

two_phase=$((states + $(count crowd::workload::Crowd::tick "${workload[@]}" --two-phase)))
report "per actor-tick in two phases, states included" "$two_phase" $((actors * ticks)) 450

terrain=$((states + $(count crowd::workload::Crowd::tick "${workload[@]}" --terrain)))
report "per actor-tick on terrain, states included" "$terrain" $((actors * ticks)) 800

small=$((states + $(count crowd::workload::Crowd::tick "${workload[@]}" --terrain --no-sphere)))
report "the same with the default sphere" "$small" $((actors * ticks)) 800

report "bytes per actor" "$("$crowd" --dat dat-fixtures/portal.dat | jq .bytes_per_actor)" 1 448

# In test mode a benchmark runs once.
dormant() { count real_size::dormant::Scene::run "$bench" --test "dormant_10_000::$1"; }
report "per step, for an object that is asleep" "$(dormant Asleep)" $((10000 * 2048)) 2
report "per step, for an object that is out of range" "$(dormant Far)" $((10000 * 2048)) 4

# These pose 300 actors of 34 parts.
pose() { count real_size::pose_all "$bench" --test "$1"; }
report "per part, whole frames, as transforms" "$(pose pose_transforms::WholeFrames)" 10200 55
report "per part, smooth, as transforms" "$(pose pose_transforms::Smooth)" 10200 80
report "per part, whole frames, as matrices" "$(pose pose_matrices::WholeFrames)" 10200 45
report "per part, smooth, as matrices" "$(pose pose_matrices::Smooth)" 10200 55
exit $failed
