//! Selecting a style, a substate or an action (S5, S8-S16, S21).

use motion_table::{EntryFlags, MotionCommand};

use super::State;
use crate::playback::Queue;
use crate::rig::{Entry, Table};
use crate::{Observer, Rig, Rule, SMALL, WalkStep};

/// One request's way through the table. Each rule returns the number of done signals to wait
/// for, or `None` if it does not apply.
pub(crate) struct Walk<'a, O> {
    pub(super) rig: &'a Rig,
    pub(super) table: &'a Table,
    pub(super) state: &'a mut State,
    pub(super) queue: &'a mut Queue,
    pub(super) observer: &'a mut O,
    /// Re-applications in progress, and the items that they have taken (S18).
    pub(super) depth: u16,
    pub(super) taken: u16,
    pub(super) reported_loop: bool,
}

/// Why a command is being selected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Request,
    Stop,
    Reapplication,
    /// A re-application nested so deep that it may no longer change the substate.
    RunawayReapplication,
}

impl<'a, O: Observer> Walk<'a, O> {
    #[inline(always)]
    pub(crate) fn new(
        rig: &'a Rig,
        table: &'a Table,
        state: &'a mut State,
        queue: &'a mut Queue,
        observer: &'a mut O,
    ) -> Self {
        Self {
            rig,
            table,
            state,
            queue,
            observer,
            depth: 0,
            taken: 0,
            reported_loop: false,
        }
    }

    #[inline(always)]
    pub(crate) fn start(&mut self, command: MotionCommand, speed: f32) -> Option<u16> {
        self.holds_style(command)
            .then_some(0)
            .or_else(|| self.select_requested(command, speed))
    }

    /// [`select`](Self::select), compiled for a request.
    #[inline(never)]
    fn select_requested(&mut self, command: MotionCommand, speed: f32) -> Option<u16> {
        self.apply_rules(command, speed, Cause::Request)
    }

    /// Enters the table's default stance and substate, with no link (S21).
    pub(crate) fn initialise(&mut self) -> Option<u16> {
        let style = self.table.default_style;
        let rest = self.default_of(style)?;
        self.state.modifiers.clear();
        let cycle = self.cycle(style, rest)?;
        self.note(Rule::DefaultState, style);
        self.enter_style(style, rest, 1.0);
        self.queue.clear();
        self.install(cycle, 1.0);
        Some(cycle.count.saturating_sub(1))
    }

    #[inline(never)]
    pub(super) fn select(
        &mut self,
        command: MotionCommand,
        speed: f32,
        cause: Cause,
    ) -> Option<u16> {
        if self.holds_style(command) {
            Some(0)
        } else {
            self.apply_rules(command, speed, cause)
        }
    }

    /// S11's first case, which opens every change of state.
    #[inline(always)]
    pub(super) fn holds_style(&mut self, command: MotionCommand) -> bool {
        let holds = command == self.state.style
            && command.is_style()
            && self.state.substate != MotionCommand::NONE;
        if holds {
            self.note(Rule::SameStance, command);
        }
        holds
    }

    /// Tries the command as each kind that its bits allow, in retail's order (S8-S10).
    #[inline(always)]
    fn apply_rules(&mut self, command: MotionCommand, speed: f32, cause: Cause) -> Option<u16> {
        let State {
            style,
            rest,
            substate,
            ..
        } = *self.state;
        if style == MotionCommand::NONE || substate == MotionCommand::NONE {
            self.note(Rule::NoDefaultState, command);
            return None;
        }
        if command == rest && substate.is_modifier() && cause != Cause::Stop {
            self.note(Rule::KeepsMovingOnTheSpot, command);
            return Some(0);
        }
        if command.is_style()
            && let Some(count) = self.select_style(command, speed)
        {
            return Some(count);
        }
        if command.is_substate()
            && cause != Cause::RunawayReapplication
            && let Some(count) = self.select_substate(command, speed)
        {
            return Some(count);
        }
        if command.is_action()
            && let Some(count) = self.select_action(command, speed)
        {
            return Some(count);
        }
        if command.is_modifier()
            && let Some(count) = self.select_modifier(command, speed, cause)
        {
            return Some(count);
        }
        self.note(Rule::NoRoute, command);
        None
    }

