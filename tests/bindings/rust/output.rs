//! Printing values as words.

use acmotion::records::{Emitter, Ramp};
use acmotion::{
    AnimationId, DropReason, Event, Hazard, Hook, HookPayload, MotionError, Position, Receipt,
    Transform, Vec3,
};

pub(crate) fn print(label: &str, groups: &[&[u32]]) {
    print!("{label}");
    for word in groups.concat() {
        print!(" {word:08x}");
    }
    println!();
}

pub(crate) fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

pub(crate) fn floats(transform: Transform) -> Vec<f32> {
    let (origin, rotation): ([f32; 3], [f32; 4]) =
        (transform.origin.into(), transform.rotation.into());
    [&origin[..], &rotation].concat()
}

pub(crate) fn place(position: Position) -> Vec<u32> {
    [vec![position.cell], bits(&floats(position.transform()))].concat()
}

pub(crate) fn receipt_number(receipt: Receipt) -> u32 {
    match receipt {
        Receipt::Applied => 1,
        Receipt::Echo => 2,
        Receipt::Deferred => 3,
        _ => 4,
    }
}

/// Written apart from the bindings' own flattening, which it is there to check.
pub(crate) fn hook_words(animation: AnimationId, frame: u32, hook: Hook) -> Vec<u32> {
    use HookPayload as P;
    let over_time = |ramp: Ramp| vec![ramp.start, ramp.end, ramp.seconds];
    let emit = |e: Emitter| ([e.definition, e.part, e.handle, 0], floats(e.offset));
    let (numbers, mut values) = match hook.payload {
        P::NoOp | P::AnimationDone | P::DefaultScript => ([0; 4], vec![]),
        P::Sound { wave: id } | P::SoundTable { sound: id } => ([id, 0, 0, 0], vec![]),
        P::Attack {
            part,
            left: [a, b],
            right: [c, d],
            radius,
            height,
        } => ([0, part, 0, 0], vec![a, b, c, d, radius, height]),
        P::ReplaceObject { part, mesh } => ([mesh.id().0, part.into(), 0, 0], vec![]),
        P::Ethereal { on } | P::SetLight { on } => ([0, 0, 0, on as u32], vec![]),
        P::NoDraw { on } => ([0, 0, 0, on], vec![]),
        P::Luminous { ramp } | P::Diffuse { ramp } | P::Transparent { ramp } => {
            ([0; 4], over_time(ramp))
        }
        P::TransparentPart { part, ramp }
        | P::LuminousPart { part, ramp }
        | P::DiffusePart { part, ramp } => ([0, part, 0, 0], over_time(ramp)),
        P::Scale { end, seconds } => ([0; 4], vec![end, seconds]),
        P::CreateParticle { emitter } | P::CreateBlockingParticle { emitter } => emit(emitter),
        P::DestroyParticle { handle } | P::StopParticle { handle } => ([0, 0, handle, 0], vec![]),
        P::DefaultScriptPart { part } => ([0, part, 0, 0], vec![]),
        P::CallPES { script, pause } => ([script, 0, 0, 0], vec![pause]),
        P::SoundTweaked {
            wave,
            probability,
            priority,
            volume,
        } => ([wave, 0, 0, 0], vec![probability, priority, volume]),
        P::SetOmega { omega } => ([0; 4], vec![omega.x, omega.y, omega.z]),
        P::TextureVelocity { u, v } => ([0; 4], vec![u, v]),
        P::TextureVelocityPart { part, u, v } => ([0, part, 0, 0], vec![u, v]),
    };
    values.resize(7, 0.0);
    let head = [
        animation.0,
        frame,
        hook.kind().code(),
        hook.direction as u32,
    ];
    [&head[..], &numbers, &bits(&values)].concat()
}

pub(crate) fn vector(v: Vec3) -> Vec<u32> {
    bits(&[v.x, v.y, v.z])
}

/// The codes count from 1, in these orders.
const DROPS: [DropReason; 10] = {
    use DropReason::*;
    [
        NotFinite,
        OldInstance,
        Stale,
        OldControl,
        OldTeleport,
        LocalPlayer,
        NoCell,
        Lapsed,
        NoPlayer,
        Overflow,
    ]
};
const HAZARDS: [Hazard; 7] = {
    use Hazard::*;
    [
        TimeDiscarded,
        HooksDropped,
        MotionOverflow,
        Backlog,
        ModifierLoop,
        StopLoop,
        EffectsDropped,
    ]
};

fn code<T: PartialEq>(list: &[T], item: &T) -> u32 {
    list.iter()
        .position(|each| each == item)
        .map_or(0, |at| at as u32 + 1)
}

pub(crate) fn event_words(event: Event) -> (&'static str, Vec<u32>) {
    match event {
        Event::Hook {
            animation,
            frame,
            hook,
        } => ("hook", hook_words(animation, frame, hook)),
        Event::Done { command, success } => ("done", vec![command.0, success.into()]),
        Event::Refused { command, error } => ("refused", vec![command.0, error.code()]),
        Event::SetHeading { degrees } => ("set-heading", bits(&[degrees])),
        Event::Place { position } => ("place", place(position)),
        Event::Launch { velocity } => ("launch", vector(velocity)),
        Event::MoveEnded { error } => ("move-ended", vec![error.map_or(0, MotionError::code)]),
        Event::Jumped {
            extent,
            velocity,
            stamina,
        } => (
            "jumped",
            [bits(&[extent]), vector(velocity), vec![stamina]].concat(),
        ),
        Event::Packet(Receipt::Dropped(reason)) => ("packet", vec![4, code(&DROPS, &reason)]),
        Event::Packet(receipt) => ("packet", vec![receipt_number(receipt), 0]),
        Event::Hazard(hazard) => ("hazard", vec![code(&HAZARDS, &hazard)]),
        Event::ScriptHook { script, hook } => (
            "script-hook",
            [vec![script.0], hook_words(AnimationId(0), 0, hook)].concat(),
        ),
        Event::Sound { sound, volume } => ("sound", vec![sound, volume.to_bits()]),
        Event::SetVelocity { velocity, spin } => (
            "set-velocity",
            [
                vector(velocity),
                vec![spin.is_some().into()],
                vector(spin.unwrap_or_default()),
            ]
            .concat(),
        ),
        Event::Struck { object, missile } => {
            ("struck", vec![object.map_or(0, |id| id.0), missile.into()])
        }
        Event::WalkEnded { outcome } => ("walk-ended", vec![outcome as u32]),
        Event::PortalSpace { waiting } => ("portal-space", vec![waiting.into()]),
        Event::NoGround { landblock } => ("no-ground", vec![landblock.map_or(0, |id| id.0)]),
        Event::Teleported => ("teleported", vec![]),
        Event::ServerControl => ("server-control", vec![]),
        Event::PlayerControl => ("player-control", vec![]),
        Event::Reset => ("reset", vec![]),
        Event::NeedsRecord { id } => ("needs-record", vec![id]),
        Event::SendState => ("send-state", vec![]),
        Event::Created => ("created", vec![]),
        Event::Deleted => ("deleted", vec![]),
    }
}
