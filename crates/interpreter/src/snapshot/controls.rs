//! The key layer, and its migration from version 1.

use motion_table::MotionCommand;
use serde::Deserialize;

use super::Form;
use super::scalars::Real64;
use super::values::Key;
use crate::local::MOVEMENT_KEYS;
use crate::{HoldKey, Interpreter};

crate::stored_forms! {
    pub struct Controls for crate::Controls {
        listed: [Option<Key>; 6],
        down: [bool; 6],
        auto_run: bool,
        auto_run_key: bool,
        run_key: bool,
        run_by_default: bool,
        posing: bool,
        charge: Option<Real64>,
        logged_off: bool,
        stamp: u16,
        has_control: bool,
        keyed: bool,
        mouse: Option<Mouse>,
    }

    pub struct Mouse for crate::local::Mouse { sent_at: Option<Real64>, unsent: bool }
}

/// All that version 1 kept of the keys.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct HeldKeys {
    held: Vec<Key>,
    stamp: u16,
}

impl From<HeldKeys> for Controls {
    fn from(old: HeldKeys) -> Self {
        let mut live = crate::Controls {
            stamp: old.stamp,
            keyed: !old.held.is_empty(),
            ..Default::default()
        };
        for key in old.held.iter().map(Form::live).take(MOVEMENT_KEYS.len()) {
            // Auto-run was a held key with a gait of its own.
            live.auto_run |= (key.command, key.hold) == (MotionCommand::WALK_FORWARD, HoldKey::Run);
            live.note(crate::Input::Press(key));
        }
        Self::of(&live)
    }
}

/// Version 1 had no flags of the keys' own, and read the interpreter's in their place.
pub(super) fn migrate_flags(me: &mut Interpreter) {
    let mut controls = me.controls();
    controls.has_control = me.autonomous && (me.local || controls.keyed);
    controls.run_key = me.raw.hold_key == HoldKey::Run;
    controls.charge = (me.local && me.long_jump).then_some(0.0);
    if controls != me.controls() {
        me.extras().controls = controls;
    }
}
