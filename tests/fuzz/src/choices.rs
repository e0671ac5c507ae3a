//! Requests and packets from a fuzzer's bytes: mostly plausible, and now and then anything at all.

use acmotion::{MotionCommand as M, *};
use arbitrary::{Arbitrary, Unstructured};

use crate::fixtures::{SCRIPT, SCRIPT_TABLE, SETUP, TABLE};

pub(crate) const STYLES: &[M] = &[M::NON_COMBAT, M::HAND_COMBAT, M::SWORD_COMBAT];
pub(crate) const SUBSTATES: &[M] = &[
    M::READY,
    M::WALK_FORWARD,
    M::RUN_FORWARD,
    M::TURN_RIGHT,
    M::SIDE_STEP_RIGHT,
    M::FALLING,
    M::SITTING,
    M::DEAD,
];
const OTHERS: &[M] = &[
    M::WAVE,
    M::ATTACK_HIGH_1,
    M::WALK_BACKWARDS,
    M::TURN_LEFT,
    M::SIDE_STEP_LEFT,
    M::NONE,
];

/// A source of values that never runs out: past its bytes, it gives each choice's first.
pub(crate) struct Choices<'a>(pub(crate) Unstructured<'a>);

impl<'a> Choices<'a> {
    pub(crate) fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    pub(crate) fn below(&mut self, end: u8) -> u8 {
        self.any::<u8>() % end
    }

    /// True about one time in sixteen.
    pub(crate) fn rarely(&mut self) -> bool {
        self.below(16) == 15
    }

