//! Tables whose animations have names, and a sequencer that remembers what it reported.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

pub(crate) use approx::assert_abs_diff_eq;
pub(crate) use motion_table::{MotionCommand as M, *};
use proptest::test_runner::{Config, RngSeed};
pub(crate) use sequencer::*;

pub(crate) const TABLE: TableId = TableId(0x0900_0001);
pub(crate) const ANY: M = M::NONE;
pub(crate) const PEACE: M = M::NON_COMBAT;
pub(crate) const SWORD: M = M::SWORD_COMBAT;
pub(crate) const BOW: M = M::BOW_COMBAT;
pub(crate) const READY: M = M::READY;
pub(crate) const WALK: M = M::WALK_FORWARD;
pub(crate) const RUN: M = M::RUN_FORWARD;
pub(crate) const CROUCH: M = M::CROUCH;
pub(crate) const TURN: M = M::TURN_RIGHT;
pub(crate) const SIDE: M = M::SIDE_STEP_RIGHT;
/// A modifier that is no substate.
pub(crate) const JUMP: M = M::JUMP;
pub(crate) const WAVE: M = M::WAVE;
pub(crate) const CHEER: M = M::CHEER;

fn label(command: M) -> String {
    let short = [
        (ANY, "Any"),
        (PEACE, "Peace"),
        (SWORD, "Sword"),
        (BOW, "Bow"),
        (WALK, "Walk"),
        (RUN, "Run"),
        (TURN, "Turn"),
        (SIDE, "Side"),
    ];
    let found = short.iter().find(|(known, _)| *known == command);
    found.map_or_else(|| command.to_string(), |(_, name)| name.to_string())
}

thread_local! {
    static NAMES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}
const FIRST_ID: u32 = 0x0300_0001;

/// The id of the animation with this name. The one called "missing" is never loaded.
pub(crate) fn id(name: &str) -> AnimationId {
    NAMES.with_borrow_mut(|names| {
        let at = names.iter().position(|known| known == name);
        let at = at.unwrap_or_else(|| {
            names.push(name.into());
            names.len() - 1
        });
        AnimationId(FIRST_ID + at as u32)
    })
}

fn name(id: AnimationId) -> String {
    NAMES.with_borrow(|names| names[(id.0 - FIRST_ID) as usize].clone())
}

pub(crate) fn sound(sound: u32) -> Hook {
    HookPayload::SoundTable { sound }.into()
}

/// An animation of one part that does nothing.
pub(crate) fn blank(name: &str, frames: usize) -> AnimationBuilder {
    AnimationBuilder::new(id(name), 1, frames)
}

/// What plays unless a test supplies another: four frames, each with a hook. Frame `i` steps 10^i
/// metres, so the digits of an offset count the frames applied. "L" steps along Y and the rest X.
pub(crate) fn counter(name: &str) -> AnimationBuilder {
    let axis = if name == "L" {
        v(0.0, 1.0, 0.0)
    } else {
        v(1.0, 0.0, 0.0)
    };
    let steps = blank(name, 4).root_motion(|frame| axis * [1.0, 10.0, 100.0, 1000.0][frame]);
    (0..4).fold(steps, |built, frame| built.hook(frame, sound(0)))
}

pub(crate) fn reel(animation: AnimationBuilder) -> Reel {
    Reel::new(animation.build()).unwrap()
}

pub(crate) fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub(crate) fn about_z(degrees: f32) -> Quat {
    Quat::from_rotation_vector(v(0.0, 0.0, degrees.to_radians()))
}

pub(crate) fn about_x(degrees: f32) -> Quat {
    Quat::from_rotation_vector(v(degrees.to_radians(), 0.0, 0.0))
}

pub(crate) fn range(name: &str, low: i32, high: i32, rate: f32) -> Entry {
    Clip::new(id(name), low, high, rate).into()
}

pub(crate) fn whole(name: &str, rate: f32) -> Entry {
    range(name, 0, -1, rate)
}

/// An entry of whole animations at rate 30.
pub(crate) fn plays(names: &[&str]) -> Entry {
    Entry::new(names.iter().map(|name| Clip::whole(id(name), 30.0)))
}

/// A modifier's entry: no animation, and a velocity along X.
pub(crate) fn pushes(x: f32) -> Entry {
    plays(&[]).with_velocity([x, 0.0, 0.0])
}

