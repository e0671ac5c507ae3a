//! Faults that other implementations shipped, each with its right outcome.

use crate::records::Take::*;
use crate::stage::*;

const OPEN: HookPayload = HookPayload::Ethereal { on: 1 };
const SHUT: HookPayload = HookPayload::Ethereal { on: 0 };

fn monster() -> Stage {
    Stage::with(creature(at(0.0, 0.0)))
}

fn turn_to(desired_heading: f32, speed: f32) -> Movement {
    let params = MoveParams {
        desired_heading,
        speed,
        ..MoveParams::default()
    };
    order(MovementKind::TurnToHeading { params })
}

#[test]
fn an_empty_update_stops_the_legs() {
    let mut stage = monster();
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(32);
    stage.tell(A, MotionState::default());
    let stopped_at = stage.origin(A);
    assert_eq!(stage.watch(A, 64), [Stop, Idle]);
    assert_eq!(stage.actor(A).sequencer().style(), M::NON_COMBAT);
    assert!(stopped_at.y > 2.0);
    assert_eq!(stage.origin(A), stopped_at);
}

#[test]
fn a_jump_shows_falling_and_ends_on_landing_with_no_packet() {
    let mut stage = monster();
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(16);
    stage.apply(A, Input::Contact(Contact::Air));
    stage.tell(A, MotionState::default());
    stage.run(16);
    assert_eq!(stage.watch(A, 32), [Fall]);
    stage.apply(A, Input::Contact(Contact::Ground));
    assert_eq!(stage.watch(A, 32), [Idle]);
}

#[test]
fn a_left_turn_is_a_negative_right_turn_and_does_not_outlast_its_goal() {
    let mut stage = monster();
    stage.tell(A, turn_to(270.0, 1.0));
    stage.run(2);
    let playing = stage.actor(A).sequencer();
    assert_eq!((playing.substate(), playing.speed()), (M::TURN_RIGHT, -1.0));
    stage.run(64);
    let heading = stage.heading(A);
    assert!((heading - 270.0).abs() < 1e-3, "{heading}");
    stage.tell(A, actions(M::READY, &[M::ATTACK_HIGH_1]));
    assert_eq!(stage.watch(A, 16), [Attack, Idle]);
    assert_eq!(stage.heading(A), heading);
}

#[test]
fn a_fast_turner_is_set_on_its_goal_once() {
    let mut stage = monster();
    stage.tell(A, turn_to(10.0, 30f32.to_radians() / 1.5 / STEP));
    let mut headings = Vec::new();
    for _ in 0..16 {
        stage.run(1);
        headings.push(stage.heading(A));
    }
    assert!(
        headings.is_sorted() && (headings[15] - 10.0).abs() < 1e-3,
        "{headings:?}"
    );
    assert_eq!(stage.count(A, Event::SetHeading { degrees: 10.0 }), 1);
    assert_eq!(stage.endings(A), [None]);
}

#[test]
fn a_monster_turns_runs_and_arrives_once() {
    let mut stage = monster();
    let (target, params) = (at(0.0, -20.0).location(), MoveParams::default());
    stage.tell(
        A,
        order(MovementKind::MoveToPosition {
            target,
            params,
            run_rate: 1.0,
        }),
    );
    let mut cycles = stage.watch(A, 320);
    cycles.retain(|take| ![Start, Stop].contains(take));
    assert!(
        cycles.ends_with(&[Turn, Run, Idle]) && cycles.len() <= 4,
        "{cycles:?}"
    );
    assert_eq!(stage.endings(A), [None]);
    // M4: the 0.6 m is measured from its body, of radius 0.5 m.
    assert!(
        stage
            .world
            .position(A)
            .unwrap()
            .location()
            .distance_to(target)
            <= 1.1
    );
}

#[test]
fn a_link_from_anywhere_fills_a_gap_in_the_links_from_ready() {
    let mut stage = monster();
    stage.tell(A, state(M::SITTING));
    assert_eq!(stage.watch(A, 32), [SitDown, Sit]);
}

#[test]
fn chained_wind_ups_play_in_order_and_are_not_played_again() {
    let mut stage = monster();
    let chain = actions(
        M::READY,
        &[M::MAGIC_POWER_UP_01, M::ATTACK_HIGH_1, M::MAGIC_POWER_UP_01],
    );
    stage.tell(A, chain.clone());
    assert_eq!(stage.watch(A, 32), [WindUp, Attack, WindUp, Idle]);
    assert_eq!(stage.tell(A, chain), Receipt::Applied);
    assert_eq!(stage.watch(A, 32), [Idle]);
}

#[test]
fn the_players_own_emote_plays_at_once_is_sent_and_plays_once() {
    let mut stage = Stage::with_player();
    stage.apply(A, Input::Press(M::WAVE.into()));
    assert_eq!(stage.showing(A), (Wave, 0.0));
    assert!(stage.count(A, Event::SendState) > 0);
    let sent = stage.actor(A).outgoing(at(0.0, 0.0)).actions;
    assert_eq!(
        sent.iter().map(|action| action.command).collect::<Vec<_>>(),
        [M::WAVE]
    );

    stage.run(8);
    let movement = ServerState {
        actions: sent,
        ..ServerState::default()
    }
    .into();
    let echo = MotionUpdate {
        instance: 0,
        sequence: 1,
        control: 0,
        autonomous: true,
        movement,
    };
    assert_eq!(stage.send(A, Update::Motion(echo)), Receipt::Echo);
    stage.run(160);
    assert_eq!(stage.hooks(A).len(), 1);
}

