//! `tests/vectors/terrain-runs.jsonl`, which is a peer's output.

use motion_table::Landblock;
use physics::{Footing, State};

use crate::rig::*;

#[derive(serde::Deserialize)]
struct Run {
    heights: Vec<u8>,
    origin: [f32; 3],
    velocity: [f32; 3],
    edge_slide: bool,
    root: [f32; 2],
    steps: Vec<(f32, f32, f32, f32, f32, f32, u8)>,
}

#[test]
fn b24_b27_b35_b36_b37_b38_every_terrain_run_agrees_to_2_mm() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/vectors/terrain-runs.jsonl"
    );
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), 48);
    for (line, run) in (1..).zip(text.lines()) {
        let run: Run = serde_json::from_str(run).unwrap();
        let lands = [land(|i, j| run.heights[Landblock::corner(i, j)])];
        let mut rig = Rig::thrown(run.origin, run.velocity);
        rig.state.set(State::EDGE_SLIDE, run.edge_slide);
        assert_eq!(run.steps.len(), 90);
        for (step, (x, y, z, east, north, up, flags)) in (1..).zip(run.steps) {
            let _ = rig.walk([run.root[0], run.root[1], 0.0], &map(&lands));
            let found = match rig.body.footing() {
                Footing::Air => 0,
                Footing::Touching => 1,
                Footing::Ground => 3,
            };
            let misplaced = (rig.origin() - [x, y, z].into()).length();
            let too_fast = (rig.body.velocity() - [east, north, up].into()).length();
            assert!(
                misplaced <= 0.002 && too_fast <= 0.002 && found == flags,
                "line {line}, step {step}: {rig:?}"
            );
        }
    }
}
