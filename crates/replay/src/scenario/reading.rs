//! Reading a scenario whole, and checking it before any of it plays.

use std::collections::HashSet;
use std::io::BufRead;

use acmotion::recorder_ops::{self, Form};
use acmotion::{Numbering, ObjectId, Settings, Update};

use super::op::Op;
use super::recorded;
use super::values::MAX_SECONDS;
use crate::fields::Fields;
use crate::{LineError, Lines};

/// The most updates in one scenario. A whole day at 30 Hz is 2.6 million.
pub const MAX_UPDATES: u64 = 10_000_000;

/// The most updates in one scenario, summed over its actors. A thousand actors for a whole day
/// are 2.6 billion.
pub const MAX_ACTOR_UPDATES: u64 = 5_000_000_000;

/// A scenario that has been read whole and checked.
///
/// ```
/// use replay::scenario::Scenario;
///
/// let text = r#"{"op":"perform","id":1,"kind":"raw","motion":"WalkFoward"}"#;
/// let error = Scenario::read(text.as_bytes(), Default::default()).unwrap_err();
/// assert!(error.to_string().contains("WalkForward"));
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Each op, after the number of its line.
    pub(super) ops: Vec<(u64, Op)>,
    updates: u64,
    pub(super) numbering: Numbering,
    /// Its own, which take the place of the caller's.
    pub(super) settings: Option<Settings>,
}

impl Scenario {
    /// Whether it has an `expect` op.
    pub fn has_expectation(&self) -> bool {
        let expects = |(_, op): &(u64, Op)| matches!(op, Op::Recorded(recorder_ops::Op::Expect(_)));
        self.ops.iter().any(expects)
    }

    /// Reads and checks a scenario whose messages and tables use `numbering`.
    pub fn read(source: impl BufRead, mut numbering: Numbering) -> Result<Self, LineError> {
        let mut lines = Lines::new(source);
        let mut checker = Checker::default();
        let (mut ops, mut settings) = (Vec::new(), None);
        while let Some(fields) = lines.next_value::<Fields>()? {
            let line = lines.number();
            let op = Op::read(fields).and_then(|op| op.renumbered(numbering));
            let op = op.map_err(|cause| LineError::new(line, cause))?;
            if let Op::Recorded(op) = &op
                && let Some(own) = recorded::settings(op)
            {
                if !ops.is_empty() {
                    return Err(LineError::new(line, "`settings` must be the first op"));
                }
                let own = own.map_err(|cause| LineError::new(line, cause))?;
                (settings, numbering) = (Some(own), own.numbering());
            }
            let verdict = checker.check(&op, numbering);
            verdict.map_err(|cause| LineError::new(line, cause))?;
            ops.push((line, op));
        }
        if ops.is_empty() {
            return Err(LineError::new(1, "the file is empty"));
        }
        Ok(Self {
            ops,
            updates: checker.updates,
            numbering,
            settings,
        })
    }

    /// Those of its `settings` op, which take the place of the caller's.
    pub fn own_settings(&self) -> Option<Settings> {
        self.settings
    }

    /// The updates that its ticks add up to.
    pub fn updates(&self) -> u64 {
        self.updates
    }

    /// The seconds that its ticks add up to.
    pub fn duration(&self) -> f64 {
        let seconds = |(_, op): &(u64, Op)| match op {
            Op::Tick(tick) => tick.dt * tick.count as f64,
            Op::Recorded(op) => {
                let (dt, count) = recorded::steps(op);
                dt * count as f64
            }
            _ => 0.0,
        };
        self.ops.iter().map(seconds).sum()
    }
}

/// What takes more than one field, or more than one line, to check.
#[derive(Default)]
struct Checker {
    ids: HashSet<ObjectId>,
    full_rules: bool,
    updates: u64,
    actor_updates: u64,
    seconds: f64,
}

impl Checker {
    fn check(&mut self, op: &Op, numbering: Numbering) -> Result<(), String> {
        match op {
            Op::Spawn(spawn) => drop(self.ids.insert(spawn.id)),
            Op::FullRules(_) => self.full_rules = true,
            Op::Packet(packet) => match packet.decode(numbering).map(|m| (m.object, m.update))? {
                (id, Update::Create(_) | Update::Recreate(_)) => drop(self.ids.insert(id)),
                (
                    _,
                    Update::Motion(_)
                    | Update::Position(_)
                    | Update::State { .. }
                    | Update::Delete { .. }
                    | Update::Player,
                ) => {}
                _ if !self.full_rules => {
                    return Err(r#"this message needs {"op":"full_rules"} before it"#.into());
                }
                _ => {}
            },
            Op::Recorded(op) => {
                if let recorder_ops::Op::Restore(op) = op {
                    self.ids.insert(op.id.live());
                }
                recorded::check_snapshot(op).map_err(|error| format!("`snapshot`: {error}"))?;
                let (dt, count) = recorded::steps(op);
                return self.count_time(dt, count);
            }
            Op::Tick(tick) => return self.count_time(tick.dt, tick.count),
            _ => {}
        }
        Ok(())
    }

    fn count_time(&mut self, dt: f64, count: u64) -> Result<(), String> {
        let over = |limit: &dyn std::fmt::Display, unit| {
            Err(format!("the ticks so far pass the limit of {limit} {unit}"))
        };
        self.updates = self.updates.saturating_add(count);
        if self.updates > MAX_UPDATES {
            return over(&MAX_UPDATES, "updates");
        }
        self.actor_updates += count * self.ids.len() as u64;
        if self.actor_updates > MAX_ACTOR_UPDATES {
            return over(&MAX_ACTOR_UPDATES, "updates, summed over the actors");
        }
        self.seconds += dt * count as f64;
        if self.seconds > MAX_SECONDS {
            return over(&MAX_SECONDS, "seconds");
        }
        Ok(())
    }
}
