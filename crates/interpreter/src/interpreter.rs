//! One object's state, and what can be read from it.

use sequencer::Sequencer;

use crate::Controls;
use crate::move_to::{Mover, Sticky, Watch};
use crate::objects::Glide;
use crate::{
    Abilities, Action, Contact, Demands, Input, Listener, Location, MotionError, MotionState,
    MoveStatus, Movement, ObjectId, PhysicsState, RawState, Receipt, Ruling, Scene, Sequences,
    Size, Update,
};

/// One object's motion: what it is trying to do, and the sequencer that plays it.
///
/// Between steps, give it inputs with [`apply`](Self::apply) and packets with
/// [`receive`](Self::receive). Each step is [`begin_step`](Self::begin_step), the host's own
/// physics, and [`end_step`](Self::end_step). A call returns its [`Demands`] on the host.
///
/// ```
/// # use std::sync::Arc;
/// # use interpreter::*;
/// # use motion_table::MotionCommand;
/// # use sequencer::{Rig, Settings};
/// let rig = Arc::new(Rig::scenery(None, Settings::default()));
/// let mut rock = Interpreter::new(rig, Size::default(), &Spawn::object(), &EmptyScene);
/// let wave = Input::Start(MotionCommand::WAVE.into());
/// assert_eq!(rock.apply(wave, &EmptyScene, &mut ()).0, Err(MotionError::NoTable));
/// ```
#[derive(Clone, Debug)]
#[doc(alias("CMotionInterp", "MovementManager"))]
pub struct Interpreter {
    /// Its pending queue serves as the interpreter's too: they match entry for entry (I28).
    pub(crate) sequencer: Sequencer,
    pub(crate) id: ObjectId,
    pub(crate) state: MotionState,
    pub(crate) raw: RawState,
    pub(crate) remembered_run_rate: f32,
    pub(crate) scale: f32,
    /// Unscaled.
    pub(crate) size: Size,
    pub(crate) placement: u32,
    pub(crate) physics: PhysicsState,
    pub(crate) sequences: Sequences,
    pub(crate) appearance: u16,
    pub(crate) last_stamp: u16,
    pub(crate) contact: Contact,
    pub(crate) creature: bool,
    pub(crate) local: bool,
    pub(crate) in_world: bool,
    /// Whether it is in a cell only by being held there.
    pub(crate) carried: bool,
    /// Whether it has lost the table that it is playing (B50).
    pub(crate) lost_table: bool,
    pub(crate) autonomous: bool,
    pub(crate) long_jump: bool,
    pub(crate) extras: Option<Box<Extras>>,
}

/// State that few objects have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) actions: Vec<Action>,
    pub(crate) raw_actions: Vec<Action>,
    pub(crate) abilities: Abilities,
    pub(crate) jump_extent: f32,
    pub(crate) controls: Controls,
    pub(crate) mover: Mover,
    pub(crate) watch: Option<Watch>,
    pub(crate) sticky: Option<Sticky>,
    pub(crate) glide: Glide,
}

impl Extras {
    /// Whether a step has more to do than play.
    #[inline]
    pub(crate) fn is_busy(&self) -> bool {
        self.mover.is_active()
            || self.watch.is_some()
            || self.glide.is_active()
            || self.controls.awaits_control()
    }

    /// Drops what belongs to the interpreter proper, which a new table replaces.
    pub(crate) fn forget_motion(&mut self) {
        self.actions.clear();
        self.raw_actions.clear();
        (self.jump_extent, self.mover) = Default::default();
        if self.sticky.is_none() {
            self.watch = None;
        }
    }
}

