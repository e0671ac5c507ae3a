//! A host's own ground, and its own collision.

use acmotion::physics::{Halt, Report, Request, Sweep};

use crate::hills::*;
use crate::stage::*;

#[test]
fn a_height_function_takes_the_place_of_landblocks() {
    let mut stage = Stage::with_map();
    stage.create(A, creature(at(100.0, 180.0)));
    stage.world.set_heights(|_, north| 4.0 + north / 12.0);
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(167);
    assert!(stage.origin(A).y < 8.0 && stage.world.needed_landblocks().is_empty());
    assert_eq!(stage.clearance(A), 0.0);
}

/// The ground, with every other object as a solid post of radius 0.45 m.
fn posts(world: &World, id: ObjectId, request: &Request) -> Result<Report, Halt> {
    let mut report = world.ground().sweep(request)?;
    let to = report.position.location();
    let is_hit =
        |(other, at): &(&Actor, Position)| other.id() != id && at.location().distance_to(to) < 0.45;
    if let Some((other, _)) = world.iter().find(is_hit) {
        report.position = request.from;
        (report.hit_object, report.hit_normal) =
            (Some(other.id().0), Some(Vec3::new(0.0, -1.0, 0.0)));
    }
    Ok(report)
}

#[test]
fn b41_a_hosts_sweep_reads_the_world_and_stops_a_runner_and_a_bolt() {
    let mut stage = Stage::with(creature(at(5.0, 5.0)));
    stage.world.set_collision(posts);
    stage.create(B, creature(at(5.0, 10.0)));
    let state_of_bolt = PhysicsState::from_bits_retain(0x2_8B48);
    stage.create(
        C,
        Description {
            state: state_of_bolt,
            ..arrow(at(5.0, 7.0), Vec3::new(0.0, 8.0, 0.0))
        },
    );
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(96);

    let strike = |object, missile| Event::Struck {
        object: Some(object),
        missile,
    };
    assert_eq!(
        [
            stage.count(C, strike(B, true)),
            stage.count(A, strike(C, false))
        ],
        [1, 1]
    );
    assert!((stage.origin(C).y - 9.5).abs() < 1e-4 && (stage.origin(A).y - 9.0).abs() < 1e-4);
}

#[test]
fn d11_a_hosts_sweep_knows_every_floor() {
    let mut stage = Stage::with_map();
    stage.world.set_collision(posts);
    stage.create(A, creature(over_ramp(100.0, 100.0, 1.0)));
    stage.run_on(ramp, 64);
    assert_eq!(stage.clearance(A), 0.0);
}
