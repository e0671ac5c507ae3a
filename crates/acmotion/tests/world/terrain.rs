//! Bodies on terrain, and on floors that it does not show.

use acmotion::physics::Land;
use acmotion::records::{Landblock, LandblockBuilder};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::hills::*;
use crate::stage::*;

fn on_ramp(description: Description) -> Stage {
    let mut stage = Stage::with_map();
    stage.create(A, description);
    stage.run_on(ramp, 1);
    stage
}

#[test]
fn b28_a_missile_strikes_a_hill_once_and_stops_dead() {
    let mut stage = on_ramp(arrow(
        over_ramp(100.0, 100.0, 1.5),
        Vec3::new(0.0, 20.0, 0.0),
    ));
    stage.run(64);
    let strike = Event::Struck {
        object: None,
        missile: true,
    };
    assert_eq!(
        (stage.count(A, strike), stage.events.as_slice().len()),
        (1, 2)
    );
    assert_eq!(stage.actor(A).physics().bits(), 0x2_0408);
    assert_eq!(stage.world.velocity(A), Some(Vec3::ZERO));
    // 1.5 = 20t / 12 + 4.9t² at t = 0.409.
    assert!(
        (stage.origin(A).y - 108.18).abs() < 0.15,
        "{:?}",
        stage.origin(A)
    );
    assert!(stage.clearance(A).abs() < 0.05);
}

#[test]
fn a_runner_who_lands_facing_straight_up_a_slope_runs_on() {
    let mut stage = on_ramp(creature(over_ramp(100.0, 100.0, 0.0)));
    stage.throw(A, Vec3::new(0.0, 2.0, 3.0));
    stage.run(8);
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(96);
    assert!(
        stage.origin(A).y > 109.0 && stage.clearance(A) == 0.0,
        "{:?}",
        stage.origin(A)
    );
}

#[test]
fn d11_what_the_server_puts_on_a_bridge_walks_on_until_the_terrain_meets_it() {
    let mut stage = on_ramp(creature(over_ramp(100.0, 100.0, 1.0)));
    let deck = stage.origin(A).z;
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(7 + 64);
    assert_eq!((stage.origin(A).z, stage.origin(A).y), (deck, 108.0));
    stage.run(64);
    assert_eq!(stage.clearance(A), 0.0);
}

#[test]
fn d11_a_glide_climbs_to_a_porch_and_the_next_position_brings_it_down() {
    let mut stage = on_ramp(creature(over_ramp(100.0, 100.0, 0.0)));
    for (x, clearance) in [(103.0, 2.0), (106.0, 0.0)] {
        stage.correct(A, over_ramp(x, 100.0, clearance), 0);
        assert_eq!(stage.watch(A, 64), [Take::Idle]);
        assert!((stage.origin(A) - over_ramp(x, 100.0, clearance).origin).length() < 0.05);
    }
}

#[test]
fn d11_what_is_said_to_be_in_the_air_falls() {
    let mut stage = on_ramp(creature(over_ramp(100.0, 100.0, 0.0)));
    let position = over_ramp(100.0, 100.0, 1.0);
    stage.send(
        A,
        Update::Position(PositionUpdate {
            sequence: 1,
            teleport: 1,
            position,
            ..Default::default()
        }),
    );
    assert_eq!(stage.watch(A, 64), [Take::Fall, Take::Idle]);
    assert_eq!(stage.clearance(A), 0.0);
}

#[test]
fn d11_the_player_stands_above_the_terrain_until_it_moves_and_falls_if_teleported_there() {
    let mut stage = Stage::with_map();
    stage.send(A, Update::Player);
    stage.create(A, creature(over_ramp(100.0, 100.0, 1.0)));
    stage.run_on(ramp, 64);
    assert_eq!(stage.clearance(A), 1.0);
    stage.apply(A, Input::Press(M::WALK_FORWARD.into()));
    assert!(stage.watch(A, 64).contains(&Take::Fall));
    assert_eq!(stage.clearance(A), 0.0);

    stage.apply(A, Input::Release(M::WALK_FORWARD));
    stage.correct(A, over_ramp(110.0, 100.0, 1.0), 1);
    stage.run(64);
    assert_eq!(stage.clearance(A), 0.0);

    stage
        .world
        .place_as_reported(A, over_ramp(120.0, 100.0, 1.0))
        .unwrap();
    stage.apply(A, Input::Press(M::WALK_FORWARD.into()));
    assert!(!stage.watch(A, 32).contains(&Take::Fall));
    assert_eq!(stage.origin(A).z, over_ramp(120.0, 100.0, 1.0).origin.z);
}