    pub(crate) fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[usize::from(self.below(from.len() as u8))]
    }

    pub(crate) fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.any::<bool>().then(|| make(self))
    }

    pub(crate) fn number(&mut self) -> f32 {
        match self.any::<u8>() {
            0..64 => 1.0,
            small @ 64..240 => (f32::from(small) - 128.0) / 8.0,
            240..250 => self.pick(&[f32::MAX, f32::MIN, 1e30, 1e19, 1e4, 2e-4, 1e-40, f32::NAN]),
            250.. => self.any(),
        }
    }

    pub(crate) fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    pub(crate) fn rotation(&mut self) -> Quat {
        if self.rarely() {
            return Quat::new(self.number(), self.number(), self.number(), self.number());
        }
        Quat::from_heading(f32::from(self.below(24)) * 15.0)
    }

    pub(crate) fn command(&mut self) -> M {
        match self.below(16) {
            0..8 => self.pick(SUBSTATES),
            8..12 => self.pick(OTHERS),
            12..14 => self.pick(STYLES),
            14 => Numbering::default().command(self.any::<u16>() % 420),
            _ => M(self.any()),
        }
    }

    pub(crate) fn id(&mut self) -> ObjectId {
        ObjectId(self.pick(&[1, 2, 1, 2, 3, 4, 0]))
    }

    pub(crate) fn position(&mut self) -> Position {
        let cell = if self.rarely() {
            self.any()
        } else {
            0xA9B4_0001
        };
        Position {
            cell,
            origin: self.vector(),
            rotation: self.rotation(),
        }
    }

    pub(crate) fn contact(&mut self) -> Contact {
        self.pick(&[Contact::Ground, Contact::Air, Contact::Slope])
    }

    fn instance(&mut self) -> u16 {
        self.pick(&[0, 0, 0, 0, 0, 1, 0x8000, 0xFFFF])
    }

    fn physics(&mut self) -> PhysicsState {
        let rare = if self.rarely() { self.any() } else { 0 };
        PhysicsState::GRAVITY ^ PhysicsState::from_bits_retain(rare)
    }

    fn flags(&mut self) -> MoveFlags {
        let changes = self.maybe(Self::any).unwrap_or(0);
        MoveFlags::default() ^ MoveFlags::from_bits_retain(changes)
    }

    fn hold(&mut self) -> HoldKey {
        self.pick(&[HoldKey::Current, HoldKey::None, HoldKey::Run])
    }

    fn motion(&mut self) -> Motion {
        let mut motion = Motion::new(self.command()).with_speed(self.number());
        (motion.hold, motion.flags) = (self.hold(), self.flags());
        motion
    }

    fn params(&mut self) -> MoveParams {
        MoveParams {
            flags: self.flags(),
            distance_to_object: self.number(),
            min_distance: self.maybe(Self::number).unwrap_or(0.0),
            fail_distance: self.maybe(Self::number).unwrap_or(f32::MAX),
            speed: self.number(),
            walk_run_threshold: self.number(),
            desired_heading: self.number() * 20.0,
        }
    }

    pub(crate) fn input(&mut self) -> Input {
        match self.below(30) {
            0..3 => Input::Start(self.motion()),
            3..6 => Input::StartInterpreted(self.motion()),
            6 => Input::Stop(self.motion()),
            7 => Input::StopInterpreted(self.motion()),
            8 => Input::Move(Goal::Object(self.id()), self.params()),
            9 => Input::Move(Goal::Facing(self.id()), self.params()),
            10 => Input::Move(Goal::Position(self.position().location()), self.params()),
            11 => Input::Move(Goal::Heading, self.params()),
            12 => Input::StickTo(self.id()),
            13..16 => Input::Press(Key {
                command: self.command(),
                hold: self.hold(),
            }),
            16 => Input::Release(self.command()),
            17 => Input::HoldRun(self.any()),
            18 => Input::ReleaseJump(self.number()),
            19 => Input::Jump(self.number()),
            20 => Input::Contact(self.contact()),
            21 => Input::EnterWorld(self.contact()),
            22 => Input::SetPhysics(self.physics()),
            23 => Input::SetLocal(self.any()),
            24 => {
                let abilities = Abilities::from_skills(0, self.any(), self.number());
                Input::SetAbilities(abilities.with_run_rate(self.number()))
            }
            25 => Input::TargetReport {
                target: self.id(),
                location: self.position().location(),
                velocity: self.vector(),
            },
            26 => Input::TargetLost(self.id()),
            _ => self.pick(&[
                Input::StopCompletely,
                Input::TakeControl,
                Input::ChargeJump,
                Input::LeaveWorld,
                Input::Teleport,
                Input::TakeOut,
                Input::Carry,
                Input::SetScale(0.5),
                Input::Exhaustion,
            ]),
        }
    }

    fn state(&mut self) -> ServerState {
        let motion = MotionState {
            style: self.pick(STYLES),
            forward: self.command(),
            forward_speed: self.number(),
            sidestep: self.maybe(Self::command).unwrap_or(M::NONE),
            sidestep_speed: self.number(),
            turn: self.maybe(Self::command).unwrap_or(M::NONE),
            turn_speed: self.number(),
        };
        let count = self.pick(&[0, 0, 0, 1, 1, 2, 31]);
        let action = |_| Action {
            command: self.command(),
            speed: self.number(),
            stamp: self.any(),
            autonomous: self.rarely(),
        };
        ServerState {
            motion,
            actions: (0..count).map(action).collect(),
            sticky: self.maybe(Self::id),
            long_jump: self.rarely(),
        }
    }

    pub(crate) fn movement(&mut self) -> Movement {
        let kind = match self.below(8) {
            0..4 => MovementKind::State(self.state()),
            4 => MovementKind::MoveToObject {
                target: self.id(),
                fallback: self.position().location(),
                params: self.params(),
                run_rate: self.number(),
            },
            5 => MovementKind::MoveToPosition {
                target: self.position().location(),
                params: self.params(),
                run_rate: self.number(),
            },
            6 => MovementKind::TurnToObject {
                target: self.id(),
                fallback_heading: self.number(),
                params: self.params(),
            },
            _ => MovementKind::TurnToHeading {
                params: self.params(),
            },
        };
        let style = self.maybe(Self::command).unwrap_or(M::NON_COMBAT);
        Movement { style, kind }
    }

    fn motion_update(&mut self, sequence: u16) -> MotionUpdate {
        MotionUpdate {
            instance: self.instance(),
            sequence,
            control: self.instance(),
            autonomous: self.any(),
            movement: self.movement(),
        }
    }

    fn position_update(&mut self, sequence: u16) -> PositionUpdate {
        PositionUpdate {
            instance: self.instance(),
            sequence,
            teleport: self.instance(),
            force: self.instance(),
            position: self.position(),
            contact: !self.rarely(),
            placement: self.below(3).into(),
        }
    }

    fn description(&mut self) -> Box<Description> {
        Box::new(Description {
            table: self.pick(&[Some(TABLE), None, Some(TableId(TABLE.0 + 1))]),
            setup: self.maybe(|_| SETUP),
            creature: !self.rarely(),
            state: self.physics(),
            movement: self.maybe(Self::movement),
            autonomous: self.any(),
            position: (!self.rarely()).then(|| self.position()),
            parent: self.rarely().then(|| self.id()),
            scale: self.number(),
            velocity: self.maybe(Self::vector).unwrap_or_default(),
            sequences: Sequences {
                instance: self.instance(),
                position: self.below(8).into(),
                movement: self.below(8).into(),
                ..Sequences::default()
            },
            location: self.below(3).into(),
            children: (0..self.pick(&[0, 0, 0, 1, 3]))
                .map(|_| Child {
                    id: self.id(),
                    location: self.below(3).into(),
                })
                .collect(),
            friction: self.maybe(Self::number),
            elasticity: self.maybe(Self::number),
            translucency: self.maybe(Self::number).unwrap_or_default(),
            appearance: self.appearance(0),
            script_table: self.maybe(|_| SCRIPT_TABLE),
            default_script: self.script_type(),
            ..Description::default()
        })
    }

    fn appearance(&mut self, sequence: u16) -> Appearance {
        let count = self.below(3);
        let swap = |_| PartSwap {
            part: self.below(6),
            mesh: MeshId(0x0100_0000 + u32::from(self.below(4))),
        };
        Appearance {
            sequence,
            part_swaps: (0..count).map(swap).collect(),
        }
    }

    fn script_type(&mut self) -> u32 {
        self.pick(&[0, 0x75, 0x76])
    }

    /// A packet that is usually numbered `next`.
    pub(crate) fn update(&mut self, next: u16) -> Update {
        let sequence = if self.rarely() { self.any() } else { next };
        match self.below(23) {
            0..4 => Update::Motion(self.motion_update(sequence)),
            4..7 => Update::Position(self.position_update(sequence)),
            7 => Update::PositionAndMotion(
                self.position_update(sequence),
                self.motion_update(sequence),
            ),
            8 => Update::Vector {
                instance: self.instance(),
                sequence,
                velocity: self.vector(),
                spin: self.vector(),
            },
            9 => Update::State {
                instance: self.instance(),
                sequence,
                state: self.physics(),
            },
            10 => Update::Create(self.description()),
            11 => Update::Recreate(self.description()),
            12 => Update::Delete {
                instance: self.instance(),
            },
            13 | 14 => Update::Parent(ParentUpdate {
                holder: self.id(),
                holder_instance: self.instance(),
                location: self.below(3).into(),
                placement: self.below(3).into(),
                sequence,
            }),
            15 => Update::Pickup {
                instance: self.instance(),
                sequence,
            },
            16 => Update::Appearance {
                instance: self.instance(),
                appearance: self.appearance(sequence),
            },
            17 => Update::PlayScript {
                script: ScriptId(SCRIPT.0 + u32::from(self.below(3))),
            },
            18 => Update::PlayScriptType {
                script_type: self.script_type(),
                intensity: self.number(),
            },
            19 => Update::Sound {
                sound: self.any(),
                volume: self.number(),
            },
            20 => Update::PlayerTeleport { sequence },
            21 if self.rarely() => Update::LogOff,
            _ => Update::Player,
        }
    }
}