#[test]
fn a_corpse_is_first_seen_lying_still() {
    let mut stage = Stage::with(Description {
        movement: Some(state(M::DEAD).into()),
        ..creature(at(0.0, 0.0))
    });
    for _ in 0..16 {
        assert_eq!(stage.showing(A), (Die, 7.0));
        stage.run(1);
    }
    assert_eq!(stage.hooks(A), []);
}

#[test]
fn a_door_swings_each_way_with_one_hook_and_an_open_one_is_open_at_once() {
    let mut stage = Stage::with(door(M::OFF, at(0.0, 0.0)));
    let mut swing = |command| {
        stage.tell(A, state(command));
        let frame = |_| {
            stage.run(1);
            stage.showing(A).1 as u8
        };
        (0..10).map(frame).collect::<Vec<_>>()
    };
    assert_eq!(swing(M::ON), [1, 2, 3, 4, 5, 6, 7, 7, 7, 7]);
    assert_eq!(swing(M::OFF), [6, 5, 4, 3, 2, 1, 0, 0, 0, 0]);
    assert_eq!(stage.hooks(A), [OPEN, SHUT]);
    assert_eq!(stage.world.position(A), Some(at(0.0, 0.0)));

    stage.create(B, door(M::ON, at(5.0, 0.0)));
    assert_eq!(stage.showing(B), (Swing, 7.0));
}

#[test]
fn a_door_opened_far_away_fires_its_hook_once_the_player_is_near() {
    let mut stage = Stage::with_player();
    stage.create(B, door(M::OFF, at(0.0, 150.0)));
    stage.tell(B, state(M::ON));
    stage.run(64);
    assert_eq!(stage.hooks(B), []);
    stage.world.place(A, at(0.0, 140.0)).unwrap();
    stage.run(64);
    assert_eq!(stage.hooks(B), [OPEN]);
}

#[test]
fn an_attack_is_not_blended_with_the_run_and_an_aim_plays_its_cycle() {
    let mut stage = monster();
    stage.tell(A, state(M::RUN_FORWARD));
    stage.run(19);
    stage.tell(A, actions(M::RUN_FORWARD, &[M::ATTACK_HIGH_1]));
    stage.run(3);
    assert_eq!(stage.part(A), Vec3::new(Attack as u32 as f32, 3.0, 0.0));

    stage.tell(
        A,
        MotionState {
            style: M::BOW_COMBAT,
            ..state(M::AIM_LEVEL)
        },
    );
    stage.run(32);
    assert_eq!(stage.watch(A, 32), [Aim]);
}

#[test]
fn an_emote_does_not_survive_leaving_and_entering_the_world() {
    let mut stage = monster();
    stage.tell(A, actions(M::READY, &[M::WAVE]));
    stage.run(62);
    assert_eq!(stage.showing(A), (Wave, 62.0));
    stage.apply(A, Input::LeaveWorld);
    stage.apply(A, Input::EnterWorld(Contact::Ground));
    assert_eq!(stage.showing(A), (Idle, 0.0));
    stage.run(8);
    let ended = |success| {
        stage.count(
            A,
            Event::Done {
                command: M::WAVE,
                success,
            },
        )
    };
    assert_eq!([false, true].map(ended), [1, 0]);
}

#[test]
fn p29_an_animation_with_fewer_parts_moves_those_and_leaves_the_rest() {
    let mut stage = monster();
    let mut parts = [Transform::IDENTITY; 4];
    let mut pose = |stage: &Stage| {
        stage
            .actor(A)
            .pose(Sampling::default())
            .transforms(Transform::IDENTITY, &mut parts)
    };
    assert_eq!(pose(&stage), 4);
    stage.tell(A, actions(M::READY, &[M::CHEER]));
    stage.run(2);
    assert_eq!(pose(&stage), 2);
    assert_eq!(
        parts.map(|part| part.origin.x as u32),
        [TwoParts, TwoParts, Idle, Idle].map(|take| take as u32)
    );
}

#[test]
fn a_standing_long_jump_stays_put_is_flagged_and_leaps_forward() {
    let mut stage = Stage::with_player();
    stage.run(1);
    stage.apply(A, Input::ChargeJump);
    stage.apply(A, Input::Press(M::WALK_FORWARD.into()));
    stage.run(16);
    assert_eq!(stage.origin(A), Vec3::ZERO);
    assert!(stage.actor(A).outgoing(at(0.0, 0.0)).long_jump);
    stage.apply(A, Input::ReleaseJump(0.5));
    let launches = stage.heard(A, |event| match event {
        Event::Launch { velocity } => Some(velocity),
        _ => None,
    });
    assert!(
        matches!(launches[..], [Vec3 { y, z, .. }] if y > 3.0 && z > 0.0),
        "{launches:?}"
    );
}

#[test]
fn a_cold_cache_lists_the_missing_animations_and_plays_nothing() {
    let mut library = Library::new();
    library.add(record(DOOR.0)).unwrap();
    assert_eq!(library.missing(Some(DOOR), None), [Swing.id().0]);
    let error = library.body(Some(DOOR), None).unwrap_err();
    assert_eq!(error.to_string(), "missing records: animation 0x03000010");
}
