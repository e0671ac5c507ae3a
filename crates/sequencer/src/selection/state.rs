//! Where an object stands in its table (S4).

use motion_table::MotionCommand;
use smallvec::SmallVec;

/// S4's action list is left out: no rule reads it, and the pending queue names the same actions.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) style: MotionCommand,
    /// The style's default substate.
    pub(crate) rest: MotionCommand,
    pub(crate) substate: MotionCommand,
    pub(crate) speed: f32,
    /// Commands and speeds, newest **last**.
    pub(crate) modifiers: SmallVec<[(MotionCommand, f32); 2]>,
}

impl Default for State {
    fn default() -> Self {
        let none = MotionCommand::NONE;
        Self {
            style: none,
            rest: none,
            substate: none,
            speed: 1.0,
            modifiers: SmallVec::new(),
        }
    }
}
