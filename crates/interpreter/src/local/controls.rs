//! What the key layer remembers (K1).

use motion_table::MotionCommand as Command;

use crate::{HoldKey, Input, Key};

/// The keys that can be held, two for each axis.
pub(crate) const MOVEMENT_KEYS: [Command; 6] = [
    Command::WALK_FORWARD,
    Command::WALK_BACKWARDS,
    Command::TURN_RIGHT,
    Command::TURN_LEFT,
    Command::SIDE_STEP_RIGHT,
    Command::SIDE_STEP_LEFT,
];

/// The state of the player's keys, and who has control. It belongs to the client and outlives the
/// player's object: a host that holds actors passes it on in [`Spawn::controls`](crate::Spawn).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "CommandInterpreter")]
pub struct Controls {
    /// The keys that count, oldest first. Retail keeps a list for each axis.
    pub(crate) listed: [Option<Key>; 6],
    /// Which of [`MOVEMENT_KEYS`] are down. After a halt they are down and do not count (K8).
    pub(crate) down: [bool; 6],
    pub(crate) auto_run: bool,
    pub(crate) auto_run_key: bool,
    pub(crate) run_key: bool,
    pub(crate) run_by_default: bool,
    /// Whether a posture or a held emote was the last thing pressed.
    pub(crate) posing: bool,
    /// When the jump key went down.
    pub(crate) charge: Option<f64>,
    pub(crate) logged_off: bool,
    /// The stamp of the last action that was accepted.
    pub(crate) stamp: u16,
    pub(crate) has_control: bool,
    /// Whether a key has ever acted. Until then the raw state is direct requests' alone.
    pub(crate) keyed: bool,
    /// `None` outside mouse look.
    pub(crate) mouse: Option<Mouse>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mouse {
    pub(crate) sent_at: Option<f64>,
    /// Whether it has changed the turn since then.
    pub(crate) unsent: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Forward,
    Turn,
    Sidestep,
}

impl Axis {
    pub(super) fn of(command: Command) -> Option<Self> {
        Some([Self::Forward, Self::Turn, Self::Sidestep][place_of(command)? / 2])
    }
}

fn place_of(command: Command) -> Option<usize> {
    MOVEMENT_KEYS.iter().position(|&key| key == command)
}

impl Key {
    /// The raw state cannot hold RunForward (I5), so a key bound to running is the auto-run key.
    pub(super) fn is_auto_run(self) -> bool {
        matches!(
            (self.command, self.hold),
            (Command::RUN_FORWARD | Command::AUTO_RUN, _) | (Command::WALK_FORWARD, HoldKey::Run)
        )
    }
}

impl Controls {
    /// Whether the player has control, and not the server (K13).
    pub fn has_control(&self) -> bool {
        self.has_control
    }

    /// The same, with the player in control.
    #[must_use]
    pub fn in_control(self) -> Self {
        Self {
            has_control: true,
            ..self
        }
    }

    /// The movement keys that count, oldest first.
    pub fn counted_keys(&self) -> impl DoubleEndedIterator<Item = Command> {
        self.listed.iter().flatten().map(|key| key.command)
    }

    /// The movement keys that are down, whether or not they count.
    pub fn keys_down(&self) -> impl Iterator<Item = Command> + use<> {
        MOVEMENT_KEYS
            .into_iter()
            .zip(self.down)
            .filter_map(|(key, down)| down.then_some(key))
    }

    /// Whether auto-run is on (K9).
    pub fn is_auto_running(&self) -> bool {
        self.auto_run
    }

    /// Whether mouse look is on.
    pub fn is_mouse_looking(&self) -> bool {
        self.mouse.is_some()
    }

    /// Whether the keys mean running: the run key and "run by default" differ (K11).
    pub fn runs(&self) -> bool {
        self.run_key != self.run_by_default
    }

    /// When the jump key went down, by the scene's clock, if it is charging (K17).
    pub fn charging_since(&self) -> Option<f64> {
        self.charge
    }

    /// Whether keys are ignored until the next PlayerCreate (K23).
    pub fn is_logged_off(&self) -> bool {
        self.logged_off
    }

    /// Takes an input while there is no player to act on it, so that the keys are right once there
    /// is one (D9). It returns false for an input that means nothing without a player.
    pub fn note(&mut self, input: Input) -> bool {
        match input {
            Input::Press(key) if Axis::of(key.command).is_some() && !key.is_auto_run() => {
                if !self.logged_off && self.put_down(key.command) {
                    self.list(key);
                }
            }
            Input::Release(command) => {
                self.let_up(command);
                self.strike(|key| key == command);
            }
            Input::HoldRun(down) => self.run_key = down,
            Input::RunByDefault(on) => self.run_by_default = on,
            Input::MouseLook(on) => self.mouse = on.then(Mouse::default),
            Input::LoseFocus | Input::LogOff => {
                self.let_go();
                self.logged_off |= input == Input::LogOff;
            }
            Input::SetLocal(true) => self.logged_off = false,
            _ => return false,
        }
        true
    }

    /// Whether control would return by itself, once nothing is playing (K16).
    #[inline]
    pub(crate) fn awaits_control(&self) -> bool {
        !self.has_control && !self.logged_off && self.is_held()
    }

    #[inline]
    pub(crate) fn is_held(&self) -> bool {
        self.listed[0].is_some() || self.auto_run
    }

    pub(super) fn newest(&self, axis: Axis) -> Option<Key> {
        self.listed
            .into_iter()
            .flatten()
            .rfind(|key| Axis::of(key.command) == Some(axis))
    }

    /// Returns false for a keyboard's repeat of a key that is down already.
    pub(super) fn put_down(&mut self, command: Command) -> bool {
        place_of(command).is_none_or(|at| !std::mem::replace(&mut self.down[at], true))
    }

    pub(super) fn let_up(&mut self, command: Command) {
        if let Some(at) = place_of(command) {
            self.down[at] = false;
        }
        self.auto_run_key &= !matches!(
            command,
            Command::WALK_FORWARD | Command::RUN_FORWARD | Command::AUTO_RUN
        );
    }

    pub(super) fn list(&mut self, key: Key) {
        self.strike(|listed| listed == key.command);
        if let Some(free) = self.listed.iter_mut().find(|entry| entry.is_none()) {
            *free = Some(key);
        }
        self.posing = false;
    }

    pub(super) fn strike(&mut self, is_struck: impl Fn(Command) -> bool) {
        let mut kept = self
            .listed
            .into_iter()
            .flatten()
            .filter(|key| !is_struck(key.command));
        self.listed = std::array::from_fn(|_| kept.next());
    }

    /// Turns auto-run off, and says whether it was on (K10).
    pub(crate) fn end_auto_run(&mut self) -> bool {
        self.posing &= !self.auto_run;
        std::mem::take(&mut self.auto_run)
    }

    /// The keyboard is gone, and with it every key that was down.
    pub(super) fn let_go(&mut self) {
        (self.listed, self.down, self.auto_run_key, self.run_key) = Default::default();
    }
}