#[test]
fn a_glide_goes_down_into_a_cellar_and_up_again() {
    let mut stage = on_ramp(creature(over_ramp(100.0, 100.0, 0.0)));
    let cellar = Position {
        cell: 0x0101_0100,
        ..over_ramp(104.0, 100.0, -3.0)
    };
    for goal in [cellar, over_ramp(100.0, 100.0, 0.0).in_own_cell()] {
        stage.correct(A, goal, 0);
        stage.run(32);
        let reached = stage.world.position(A).unwrap();
        assert!(reached.cell == goal.cell && (reached.origin - goal.origin).length() < 0.05);
    }
    assert!(
        stage
            .heard(A, |event| matches!(event, Event::Place { .. })
                .then_some(()))
            .is_empty()
    );
}

#[test]
fn a_move_to_arrives_under_a_goal_that_is_off_the_terrain() {
    for clearance in [5.0, -29.0] {
        let mut stage = on_ramp(creature(over_ramp(100.0, 100.0, 0.0)));
        let goal = Goal::Position(over_ramp(100.0, 110.0, clearance).location());
        stage.apply(A, Input::Move(goal, MoveParams::default()));
        stage.run(200);
        assert_eq!(stage.endings(A), [None]);
        assert!(stage.origin(A).y > 108.5);
    }
}

#[test]
fn b34_the_sea_stops_a_runner() {
    let coast = |id| LandblockBuilder::new(id).water(|_, _| id == NORTH).build();
    let mut stage = Stage::with_map();
    stage.create(A, creature(at(100.0, 185.0)));
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run_on(coast, 128);
    assert!((191.8..192.0).contains(&stage.origin(A).y));
}

