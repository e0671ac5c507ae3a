//! Everything that an object can be told.

use super::Since;
use super::scalars::{Command, Hex, Real32, Unchecked, Vector};
use super::values::{
    Abilities, Action, Contact, Goal, HoldKey, Key, Location, MotionState, MoveParams, Position,
    Sequences,
};

crate::stored_forms! {
    pub enum Input for crate::Input {
        Start(motion: Motion),
        StartInterpreted(motion: Motion),
        Stop(motion: Motion),
        StopInterpreted(motion: Motion),
        StopCompletely,
        Move(goal: Goal, params: MoveParams),
        StickTo(target: Hex),
        Press(key: Key),
        Release(command: Command),
        HoldRun(on: bool),
        TakeControl,
        ChargeJump,
        ReleaseJump(seconds: Real32),
        Jump(extent: Real32),
        Contact(contact: Contact),
        EnterWorld(contact: Contact),
        LeaveWorld,
        Teleport,
        SetPhysics(state: Hex),
        SetLocal(local: bool),
        SetAbilities(abilities: Abilities),
        Exhaustion,
        TargetReport { target: Hex, location: Location, velocity: Vector },
        TargetLost(target: Hex),
        RunByDefault(on: bool),
        AutoRun,
        Escape,
        Cast,
        Attack,
        LoseFocus,
        LogOff,
        MouseLook(on: bool),
        MouseTurn(amount: Real32),
        MouseWalk(down: bool),
        FinishJump,
        CancelJump,
        TakeOut,
        Carry,
        SetScale(scale: Real32),
        InSight(seen: bool),
    }

    pub struct Motion for crate::Motion { command: Command, speed: Real32, hold: HoldKey, flags: Hex, stamp: u16 }

    pub struct Movement for crate::Movement { style: Command, kind: MovementKind }

    pub enum MovementKind for crate::MovementKind {
        State(state: ServerState),
        MoveToObject { target: Hex, fallback: Location, params: MoveParams, run_rate: Real32 },
        MoveToPosition { target: Location, params: MoveParams, run_rate: Real32 },
        TurnToObject { target: Hex, fallback_heading: Real32, params: MoveParams },
        TurnToHeading { params: MoveParams },
    }

    pub struct ServerState for crate::ServerState {
        motion: MotionState,
        actions: Vec<Action>,
        sticky: Option<Hex>,
        long_jump: bool,
    }

    pub enum Update<V> for crate::Update {
        Motion(motion: MotionUpdate),
        Position(position: PositionUpdate),
        PositionAndMotion(position: PositionUpdate, motion: MotionUpdate),
        Vector { instance: u16, sequence: u16, velocity: Vector, spin: Vector },
        State { instance: u16, sequence: u16, state: Hex },
        Create(description: Box<Description<V>>),
        Recreate(description: Box<Description<V>>),
        Delete { instance: u16 },
        Player,
        Parent(parent: ParentUpdate),
        Pickup { instance: u16, sequence: u16 },
        Appearance { instance: u16, appearance: Appearance },
        PlayScript { script: Hex },
        PlayScriptType { script_type: u32, intensity: Real32 },
        Sound { sound: u32, volume: Real32 },
        PlayerTeleport { sequence: u16 },
        LogOff,
    }

    pub struct ParentUpdate for crate::ParentUpdate {
        holder: Hex,
        holder_instance: u16,
        location: u32,
        placement: u32,
        sequence: u16,
    }

    pub struct Appearance for crate::Appearance { sequence: u16, part_swaps: Vec<PartSwap> }
    pub struct PartSwap for crate::PartSwap { part: u8, mesh: Hex }
    pub struct Child for crate::Child { id: Hex, location: u32 }

    pub struct MotionUpdate for crate::MotionUpdate {
        instance: u16,
        sequence: u16,
        control: u16,
        autonomous: bool,
        movement: Movement,
    }

    pub struct PositionUpdate for crate::PositionUpdate {
        instance: u16,
        sequence: u16,
        teleport: u16,
        force: u16,
        position: Position,
        contact: bool,
        placement: u32,
    }

    pub struct Description<V> for crate::Description {
        table: Option<Hex>,
        setup: Option<Hex>,
        creature: bool,
        state: Hex,
        movement: Option<Movement>,
        autonomous: bool,
        placement: u32,
        position: Option<Position>,
        parent: Option<Hex>,
        scale: Real32,
        velocity: Vector,
        spin: Vector,
        sequences: Sequences,
        location: Since<2, V, u32>,
        children: Since<2, V, Vec<Child>>,
        friction: Since<2, V, Option<Unchecked>>,
        elasticity: Since<2, V, Option<Unchecked>>,
        translucency: Since<2, V, Real32>,
        appearance: Since<2, V, Appearance>,
        sound_table: Since<2, V, Option<Hex>>,
        script_table: Since<2, V, Option<Hex>>,
        default_script: Since<2, V, u32>,
        default_script_intensity: Since<2, V, Real32>,
    }
}
