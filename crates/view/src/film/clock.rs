//! From the input's clock to the film's, which never steps back.

#[derive(Debug, Default)]
pub(super) struct Clock {
    /// The first and last second of the whole input.
    extent: Option<(f64, f64)>,
    /// How far the input's clock has stepped back since the film began.
    rewound: f64,
}

impl Clock {
    pub(super) fn pass(&mut self, time: f64) {
        let (first, last) = self.extent.get_or_insert((time, time));
        (*first, *last) = (first.min(time), last.max(time));
    }

    pub(super) fn jump(&mut self, seconds: f64) {
        self.rewound -= seconds.min(0.0);
    }

    /// The number of the moment at the input's `time`, which is added to `times` if it is new.
    pub(super) fn moment(&self, time: f64, times: &mut Vec<f64>) -> u32 {
        let time = time + self.rewound;
        if times.last().is_none_or(|&latest| latest < time) {
            times.push(time);
        }
        times.len() as u32 - 1
    }

    /// Why a film has no moments, if anything was played.
    pub(super) fn why_empty(&self) -> Option<String> {
        let (first, last) = self.extent?;
        Some(format!(
            "nothing is played in that time range; the input runs from {first:.3} s to {last:.3} s"
        ))
    }
}
