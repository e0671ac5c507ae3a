//! Whether the ground under a jump is known, so that the jump can be judged.

use acmotion::wire::Report;

use super::change::{Measure, UNEVEN};

/// How long a body may slide after it lands, in seconds.
const SLIDE: f64 = 1.5;

/// What carries the body through an interval.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    /// Its animation alone.
    Walked,
    /// Its velocity, in a jump or over ground as high as where it jumped.
    Over(Measure),
    /// Its velocity, over ground that the recording does not show.
    Uncharted,
}

/// The last time that the client was off the ground, while that still matters.
#[derive(Clone, Copy)]
struct Airtime {
    /// The height of the take-off, while no report speaks against level ground there.
    floor: Option<f32>,
    landed_at: Option<f64>,
    /// Whether it began with a Jump, which gives its time and its velocity.
    jumped: bool,
}

#[derive(Default)]
pub(super) struct Flight(Option<Airtime>);

impl Flight {
    /// Takes the next report, and gives the passage of the interval that it ends. `coasts` says
    /// whether the library's body had a velocity as that began.
    pub(super) fn follow(
        &mut self,
        time: f64,
        report: &Report,
        on_ground: bool,
        coasts: bool,
    ) -> Passage {
        let height = report.position().map(|at| at.origin.z);
        let is_jump = matches!(report, Report::Jump(_));
        let stands = on_ground || is_jump;
        let passage = self.0.as_mut().map_or(Passage::Walked, |air| {
            air.floor.take_if(|floor| {
                let above = height.map(|z| f64::from(z - *floor));
                above.is_none_or(|above| above < -UNEVEN || (stands && above > UNEVEN))
            });
            match air.floor {
                _ if air.jumped && air.landed_at.is_none() && !stands => {
                    Passage::Over(Measure::Flight)
                }
                None => Passage::Uncharted,
                Some(_) if !stands => Passage::Uncharted,
                Some(_) if coasts || air.landed_at.is_none() => Passage::Over(Measure::Slide),
                Some(_) => Passage::Walked,
            }
        });
        self.0 = match self.0 {
            _ if is_jump => Some(Airtime {
                floor: height,
                jumped: true,
                landed_at: None,
            }),
            Some(air) if on_ground => {
                let landed_at = air.landed_at.unwrap_or(time);
                (time - landed_at < SLIDE).then_some(Airtime {
                    landed_at: Some(landed_at),
                    ..air
                })
            }
            Some(air) if air.landed_at.is_none() => Some(air),
            Some(_) | None => (!on_ground).then_some(Airtime {
                floor: None,
                jumped: false,
                landed_at: None,
            }),
        };
        passage
    }
}
