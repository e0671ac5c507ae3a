//! Infers the keys that turned one recorded state into the next (keys.md, read backwards).

use acmotion::{
    Actor, Controls, HoldKey, Input, Motion, MotionCommand as M, MoveToState, RawState,
};

use super::ahead::Sequel;

/// The two keys of each axis, in the order of [`motions`].
const AXES: [[M; 2]; 3] = [
    [M::WALK_FORWARD, M::WALK_BACKWARDS],
    [M::SIDE_STEP_RIGHT, M::SIDE_STEP_LEFT],
    [M::TURN_RIGHT, M::TURN_LEFT],
];

/// What a state has on each axis: forward, sidestep and turn.
fn motions(state: &RawState) -> [Option<Motion>; 3] {
    let keys = state.motion;
    [
        (keys.forward, keys.forward_speed, state.forward_hold),
        (keys.sidestep, keys.sidestep_speed, state.sidestep_hold),
        (keys.turn, keys.turn_speed, state.turn_hold),
    ]
    .map(|(command, speed, hold)| {
        let idle = matches!(command, M::READY | M::NONE);
        (!idle).then(|| Motion::new(command).with_speed(speed).with_hold(hold))
    })
}

pub(super) fn is_idle(state: &RawState) -> bool {
    motions(state) == [None; 3]
}

/// Whether a key can start it. The mouse gives a speed and a gait of its own (K24).
fn is_keyed(motion: Motion) -> bool {
    motion == Motion::new(motion.command)
}

fn is_auto_run(motion: Motion) -> bool {
    motion == Motion::new(M::WALK_FORWARD).with_hold(HoldKey::Run)
}

fn counts(controls: Controls, key: M) -> bool {
    controls.counted_keys().any(|counted| counted == key)
}

/// The keys that are still down after a halt (K8).
fn forgotten(controls: Controls) -> impl Iterator<Item = M> {
    controls
        .keys_down()
        .filter(move |&key| !counts(controls, key))
}

/// The fewest inputs that give `actor` the axes of `wanted`. Releases come first, since they are
/// silent only until a press takes control (K7).
pub(super) fn changes(actor: &Actor, wanted: &RawState) -> Vec<Input> {
    let controls = actor.controls();
    let acting = controls.counted_keys().count() + usize::from(controls.is_auto_running());
    // Keys come up one at a time, each with a message. Only a halt drops several in one (K8).
    if controls.has_control() && acting > 1 && is_idle(wanted) {
        return vec![Input::Cast];
    }
    let (mut releases, mut presses) = (Vec::new(), Vec::new());
    let axes = AXES
        .into_iter()
        .zip(motions(actor.raw_state()))
        .zip(motions(wanted));
    for ((pair, old), new) in axes {
        let held: Vec<M> = controls
            .counted_keys()
            .filter(|key| pair.contains(key))
            .collect();
        let auto_runs = controls.is_auto_running() && pair == AXES[0];
        let old = old.filter(|_| controls.has_control());
        match new {
            Some(new) if is_auto_run(new) => presses.extend((!auto_runs).then_some(Input::AutoRun)),
            Some(new) if old == Some(new) => {}
            Some(new) if !is_keyed(new) => presses.push(Input::Start(new)),
            Some(new) if !held.contains(&new.command) => {
                let is_down = controls.keys_down().any(|key| key == new.command);
                releases.extend(is_down.then_some(new.command));
                presses.push(Input::Press(new.command.into()));
            }
            Some(_) if auto_runs => presses.push(Input::AutoRun),
            Some(new) => releases.extend(held.last().filter(|&&newest| newest != new.command)),
            None if auto_runs || !held.is_empty() => {
                releases.extend(held);
                presses.extend(auto_runs.then_some(Input::AutoRun));
            }
            None => presses.extend(old.map(|old| {
                if pair.contains(&old.command) {
                    Input::Stop(old)
                } else {
                    Input::Press(M::READY.into())
                }
            })),
        }
    }
    releases
        .into_iter()
        .map(Input::Release)
        .chain(presses)
        .collect()
}

/// The likeliest inputs that send a state and change nothing in it (B45).
pub(super) fn repetition(actor: &Actor, state: &MoveToState) -> Vec<Input> {
    let (controls, motions) = (actor.controls(), motions(&state.state));
    let shown = |key| motions.iter().flatten().any(|motion| motion.command == key);
    if !controls.has_control() {
        // Only a press takes control back: of a key that had been let go, or of the stop key.
        return match controls.counted_keys().next_back() {
            Some(key) => vec![Input::Release(key), Input::Press(key.into())],
            None => vec![Input::Press(M::READY.into())],
        };
    }
    let idle_key = controls.counted_keys().find(|&key| !shown(key));
    if let Some(key) = idle_key.or_else(|| forgotten(controls).next()) {
        vec![Input::Release(key)]
    } else if let [Some(posture), ..] = motions
        && !AXES[0].contains(&posture.command)
    {
        vec![Input::Press(posture.command.into())]
    } else if !is_idle(&state.state) || state.long_jump {
        vec![Input::CancelJump, Input::ChargeJump]
    } else {
        vec![Input::LoseFocus]
    }
}

/// The keys that come up unreported while the server has control (K7). Any other would act again
/// once the order has played (K16), so this must be settled as the order comes.
pub(super) fn silent_releases(controls: Controls, sequel: &Sequel) -> Vec<M> {
    let mut released: Vec<M> = forgotten(controls).collect();
    let Some(next) = sequel.keys.filter(|_| !sequel.moves_until_order) else {
        return released;
    };
    let shown: Vec<M> = motions(&next.state)
        .iter()
        .flatten()
        .map(|motion| motion.command)
        .collect();
    let is_accounted_for = |key: M| {
        let is_outranked =
            |pair: &[M; 2]| pair.contains(&key) && pair.iter().any(|other| shown.contains(other));
        shown.contains(&key) || (sequel.moves_until_keys && AXES.iter().any(is_outranked))
    };
    let gone: Vec<M> = controls
        .counted_keys()
        .filter(|&key| !is_accounted_for(key))
        .collect();
    // The next state has one cause. If that is no new key, it is one of those that were held.
    if shown.iter().any(|&key| !counts(controls, key)) || gone.len() > 1 {
        released.extend(gone);
    } else if !sequel.moves_until_keys {
        released.extend(
            gone.first()
                .copied()
                .or(controls.counted_keys().next_back()),
        );
    }
    released
}
