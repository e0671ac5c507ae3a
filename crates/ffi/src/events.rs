//! Events, as flat structs.

use acmotion::{AnimationId, DropReason, Event, Hazard, ObjectId, Receipt, WalkOutcome};

use crate::boundary::{List, check_size};
use crate::values::codes;
use crate::world::changing;
use crate::{AcmHook, AcmPosition, AcmReceipt, AcmStatus, AcmVec3, AcmWorld};

/// Why a message was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AcmDropReason {
    /// It holds a number that is not finite.
    NotFinite = 1,
    /// It is for an older instance of the object.
    OldInstance = 2,
    /// Its sequence number is not newer than the last.
    Stale = 3,
    /// The server has taken control since it was sent.
    OldControl = 4,
    /// The object has teleported since it was sent.
    OldTeleport = 5,
    /// It would delete the local player.
    LocalPlayer = 6,
    /// It is a script for an object that is in no cell.
    NoCell = 7,
    /// The object that it awaited was not created in time.
    Lapsed = 8,
    /// It is about the local player, and there is none.
    NoPlayer = 9,
    /// There are too many objects or deferred messages.
    Overflow = 10,
}

/// The limit that cut something short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AcmHazard {
    /// The step was too long for the speed; the rest of its time was discarded.
    TimeDiscarded = 1,
    /// One step had too many hooks; the rest were dropped.
    HooksDropped = 2,
    /// The step's root motion overflowed and was discarded.
    MotionOverflow = 3,
    /// Requests outran playback; the backlog of links and actions was flushed.
    Backlog = 4,
    /// The table's modifiers displace each other without end; some were left unapplied.
    ModifierLoop = 5,
    /// A modifier could not be stopped; the list was cleared.
    StopLoop = 6,
    /// Scripts or ramps came faster than they played; the oldest was dropped.
    EffectsDropped = 7,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AcmWalkOutcome {
    /// The player is there.
    Arrived = 0,
    /// Another walk, a key, the server's move-to, a teleport or death ended it, or its goal is gone.
    Cancelled = 1,
    /// The player has stopped getting nearer.
    Stuck = 2,
}

codes! {
    AcmDropReason = DropReason {
        NotFinite, OldInstance, Stale, OldControl, OldTeleport, LocalPlayer, NoCell, Lapsed, NoPlayer, Overflow
    }
    AcmHazard = Hazard {
        TimeDiscarded, HooksDropped, MotionOverflow, Backlog, ModifierLoop, StopLoop, EffectsDropped
    }
    AcmWalkOutcome = WalkOutcome { Arrived, Cancelled, Stuck }
}

/// The kind of an event, and the fields that it sets. A world carries out SetHeading and Place
/// itself, and with `flat_ground` on, Launch and SetVelocity too.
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
    /// The local player's state is to be sent. The outbox has the message.
    SendState = 11,
    /// The server took control of the local player.
    ServerControl = 12,
    /// A message was not simply applied; `value` is its `AcmReceipt`, and `command` a dropped one's
    /// `AcmDropReason`.
    Packet = 13,
    /// A limit cut short something that would hang the retail client; `value` is the `AcmHazard`.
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
    /// The object's body struck the object `command`, or with 0 the ground, as it does with every
    /// landing. `value` is 1 if it was a missile until now.
    Struck = 20,
    /// The local player took control back.
    PlayerControl = 21,
    /// A walk is over; `value` is its `AcmWalkOutcome`.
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
    /// An `ACM_MOTION_` value, a reason or another object.
    pub command: u32,
    /// Why something was refused or cancelled.
    pub status: AcmStatus,
    /// A flag, a code, a cost or a record.
    pub value: u32,
    /// A heading, an extent or a volume.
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
                if let Receipt::Dropped(reason) = receipt {
                    self.command = AcmDropReason::from(reason) as u32;
                }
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
                self.value = AcmWalkOutcome::from(outcome) as u32;
                Kind::WalkEnded
            }
            Event::ServerControl => Kind::ServerControl,
            Event::Hazard(hazard) => {
                self.value = AcmHazard::from(hazard) as u32;
                Kind::Hazard
            }
            Event::Created => Kind::Created,
            Event::Deleted => Kind::Deleted,
            Event::NoGround { landblock } => {
                self.value = landblock.map_or(0, |id| id.0);
                Kind::NoGround
            }
            Event::Struck { object, missile } => {
                (self.command, self.value) = (object.map_or(0, |id| id.0), missile.into());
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