pub(crate) fn epsilon(frames: f64) -> Settings {
    Settings::default().with_frame_epsilon(frames).unwrap()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A table that rests in Ready and has nothing else.
pub(crate) fn bare() -> TableBuilder {
    TableBuilder::new(TABLE, PEACE).stance(PEACE, READY)
}

/// A table with one cycle.
pub(crate) fn looping(cycle: Entry) -> TableBuilder {
    bare().cycle(PEACE, READY, cycle)
}

/// A table in which Walk plays `link` and then `cycle`.
pub(crate) fn linked(link: Entry, cycle: Entry) -> TableBuilder {
    bare()
        .link(PEACE, READY, WALK, link)
        .cycle(PEACE, WALK, cycle)
}

/// The table of selection.md, 6.
pub(crate) fn example() -> TableBuilder {
    let on_the_spot = |name| plays(&[name]).with_flags(EntryFlags::FROM_DEFAULT_ONLY);
    bare()
        .cycles(PEACE, &[WALK, RUN])
        .links(PEACE, &[(READY, WALK), (WALK, READY), (READY, RUN)])
        .links(PEACE, &[(RUN, READY), (WALK, RUN), (RUN, WALK)])
        .cycle(
            PEACE,
            TURN,
            on_the_spot("Turn").with_omega([0.0, 0.0, -1.5]),
        )
        .cycle(PEACE, SIDE, on_the_spot("Side"))
        .modifier(ANY, TURN, plays(&[]).with_omega([0.0, 0.0, -1.5]))
        .modifier(ANY, SIDE, pushes(1.25))
}

/// Entries named after their place: "Walk", "Ready>Walk", and outside Peace "Sword.Ready".
pub(crate) trait Named: Sized {
    fn cycles(self, style: M, substates: &[M]) -> Self;
    fn links(self, style: M, links: &[(M, M)]) -> Self;
    /// A style with its default substate and that one's cycle.
    fn stance(self, style: M, rest: M) -> Self;
}

fn named(style: M, place: String) -> Entry {
    match style {
        PEACE => plays(&[&place]),
        _ => plays(&[&format!("{}.{place}", label(style))]),
    }
}

impl Named for TableBuilder {
    fn cycles(self, style: M, substates: &[M]) -> Self {
        substates.iter().fold(self, |table, &substate| {
            table.cycle(style, substate, named(style, label(substate)))
        })
    }

    fn links(self, style: M, links: &[(M, M)]) -> Self {
        links.iter().fold(self, |table, &(from, to)| {
            let place = format!("{}>{}", label(from), label(to));
            table.link(style, from, to, named(style, place))
        })
    }

    fn stance(self, style: M, rest: M) -> Self {
        self.style(style, rest).cycles(style, &[rest])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Hook(AnimationId, u32, Hook),
    Done(M, bool),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Log {
    pub(crate) events: Vec<Event>,
    pub(crate) hazards: Vec<Hazard>,
    pub(crate) steps: Vec<WalkStep>,
}

impl Observer for Log {
    fn hook(&mut self, animation: AnimationId, frame: u32, hook: &Hook) {
        self.events.push(Event::Hook(animation, frame, *hook));
    }

    fn done(&mut self, command: M, success: bool) {
        self.events.push(Event::Done(command, success));
    }

    fn hazard(&mut self, hazard: Hazard) {
        self.hazards.push(hazard);
    }

    fn walk(&mut self, step: WalkStep) {
        self.steps.push(step);
    }
}

/// A sequencer, and what it reported during the last call.
#[derive(Clone)]
pub(crate) struct Story {
    pub(crate) sequencer: Sequencer,
    pub(crate) log: Log,
}

impl Story {
    /// In the table's default state, with nothing pending.
    pub(crate) fn new(table: TableBuilder) -> Self {
        Self::under(Settings::default(), table)
    }

    pub(crate) fn under(settings: Settings, table: TableBuilder) -> Self {
        Self::uninitialised(settings, table, None).begun()
    }

    /// With `animation` in place of the counter of its name.
    pub(crate) fn with(table: TableBuilder, animation: AnimationBuilder) -> Self {
        Self::uninitialised(Settings::default(), table, Some(reel(animation))).begun()
    }

    pub(crate) fn uninitialised(
        settings: Settings,
        table: TableBuilder,
        own: Option<Reel>,
    ) -> Self {
        let load = |id| {
            let counted = || (name(id) != "missing").then(|| reel(counter(&name(id))));
            own.clone().filter(|own| own.id() == id).or_else(counted)
        };
        Self::on(Rig::lenient(&table.build(), load, settings).unwrap())
    }

    pub(crate) fn on(rig: Rig) -> Self {
        Self {
            sequencer: Sequencer::new(Arc::new(rig)),
            log: Log::default(),
        }
    }

    fn begun(mut self) -> Self {
        self.initialise();
        self.call(Sequencer::abandon);
        self
    }

    pub(crate) fn call<T>(&mut self, call: impl FnOnce(&mut Sequencer, &mut Log) -> T) -> T {
        self.log = Log::default();
        call(&mut self.sequencer, &mut self.log)
    }

    pub(crate) fn initialise(&mut self) -> &mut Self {
        self.call(Sequencer::initialise);
        self
    }

    pub(crate) fn try_start(&mut self, command: M, speed: f32) -> Result<(), SequencerError> {
        self.call(|sequencer, log| sequencer.start(command, speed, log))
    }

    #[track_caller]
    pub(crate) fn start_at(&mut self, command: M, speed: f32) -> &mut Self {
        self.try_start(command, speed).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn start(&mut self, command: M) -> &mut Self {
        self.start_at(command, 1.0)
    }

    /// Starts a command and skips its links, which leaves nothing pending.
    #[track_caller]
    pub(crate) fn be_in(&mut self, command: M, speed: f32) -> &mut Self {
        self.start_at(command, speed).flush()
    }

    pub(crate) fn try_stop(&mut self, command: M) -> Result<(), SequencerError> {
        self.call(|sequencer, log| sequencer.stop(command, log))
    }

    #[track_caller]
    pub(crate) fn stop(&mut self, command: M) -> &mut Self {
        self.try_stop(command).unwrap();
        self
    }

    pub(crate) fn stop_all(&mut self) -> &mut Self {
        self.call(Sequencer::stop_all).unwrap();
        self
    }

    /// Asserts that no rule applies to the command, and that asking changes nothing.
    #[track_caller]
    pub(crate) fn refuses(&mut self, command: M) {
        let before = self.state();
        assert_eq!(self.try_start(command, 1.0), Err(SequencerError::NoRoute));
        assert_eq!(self.state(), before);
    }

    pub(crate) fn advance(&mut self, seconds: f32) -> Transform {
        self.call(|sequencer, log| sequencer.advance(seconds, log).unwrap())
    }

    /// Plays this many frames at rate 30.
    pub(crate) fn play(&mut self, frames: f32) -> &mut Self {
        self.advance(frames / 30.0);
        self
    }

    pub(crate) fn sweep(&mut self) -> &mut Self {
        self.call(Sequencer::sweep);
        self
    }

    pub(crate) fn flush(&mut self) -> &mut Self {
        self.call(Sequencer::flush);
        self
    }

    /// The nodes as selection.md writes them: the rate is shown unless it is 30.
    pub(crate) fn queue(&self) -> String {
        let show = |node: Node| match node.rate {
            30.0 => name(node.animation),
            rate => format!("{} ({rate})", name(node.animation)),
        };
        self.nodes().map(show).collect::<Vec<_>>().join(", ")
    }

    /// The pending entries as selection.md writes them.
    pub(crate) fn waiting(&self) -> String {
        let show = |entry: &Pending| format!("{}:{}", label(entry.command), entry.signals);
        spaced(self.pending().iter().map(show))
    }

    /// The last call's hooks, as animation and frame, and its completions.
    pub(crate) fn events(&self) -> String {
        spaced(self.log.events.iter().map(|event| match *event {
            Event::Hook(animation, frame, _) => format!("{}{frame}", name(animation)),
            Event::Done(command, true) => format!("done({})", label(command)),
            Event::Done(command, false) => format!("failed({})", label(command)),
        }))
    }

    /// The last call's completions alone.
    pub(crate) fn completed(&mut self) -> String {
        self.log
            .events
            .retain(|event| matches!(event, Event::Done(..)));
        self.events()
    }

    /// What the last call's rules did.
    pub(crate) fn rules(&self) -> Vec<String> {
        let show = |step: &WalkStep| match *step {
            WalkStep::Rule { rule, command } => Some(format!(
                "{} {}: {}",
                rule.number(),
                label(command),
                rule.effect()
            )),
            _ => None,
        };
        self.log.steps.iter().filter_map(show).collect()
    }

    pub(crate) fn times_applied(&self, rule: &str) -> usize {
        let rules = self.rules();
        rules.iter().filter(|line| line.starts_with(rule)).count()
    }

    pub(crate) fn listed(&self) -> Vec<(M, f32)> {
        self.modifiers().collect()
    }

    /// All that can be seen of the sequencer.
    pub(crate) fn state(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        (
            (self.style(), self.substate(), self.speed(), self.listed()),
            (self.nodes().collect::<Vec<_>>(), self.frame()),
            (self.velocity(), self.omega()),
            (self.pending().to_vec(), self.credit()),
        )
    }
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

impl Deref for Story {
    type Target = Sequencer;

    fn deref(&self) -> &Sequencer {
        &self.sequencer
    }
}
