//! One object and the host around it.

mod host;
mod shorthand;
mod tables;

pub(crate) use std::sync::Arc;

pub(crate) use interpreter::*;
pub(crate) use motion_table::{MotionCommand as C, Quat, Transform, Vec3};
pub(crate) use sequencer::{Rig, Settings, WalkStep};

pub(crate) use self::{host::*, shorthand::*, tables::*};

pub(crate) const TICK: f32 = 1.0 / 32.0;
pub(crate) const EPSILON: f32 = 0.0002;
pub(crate) const CELL: u32 = 0xA9B4_0001;
pub(crate) const ME: ObjectId = ObjectId(1);
pub(crate) const TARGET: ObjectId = ObjectId(2);
pub(crate) const HOLDER: ObjectId = ObjectId(3);
pub(crate) const BODY: Size = Size {
    radius: 0.5,
    height: 1.8,
};

/// Each thing that is done to it starts a fresh log.
#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub(crate) me: Interpreter,
    pub(crate) stage: Stage,
    pub(crate) log: Log,
}

pub(crate) fn creature() -> Actor {
    Actor::new(human(), Spawn::creature())
}

pub(crate) fn door() -> Actor {
    Actor::new(door_rig(C::NON_COMBAT), Spawn::object())
}

/// Run rate 2.375, Jump skill 200, no burden.
pub(crate) fn player() -> Actor {
    let mut spawn = Spawn::player();
    spawn.abilities = Abilities::from_skills(200, 200, 0.0);
    Actor::new(human(), spawn)
}

impl Actor {
    pub(crate) fn new(rig: Arc<Rig>, spawn: Spawn) -> Self {
        let stage = Stage {
            position: facing(0.0, 0.0, 0.0),
            ..Stage::default()
        };
        Self {
            me: Interpreter::new(rig, BODY, &spawn.with_id(ME), &stage),
            stage,
            log: Log::default(),
        }
    }

    /// Makes one call, and then moves the object as it asks.
    pub(crate) fn call<T>(
        &mut self,
        f: impl FnOnce(&mut Interpreter, &Stage, &mut Log) -> (T, Demands),
    ) -> T {
        self.log = Log::default();
        let (result, demands) = f(&mut self.me, &self.stage, &mut self.log);
        self.stage.position = demands.applied_to(self.stage.position);
        result
    }

    pub(crate) fn attempt(&mut self, input: Input) -> Result<(), MotionError> {
        self.call(|me, stage, log| me.apply(input, stage, log))
    }