/// Cliffs, ponds and some sea, whose edges agree from one landblock to the next.
fn wilderness(seed: u8) -> impl Fn(LandblockId) -> Landblock + Copy {
    move |id| {
        let noise = |i: usize, j: usize| {
            let (x, y) = (
                8 * u32::from(id.x()) + i as u32,
                8 * u32::from(id.y()) + j as u32,
            );
            let mixed = (x << 20 ^ y << 8 ^ u32::from(seed)).wrapping_mul(0x9E37_79B9);
            (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24
        };
        let hills = LandblockBuilder::new(id).heights(|i, j| (noise(i, j) % 24) as u8);
        hills.water(|i, j| id == NORTH || noise(i, j) > 220).build()
    }
}

/// Some runners, jumpers and missiles near the map's corner, and what a server does to them.
struct Romp {
    stage: Stage,
    dice: TestRng,
    seed: u8,
    teleports: u16,
}

impl Romp {
    const SIZE: u32 = 12;

    fn new(seed: u8) -> Self {
        let dice = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut romp = Self {
            stage: Stage::with_map(),
            dice,
            seed,
            teleports: 0,
        };
        for id in 0..Self::SIZE {
            let edge_slide = PhysicsState::from_bits_retain(0x40_0000 * (id & 1));
            let description = match id % 3 {
                0 => arrow(romp.spot(), romp.velocity()),
                _ => Description {
                    state: PhysicsState::GRAVITY | edge_slide,
                    ..creature(romp.spot())
                },
            };
            romp.stage.create(ObjectId(id), description);
        }
        romp
    }

    fn roll(&mut self, sides: u32) -> f32 {
        (self.dice.next_u32() % sides) as f32
    }

    fn spot(&mut self) -> Position {
        let origin = Vec3::new(self.roll(384), self.roll(384), self.roll(60));
        Position {
            cell: 1,
            origin,
            rotation: Quat::from_heading(self.roll(360)),
        }
    }

    fn velocity(&mut self) -> Vec3 {
        Vec3::new(
            self.roll(61) - 30.0,
            self.roll(61) - 30.0,
            self.roll(31) - 15.0,
        )
    }

    fn play(&mut self) {
        let (id, spot, velocity) = (
            ObjectId(self.roll(Self::SIZE) as u32),
            self.spot(),
            self.velocity(),
        );
        let run = MotionState {
            forward_speed: 1.0 + self.roll(3),
            ..state(M::RUN_FORWARD)
        };
        match self.roll(24) as u32 {
            0..=2 => _ = self.stage.tell(id, run),
            3 => self.stage.throw(id, velocity),
            4 => self.stage.correct(id, spot, self.teleports),
            5 => {
                self.teleports += 1;
                self.stage.correct(id, spot, self.teleports);
            }
            _ => {}
        }
        let seconds = [STEP, STEP, 0.011, 0.2][self.roll(4) as usize];
        self.stage.supply(wilderness(self.seed));
        self.stage
            .world
            .step(seconds, &mut self.stage.events)
            .unwrap();
        self.stage.supply(wilderness(self.seed));
    }
}

#[test]
fn on_random_terrain_no_body_ends_below_the_ground_off_the_map_or_not_finite() {
    let mut footings = [0; 3];
    for seed in 0..12 {
        let mut romp = Romp::new(seed);
        for step in 0..500 {
            romp.play();
            let world = &romp.stage.world;
            for (actor, position) in world.iter() {
                // The cell is that of the sphere's centre, which a tilted missile has beside its origin.
                let centre = position.moved(Vec3::new(0.0, 0.0, 0.1).into());
                let named = physics::normalized(centre).filter(|_| position.is_finite());
                let Some(Position { cell, origin, .. }) = named else {
                    panic!("seed {seed}, step {step}: {position:?}");
                };
                let is_under = |land: &&Land| land.id() == LandblockId::of_cell(cell);
                let land = world.landblocks().find(is_under).unwrap();
                let ground = land.surface(origin.x, origin.y);
                // A walker can end a step inside a steep slope (B39), and nothing is placed in the sea (B40).
                let is_excused = !ground.plane.is_walkable() || land.is_sea();
                assert!(
                    is_excused || origin.z - 0.1 > ground.height - 0.01,
                    "seed {seed}, step {step}: {position:?} is under {ground:?}"
                );
                footings[actor.contact().unwrap() as usize] += 1;
            }
        }
    }
    assert!(footings.iter().all(|&count| count > 500), "{footings:?}");
}

#[test]
fn a_snapshot_on_terrain_continues_bit_for_bit_whenever_the_map_is_offered() {
    for seed in 0..6 {
        let (mut kept, mut restored) = (Romp::new(seed), Romp::new(seed));
        for step in 0..300 {
            kept.play();
            restored.play();
            let saved = restored.stage.world.snapshot();
            assert!(
                saved == kept.stage.world.snapshot(),
                "seed {seed}, step {step}"
            );
            if step % 7 == 0 {
                let mut world = World::new(library());
                world.restore(&saved).unwrap();
                world.offer_map(region());
                restored.stage.world = world;
                restored.stage.supply(wilderness(seed));
            }
        }
        assert_eq!(
            kept.stage.events.as_slice(),
            restored.stage.events.as_slice()
        );
    }
}

/// An actor that is being recorded takes no short path.
#[cfg(feature = "recorder")]
#[test]
fn the_short_paths_give_the_bits_that_the_long_one_does() {
    let (mut plain, mut recorded) = (Romp::new(3), Romp::new(3));
    for id in (0..Romp::SIZE).map(ObjectId) {
        recorded.stage.world.start_recording(id, 4).unwrap();
    }
    for step in 0..400 {
        plain.play();
        recorded.play();
        assert!(
            plain.stage.world.snapshot() == recorded.stage.world.snapshot(),
            "step {step}"
        );
    }
    assert_eq!(
        plain.stage.events.as_slice(),
        recorded.stage.events.as_slice()
    );
}
