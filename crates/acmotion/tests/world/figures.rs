//! The drawing call, at 144 Hz.

use acmotion::physics::{Request, Sweep};

use crate::stage::*;

const FRAME: f64 = 1.0 / 144.0;
const HERE: LandblockId = LandblockId::new(1, 1);
const BOTH: [Sampling; 2] = [Sampling::WholeFrames, Sampling::Smooth];

/// What a host would keep of a figure.
#[derive(Clone, Debug, PartialEq)]
struct Drawn {
    id: ObjectId,
    has_changed: bool,
    matrices: Vec<[f32; 16]>,
}

impl Drawn {
    fn part(&self, part: usize) -> Vec3 {
        let [.., x, y, z, _] = self.matrices[part];
        Vec3::new(x, y, z)
    }
}

impl Stage {
    fn draw_around(&mut self, around: LandblockId, sampling: Sampling) -> Vec<Drawn> {
        let keep = |figure: Figure| Drawn {
            id: figure.id(),
            has_changed: figure.has_changed(),
            matrices: figure.matrices().to_vec(),
        };
        self.world.figures(around, sampling).map(keep).collect()
    }

    fn frame(&mut self, sampling: Sampling) -> Vec<Drawn> {
        self.world.update(FRAME, &mut self.events).unwrap();
        self.draw_around(HERE, sampling)
    }

    /// Where the first object's first part is drawn in each of so many frames.
    fn track(&mut self, frames: usize) -> Vec<Vec3> {
        (0..frames)
            .map(|_| self.frame(Sampling::Smooth)[0].part(0))
            .collect()
    }
}

/// A creature whose one part is at its origin, and which runs 4 m/s by root motion at 30 frames a second.
fn runner(position: Position, is_local: bool) -> Stage {
    use acmotion::records::{AnimationBuilder, Clip, SetupBuilder, TableBuilder};

    let (table, setup, stride) = (
        TableId(0x0900_0009),
        SetupId(0x0200_0009),
        AnimationId(0x0300_0099),
    );
    let animation =
        AnimationBuilder::new(stride, 1, 20).root_motion(|_| Vec3::new(0.0, 4.0 / 30.0, 0.0));
    let cycles = [
        (M::READY, 0.0),
        (M::FALLING, 0.0),
        (M::WALK_FORWARD, 30.0),
        (M::RUN_FORWARD, 30.0),
    ];
    let plain = TableBuilder::new(table, M::NON_COMBAT).style(M::NON_COMBAT, M::READY);
    let moves = cycles.into_iter().fold(plain, |table, (command, rate)| {
        table.cycle(M::NON_COMBAT, command, Clip::whole(stride, rate))
    });
    let mut stage = Stage::new();
    let library = stage.world.library_mut();
    library.add(animation.build()).unwrap();
    library.add(moves.build()).unwrap();
    library
        .add(SetupBuilder::new(setup, [MeshId(0x0100_0001)]).build())
        .unwrap();
    if is_local {
        stage.send(A, Update::Player);
    }
    let (table, setup) = (Some(table), Some(setup));
    stage.create(
        A,
        Description {
            table,
            setup,
            ..creature(position)
        },
    );
    stage
}

#[test]
fn by_default_nothing_moves_between_steps() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    let mut last = stage.frame(Sampling::default());
    for frame in 0..200 {
        if frame % 7 == 0 {
            stage.tell(A, state([M::RUN_FORWARD, M::SITTING][frame % 2]));
        }
        let before = stage.world.now();
        let drawn = stage.frame(Sampling::default());
        let has_stepped = stage.world.now() > before;
        assert!(has_stepped || (!drawn[0].has_changed && drawn[0].matrices == last[0].matrices));
        assert!(drawn[0].has_changed || drawn[0].matrices == last[0].matrices);
        if has_stepped {
            assert_eq!(drawn[0].part(0), stage.origin(A) + stage.part(A));
        }
        last = drawn;
    }
}

#[test]
fn a_runner_never_enters_a_hosts_wall_and_does_not_shake_against_it() {
    let mut stage = runner(at(0.0, 0.0), true);
    stage
        .world
        .set_collision(|world: &World, _: ObjectId, request: &Request| {
            let mut report = world.ground().sweep(request)?;
            report.position.origin.y = report.position.origin.y.min(3.0);
            Ok(report)
        });
    stage.key(Input::Press(M::WALK_FORWARD.into()));
    let track = stage.track(288);
    assert!(track.is_sorted_by(|a, b| a.y <= b.y));
    assert!(track[144..].iter().all(|at| at.y == 3.0));
}

#[test]
fn a_remote_runner_with_true_positions_never_steps_back() {
    for frames_between in [144, 29] {
        let mut stage = runner(at(0.0, 0.0), false);
        stage.tell(A, state(M::RUN_FORWARD));
        let mut track = Vec::new();
        while track.len() < 1440 {
            track.extend(stage.track(frames_between));
            stage.correct(A, at(0.0, 4.0 * track.len() as f32 / 144.0), 0);
        }
        let worst = track
            .windows(2)
            .map(|pair| pair[0].y - pair[1].y)
            .fold(0.0, f32::max);
        assert!(
            worst <= 0.02,
            "{worst} m back, every {frames_between} frames"
        );
        assert!((track[1439].y - 40.0).abs() < 0.5, "{:?}", track[1439]);
    }
}

