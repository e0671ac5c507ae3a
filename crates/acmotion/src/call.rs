//! The one description of a call on an actor, which the recorder, explanations and scenarios share.

use interpreter::{
    Contact, Demands, Input, Interpreter, Listener, MotionError, Movement, Receipt, Scene, Update,
};
use motion_table::Transform;

use crate::Body;

/// Something that a host asks of an [`Actor`](crate::Actor). Each has a method of the same name.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Call<'a> {
    /// Carry out a request, a key or a piece of news.
    Apply(Input),
    /// Take a server's message.
    Receive(&'a Update),
    /// Obey a movement with no sequence check.
    Obey(&'a Movement),
    /// Take another body.
    SetBody(&'a Body),
    /// Play this many seconds.
    BeginStep(f32),
    /// Finish the step with this footing.
    EndStep(Contact),
}

/// What came of a [`Call`], beyond its events.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// Whether it was refused.
    pub result: Result<(), MotionError>,
    /// What became of a message; `Applied` for any other call.
    pub receipt: Receipt,
    /// How far a step that has begun wants to move, in the actor's own axes.
    pub offset: Transform,
    /// What the actor asks its host to do.
    pub demands: Demands,
}

impl Call<'_> {
    #[inline(always)]
    pub(crate) fn make(
        self,
        me: &mut Interpreter,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> Reply {
        let (mut result, mut receipt, mut offset) = (Ok(()), Receipt::Applied, Transform::IDENTITY);
        let demands;
        match self {
            Self::Apply(input) => (result, demands) = me.apply(input, scene, listener),
            Self::Receive(update) => (receipt, demands) = me.receive(update, scene, listener),
            Self::Obey(movement) => (result, demands) = me.obey(movement, scene, listener),
            Self::SetBody(body) => {
                demands = me.set_rig(body.rig.clone(), body.size(), scene, listener)
            }
            Self::BeginStep(seconds) => {
                result = me
                    .begin_step(seconds, scene, listener)
                    .map(|played| offset = played);
                demands = Demands::default();
            }
            Self::EndStep(contact) => demands = me.end_step(contact, scene, listener),
        }
        Reply {
            result,
            receipt,
            offset,
            demands,
        }
    }
}
