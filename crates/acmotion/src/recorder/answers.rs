//! What a scene answered: listening for it, and saying it again.

use std::cell::RefCell;
use std::collections::BTreeMap;

use interpreter::snapshot::{self as stored, Form, Hex, Real64, Vector};
use interpreter::{Neighbour, ObjectId, Position, Scene};
use motion_table::Vec3;
use serde::{Deserialize, Serialize};

macro_rules! answers {
    ($($question:ident: $form:ty => $method:ident -> $live:ty,)*) => {
        /// Some of a scene's answers to one actor. As a scene, it gives the rest as an empty one does.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Answers {
            /// The actor that asks.
            pub id: Hex,
            $(#[serde(skip_serializing_if = "Option::is_none")] $question: Option<$form>,)*
            /// `None` for an object that the host does not know.
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
            objects: BTreeMap<Hex, Option<stored::Neighbour>>,
        }

        impl Answers {
            /// No answers yet.
            pub fn new(id: ObjectId) -> Self {
                Self { id: Hex(id.0), $($question: None,)* objects: BTreeMap::new() }
            }

            /// Takes on `newer` answers, and returns those of them that are news, if any are.
            pub fn learn(&mut self, newer: &Self) -> Option<Self> {
                let mut news = Self::new(self.id.live());
                $(if newer.$question.is_some() && newer.$question != self.$question {
                    self.$question.clone_from(&newer.$question);
                    news.$question.clone_from(&newer.$question);
                })*
                for (&id, object) in &newer.objects {
                    if self.objects.insert(id, object.clone()).as_ref() != Some(object) {
                        news.objects.insert(id, object.clone());
                    }
                }
                (news != Self::new(self.id.live())).then_some(news)
            }
        }

        impl Scene for Answers {
            $(fn $method(&self) -> $live {
                self.$question.as_ref().map(Form::live).unwrap_or_default()
            })*

            fn object(&self, id: ObjectId) -> Option<Neighbour> {
                self.objects.get(&Hex(id.0))?.live()
            }
        }

        impl Scene for Tap<'_> {
            $(fn $method(&self) -> $live {
                self.heard.borrow_mut().$question.get_or_insert_with(|| Form::of(&self.scene.$method())).live()
            })*

            fn object(&self, id: ObjectId) -> Option<Neighbour> {
                let objects = &mut self.heard.borrow_mut().objects;
                objects.entry(Hex(id.0)).or_insert_with(|| Form::of(&self.scene.object(id))).live()
            }
        }
    };
}

answers! {
    now: Real64 => now -> f64,
    position: stored::Position => position -> Position,
    velocity: Vector => velocity -> Vec3,
    distant: bool => is_distant -> bool,
    constrained: bool => is_constrained -> bool,
    relief: stored::Relief => relief -> interpreter::Relief,
    relays_reports: bool => relays_reports -> bool,
}

/// A scene that notes another's answers during one call. It asks each question once, so that a
/// host that answers `now` from a running clock is still recorded exactly.
pub(crate) struct Tap<'a> {
    scene: &'a dyn Scene,
    heard: RefCell<Answers>,
}

impl<'a> Tap<'a> {
    pub(crate) fn new(id: ObjectId, scene: &'a dyn Scene) -> Self {
        Self {
            scene,
            heard: RefCell::new(Answers::new(id)),
        }
    }

    /// Where the actor was told that it is, if it asked.
    pub(crate) fn position_given(&self) -> Option<Position> {
        self.heard.borrow().position.live()
    }

    pub(super) fn into_answers(self) -> Answers {
        self.heard.into_inner()
    }
}

impl Answers {
    /// Both sets of answers in one, unless they differ on some question.
    pub(super) fn joined(&self, other: &Self) -> Option<Self> {
        let mut both = self.clone();
        both.learn(other);
        both.learn(self).is_none().then_some(both)
    }
}