    /// Goes to the stance's default, and from there to the new stance, by the default stance if need be (S11).
    #[cold]
    fn select_style(&mut self, style: MotionCommand, speed: f32) -> Option<u16> {
        let new_rest = self.default_of(style)?;
        let cycle = self.cycle(style, new_rest)?;
        let State {
            rest,
            substate,
            speed: old_speed,
            ..
        } = *self.state;
        let to_rest = if substate == rest {
            None
        } else {
            self.link((substate, old_speed), (rest, speed))
        };
        let (leave, enter) = match self.link((rest, old_speed), (style, speed)) {
            Some(direct) => (Some(direct), None),
            None => {
                let hub = self.table.default_style;
                let leave = self.link((rest, 1.0), (hub, 1.0));
                (
                    leave,
                    self.default_of(hub)
                        .and_then(|from| self.forward_link(hub, from, style)),
                )
            }
        };
        let rule = match to_rest.or(leave).or(enter) {
            Some(_) => Rule::LinkedStance,
            None => Rule::UnlinkedStance,
        };
        self.note(rule, style);
        self.clear_modifiers_for(cycle);
        let count = self.rebuild(
            [(to_rest, speed), (leave, speed), (enter, speed)],
            cycle,
            speed,
        );
        // S11: a turn or sidestep that was the substate is forgotten.
        self.enter_style(style, new_rest, speed);
        self.reapply_modifiers();
        Some((count + cycle.count).saturating_sub(1))
    }

    /// A stance that lacks the cycle borrows the default stance's (S12).
    #[inline(always)]
    fn select_substate(&mut self, command: MotionCommand, speed: f32) -> Option<u16> {
        let State {
            style,
            rest,
            substate,
            speed: old_speed,
            ..
        } = *self.state;
        let cycle = match self.cycle(style, command) {
            Some(own) => own,
            None => {
                std::hint::cold_path();
                self.cycle(self.table.default_style, command)?
            }
        };
        if cycle.flags.contains(EntryFlags::FROM_DEFAULT_ONLY)
            && command != substate
            && substate != rest
        {
            self.note(Rule::OnlyFromDefault, command);
            return None;
        }
        if command == substate && same_sign(speed, old_speed) && !self.queue.nodes.is_empty() {
            self.change_speed(cycle, speed);
            return Some(0);
        }
        Some(self.change_substate(command, speed, cycle))
    }

    /// Rescales the cycle in place (S13).
    #[inline(always)]
    fn change_speed(&mut self, cycle: &Entry, speed: f32) {
        let old_speed = std::mem::replace(&mut self.state.speed, speed);
        let rule = if speed == old_speed {
            Rule::SameSpeed
        } else {
            Rule::NewSpeed
        };
        self.note(rule, self.state.substate);
        // S13: a cycle slowed to 0 stays frozen when sped up again, until the next rebuild.
        if old_speed.abs() > SMALL {
            self.queue.scale_cycle_rate(speed / old_speed);
        } else if speed.abs() < SMALL {
            self.queue.scale_cycle_rate(0.0);
        }
        self.add_physics(cycle, -old_speed);
        self.add_physics(cycle, speed);
    }

    /// Links to the new cycle directly, or else through the stance's default (S14).
    #[inline(always)]
    fn change_substate(&mut self, command: MotionCommand, speed: f32, cycle: &Entry) -> u16 {
        let State {
            rest,
            substate,
            speed: old_speed,
            ..
        } = *self.state;
        self.clear_modifiers_for(cycle);
        let direct = if same_sign(speed, old_speed) {
            self.link((substate, old_speed), (command, speed))
        } else {
            None
        };
        let (first, second) = match direct {
            Some(_) => (direct, None),
            None => (
                self.link((substate, old_speed), (rest, 1.0)),
                self.link((rest, 1.0), (command, speed)),
            ),
        };
        let first_speed = match second {
            Some(_) => old_speed,
            None if old_speed < 0.0 && speed > 0.0 => -speed,
            None => speed,
        };
        let rule = match (direct, first.or(second)) {
            (Some(_), _) => Rule::DirectCycle,
            (None, Some(_)) => Rule::CycleThroughDefault,
            (None, None) => Rule::UnlinkedCycle,
        };
        self.note(rule, command);
        let count = self.rebuild([(first, first_speed), (second, speed)], cycle, speed);
        if substate.is_modifier() && command != substate && command != rest {
            self.push_modifier(substate, old_speed);
        }
        (self.state.substate, self.state.speed) = (command, speed);
        self.reapply_modifiers();
        (count + cycle.count).saturating_sub(1)
    }