impl Interpreter {
    /// Carries out a request, a key or a piece of news.
    #[doc(alias = "PerformMovement")]
    pub fn apply(
        &mut self,
        input: Input,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> (Result<(), MotionError>, Demands) {
        self.exchange(scene, listener, |rules| rules.apply(input))
    }

    /// Takes a server's message, if its sequence numbers allow (I36, O1).
    pub fn receive(
        &mut self,
        update: &Update,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> (Receipt, Demands) {
        self.exchange(scene, listener, |rules| rules.receive(update))
    }

    /// Obeys a server's movement with no sequence check, as an accepted, non-autonomous
    /// UpdateMotion would be obeyed (I37).
    #[inline(always)]
    #[doc(alias("unpack_movement", "move_to_interpreted_state"))]
    pub fn obey(
        &mut self,
        movement: &Movement,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> (Result<(), MotionError>, Demands) {
        self.exchange(
            scene,
            listener,
            #[inline(always)]
            |rules| {
                if !movement.is_finite() {
                    std::hint::cold_path();
                    return rules.settle(Ruling::NumberNotFinite);
                }
                rules.accept_movement(movement, false);
                Ok(())
            },
        )
    }

    /// What is playing.
    #[inline]
    pub fn sequencer(&self) -> &Sequencer {
        &self.sequencer
    }

    /// The object's id.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// The interpreted state: what it is trying to do, whether or not that can play now (I3).
    pub fn state(&self) -> &MotionState {
        &self.state
    }

    /// The interpreted state's actions that have not finished, oldest first.
    pub fn actions(&self) -> &[Action] {
        self.extras.as_ref().map_or(&[], |extras| &extras.actions)
    }

    /// What local input asked for (I3).
    pub fn raw_state(&self) -> &RawState {
        &self.raw
    }

    /// Its footing; `None` if it is not in the world, or is held.
    #[inline]
    pub fn contact(&self) -> Option<Contact> {
        self.in_world.then_some(self.contact)
    }

    /// Whether it is in a cell, on its own or in a hand.
    #[inline]
    pub fn is_in_cell(&self) -> bool {
        self.in_world || self.carried
    }

    /// Its physics state word.
    #[inline]
    pub fn physics(&self) -> PhysicsState {
        self.physics
    }

    /// The sequence numbers last accepted.
    pub fn sequences(&self) -> Sequences {
        self.sequences
    }

    /// Its size, relative to its model's.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Its body's cylinder, with the scale applied.
    pub fn size(&self) -> Size {
        Size {
            radius: self.size.radius * self.scale,
            height: self.size.height * self.scale,
        }
    }

    /// The setup's placement to show if nothing is playing (P30).
    pub fn placement(&self) -> u32 {
        self.placement
    }

    /// Whether it is a creature.
    pub fn is_creature(&self) -> bool {
        self.creature
    }

    /// Whether it is the character that this client controls.
    #[inline]
    pub fn is_local(&self) -> bool {
        self.local
    }

    /// Whether its latest movement came from its own client.
    pub fn is_autonomous(&self) -> bool {
        self.autonomous
    }

    /// Whether a standing long jump is being charged (I47).
    pub fn is_charging_long_jump(&self) -> bool {
        self.long_jump
    }

    /// The state of its keys, and who has control.
    pub fn controls(&self) -> Controls {
        self.extras
            .as_ref()
            .map(|extras| extras.controls)
            .unwrap_or_default()
    }

    /// Its skills and burden.
    pub fn abilities(&self) -> Abilities {
        self.extras
            .as_ref()
            .map(|extras| extras.abilities)
            .unwrap_or_default()
    }

    /// The host's run rate if it gave one, or else the last that the server sent (I12).
    pub fn run_rate(&self) -> f32 {
        self.abilities()
            .run_rate
            .unwrap_or(self.remembered_run_rate)
    }

    /// How the move-to or turn-to under way is going.
    pub fn move_status(&self) -> Option<MoveStatus> {
        self.extras.as_ref()?.mover.status()
    }

    /// The object that it is moving to, turning to or stuck to (M24).
    #[inline]
    pub fn watching(&self) -> Option<ObjectId> {
        Some(self.extras.as_ref()?.watch?.target)
    }

    /// The object that it is stuck to (M25).
    pub fn stuck_to(&self) -> Option<ObjectId> {
        Some(self.extras.as_ref()?.sticky?.target)
    }

    /// Whether it is gliding towards a position from the server (O11).
    #[doc(alias = "IsInterpolating")]
    pub fn is_gliding(&self) -> bool {
        self.extras
            .as_ref()
            .is_some_and(|extras| extras.glide.has_nodes())
    }

    /// The server's position that it is gliding to now.
    #[inline]
    pub fn glide_goal(&self) -> Option<Location> {
        Some(self.extras.as_ref()?.glide.nodes.front()?.location())
    }

    /// Whether steps would change nothing until its next input, as with a door or a corpse.
    #[inline]
    pub fn is_settled(&self) -> bool {
        !self.takes_steps() || (self.sequencer.is_settled() && !self.is_busy())
    }

    /// Time passes only in the world, and not while frozen (P32).
    #[inline]
    pub(crate) fn takes_steps(&self) -> bool {
        self.in_world && !self.physics.contains(PhysicsState::FROZEN)
    }

    #[inline(always)]
    pub(crate) fn is_busy(&self) -> bool {
        matches!(&self.extras, Some(extras) if extras.is_busy())
    }

    #[inline]
    pub(crate) fn has_table(&self) -> bool {
        self.sequencer.rig().table_id().is_some() && !self.lost_table
    }

    pub(crate) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}
