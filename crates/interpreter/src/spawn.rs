//! How an object begins (I42-I44).

use std::sync::Arc;

use sequencer::{Rig, Sequencer};

use crate::exchange::Exchange;
use crate::{
    Abilities, Contact, Controls, Demands, Description, Interpreter, Listener, MotionState,
    Movement, ObjectId, PhysicsState, RawState, Scene, Sequences,
};

/// The placement that a new object shows if nothing is playing (P30).
const RESTING: u32 = 0x65;

/// The cylinder that distances between bodies are measured from (M4).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub height: f32,
}

/// What a new object is. Start from a constructor and change any field.
///
/// ```
#[doc = include_str!("doctest_actor.txt")]
/// let mut giant = Spawn::creature().with_id(ObjectId(7));
/// giant.scale = 3.0;
/// giant.movement = Some(MotionState { forward: M::WALK_FORWARD, ..Default::default() }.into());
///
/// let actor = create(giant);
/// assert_eq!((actor.id(), actor.scale()), (ObjectId(7), 3.0));
/// assert_eq!(actor.sequencer().substate(), M::WALK_FORWARD);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// Its id, by which it knows a request aimed at itself.
    pub id: ObjectId,
    /// Whether it is a creature, whose commands are adjusted and who needs the ground (I8).
    pub creature: bool,
    /// Whether it is the character that this client controls.
    pub local: bool,
    /// Whether its latest movement came from its own client (I4).
    pub autonomous: bool,
    /// Its size, relative to its model's. One that is not finite counts as 1.
    pub scale: f32,
    /// Its physics state word.
    pub physics: PhysicsState,
    /// Its footing; `None` if it is not in the world, as in a pack or a hand.
    pub contact: Option<Contact>,
    /// Its skills and burden. Ignored if a number is not finite.
    pub abilities: Abilities,
    /// The keys of a local player that is made anew, from the old one or from [`Controls::note`].
    pub controls: Controls,
    /// The numbers that later messages are compared with.
    pub sequences: Sequences,
    /// The same for its appearance (B55).
    pub appearance: u16,
    /// Whether it loses its table once it has begun to play it, and so takes no motion (B50).
    pub loses_table: bool,
    /// What it is doing. Ignored if a number is not finite.
    pub movement: Option<Movement>,
    /// The setup's placement to show if nothing is playing (P30).
    pub placement: u32,
}

impl Spawn {
    /// A remote creature, standing on the ground.
    pub fn creature() -> Self {
        Self {
            id: ObjectId::default(),
            creature: true,
            local: false,
            autonomous: false,
            scale: 1.0,
            physics: PhysicsState::GRAVITY,
            contact: Some(Contact::Ground),
            abilities: Abilities::default(),
            controls: Controls::default(),
            sequences: Sequences::default(),
            appearance: 0,
            loses_table: false,
            movement: None,
            placement: RESTING,
        }
    }

    /// The local player, standing on the ground and in control.
    pub fn player() -> Self {
        Self {
            local: true,
            autonomous: true,
            controls: Controls::default().in_control(),
            ..Self::creature()
        }
    }

    /// A door, a chest or scenery.
    pub fn object() -> Self {
        Self {
            creature: false,
            ..Self::creature()
        }
    }

    /// What a create message describes, on the ground if it has a position and no holder (I43).
    pub fn described(description: &Description) -> Self {
        let placed = description.position.is_some() && description.parent.is_none();
        let moving = description.movement.is_some();
        Self {
            creature: description.creature,
            autonomous: moving && description.autonomous,
            scale: description.scale,
            physics: description.state,
            contact: placed.then_some(Contact::Ground),
            sequences: description.sequences,
            appearance: description.appearance.sequence,
            movement: description.movement.clone(),
            placement: if moving {
                RESTING
            } else {
                description.placement
            },
            ..Self::creature()
        }
    }

    /// Whether no number is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.scale.is_finite()
            && self.abilities.is_finite()
            && self.movement.as_ref().is_none_or(Movement::is_finite)
    }

    /// The same with this id.
    #[must_use]
    pub fn with_id(self, id: ObjectId) -> Self {
        Self { id, ..self }
    }
}

impl Interpreter {
    /// Creates an object, already in the final pose of its state and with nothing pending (I43).
    /// `size` is the model's, unscaled.
    pub fn new(rig: Arc<Rig>, size: Size, spawn: &Spawn, scene: &dyn Scene) -> Self {
        let scale = if spawn.scale.is_finite() {
            spawn.scale
        } else {
            1.0
        };
        // I43: whatever it is described as, it begins with gravity, no contact and no cell.
        let mut me = Self {
            sequencer: Sequencer::new(rig),
            id: spawn.id,
            state: MotionState::default(),
            raw: RawState::default(),
            remembered_run_rate: 1.0,
            scale,
            size,
            placement: spawn.placement,
            physics: PhysicsState::GRAVITY,
            sequences: spawn.sequences,
            appearance: spawn.appearance,
            last_stamp: 0,
            contact: Contact::Air,
            creature: spawn.creature,
            local: spawn.local,
            in_world: false,
            carried: false,
            lost_table: false,
            autonomous: false,
            long_jump: false,
            extras: None,
        };
        if spawn.abilities != Abilities::default() && spawn.abilities.is_finite() {
            me.extras().abilities = spawn.abilities;
        }
        me.exchange(scene, &mut (), |rules| {
            if spawn.loses_table && rules.me.has_table() {
                rules.play(|sequencer, relay| sequencer.initialise(relay));
                rules.me.lost_table = true;
            }
            rules.enter_default_state();
            rules.me.autonomous = spawn.autonomous;
            if let Some(movement) = &spawn.movement
                && movement.is_finite()
            {
                rules.unpack(movement);
            }
            rules.me.physics = spawn.physics;
            if spawn.local {
                *rules.controls() = spawn.controls;
                rules.take_up_keys();
            }
            if let Some(contact) = spawn.contact {
                rules.enter_world(contact);
            }
        });
        me
    }

    /// Gives the object another table. What it was doing is forgotten, unreported (S27, I42), but
    /// for the keys that the local player is holding.
    pub fn set_rig(
        &mut self,
        rig: Arc<Rig>,
        size: Size,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> Demands {
        self.size = size;
        if !std::mem::take(&mut self.lost_table) && Arc::ptr_eq(&rig, self.sequencer.rig()) {
            return Demands::default();
        }
        self.sequencer = Sequencer::new(rig);
        (self.remembered_run_rate, self.last_stamp, self.long_jump) = (1.0, 0, false);
        if let Some(extras) = &mut self.extras {
            extras.forget_motion();
        }
        let run_key = std::mem::take(&mut self.raw).hold_key;
        self.state = MotionState::default();
        let ((), demands) = self.exchange(scene, listener, |rules| {
            rules.enter_default_state();
            if rules.me.local {
                (rules.me.raw.hold_key, rules.controls().charge) = (run_key, None);
                if rules.controls().has_control {
                    rules.restore_keys();
                }
                rules.send_state();
            }
        });
        demands
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// I42, which retail runs twice for a new table.
    fn enter_default_state(&mut self) {
        if !self.me.has_table() {
            return;
        }
        for _ in 0..2 {
            self.play(|sequencer, relay| sequencer.initialise(relay));
            self.leave_ground();
        }
    }
}
