//! Plays a whole recording for an observer.

use acmotion::dat::Storage;
use acmotion::{Dat, Library, Settings, TableId};

use super::driver::{Assumed, Driver};
use super::error::PlaybackError;
use super::script::Script;
use super::source::Recording;
use crate::Observer;

impl Recording<'_> {
    /// Plays every message at its time, stepping at 30 Hz and loading records as they are needed.
    /// An object with no create message takes `table`.
    pub fn play(
        &mut self,
        dat: &Dat<impl Storage>,
        settings: Settings,
        table: TableId,
        observer: &mut dyn Observer,
    ) -> Result<(), PlaybackError> {
        let library = Library::with_settings(settings);
        let mut driver = Driver::new(library, dat, Assumed::Table(table), observer);
        let mut script = Script::new(self);
        while let Some(cue) = script.next_cue()? {
            driver.step_to(cue.timed.time, cue.timed.place)?;
            driver.cross_breaks(&cue.timed)?;
            driver.perform(&cue, script.ahead())?;
        }
        Ok(driver.finish()?)
    }
}
