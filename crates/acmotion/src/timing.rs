//! How long a body's motions take.

use sequencer::{AceTiming, Route, Timing, TimingError};

use crate::Body;

impl Body {
    /// Times a request made while the route's `from` is looping and nothing is pending: when it
    /// completes, when its hooks fire, how far it moves, and the cycle that it leaves looping.
    /// The real sequencer plays it, so the figures are those that stepping an actor gives.
    ///
    /// ```
    /// use acmotion::records::{AnimationBuilder, Clip, TableBuilder};
    /// use acmotion::{MotionCommand as M, *};
    ///
    /// let (table, animation) = (TableId(0x0900_0001), AnimationId(0x0300_0001));
    /// let clip = Clip::whole(animation, 30.0);
    /// let mut library = Library::new();
    /// library.add(AnimationBuilder::new(animation, 1, 45).build())?;
    /// library.add(
    ///     TableBuilder::new(table, M::NON_COMBAT)
    ///         .style(M::NON_COMBAT, M::READY)
    ///         .cycle(M::NON_COMBAT, M::READY, clip)
    ///         .link(M::NON_COMBAT, M::READY, M::WAVE, clip)
    ///         .build(),
    /// )?;
    /// let body = library.body(Some(table), None)?;
    ///
    /// let wave = body.time(Route::new(M::NON_COMBAT, M::WAVE), 2.0)?;
    /// assert!((wave.seconds.unwrap() - 0.75).abs() < 1e-9);
    /// let error = body.time(Route::new(M::NON_COMBAT, M::CHEER), 1.0).unwrap_err();
    /// assert_eq!(error.to_string(), "NonCombat has no link from Ready to Cheer; no stance has one");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn time(&self, route: Route, speed: f32) -> Result<Timing, TimingError> {
        self.rig.time(route, speed)
    }

    /// The lengths and attack frames that the ACE server works out for a route, for a server that
    /// must keep ACE's game timing. They differ from what plays, which [`time`](Self::time) gives.
    pub fn ace_timing(&self, route: Route, speed: f32) -> Result<AceTiming, TimingError> {
        self.rig.ace_timing(route, speed)
    }

    /// The route of each of the table's entries that can be played; see [`Rig::routes`](crate::Rig::routes).
    pub fn routes(&self) -> Vec<Route> {
        self.rig.routes()
    }
}
