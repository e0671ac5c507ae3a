//! How far the effects of a lost or late packet reach.

use acmotion::wire::Report;

use super::knowledge::BLIND_SPELL;
use crate::recording::script::Cue;

#[derive(Default)]
pub(super) struct Doubt {
    /// Whether a break may lie between the last report and now.
    since_report: bool,
    /// When the last break ended, if the client has not listed its keys since.
    keys_unknown_from: Option<f64>,
    /// When the links that it may have set off are over.
    until: Option<f64>,
    has_lost: bool,
}

impl Doubt {
    pub(super) fn follow(&mut self, cue: &Cue) {
        let breaks = cue.timed.breaks;
        self.since_report |= cue.in_doubt || breaks.since().is_some();
        self.has_lost |= breaks.lost.is_some();
        let ends = [
            self.keys_unknown_from,
            breaks.lost.map(|span| span.until),
            // What a late message sets off plays late too, and holds up the keys after it.
            breaks.late.map(|span| span.until + BLIND_SPELL),
        ];
        self.keys_unknown_from = ends.into_iter().flatten().reduce(f64::max);
    }

    /// Whether the interval that `report` ends is touched, and whether the one that it starts is.
    pub(super) fn report(&mut self, time: f64, report: &Report) -> (bool, bool) {
        if matches!(report, Report::MoveToState(_))
            && self.keys_unknown_from.take_if(|end| time >= *end).is_some()
        {
            self.until = Some(time + BLIND_SPELL);
        }
        self.until = self.until.filter(|&until| time < until);
        let lingers = self.keys_unknown_from.is_some() || self.until.is_some();
        (std::mem::take(&mut self.since_report), lingers)
    }

    /// Whether what the recording never shows, such as the run rate, may have been lost.
    pub(super) fn has_lost(&self) -> bool {
        self.has_lost
    }
}
