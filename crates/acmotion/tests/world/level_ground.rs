//! Walking where there is no map: cells, heights and the leash.

use crate::stage::*;

/// After 7 steps of starting, it goes 0.125 m in each.
fn runner(position: Position) -> Stage {
    let mut stage = Stage::with(creature(position));
    stage.tell(A, state(M::RUN_FORWARD));
    stage
}

fn cell(stage: &Stage) -> u32 {
    stage.world.position(A).unwrap().cell
}

#[test]
fn b30_a_runner_is_always_in_its_cell_and_counts_from_where_it_was_placed() {
    for is_leashed in [false, true] {
        let mut stage = runner(at(30.0, 186.0));
        assert_eq!(cell(&stage), 0x0101_0010);
        if is_leashed {
            stage.correct(A, at(30.0, 186.0), 0);
        }
        for _ in 0..71 {
            stage.run(1);
            let position = stage.world.position(A).unwrap();
            assert_eq!(position, position.in_own_cell());
        }
        assert_eq!((cell(&stage), stage.origin(A).y), (0x0102_0009, 2.0));
        assert_eq!(
            stage.world.position_since_placing(A).unwrap().origin.y,
            194.0
        );
    }
}

#[test]
fn the_maps_edge_stops_a_runner_but_cell_0_has_no_bounds() {
    for (start, end) in [(0x01FE_0008, 191.875), (0, 199.0)] {
        let mut stage = runner(Position {
            cell: start,
            ..at(5.0, 190.0)
        });
        stage.run(79);
        assert_eq!((cell(&stage), stage.origin(A).y), (start, end));
    }
}

#[test]
fn d10_a_move_to_and_a_chase_arrive_whatever_the_goals_height() {
    for height in [1.2, -30.0] {
        let goal = Position {
            origin: Vec3::new(5.0, 15.0, height),
            ..at(0.0, 0.0)
        };
        for aim in [Goal::Position(goal.location()), Goal::Object(B)] {
            let mut stage = Stage::with(creature(at(5.0, 5.0)));
            stage.create(B, creature(goal));
            stage.apply(A, Input::Move(aim, MoveParams::default()));
            stage.run(200);
            assert_eq!(stage.endings(A), [None]);
            assert!(stage.origin(A).y > 13.0 && stage.origin(A).z == 0.0);
        }
    }
}

#[test]
fn d10_the_ground_follows_a_glide_and_is_the_contact_plane() {
    let mut stage = Stage::with(creature(at(5.0, 5.0)));
    stage.run(1);
    let step_up = Position {
        origin: Vec3::new(7.0, 5.0, 2.0),
        ..at(0.0, 0.0)
    };
    stage.correct(A, step_up, 0);
    assert_eq!(stage.watch(A, 32), [Take::Idle]);
    assert!((stage.origin(A) - step_up.origin).length() < 0.05);
    let plane = stage.world.contact_plane(A).unwrap();
    assert_eq!(plane, physics::Plane::level(stage.origin(A).z));
}

#[test]
fn a_glide_takes_the_servers_cell_indoors_and_out_again() {
    let mut stage = Stage::with(creature(at(22.0, 5.0)));
    stage.run(1);
    // The last is too near to glide to (O12).
    for (x, sent, taken) in [
        (26.0, 0x0105, 0x0105),
        (30.0, 0x0001, 0x0009),
        (30.0, 0x0106, 0x0106),
    ] {
        stage.correct(
            A,
            Position {
                cell: 0x0101_0000 | sent,
                ..at(x, 5.0)
            },
            0,
        );
        stage.run(32);
        assert_eq!(cell(&stage), 0x0101_0000 | taken);
    }
}

#[test]
fn o17_the_leash_holds_a_runner_until_its_next_position() {
    for (cell, most) in [(0x0101_0001, 50.0), (0x0101_0100, 20.0)] {
        let start = Position {
            cell,
            ..at(5.0, 0.0)
        };
        let mut stage = runner(start);
        stage.correct(A, start, 0);
        stage.run(2000);
        let held = stage.world.position(A).unwrap();
        assert!(
            (most - 0.3..=most + 0.01).contains(&held.origin.y),
            "{held:?}"
        );

        stage.correct(A, held, 0);
        stage.run(32);
        assert!((stage.origin(A).y - held.origin.y - 4.0).abs() < 1e-3);
    }
}

#[test]
fn o17_a_player_far_from_the_servers_position_cannot_jump_until_it_teleports() {
    let mut stage = Stage::with_player();
    stage.correct(A, at(0.0, 46.0), 0);
    let jumped = stage.world.apply(A, Input::Jump(1.0), &mut stage.events);
    assert!(jumped.is_err());
    stage.correct(A, at(0.0, 46.0), 1);
    stage.apply(A, Input::Jump(1.0));
}

#[test]
fn a_host_with_its_own_physics_keeps_cells_and_the_leash_to_itself() {
    let mut stage = Stage::new();
    stage.world.settings_mut().flat_ground = false;
    stage.create(A, creature(at(5.0, 150.0)));
    stage.tell(A, state(M::RUN_FORWARD));
    stage.correct(A, at(5.0, 150.0), 0);
    stage.run(647);
    assert_eq!((cell(&stage), stage.origin(A).y), (0x0101_0001, 230.0));
}
