//! Inputs and messages in a few words, for people.

use acmotion::wire::{ClientRequest, Report};
use acmotion::{
    Call, Contact, Goal, HoldKey, Input, Location, Motion, MotionCommand, Movement, MovementKind,
    Numbering, ObjectId, PhysicsState, Position, ServerState, Update,
};

/// An object's id: in decimal if a person chose it, and in hex if a server did.
pub fn object(id: ObjectId) -> String {
    match id.0 {
        small @ ..=0xFFFF => small.to_string(),
        _ => id.to_string(),
    }
}

/// A command's name, or its value in hex if it has none.
pub fn command(command: MotionCommand, numbering: Numbering) -> String {
    numbering.label(command).into_owned()
}

/// A command, with its speed unless that is 1.
pub fn at_speed(motion: MotionCommand, speed: f32, numbering: Numbering) -> String {
    let name = command(motion, numbering);
    if speed == 1.0 {
        name
    } else {
        format!("{name} at {}x", rounded(speed.into(), 3))
    }
}

/// What a label says of an object's name. Those that must hide the name look for this.
pub fn named(name: &str) -> String {
    format!(", named {name:?}")
}

/// A place and a compass heading.
pub fn position(position: Position) -> String {
    let heading = rounded(position.rotation.heading().into(), 0) % 360.0;
    format!("{} facing {heading}°", location(position.location()))
}

fn location(location: Location) -> String {
    let [x, y, z] = <[f32; 3]>::from(location.origin).map(|c| rounded(c.into(), 2));
    format!("({x}, {y}, {z})")
}

/// `number` to so many decimals, and never -0.
pub fn rounded(number: f64, decimals: u32) -> f64 {
    let unit = f64::from(10_u32.pow(decimals));
    (number * unit).round() / unit + 0.0
}

/// Any call on an actor.
pub fn call(call: Call, numbering: Numbering) -> String {
    match call {
        Call::Apply(asked) => input(asked, numbering),
        Call::Receive(message) => format!("server: {}", update(message, numbering)),
        Call::Obey(order) => format!("server: {}", movement(order, numbering)),
        Call::SetBody(body) => match body.rig().table_id() {
            Some(table) => format!("change to table {table}"),
            None => "change to a body with no table".into(),
        },
        Call::BeginStep(_) | Call::EndStep(_) => "step".into(),
    }
}

/// A request, a key or a piece of news.
pub fn input(input: Input, numbering: Numbering) -> String {
    let started =
        |motion: Motion| at_speed(motion.command, motion.speed, numbering) + own_key(motion.hold);
    let name = |motion| command(motion, numbering);
    match input {
        Input::Start(motion) => format!("start {}", started(motion)),
        Input::StartInterpreted(motion) => format!("start {} (interpreted)", started(motion)),
        Input::Stop(motion) => format!("stop {}", name(motion.command)),
        Input::StopInterpreted(motion) => format!("stop {} (interpreted)", name(motion.command)),
        Input::StopCompletely => "stop completely".into(),
        Input::Press(key) => format!("press {}{}", name(key.command), own_key(key.hold)),
        Input::Release(key) => format!("release {}", name(key)),
        Input::HoldRun(true) => "run key down".into(),
        Input::HoldRun(false) => "run key up".into(),
        Input::RunByDefault(true) => "run by default".into(),
        Input::RunByDefault(false) => "walk by default".into(),
        Input::AutoRun => "auto-run key".into(),
        Input::Escape => "escape".into(),
        Input::Cast => "cast a spell".into(),
        Input::Attack => "begin an attack".into(),
        Input::LoseFocus => "lose focus".into(),
        Input::LogOff => "log off".into(),
        Input::MouseLook(true) => "enter mouse look".into(),
        Input::MouseLook(false) => "leave mouse look".into(),
        Input::MouseTurn(amount) => format!("move the mouse by {amount}"),
        Input::MouseWalk(true) => "left button down".into(),
        Input::MouseWalk(false) => "left button up".into(),
        Input::FinishJump => "jump key up".into(),
        Input::ReleaseJump(seconds) => format!("jump key up after {seconds} s"),
        Input::CancelJump => "cancel the jump".into(),
        Input::TakeControl => "take control".into(),
        Input::ChargeJump => "charge a jump".into(),
        Input::Jump(extent) => format!("jump with extent {extent}"),
        Input::Contact(Contact::Ground) => "land".into(),
        Input::Contact(Contact::Slope) => "slide on a slope".into(),
        Input::Contact(Contact::Air) => "leave the ground".into(),
        Input::Move(to, params) => goal(to, params.desired_heading),
        Input::StickTo(target) => format!("stick to {}", object(target)),
        Input::EnterWorld(Contact::Ground) => "enter the world".into(),
        Input::EnterWorld(_) => "enter the world, off the ground".into(),
        Input::LeaveWorld => "leave the world".into(),
        Input::TakeOut => "leave its cell".into(),
        Input::Carry => "be carried".into(),
        Input::InSight(true) => "come into sight".into(),
        Input::InSight(false) => "go out of sight".into(),
        Input::SetScale(scale) => format!("scale {}", rounded(scale.into(), 3)),
        Input::Teleport => "teleport".into(),
        Input::SetPhysics(state) => physics(state),
        Input::SetLocal(true) => "become the local player".into(),
        Input::SetLocal(false) => "stop being the local player".into(),
        Input::SetAbilities(abilities) => {
            let rate = abilities
                .run_rate
                .map(|rate| format!("run rate {}, ", rounded(rate.into(), 3)));
            let (skill, load) = (abilities.jump_skill, rounded(abilities.load.into(), 3));
            format!(
                "{}jump skill {skill}, load {load}",
                rate.unwrap_or_default()
            )
        }
        Input::Exhaustion => "take up the new run rate".into(),
        Input::TargetReport {
            target,
            location: at,
            ..
        } => format!("target {} is at {}", object(target), location(at)),
        Input::TargetLost(target) => format!("target {} is gone", object(target)),
    }
}

