//! The host's own arguments: settings, places, spawns and inputs.

use acmotion::{
    Abilities, Contact, Destination, Goal, HoldKey, Input, Key, Library, Location, Motion,
    MoveFlags, MoveParams, Numbering, ObjectId, PhysicsState, Position, Quat, Route, Settings,
    SetupId, Spawn, TableId, Vec3, World, skills,
};
use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::fields::{Fields, Read, objects, one_of};

/// The records that a body is made from.
#[derive(Clone, Copy)]
pub(crate) struct BodyIds {
    pub(crate) table: Option<TableId>,
    pub(crate) setup: Option<SetupId>,
}

pub(crate) struct Arrival {
    pub(crate) body: BodyIds,
    pub(crate) spawn: Spawn,
    pub(crate) position: Position,
}

pub(crate) struct TimingQuery {
    pub(crate) route: Route,
    pub(crate) speed: f32,
}

/// What to tell the server, and the game action's number.
pub(crate) struct Report {
    pub(crate) sequence: u32,
    pub(crate) kind: ReportKind,
}

pub(crate) enum ReportKind {
    State,
    Position,
    Jump { extent: f32, velocity: Vec3 },
}

macro_rules! plain_values {
    ($($type:ty = |$value:ident, $numbering:pat_param| $body:expr;)*) => {$(
        impl Read for $type {
            fn read($value: Value, $numbering: Numbering) -> Result<Self> {
                Ok($body)
            }
        }
    )*};
}

plain_values! {
    ObjectId = |value, numbering| Self(u32::read(value, numbering)?);
    MoveFlags = |value, numbering| Self::from_bits_retain(u32::read(value, numbering)?);
    PhysicsState = |value, numbering| Self::from_bits_retain(u32::read(value, numbering)?);
    Contact = |value, _| one_of!(value, {
        "ground" => Self::Ground,
        "slope" => Self::Slope,
        "air" => Self::Air,
    });
    HoldKey = |value, _| one_of!(value, {
        "current" => Self::Current,
        "none" => Self::None,
        "run" => Self::Run,
    });
    Numbering = |value, _| one_of!(value, {
        "final" => Self::Final,
        "september2013" => Self::September2013,
    });
}

objects! {
    Vec3 = |f| Self::new(f.required("x")?, f.required("y")?, f.required("z")?);
    Quat = |f| Self::new(f.required("w")?, f.required("x")?, f.required("y")?, f.required("z")?);
    Position = |f| Self {
        cell: f.or("cell", 0)?,
        origin: f.required("origin")?,
        rotation: f.or("rotation", Quat::IDENTITY)?,
    };
    BodyIds = |f| body(f)?;
    World = |f| world(f)?;
    Arrival = |f| arrival(f)?;
    Input = |f| input(f)?;
    Abilities = |f| abilities(f)?;
    MoveParams = |f| {
        let usual = Self::default();
        Self {
            flags: f.or("flags", usual.flags)?,
            distance_to_object: f.or("distanceToObject", usual.distance_to_object)?,
            min_distance: f.or("minDistance", usual.min_distance)?,
            fail_distance: f.or("failDistance", usual.fail_distance)?,
            speed: f.or("speed", usual.speed)?,
            walk_run_threshold: f.or("walkRunThreshold", usual.walk_run_threshold)?,
            desired_heading: f.or("desiredHeading", usual.desired_heading)?,
        }
    };
    TimingQuery = |f| {
        let route = Route::new(f.required("style")?, f.required("motion")?);
        Self {
            route: route.starting_from(f.or("from", route.from)?),
            speed: f.or("speed", 1.0)?,
        }
    };
    Report = |f| Self {
        sequence: f.required("sequence")?,
        kind: one_of!(f.required("type")?, {
            "state" => ReportKind::State,
            "position" => ReportKind::Position,
            "jump" => ReportKind::Jump {
                extent: f.required("extent")?,
                velocity: f.required("velocity")?,
            },
        }),
    };
}

/// A whole position will do for a location, so that one object's can be another's goal.
impl Read for Location {
    fn read(value: Value, numbering: Numbering) -> Result<Self> {
        Position::read(value, numbering).map(Position::location)
    }
}

/// An object's id, or a place.
impl Read for Destination {
    fn read(value: Value, numbering: Numbering) -> Result<Self> {
        match value {
            Value::Number(_) => ObjectId::read(value, numbering).map(Self::Object),
            _ => Location::read(value, numbering).map(Self::Point),
        }
    }
}

pub(crate) fn params(f: &mut Fields) -> Result<MoveParams> {
    f.or("params", MoveParams::default())
}

fn body(f: &mut Fields) -> Result<BodyIds> {
    Ok(BodyIds {
        table: f.id("table")?.map(TableId),
        setup: f.id("setup")?.map(SetupId),
    })
}