#[test]
fn a_jump_moves_in_every_frame_however_uneven_the_frames_are() {
    for unevenness in [0.0, 0.6] {
        let mut stage = runner(at(0.0, 0.0), true);
        stage.key(Input::SetAbilities(Abilities::from_skills(0, 300, 0.0)));
        stage.track(10);
        stage.key(Input::Jump(1.0));
        let mut heights: Vec<_> = (0..400)
            .map(|frame| {
                let seconds = FRAME * (1.0 + unevenness * f64::from(frame * 7 % 5 - 2) / 2.0);
                stage.world.update(seconds, &mut stage.events).unwrap();
                stage.draw_around(HERE, Sampling::Smooth)[0].part(0).z
            })
            .collect();
        heights.retain(|&z| z > 0.01);
        assert!(heights.len() > 144, "{}", heights.len());
        assert!(heights.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn a_teleport_is_not_smeared() {
    let mut stage = runner(at(0.0, 0.0), false);
    stage.tell(A, state(M::RUN_FORWARD));
    stage.track(22);
    stage.correct(A, at(50.0, 0.0), 1);
    assert!(stage.track(20).iter().all(|at| at.x == 50.0));
}

#[test]
fn crossing_a_landblocks_edge_is_as_smooth_as_any_other_stride() {
    let mut stage = runner(at(5.0, 190.0), false);
    stage.tell(A, state(M::RUN_FORWARD));
    let track = stage.track(144);
    assert!(
        track
            .windows(2)
            .all(|pair| (0.0..0.06).contains(&(pair[1].y - pair[0].y)))
    );
    let figure = stage.world.figures(HERE, Sampling::Smooth).next().unwrap();
    assert_eq!(figure.cell() >> 16, 0x0102);
    let seen_from_there = stage.draw_around(LandblockId::new(1, 2), Sampling::Smooth);
    assert!(seen_from_there[0].has_changed);
    assert!((seen_from_there[0].part(0).y + 192.0 - track[143].y).abs() < 1e-4);
}

#[test]
fn b6_a_held_item_stays_on_its_part_in_every_frame() {
    for sampling in BOTH {
        let mut stage = Stage::with(creature(at(0.0, 0.0)));
        let item = Description {
            setup: Some(CHEST),
            parent: Some(A),
            location: 1,
            placement: 0,
            ..Description::default()
        };
        stage.create(B, item);
        let turn = M::TURN_RIGHT;
        stage.tell(
            A,
            MotionState {
                turn,
                ..state(M::RUN_FORWARD)
            },
        );
        for _ in 0..144 {
            let drawn = stage.frame(sampling);
            let (hand, item) = (drawn[0].matrices[2], drawn[1].matrices[0]);
            assert!(
                (0..16).all(|at| (hand[at] - item[at]).abs() < 1e-5),
                "{hand:?} {item:?}"
            );
        }
        assert!(stage.origin(A).length() > 2.0);
    }
}

#[test]
fn frozen_hidden_and_far_objects_do_not_twitch() {
    let far = ObjectId(4);
    for sampling in BOTH {
        let mut stage = Stage::with_player();
        for (id, y) in [(B, 0.0), (C, 0.0), (far, 150.0)] {
            stage.create(id, creature(at(3.0, y)));
            stage.tell(id, state(M::RUN_FORWARD));
        }
        (0..20).for_each(|_| drop(stage.frame(sampling)));
        stage.set_state(B, PhysicsState::FROZEN);
        stage.set_state(C, PhysicsState::HIDDEN);
        let frames: Vec<_> = (0..100).map(|_| stage.frame(sampling)).collect();
        for drawn in &frames[11..] {
            assert_eq!(drawn.len(), 4);
            assert_eq!(drawn[1..], frames[11][1..]);
            assert!(drawn[1..].iter().all(|figure| !figure.has_changed));
        }
    }
}

#[test]
fn only_what_can_be_seen_is_drawn() {
    let mut stage = Stage::with_player();
    stage.create(B, creature(at(3.0, 0.0)));
    stage.create(C, creature(at(6.0, 0.0)));
    let ids = |stage: &mut Stage| -> Vec<_> {
        let drawn = stage.draw_around(HERE, Sampling::default());
        drawn
            .iter()
            .map(|figure| (figure.id, figure.has_changed))
            .collect()
    };
    assert_eq!(ids(&mut stage), [(A, true), (B, true), (C, true)]);
    stage.set_state(B, PhysicsState::NO_DRAW);
    stage.correct(
        C,
        Position {
            cell: 0x0909_0001,
            ..at(0.0, 0.0)
        },
        1,
    );
    assert_eq!(ids(&mut stage), [(A, false)]);
    stage.set_state(B, PhysicsState::empty());
    stage.correct(C, at(6.0, 0.0), 2);
    assert_eq!(ids(&mut stage), [(A, false), (B, true), (C, true)]);
}

#[test]
fn p29_parts_that_an_animation_lacks_stay_where_they_last_were() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    let before = stage.frame(Sampling::default()).remove(0);
    stage.tell(A, actions(M::READY, &[M::CHEER]));
    stage.run(2);
    assert_eq!(stage.showing(A).0, Take::TwoParts);
    let after = stage
        .draw_around(LandblockId::new(0, 1), Sampling::default())
        .remove(0);
    assert_eq!(after.part(1).x, 192.0 + f32::from(Take::TwoParts as u8));
    assert_eq!(after.part(3), before.part(3) + Vec3::new(192.0, 0.0, 0.0));
}

#[test]
fn a_host_that_times_its_own_steps_blends_by_its_own_lead() {
    let mut stage = runner(at(0.0, 0.0), false);
    stage.tell(A, state(M::RUN_FORWARD));
    stage.track(1);
    stage.world.begin_step(0.5, &mut stage.events).unwrap()[0]
        .to
        .origin
        .y = 1.0;
    stage.world.end_step(&mut stage.events);
    for (lead, y) in [(f32::NAN, 0.0), (0.125, 0.25), (0.25, 0.5), (9.0, 1.0)] {
        let mut figures = stage.world.figures_after(lead, HERE, Sampling::Smooth);
        assert_eq!(figures.next().unwrap().matrices()[0][13], y);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_draw_the_same_figures() {
    let mut stage = Stage::new();
    for id in (0..300).map(ObjectId) {
        stage.create(id, creature(at(id.0 as f32 / 2.0, 0.0)));
        stage.tell(id, state(M::RUN_FORWARD));
    }
    stage.track(12);
    let mut threaded = stage.world.clone();
    threaded.update(FRAME, &mut stage.events).unwrap();
    let drawn = stage.frame(Sampling::Smooth);
    let figures = threaded.par_figures(HERE, Sampling::Smooth);
    assert!(
        figures
            .map(|figure| figure.matrices())
            .eq(drawn.iter().map(|figure| &figure.matrices[..]))
    );
}

#[test]
fn p29_a_part_that_stays_behind_still_takes_a_new_size() {
    let mut stage = Stage::with(creature(at(0.0, 0.0)));
    stage.tell(A, actions(M::READY, &[M::CHEER]));
    stage.track(20);
    stage.apply(A, Input::SetScale(2.0));
    let drawn = stage.draw_around(HERE, Sampling::Smooth);
    assert!(drawn[0].matrices.iter().all(|matrix| matrix[0] == 2.0));
}

#[test]
fn a_model_with_no_pose_at_all_goes_where_its_object_does() {
    let mut stage = Stage::new();
    let bare = Description {
        table: None,
        ..stage.holder(at(5.0, 0.0))
    };
    stage.create(A, bare);
    stage.track(1);
    stage.world.place(A, at(50.0, 0.0)).unwrap();
    assert_eq!(stage.track(1)[0].x, 50.0);
}

#[test]
fn b6_a_held_item_cannot_be_placed_out_of_a_sleeping_hand() {
    let mut stage = Stage::with(door(M::OFF, at(5.0, 0.0)));
    stage.create(
        B,
        Description {
            setup: Some(CHEST),
            parent: Some(A),
            location: 1,
            ..Description::default()
        },
    );
    stage.run(40);
    let in_hand = stage.origin(B);
    stage.world.place(B, at(50.0, 50.0)).unwrap();
    assert_eq!(stage.origin(B), in_hand);
}

#[test]
fn b54_scenery_that_turns_is_drawn_turning_though_its_animation_is_still() {
    use acmotion::records::{ScriptBuilder, SetupBuilder};

    let (setup, script) = (SetupId(0x0200_0009), ScriptId(0x3300_0001));
    let vane =
        SetupBuilder::new(setup, [MeshId(0x0100_0001)]).default_animation(Take::Flutter.id());
    let spin = HookPayload::SetOmega {
        omega: Vec3::new(0.0, 0.0, 0.05),
    };
    let mut stage = Stage::new();
    stage.world.library_mut().add(vane.build()).unwrap();
    stage
        .world
        .library_mut()
        .add(ScriptBuilder::new(script).hook(0.0, spin).build())
        .unwrap();
    let (setup, state) = (Some(setup), PhysicsState::STATIC);
    stage.create(
        A,
        Description {
            setup,
            state,
            ..door(M::OFF, at(0.0, 0.0))
        },
    );
    stage.send(A, Update::PlayScript { script });
    for _ in 0..60 {
        stage.run(1);
        let east = stage.world.position(A).unwrap().rotation * Vec3::new(1.0, 0.0, 0.0);
        let drawn = stage.draw_around(HERE, Sampling::default());
        assert!((drawn[0].matrices[0][0] - east.x).abs() < 1e-5);
    }
    assert!(stage.heading(A) < 200.0);
}
