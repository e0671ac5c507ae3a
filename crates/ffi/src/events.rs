//! Events and hooks, as flat structs.

use acmotion::records::{Emitter, Ramp};
use acmotion::{AnimationId, Event, Hook, HookPayload, ObjectId, Quat, Vec3};

use crate::boundary::{List, check_size};
use crate::world::changing;
use crate::{AcmPosition, AcmReceipt, AcmStatus, AcmVec3, AcmWorld};

/// An effect on an animation's frame. Whatever its type lacks is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmHook {
    /// The animation.
    pub animation: u32,
    /// The frame.
    pub frame: u32,
    /// Its type: an `ACM_HOOK_` value.
    pub kind: u32,
    /// 0 fires either way, 1 only forwards and -1 only backwards.
    pub direction: i32,
    /// The wave, the sound type, the mesh, the physics script or the emitter's definition.
    pub id: u32,
    /// The part, which is not checked against any setup.
    pub part: u32,
    /// What later hooks call a particle emitter.
    pub handle: u32,
    /// The switch of Ethereal, NoDraw and SetLight.
    pub on: u32,
    /// The payload's floats.
    /// Attack: the left edge's x and y, the right edge's x and y, radius, height.
    /// Transparent, Luminous, Diffuse and their Part forms: start, end, seconds.
    /// Scale: end, seconds.
    /// CreateParticle and CreateBlockingParticle: the offset's x, y, z and its rotation's w, x, y, z.
    /// CallPES: pause.
    /// SoundTweaked: probability, priority, volume.
    /// SetOmega: x, y, z.
    /// TextureVelocity and its Part form: u, v.
    pub values: [f32; 7],
}

impl AcmHook {
    #[inline]
    pub(crate) fn of(animation: AnimationId, frame: u32, hook: &Hook) -> Self {
        use HookPayload as P;
        let mut flat = Self {
            animation: animation.0,
            frame,
            kind: hook.kind().code(),
            direction: hook.direction,
            ..Self::default()
        };
        match hook.payload {
            P::NoOp | P::AnimationDone | P::DefaultScript => {}
            P::Sound { wave: id } | P::SoundTable { sound: id } => flat.id = id,
            P::Attack {
                part,
                left,
                right,
                radius,
                height,
            } => flat.set(part, [left[0], left[1], right[0], right[1], radius, height]),
            P::ReplaceObject { part, mesh } => (flat.part, flat.id) = (part.into(), mesh.id().0),
            P::Ethereal { on } | P::SetLight { on } => flat.on = on as u32,
            P::NoDraw { on } => flat.on = on,
            P::Transparent { ramp } | P::Luminous { ramp } | P::Diffuse { ramp } => {
                flat.set_ramp(0, ramp);
            }
            P::TransparentPart { part, ramp }
            | P::LuminousPart { part, ramp }
            | P::DiffusePart { part, ramp } => flat.set_ramp(part, ramp),
            P::Scale { end, seconds } => flat.set(0, [end, seconds]),
            P::CreateParticle { emitter } | P::CreateBlockingParticle { emitter } => {
                flat.set_emitter(emitter);
            }
            P::DestroyParticle { handle } | P::StopParticle { handle } => flat.handle = handle,
            P::DefaultScriptPart { part } => flat.part = part,
            P::CallPES { script, pause } => (flat.id, flat.values[0]) = (script, pause),
            P::SoundTweaked {
                wave,
                probability,
                priority,
                volume,
            } => {
                flat.id = wave;
                flat.set(0, [probability, priority, volume]);
            }
            P::SetOmega { omega } => flat.set(0, omega.into()),
            P::TextureVelocity { u, v } => flat.set(0, [u, v]),
            P::TextureVelocityPart { part, u, v } => flat.set(part, [u, v]),
        }
        flat
    }

    fn set<const N: usize>(&mut self, part: u32, values: [f32; N]) {
        self.part = part;
        self.values[..N].copy_from_slice(&values);
    }

    fn set_ramp(&mut self, part: u32, ramp: Ramp) {
        self.set(part, [ramp.start, ramp.end, ramp.seconds]);
    }

    fn set_emitter(&mut self, emitter: Emitter) {
        let (Vec3 { x, y, z }, turn): (_, Quat) = (emitter.offset.origin, emitter.offset.rotation);
        (self.id, self.handle) = (emitter.definition, emitter.handle);
        self.set(emitter.part, [x, y, z, turn.w, turn.x, turn.y, turn.z]);
    }
}

