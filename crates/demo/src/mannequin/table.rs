//! The mannequin's motion table, laid out like the game's human table (S29, S31).
//!
//! As there, no link joins walking to running, so that change goes through Ready (S14), and none
//! leads to or from a turn or a sidestep.

use motion_table::{Clip, Entry, EntryFlags, MotionCommand as M, MotionTable, TableBuilder};

use super::animations::Move;
use super::gaits::{SIDESTEP_SPEED, TURN_RATE};
use crate::{FRAME_RATE, MANNEQUIN_TABLE};

/// What differs between the two styles.
struct Stance {
    style: M,
    ready: Move,
    sidestep: Move,
    turn: Move,
    die: Move,
    /// What leads from this style's Ready to the plain standing pose, and back.
    leave: Option<Clip>,
    resume: Option<Clip>,
}

pub(super) fn table() -> MotionTable {
    let (peace, combat) = (M::NON_COMBAT, M::HAND_COMBAT);
    let stances = [
        Stance {
            style: peace,
            ready: Move::Idle,
            sidestep: Move::Sidestep,
            turn: Move::Turn,
            die: Move::Die,
            leave: None,
            resume: None,
        },
        Stance {
            style: combat,
            ready: Move::Guard,
            sidestep: Move::GuardedSidestep,
            turn: Move::GuardedTurn,
            die: Move::GuardedDie,
            leave: Some(at_speed(Move::RaiseGuard, -2.0)),
            resume: Some(at_speed(Move::RaiseGuard, 2.0)),
        },
    ];
    stances
        .into_iter()
        .fold(TableBuilder::new(MANNEQUIN_TABLE, peace), add_stance)
        .modifier(M::NONE, M::SIDE_STEP_RIGHT, sideways([]))
        .modifier(M::NONE, M::TURN_RIGHT, turning([]))
        .cycle(peace, M::SITTING, held(Move::Sit))
        .link(peace, M::READY, M::SITTING, play(Move::Sit))
        .link(peace, M::SITTING, M::READY, at_speed(Move::Sit, -1.0))
        .link(peace, M::READY, M::WAVE, play(Move::Wave))
        .link(peace, M::READY, combat, play(Move::RaiseGuard))
        .link(combat, M::READY, peace, at_speed(Move::RaiseGuard, -1.0))
        .link(combat, M::READY, M::ATTACK_HIGH_1, play(Move::Punch))
        .link(combat, M::READY, M::ATTACK_MED_1, play(Move::Kick))
        .build()
}

fn add_stance(table: TableBuilder, stance: Stance) -> TableBuilder {
    let Stance {
        style,
        ready,
        sidestep,
        turn,
        die,
        leave,
        resume,
    } = stance;
    let from_ready = |name| Entry::new(leave.into_iter().chain([play(name)]));
    let to_ready = |name| Entry::new([play(name)].into_iter().chain(resume));
    // On the move these cycles are refused, and the modifiers act instead (S30).
    let on_the_spot = EntryFlags::FROM_DEFAULT_ONLY;

    let mut table = table
        .style(style, M::READY)
        .cycle(style, M::READY, play(ready))
        .cycle(
            style,
            M::SIDE_STEP_RIGHT,
            sideways([play(sidestep)]).with_flags(on_the_spot),
        )
        .cycle(
            style,
            M::TURN_RIGHT,
            turning([play(turn)]).with_flags(on_the_spot),
        )
        .cycle(style, M::FALLING, play(Move::Fall))
        .link(style, M::READY, M::FALLING, play(Move::TakeOff))
        .link(style, M::FALLING, M::READY, to_ready(Move::Land))
        .cycle(style, M::DEAD, held(die))
        .link(style, M::READY, M::DEAD, play(die));
    for (command, start, cycle, stop) in [
        (
            M::WALK_FORWARD,
            Move::StartWalking,
            Move::Walk,
            Move::StopWalking,
        ),
        (
            M::RUN_FORWARD,
            Move::StartRunning,
            Move::Run,
            Move::StopRunning,
        ),
    ] {
        table = table
            .cycle(style, command, play(cycle))
            .link(style, M::READY, command, from_ready(start))
            .link(style, command, M::READY, to_ready(stop))
            .link(style, command, M::FALLING, play(Move::TakeOff));
    }
    table
}

fn at_speed(name: Move, speed: f32) -> Clip {
    Clip::whole(name.id(), FRAME_RATE * speed)
}

fn play(name: Move) -> Clip {
    at_speed(name, 1.0)
}

/// A cycle that stays on a link's last frame, and can neither turn nor slide.
fn held(name: Move) -> Entry {
    let last = name.last_frame();
    Entry::new([Clip::new(name.id(), last, last, 0.0)]).with_flags(EntryFlags::NO_MODIFIERS)
}

fn sideways(clips: impl IntoIterator<Item = Clip>) -> Entry {
    Entry::new(clips).with_velocity([SIDESTEP_SPEED, 0.0, 0.0])
}

fn turning(clips: impl IntoIterator<Item = Clip>) -> Entry {
    Entry::new(clips).with_omega([0.0, 0.0, TURN_RATE])
}
