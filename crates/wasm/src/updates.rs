//! A server's messages, as a host that decodes them itself gives them.

use acmotion::{
    Action, Appearance, Child, Description, MeshId, MotionCommand, MotionState, MotionUpdate,
    Movement, MovementKind, ObjectId, ParentUpdate, PartSwap, PositionUpdate, ScriptId,
    ScriptTableId, Sequences, ServerState, SetupId, TableId, Update,
};

use crate::arguments::params;
use crate::failure::Result;
use crate::fields::{Fields, objects, one_of};

objects! {
    Update = |f| update(f)?;
    Movement = |f| movement(f)?;
    MotionUpdate = |f| motion_update(f)?;
    PositionUpdate = |f| position_update(f)?;
    Action = |f| Self {
        command: f.required("command")?,
        speed: f.or("speed", 1.0)?,
        stamp: f.required("stamp")?,
        autonomous: f.or("autonomous", false)?,
    };
    Child = |f| Self { id: f.required("id")?, location: f.required("location")? };
    PartSwap = |f| Self { part: f.required("part")?, mesh: MeshId(f.required("mesh")?) };
    Appearance = |f| Self { sequence: f.or("sequence", 0)?, part_swaps: f.or("partSwaps", Vec::new())? };
    Sequences = |f| Self {
        position: f.or("position", 0)?,
        movement: f.or("movement", 0)?,
        state: f.or("state", 0)?,
        vector: f.or("vector", 0)?,
        teleport: f.or("teleport", 0)?,
        control: f.or("control", 0)?,
        force: f.or("force", 0)?,
        instance: f.or("instance", 0)?,
    };
}

fn update(f: &mut Fields) -> Result<Update> {
    Ok(one_of!(f.required("type")?, {
        "motion" => Update::Motion(motion_update(f)?),
        "position" => Update::Position(position_update(f)?),
        "positionAndMotion" => {
            Update::PositionAndMotion(f.required("position")?, f.required("motion")?)
        },
        "vector" => Update::Vector {
            instance: f.required("instance")?,
            sequence: f.required("sequence")?,
            velocity: f.required("velocity")?,
            spin: f.required("spin")?,
        },
        "state" => Update::State {
            instance: f.required("instance")?,
            sequence: f.required("sequence")?,
            state: f.required("physics")?,
        },
        "create" => Update::Create(description(f)?),
        "recreate" => Update::Recreate(description(f)?),
        "delete" => Update::Delete { instance: f.required("instance")? },
        "player" => Update::Player,
        "parent" => Update::Parent(ParentUpdate {
            holder: f.required("parent")?,
            holder_instance: f.required("instance")?,
            location: f.required("location")?,
            placement: f.or("placement", 0)?,
            sequence: f.required("sequence")?,
        }),
        "pickup" => Update::Pickup {
            instance: f.required("instance")?,
            sequence: f.required("sequence")?,
        },
        "appearance" => Update::Appearance {
            instance: f.required("instance")?,
            appearance: f.required("appearance")?,
        },
        "playScript" => Update::PlayScript { script: ScriptId(f.required("script")?) },
        "playScriptType" => Update::PlayScriptType {
            script_type: f.required("script")?,
            intensity: f.required("intensity")?,
        },
        "sound" => Update::Sound { sound: f.required("sound")?, volume: f.required("volume")? },
        "playerTeleport" => Update::PlayerTeleport { sequence: f.required("sequence")? },
        "logOff" => Update::LogOff,
    }))
}

fn motion_update(f: &mut Fields) -> Result<MotionUpdate> {
    Ok(MotionUpdate {
        instance: f.required("instance")?,
        sequence: f.required("sequence")?,
        control: f.required("control")?,
        autonomous: f.or("autonomous", false)?,
        movement: f.required("movement")?,
    })
}

fn position_update(f: &mut Fields) -> Result<PositionUpdate> {
    Ok(PositionUpdate {
        instance: f.required("instance")?,
        sequence: f.required("sequence")?,
        teleport: f.required("teleport")?,
        force: f.required("force")?,
        position: f.required("position")?,
        contact: f.required("contact")?,
        placement: f.or("placement", 0)?,
    })
}

fn description(f: &mut Fields) -> Result<Box<Description>> {
    let usual = Description::default();
    Ok(Box::new(Description {
        table: f.id("table")?.map(TableId),
        setup: f.id("setup")?.map(SetupId),
        creature: f.or("creature", usual.creature)?,
        state: f.or("physics", usual.state)?,
        movement: f.optional("movement")?,
        autonomous: f.or("autonomous", usual.autonomous)?,
        placement: f.or("placement", usual.placement)?,
        position: f.optional("position")?,
        parent: f.id("parent")?.map(ObjectId),
        scale: f.or("scale", usual.scale)?,
        velocity: f.or("velocity", usual.velocity)?,
        spin: f.or("spin", usual.spin)?,
        sequences: f.or("sequences", usual.sequences)?,
        location: f.or("location", 1)?,
        children: f.or("children", usual.children)?,
        friction: f.optional("friction")?,
        elasticity: f.optional("elasticity")?,
        translucency: f.or("translucency", usual.translucency)?,
        appearance: f.or("appearance", usual.appearance)?,
        sound_table: f.id("soundTable")?,
        script_table: f.id("scriptTable")?.map(ScriptTableId),
        default_script: f.or("script", usual.default_script)?,
        default_script_intensity: f.or("intensity", usual.default_script_intensity)?,
    }))
}

fn movement(f: &mut Fields) -> Result<Movement> {
    let style = f.or("style", MotionState::default().style)?;
    let kind = one_of!(f.required("type")?, {
        "state" => MovementKind::State(server_state(f, style)?),
        "moveToObject" => MovementKind::MoveToObject {
            target: f.required("target")?,
            fallback: f.required("fallback")?,
            params: params(f)?,
            run_rate: f.required("runRate")?,
        },
        "moveToPosition" => MovementKind::MoveToPosition {
            target: f.required("target")?,
            params: params(f)?,
            run_rate: f.required("runRate")?,
        },
        "turnToObject" => MovementKind::TurnToObject {
            target: f.required("target")?,
            fallback_heading: f.required("fallbackHeading")?,
            params: params(f)?,
        },
        "turnToHeading" => MovementKind::TurnToHeading { params: params(f)? },
    });
    Ok(Movement { style, kind })
}

fn server_state(f: &mut Fields, header_style: MotionCommand) -> Result<ServerState> {
    let rest = MotionState::default();
    Ok(ServerState {
        motion: MotionState {
            style: f.or("stateStyle", header_style)?,
            forward: f.or("forward", rest.forward)?,
            forward_speed: f.or("forwardSpeed", rest.forward_speed)?,
            sidestep: f.or("sidestep", rest.sidestep)?,
            sidestep_speed: f.or("sidestepSpeed", rest.sidestep_speed)?,
            turn: f.or("turn", rest.turn)?,
            turn_speed: f.or("turnSpeed", rest.turn_speed)?,
        },
        actions: f.or("actions", Vec::new())?,
        sticky: f.id("sticky")?.map(ObjectId),
        long_jump: f.or("longJump", false)?,
    })
}