fn goal(goal: Goal, heading: f32) -> String {
    match goal {
        Goal::Object(target) => format!("move to {}", object(target)),
        Goal::Position(target) => format!("move to {}", location(target)),
        Goal::Facing(target) => format!("turn to face {}", object(target)),
        Goal::Heading => format!("turn to {}°", rounded(heading.into(), 1)),
    }
}

fn physics(state: PhysicsState) -> String {
    format!("physics state 0x{:08X}", state.bits())
}

fn own_key(hold: HoldKey) -> &'static str {
    match hold {
        HoldKey::Current => "",
        HoldKey::None => ", walking",
        HoldKey::Run => ", running",
    }
}

/// What a server's message says.
pub fn update(update: &Update, numbering: Numbering) -> String {
    match update {
        Update::Motion(motion) => movement(&motion.movement, numbering),
        Update::Position(at) => format!("be at {}", position(at.position)),
        Update::PositionAndMotion(at, motion) => {
            let order = movement(&motion.movement, numbering);
            format!("be at {}; {order}", position(at.position))
        }
        Update::Vector { velocity, .. } => format!("move at {:.2} m/s", velocity.length()),
        Update::State { state, .. } => physics(*state),
        Update::Create(described) | Update::Recreate(described) => {
            let table = described.table.map(|table| format!(", table {table}"));
            let place = described
                .position
                .map(|at| format!(", at {}", position(at)));
            let hand =
                (described.parent).map(|holder| format!(", {}", held(holder, described.location)));
            let place = hand.or(place);
            format!(
                "create{}{}",
                table.unwrap_or_default(),
                place.unwrap_or_default()
            )
        }
        Update::Delete { .. } => "delete".into(),
        Update::Parent(parent) => format!(
            "be {}, in placement {}",
            held(parent.holder, parent.location),
            parent.placement
        ),
        Update::Pickup { .. } => "be picked up".into(),
        Update::Appearance { appearance, .. } => match appearance.part_swaps.len() {
            1 => "change appearance, with 1 part swap".into(),
            swaps => format!("change appearance, with {swaps} part swaps"),
        },
        Update::PlayScript { script } => format!("play script {script}"),
        Update::PlayScriptType {
            script_type,
            intensity,
        } => {
            format!(
                "play script type 0x{script_type:02X} at intensity {}",
                rounded((*intensity).into(), 3)
            )
        }
        Update::Sound { sound, volume } => format!(
            "make sound 0x{sound:02X} at volume {}",
            rounded((*volume).into(), 3)
        ),
        Update::PlayerTeleport { .. } => "the player enters portal space".into(),
        Update::LogOff => "the player is logged off".into(),
        Update::Player => "this is the local player".into(),
    }
}

fn held(holder: ObjectId, location: u32) -> String {
    format!("held by {} at location {location}", object(holder))
}

/// What a client asks for outside a game action.
pub fn request(request: ClientRequest) -> &'static str {
    match request {
        ClientRequest::ForceObjectDesc(_) => "describe this object",
        ClientRequest::LogOff(_) => "log off",
    }
}

/// What a client's message says.
pub fn report(report: &Report, numbering: Numbering) -> String {
    let what = match report {
        Report::MoveToState(keys) => {
            let state = ServerState {
                motion: keys.state.motion,
                actions: keys.actions.clone(),
                ..ServerState::default()
            };
            let run = if keys.state.hold_key == HoldKey::Run {
                ", run key down"
            } else {
                ""
            };
            let charge = if keys.long_jump {
                ", charging a jump"
            } else {
                ""
            };
            format!("{}{run}{charge}", server_state(&state, numbering))
        }
        Report::Jump(jump) => format!("jump with extent {}", rounded(jump.extent.into(), 3)),
        Report::Position(_) if report.contact() => "on the ground".into(),
        Report::Position(_) => "in the air".into(),
    };
    let place = report.position().map(|at| format!(", at {}", position(at)));
    what + &place.unwrap_or_default()
}

/// A server's order.
pub fn movement(movement: &Movement, numbering: Numbering) -> String {
    let (to, params) = match movement.kind {
        MovementKind::State(ref state) => return server_state(state, numbering),
        MovementKind::MoveToObject { target, params, .. } => (Goal::Object(target), params),
        MovementKind::MoveToPosition { target, params, .. } => (Goal::Position(target), params),
        MovementKind::TurnToObject { target, params, .. } => (Goal::Facing(target), params),
        MovementKind::TurnToHeading { params } => (Goal::Heading, params),
    };
    goal(to, params.desired_heading)
}

fn server_state(state: &ServerState, numbering: Numbering) -> String {
    let motion = state.motion;
    let axes = [
        (motion.forward, motion.forward_speed),
        (motion.sidestep, motion.sidestep_speed),
        (motion.turn, motion.turn_speed),
    ];
    let actions = state
        .actions
        .iter()
        .map(|action| (action.command, action.speed));
    let parts: Vec<_> = (axes.into_iter().chain(actions))
        .filter(|(command, _)| *command != MotionCommand::NONE)
        .map(|(command, speed)| at_speed(command, speed, numbering))
        .collect();
    format!("{} {}", command(motion.style, numbering), parts.join(" + "))
}
