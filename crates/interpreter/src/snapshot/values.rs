//! The values that both inputs and states are made of.

use sequencer::snapshot::{Impossible, require};

use super::scalars::{Command, Hex, Product, Real32, Rotation, Vector};

crate::stored_forms! {
    pub struct Location for crate::Location { cell: Hex, origin: Vector }
    pub struct Position for crate::Position { cell: Hex, origin: Vector, rotation: Rotation }
    pub struct Size for crate::Size { radius: Product, height: Product }
    pub struct Neighbour for crate::Neighbour { location: Location, size: Size, parent: Option<Hex> }
    pub enum Contact for crate::Contact { Ground, Slope, Air }
    pub enum Relief for crate::Relief { Full, Terrain, Level }
    pub enum HoldKey for crate::HoldKey { Current, None, Run }
    pub struct Key for crate::Key { command: Command, hold: HoldKey }
    pub enum Goal for crate::Goal { Object(id: Hex), Position(at: Location), Facing(id: Hex), Heading }

    pub struct MotionState for crate::MotionState {
        style: Command,
        forward: Command,
        forward_speed: Product,
        sidestep: Command,
        sidestep_speed: Product,
        turn: Command,
        turn_speed: Product,
    }

    pub struct Action for crate::Action { command: Command, speed: Product, stamp: u16, autonomous: bool }

    pub struct MoveParams for crate::MoveParams {
        flags: Hex,
        distance_to_object: Real32,
        min_distance: Real32,
        fail_distance: Real32,
        speed: Real32,
        walk_run_threshold: Real32,
        desired_heading: Real32,
    }

    pub struct Abilities for crate::Abilities {
        run_rate: Option<Real32>,
        jump_skill: u32,
        load: Real32,
        pk_timer: bool,
    }

    pub struct Sequences for crate::Sequences {
        position: u16,
        movement: u16,
        state: u16,
        vector: u16,
        teleport: u16,
        control: u16,
        force: u16,
        instance: u16,
    }
}

/// Refuses a position whose rotation is further from unit length than rounding explains.
pub fn require_unit(position: crate::Position) -> Result<(), Impossible> {
    let square: f32 = <[f32; 4]>::from(position.rotation)
        .iter()
        .map(|c| c * c)
        .sum();
    require(
        (square - 1.0).abs() < 1e-3,
        "a rotation that is not of unit length",
    )
}