    #[track_caller]
    pub(crate) fn apply(&mut self, input: Input) -> &mut Self {
        self.attempt(input).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn start(&mut self, motion: impl Into<Motion>) -> &mut Self {
        self.apply(Input::Start(motion.into()))
    }

    #[track_caller]
    pub(crate) fn stop(&mut self, motion: impl Into<Motion>) -> &mut Self {
        self.apply(Input::Stop(motion.into()))
    }

    #[track_caller]
    pub(crate) fn start_exactly(&mut self, motion: impl Into<Motion>) -> &mut Self {
        self.apply(Input::StartInterpreted(motion.into()))
    }

    #[track_caller]
    pub(crate) fn press(&mut self, key: impl Into<Key>) -> &mut Self {
        self.apply(Input::Press(key.into()))
    }

    #[track_caller]
    pub(crate) fn release(&mut self, command: C) -> &mut Self {
        self.apply(Input::Release(command))
    }

    pub(crate) fn lift(&mut self) -> &mut Self {
        self.apply(Input::Contact(Contact::Air))
    }

    pub(crate) fn land(&mut self) -> &mut Self {
        self.apply(Input::Contact(Contact::Ground))
    }

    #[track_caller]
    pub(crate) fn go(&mut self, goal: Goal, params: MoveParams) -> &mut Self {
        self.apply(Input::Move(goal, params))
    }

    /// Goes to a point, measuring between origins.
    pub(crate) fn go_to(&mut self, x: f32, y: f32) -> &mut Self {
        self.go(Goal::Position(at(x, y)), plain())
    }

    pub(crate) fn turn_to(&mut self, heading: f32) -> &mut Self {
        self.go(Goal::Heading, ending_on(heading))
    }

    pub(crate) fn obey(&mut self, movement: impl Into<Movement>) -> &mut Self {
        let movement = movement.into();
        self.call(|me, stage, log| me.obey(&movement, stage, log))
            .unwrap();
        self
    }

    pub(crate) fn receive(&mut self, update: Update) -> Receipt {
        self.call(|me, stage, log| me.receive(&update, stage, log))
    }

    pub(crate) fn set_rig(&mut self, rig: Arc<Rig>) -> &mut Self {
        self.call(|me, stage, log| ((), me.set_rig(rig, BODY, stage, log)));
        self
    }

    /// Puts another body into the scene, or moves it.
    pub(crate) fn add(&mut self, id: ObjectId, x: f32, y: f32) -> &mut Neighbour {
        let other = self.stage.others.entry(id).or_default();
        (other.location, other.size) = (at(x, y), BODY);
        other
    }

    /// A whole step in which the host blocks all movement. Returns the offset that was wanted.
    pub(crate) fn blocked_step(&mut self, seconds: f32) -> Transform {
        self.step_by(seconds, |position, _| position)
    }

    pub(crate) fn step(&mut self, seconds: f32) -> Transform {
        self.step_by(seconds, Position::moved)
    }

    fn step_by(&mut self, seconds: f32, physics: fn(Position, Transform) -> Position) -> Transform {
        self.stage.now += f64::from(seconds);
        let offset = self.call(|me, stage, log| {
            (
                me.begin_step(seconds, stage, log).unwrap(),
                Demands::default(),
            )
        });
        self.stage.position = physics(self.stage.position, offset);
        let Log { events, steps, .. } = std::mem::take(&mut self.log);
        self.end_step();
        self.log.events.splice(..0, events);
        self.log.steps.splice(..0, steps);
        offset
    }

    pub(crate) fn end_step(&mut self) -> &mut Self {
        let contact = self.me.contact().unwrap_or(Contact::Air);
        self.call(|me, stage, log| ((), me.end_step(contact, stage, log)));
        self
    }

    /// Ends a step in which the host has brought the object here.
    pub(crate) fn reach(&mut self, x: f32, y: f32, heading: f32) -> &mut Self {
        self.stage.position = facing(x, y, heading);
        self.end_step()
    }

    pub(crate) fn clock(&mut self, now: f64) -> &mut Self {
        self.stage.now = now;
        self
    }

    /// Ticks until `done`, and logs all of that time.
    #[track_caller]
    pub(crate) fn until(&mut self, mut done: impl FnMut(&Self) -> bool) -> &mut Self {
        let mut whole = Log::default();
        for _ in 0..1000 {
            self.step(TICK);
            whole.events.extend(&self.log.events);
            whole.steps.extend(&self.log.steps);
            if done(self) {
                self.log = whole;
                return self;
            }
        }
        panic!("it never happened");
    }

    /// Plays out whatever is pending, without the object or the clock moving.
    #[track_caller]
    pub(crate) fn settle(&mut self) -> &mut Self {
        for _ in 0..1000 {
            if self.pending().is_empty() {
                return self;
            }
            let now = self.stage.now;
            self.clock(now - f64::from(TICK)).blocked_step(TICK);
            self.clock(now);
        }
        panic!("it never settled");
    }

    /// The requests that reached the table, with speeds to five places.
    pub(crate) fn sent(&self) -> String {
        let requests = self.log.steps.iter().filter_map(|step| match *step {
            WalkStep::Start { command, speed } => {
                let speed = (f64::from(speed) * 1e5).round() / 1e5;
                Some(format!("start {command} {speed}"))
            }
            WalkStep::Stop(command) => Some(format!("stop {command}")),
            WalkStep::StopAll => Some("stop all".into()),
            WalkStep::Initialise => Some("initialise".into()),
            _ => None,
        });
        requests.collect::<Vec<_>>().join(", ")
    }

    /// What an explaining listener was told about a rule.
    pub(crate) fn note(&self, wanted: &str) -> Option<&'static str> {
        self.log
            .rulings
            .iter()
            .find(|ruling| ruling.number() == wanted)
            .map(|ruling| ruling.reason())
    }

    pub(crate) fn pick<T>(&self, choose: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.log.events.iter().copied().filter_map(choose).collect()
    }

    pub(crate) fn count(&self, wanted: Event) -> usize {
        self.pick(|event| (event == wanted).then_some(())).len()
    }

    pub(crate) fn saw(&self, wanted: Event) -> bool {
        self.count(wanted) > 0
    }

    pub(crate) fn endings(&self) -> Vec<Option<MotionError>> {
        self.pick(|event| match event {
            Event::MoveEnded { error } => Some(error),
            _ => None,
        })
    }

    pub(crate) fn refusals(&self) -> Vec<(C, MotionError)> {
        self.pick(|event| match event {
            Event::Refused { command, error } => Some((command, error)),
            _ => None,
        })
    }

    pub(crate) fn launch(&self) -> Option<Vec3> {
        let mut launches = self.pick(|event| match event {
            Event::Launch { velocity } => Some(velocity),
            _ => None,
        });
        launches.pop()
    }

    pub(crate) fn placed(&self) -> Option<Position> {
        let mut places = self.pick(|event| match event {
            Event::Place { position } => Some(position),
            _ => None,
        });
        places.pop()
    }

    pub(crate) fn state(&self) -> MotionState {
        *self.me.state()
    }

    pub(crate) fn raw(&self) -> RawState {
        *self.me.raw_state()
    }

    pub(crate) fn outgoing(&self) -> MoveToState {
        self.me.outgoing(self.stage.position)
    }

    /// The cycle that is queued.
    pub(crate) fn playing(&self) -> C {
        self.me.sequencer().substate()
    }

    pub(crate) fn nodes(&self) -> usize {
        self.me.sequencer().nodes().len()
    }

    pub(crate) fn pending(&self) -> Vec<C> {
        let pending = self.me.sequencer().pending();
        pending.iter().map(|entry| entry.command).collect()
    }

    pub(crate) fn actions(&self) -> Vec<C> {
        self.me.actions().iter().map(|a| a.command).collect()
    }

    pub(crate) fn heading(&self) -> f32 {
        self.stage.position.rotation.heading()
    }

    pub(crate) fn is_moving_to(&self) -> bool {
        self.me.move_status().is_some()
    }

    pub(crate) fn stalled(&self) -> u32 {
        self.me.move_status().unwrap().stalled_steps
    }
}