/// The kind of an event, and the fields that it sets. A world carries out SetHeading and Place
/// itself, and with `flat_ground` on Launch and SetVelocity too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum AcmEventKind {
    /// An event that this interface has no form for.
    #[default]
    Other = 0,
    /// Playback left a frame that has `hook`.
    Hook = 1,
    /// `command` finished playing; `value` is 0 if it was flushed, and otherwise 1.
    Done = 2,
    /// `command`, from a message or a remembered state, was refused with `status`.
    Refused = 3,
    /// The object turns to the heading `amount`, in degrees clockwise from north.
    SetHeading = 4,
    /// The object is put at `position`.
    Place = 5,
    /// The object left the ground with `velocity`, in its own axes.
    Launch = 6,
    /// The object's body gets `velocity`, and also `spin` if `value` is 1, in world axes.
    SetVelocity = 7,
    /// The object teleported.
    Teleported = 8,
    /// A move-to or turn-to ended with `status`, which is 0 if it got there.
    MoveEnded = 9,
    /// The local player jumped with the extent `amount` and `velocity`, at a cost of `value` stamina.
    Jumped = 10,
    /// The local player's keys changed: send a MoveToState.
    SendState = 11,
    /// The server took control of the local player.
    ServerControl = 12,
    /// A message was not simply applied; `value` is its `AcmReceipt`.
    Packet = 13,
    /// A limit cut short something that would hang the retail client.
    Hazard = 14,
    /// The object cannot be created, or play its scripts, until the record `value` is loaded.
    NeedsRecord = 15,
    /// The object appeared.
    Created = 16,
    /// The object was removed.
    Deleted = 17,
    /// The physics script `value` has come to `hook`, whose animation and frame are 0.
    ScriptHook = 18,
    /// The object makes the sound of type `value`, at the volume `amount`.
    Sound = 19,
    /// The object's body struck the ground, as it does with every landing. `value` is 1 if it was a
    /// missile until now.
    Struck = 20,
    /// The local player took control back.
    PlayerControl = 21,
    /// A walk is over; `value` is 0 if it arrived, 1 if it was cancelled and 2 if it is stuck.
    WalkEnded = 22,
    /// The local player has begun to wait in portal space (`value` is 1), or has stopped (0).
    PortalSpace = 23,
    /// The world was emptied, as by the server's log-off. The count of game actions starts again.
    Reset = 24,
    /// The object is the first to stand where the landblock `value`, or with 0 the whole map, is
    /// missing or damaged. The ground is level there.
    NoGround = 25,
}

/// Something that happened to an object. The fields that its kind does not set are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmEvent {
    /// What happened.
    pub kind: AcmEventKind,
    /// The object.
    pub id: u32,
    /// An `ACM_MOTION_` value.
    pub command: u32,
    /// Why something was refused or cancelled.
    pub status: AcmStatus,
    /// A flag, a receipt, a cost or a record.
    pub value: u32,
    /// A heading or an extent.
    pub amount: f32,
    /// The hook and its payload.
    pub hook: AcmHook,
    /// Where the object is put.
    pub position: AcmPosition,
    /// Metres a second.
    pub velocity: AcmVec3,
    /// Radians a second.
    pub spin: AcmVec3,
}

impl AcmEvent {
    #[inline]
    fn set(&mut self, id: ObjectId, event: &Event) {
        use AcmEventKind as Kind;
        self.id = id.0;
        self.kind = match *event {
            Event::Hook {
                animation,
                frame,
                ref hook,
            } => {
                self.hook = AcmHook::of(animation, frame, hook);
                Kind::Hook
            }
            Event::ScriptHook { script, ref hook } => {
                (self.hook, self.value) = (AcmHook::of(AnimationId(0), 0, hook), script.0);
                Kind::ScriptHook
            }
            Event::Sound { sound, volume } => {
                (self.value, self.amount) = (sound, volume);
                Kind::Sound
            }
            Event::Done { command, success } => {
                (self.command, self.value) = (command.0, success.into());
                Kind::Done
            }
            Event::Refused { command, error } => {
                (self.command, self.status) = (command.0, error.into());
                Kind::Refused
            }
            Event::SetHeading { degrees } => {
                self.amount = degrees;
                Kind::SetHeading
            }
            Event::Place { position } => {
                self.position = position.into();
                Kind::Place
            }
            Event::Launch { velocity } => {
                self.velocity = velocity.into();
                Kind::Launch
            }
            Event::SetVelocity { velocity, spin } => {
                (self.velocity, self.spin) = (velocity.into(), spin.unwrap_or_default().into());
                self.value = spin.is_some().into();
                Kind::SetVelocity
            }
            Event::MoveEnded { error } => {
                self.status = error.map_or(AcmStatus::Ok, AcmStatus::from);
                Kind::MoveEnded
            }
            Event::Jumped {
                extent,
                velocity,
                stamina,
            } => {
                (self.amount, self.velocity, self.value) = (extent, velocity.into(), stamina);
                Kind::Jumped
            }
            Event::Packet(receipt) => {
                self.value = AcmReceipt::from(receipt) as u32;
                Kind::Packet
            }
            Event::PortalSpace { waiting } => {
                self.value = waiting.into();
                Kind::PortalSpace
            }
            Event::NeedsRecord { id } => {
                self.value = id;
                Kind::NeedsRecord
            }
            Event::Reset => Kind::Reset,
            Event::Teleported => Kind::Teleported,
            Event::SendState => Kind::SendState,
            Event::PlayerControl => Kind::PlayerControl,
            Event::WalkEnded { outcome } => {
                self.value = outcome as u32;
                Kind::WalkEnded
            }
            Event::ServerControl => Kind::ServerControl,
            Event::Hazard(_) => Kind::Hazard,
            Event::Created => Kind::Created,
            Event::Deleted => Kind::Deleted,
            Event::NoGround { landblock } => {
                self.value = landblock.map_or(0, |id| id.0);
                Kind::NoGround
            }
            Event::Struck { missile, .. } => {
                self.value = missile.into();
                Kind::Struck
            }
        };
    }
}

/// Takes as many of the oldest events as fit. Call it each frame until `count` is less than
/// `capacity`, which cannot be 0: a world keeps its events until all are taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_drain_events(
    world: *mut AcmWorld,
    out: *mut AcmEvent,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            check_size::<AcmEvent>(size)?;
            let waiting = &it.events.as_slice()[it.taken..];
            let wanted = waiting.len().min(capacity.max(1));
            let room = List::new(out, capacity, count)?.claim(wanted)?;
            for (slot, (id, event)) in room.iter_mut().zip(waiting) {
                slot.write(AcmEvent::default()).set(*id, event);
            }
            it.taken += wanted;
            if wanted == waiting.len() {
                it.taken = 0;
                drop(it.events.drain());
            }
            Ok(())
        })
    }
}