    /// S15, S16. The count leaves out the cycle's lead-in, although that signals too.
    #[cold]
    fn select_action(&mut self, action: MotionCommand, speed: f32) -> Option<u16> {
        let State {
            style,
            rest,
            substate,
            speed: cycle_speed,
            ..
        } = *self.state;
        let cycle = self.cycle(style, substate)?;
        let current = (substate, cycle_speed);
        // S15: at a negative speed this can be the link to the default, and not the action at all.
        let links = if let Some(direct) = self.link(current, (action, speed)) {
            self.note(Rule::DirectAction, action);
            [(None, 1.0), (Some(direct), speed), (None, 1.0)]
        } else {
            let leave = self.link(current, (rest, 1.0));
            let play = self.link((rest, 1.0), (action, speed));
            let links = [
                (Some(leave?), 1.0),
                (Some(play?), speed),
                (self.link((rest, 1.0), current), 1.0),
            ];
            self.note(Rule::ActionThroughDefault, action);
            links
        };
        let count = self.rebuild(links, cycle, cycle_speed);
        self.reapply_modifiers();
        Some(count)
    }

    /// S5. Returns the number of clips in `links`.
    #[inline(always)]
    fn rebuild<const N: usize>(
        &mut self,
        links: [(Option<&Entry>, f32); N],
        cycle: &Entry,
        speed: f32,
    ) -> u16 {
        self.queue.remove_cycle();
        let mut count = 0;
        for &(link, speed) in &links {
            count += self.append(link, speed);
        }
        self.install(cycle, speed);
        count
    }

    /// S5. The cycle is installed last, so its physics are the only ones that last.
    #[inline(always)]
    fn install(&mut self, cycle: &Entry, speed: f32) {
        self.queue
            .drift
            .set(cycle.velocity * speed, cycle.omega * speed);
        self.append(Some(cycle), speed);
    }

    #[inline(always)]
    fn append(&mut self, entry: Option<&Entry>, speed: f32) -> u16 {
        let Some(entry) = entry else { return 0 };
        self.queue.append(self.rig, entry.clips.clone(), speed);
        self.report_queued(entry, speed);
        entry.count
    }

    #[inline(always)]
    pub(super) fn report_queued(&mut self, entry: &Entry, speed: f32) {
        let clips = self
            .rig
            .clips
            .get(entry.clips.start as usize..entry.clips.end as usize);
        for clip in clips.unwrap_or_default() {
            self.observer
                .walk(WalkStep::Queued(clip.describe(clip.rate * speed)));
        }
        for &animation in &entry.skipped {
            self.observer.walk(WalkStep::Skipped(animation));
        }
    }

    #[inline(always)]
    pub(super) fn add_physics(&mut self, entry: &Entry, speed: f32) {
        if !entry.velocity.both_zero(entry.omega) {
            self.queue
                .drift
                .add(entry.velocity * speed, entry.omega * speed);
        }
    }

    fn enter_style(&mut self, style: MotionCommand, rest: MotionCommand, speed: f32) {
        let state = &mut *self.state;
        (state.style, state.rest, state.substate, state.speed) = (style, rest, rest, speed);
    }

    #[inline(always)]
    fn clear_modifiers_for(&mut self, cycle: &Entry) {
        if cycle.flags.contains(EntryFlags::NO_MODIFIERS) {
            self.state.modifiers.clear();
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, rule: Rule, command: MotionCommand) {
        self.observer.walk(WalkStep::Rule { rule, command });
    }
}

/// S4: zero counts as positive.
#[inline(always)]
fn same_sign(a: f32, b: f32) -> bool {
    (a < 0.0) == (b < 0.0)
}
