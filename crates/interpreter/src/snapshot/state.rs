//! An interpreter's whole state, and what makes one impossible.

use std::sync::Arc;

use sequencer::Rig;
use sequencer::snapshot::{Impossible, StoredSequencer, require};
use serde::{Deserialize, Serialize};

use super::controls::{Controls, HeldKeys, migrate_flags};
use super::scalars::{Command, Hex, Product, Real32, Real64};
use super::values::{
    Abilities, Action, Contact, Goal, HoldKey, Location, MotionState, MoveParams, Position,
    Sequences, Size, require_unit,
};
use super::{Changed, Check, Form, Since, VERSION};
use crate::motion::MAX_RAW_ACTIONS;
use crate::objects::{MAX_NODES, WINDOW_STEPS};
use crate::{Interpreter, interpreter, move_to, objects};

crate::stored_forms! {
    struct RawState for crate::RawState {
        motion: MotionState,
        hold_key: HoldKey,
        forward_hold: HoldKey,
        sidestep_hold: HoldKey,
        turn_hold: HoldKey,
    }

    struct Extras<V> for interpreter::Extras {
        actions: Vec<Action>,
        raw_actions: Vec<Action>,
        abilities: Abilities,
        jump_extent: Real32,
        controls: Changed<2, V, HeldKeys, Controls>,
        mover: Mover,
        watch: Option<Watch>,
        sticky: Option<Sticky>,
        glide: Glide,
    }



    struct Mover for move_to::Mover {
        goal: Option<Goal>,
        params: MoveParams,
        hold: HoldKey,
        legs: [Option<Leg>; 3],
        start: Location,
        target: Location,
        target_size: Size,
        watched: Option<Hex>,
        reported: bool,
        current: Command,
        auxiliary: Command,
        moving_away: bool,
        recent: Mark,
        original: Mark,
        previous_heading: Real32,
        stalled_steps: u32,
    }

    enum Leg for move_to::Leg { Turn(heading: Real32), Move }
    struct Mark for move_to::Mark { distance: Real64<false>, time: Real64 }

    struct Watch for move_to::Watch {
        target: Hex,
        look_ahead: Real64<false>,
        predicted: Option<Location>,
        since: Real64,
    }

    struct Sticky for move_to::Sticky { target: Hex, radius: Product, deadline: Real64, reported: Option<Location> }

    struct Glide for objects::Glide {
        nodes: Vec<Position>,
        keep_heading: bool,
        window_steps: u8,
        window_seconds: Real64,
        mark: Real64,
        failures: u32,
        last_failed: Position,
    }
}

/// Declares the stored interpreter from the fields that convert by name.
macro_rules! stored_interpreter {
    ($($field:ident: $form:ty,)*) => {
        /// An [`Interpreter`], without its rig.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct StoredInterpreter<const V: u16 = VERSION> {
            sequencer: StoredSequencer,
            $($field: $form,)*
            /// `None` if they are all as a new object has them.
            extras: Option<Box<Extras<V>>>,
        }

        impl<const V: u16> StoredInterpreter<V> {
            /// The stored form of `live`.
            pub fn of(live: &Interpreter) -> Self {
                let extras: Option<Box<Extras<V>>> = Form::of(&live.extras);
                Self {
                    sequencer: StoredSequencer::of(&live.sequencer),
                    $($field: Form::of(&live.$field),)*
                    extras: extras.filter(|extras| **extras != Extras::of(&Default::default())),
                }
            }

            /// The interpreter again, playing `rig`.
            pub fn restore(&self, rig: &Arc<Rig>) -> Result<Interpreter, Impossible> {
                require($(self.$field.is_sound() &&)* self.extras.is_sound(), "a number that is not finite")?;
                let mut live = Interpreter {
                    sequencer: self.sequencer.restore(rig)?,
                    $($field: self.$field.live(),)*
                    extras: self.extras.live(),
                };
                if V == 1 {
                    migrate_flags(&mut live);
                }
                require_stamp(live.last_stamp)?;
                live.extras.as_deref().map_or(Ok(()), check_extras)?;
                Ok(live)
            }
        }
    };
}

stored_interpreter! {
    id: Hex,
    state: MotionState,
    raw: RawState,
    remembered_run_rate: Real32,
    scale: Real32,
    size: Size,
    placement: u32,
    physics: Hex,
    sequences: Sequences,
    last_stamp: u16,
    contact: Contact,
    creature: bool,
    local: bool,
    in_world: bool,
    autonomous: bool,
    long_jump: bool,
    appearance: Since<2, V, u16>,
    carried: Since<2, V, bool>,
    lost_table: Since<2, V, bool>,
}

fn require_stamp(stamp: u16) -> Result<(), Impossible> {
    require(stamp <= 0x7FFF, "an action stamp of more than 15 bits")
}

fn check_extras(extras: &interpreter::Extras) -> Result<(), Impossible> {
    let interpreter::Extras {
        controls,
        mover,
        watch,
        sticky,
        glide,
        ..
    } = extras;
    require(
        extras.raw_actions.len() <= MAX_RAW_ACTIONS,
        "too many of the player's own actions",
    )?;
    require_stamp(controls.stamp)?;

    require(
        sticky.is_none() || !mover.is_active(),
        "an object that is both stuck and moving to a goal",
    )?;
    let target = sticky.map(|sticky| sticky.target).or(mover.watched);
    require(
        watch.map(|watch| watch.target) == target,
        "a watch that is not on the target",
    )?;

    require(
        glide.nodes.len() <= MAX_NODES,
        "too many positions to glide to",
    )?;
    require(
        glide.window_steps < WINDOW_STEPS,
        "a glide past the end of its window",
    )?;
    glide
        .nodes
        .iter()
        .chain([&glide.last_failed])
        .try_for_each(|&node| require_unit(node))
}