fn world(f: &mut Fields) -> Result<World> {
    let settings = match f.or("strictRetail", false)? {
        true => Settings::strict_retail(),
        false => Settings::default(),
    };
    let settings = settings
        .with_numbering(f.or("numbering", settings.numbering())?)
        .with_frame_epsilon(f.or("frameEpsilon", settings.frame_epsilon())?)
        .map_err(Failure::argument)?;
    let library = Library::with_settings(settings);
    let mut world = World::new(match f.or("poses", true)? {
        true => library,
        false => library.without_poses(),
    });
    let rules = world.settings_mut();
    rules.flat_ground = f.or("flatGround", rules.flat_ground)?;
    rules.limit_range = f.or("limitRange", rules.limit_range)?;
    rules.hooks_act = f.or("hooksAct", rules.hooks_act)?;
    rules.forgets = f.or("forgets", rules.forgets)?;
    rules.reports_arrival = f.or("reportsArrival", rules.reports_arrival)?;
    rules.max_objects = f.or("maxObjects", rules.max_objects as u32)? as usize;
    Ok(world)
}

fn arrival(f: &mut Fields) -> Result<Arrival> {
    let mut spawn = one_of!(f.or("kind", "creature".into())?, {
        "creature" => Spawn::creature(),
        "player" => Spawn::player(),
        "object" => Spawn::object(),
    });
    spawn.scale = f.or("scale", spawn.scale)?;
    spawn.physics = f.or("physics", spawn.physics)?;
    spawn.contact = one_of!(f.or("contact", "ground".into())?, {
        "ground" => Some(Contact::Ground),
        "slope" => Some(Contact::Slope),
        "air" => Some(Contact::Air),
        "absent" => None,
    });
    spawn.abilities = f.or("abilities", spawn.abilities)?;
    spawn.sequences = f.or("sequences", spawn.sequences)?;
    spawn.movement = f.optional("movement")?;
    spawn.placement = f.or("placement", spawn.placement)?;
    Ok(Arrival {
        body: body(f)?,
        spawn,
        position: f.or("position", Position::default())?,
    })
}

fn abilities(f: &mut Fields) -> Result<Abilities> {
    let mut abilities = Abilities::default();
    abilities.jump_skill = f.or("jumpSkill", abilities.jump_skill)?;
    abilities.load = f.or("load", abilities.load)?;
    abilities.pk_timer = f.or("pkTimer", abilities.pk_timer)?;
    abilities.run_rate = match (f.optional("runRate")?, f.optional("runSkill")?) {
        (rate, None) => rate.filter(|&rate: &f32| rate != 0.0),
        (None, Some(skill)) => Some(skills::run_rate(skill, abilities.load)),
        _ => return Err(Failure::argument("give runRate or runSkill, not both")),
    };
    Ok(abilities)
}

fn motion(f: &mut Fields) -> Result<Motion> {
    let usual = Motion::new(f.required("command")?);
    let mut motion = usual.with_hold(f.or("hold", usual.hold)?);
    motion.speed = f.or("speed", motion.speed)?;
    motion.flags = f.or("flags", motion.flags)?;
    motion.stamp = f.or("stamp", motion.stamp)?;
    Ok(motion)
}

fn input(f: &mut Fields) -> Result<Input> {
    Ok(one_of!(f.required("type")?, {
        "start" => Input::Start(motion(f)?),
        "startInterpreted" => Input::StartInterpreted(motion(f)?),
        "stop" => Input::Stop(motion(f)?),
        "stopInterpreted" => Input::StopInterpreted(motion(f)?),
        "stopCompletely" => Input::StopCompletely,
        "moveToObject" => Input::Move(Goal::Object(f.required("target")?), params(f)?),
        "moveToPosition" => Input::Move(Goal::Position(f.required("target")?), params(f)?),
        "turnToObject" => Input::Move(Goal::Facing(f.required("target")?), params(f)?),
        "turnToHeading" => Input::Move(Goal::Heading, params(f)?),
        "stickTo" => Input::StickTo(f.required("target")?),
        "press" => Input::Press(Key {
            command: f.required("command")?,
            hold: f.or("hold", HoldKey::Current)?,
        }),
        "release" => Input::Release(f.required("command")?),
        "holdRun" => Input::HoldRun(f.required("held")?),
        "runByDefault" => Input::RunByDefault(f.required("on")?),
        "autoRun" => Input::AutoRun,
        "takeControl" => Input::TakeControl,
        "escape" => Input::Escape,
        "cast" => Input::Cast,
        "attack" => Input::Attack,
        "loseFocus" => Input::LoseFocus,
        "logOff" => Input::LogOff,
        "mouseLook" => Input::MouseLook(f.required("on")?),
        "mouseTurn" => Input::MouseTurn(f.required("extent")?),
        "mouseWalk" => Input::MouseWalk(f.required("held")?),
        "finishJump" => Input::FinishJump,
        "cancelJump" => Input::CancelJump,
        "chargeJump" => Input::ChargeJump,
        "releaseJump" => Input::ReleaseJump(f.required("seconds")?),
        "jump" => Input::Jump(f.required("extent")?),
        "contact" => Input::Contact(f.required("contact")?),
        "enterWorld" => Input::EnterWorld(f.required("contact")?),
        "leaveWorld" => Input::LeaveWorld,
        "takeOut" => Input::TakeOut,
        "setScale" => Input::SetScale(f.required("scale")?),
        "teleport" => Input::Teleport,
        "setPhysics" => Input::SetPhysics(f.required("physics")?),
        "setLocal" => Input::SetLocal(f.required("local")?),
        "setAbilities" => Input::SetAbilities(f.required("abilities")?),
        "exhaustion" => Input::Exhaustion,
    }))
}
