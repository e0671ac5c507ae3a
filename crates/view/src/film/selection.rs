//! Choosing what a film keeps.

use acmotion::ObjectId;
use replay::label;

/// The ids that the error about an unknown one lists.
const IDS_LISTED: usize = 12;
/// People choose a range by times that are printed to the millisecond.
const ROUNDING: f64 = 0.0005;

/// Which actors and which stretch of time to keep. The default keeps everything.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The actors; all if this is empty.
    pub ids: Vec<ObjectId>,
    /// The first second, by the input's own clock.
    pub from: Option<f64>,
    /// The last second.
    pub to: Option<f64>,
}

impl Selection {
    pub(super) fn chooses(&self, id: ObjectId) -> bool {
        self.ids.is_empty() || self.ids.contains(&id)
    }

    pub(super) fn covers(&self, time: f64) -> bool {
        self.from.is_none_or(|from| time >= from - ROUNDING)
            && self.to.is_none_or(|to| time <= to + ROUNDING)
    }
}

/// Why a chosen actor is not in the film, given every object that the input has.
pub(super) fn why_absent(id: ObjectId, known: &[ObjectId]) -> String {
    let who = label::object(id);
    if known.contains(&id) {
        return format!("actor {who} is not in the world in the time that is shown");
    }
    let listed: Vec<_> = known
        .iter()
        .take(IDS_LISTED)
        .map(|&id| label::object(id))
        .collect();
    let listed = if listed.is_empty() {
        "none".into()
    } else {
        listed.join(", ")
    };
    let more = if known.len() > IDS_LISTED {
        " and more"
    } else {
        ""
    };
    format!("there is no actor {who}; the input has {listed}{more}")
}
