//! The one call that draws: every visible object's parts, kept from frame to frame.

mod figure;
mod sheet;

use motion_table::LandblockId;
use sequencer::Sampling;

pub use self::figure::{Figure, FigurePart, Look};
pub(super) use self::sheet::Sheet;
use self::sheet::Sitting;
use super::object::Object;
use crate::World;

/// How far behind the clock smooth figures are: the longest wait for a step (P31).
const DELAY: f32 = 1.0 / 30.0;

/// A world's part.
#[derive(Clone, Debug, Default)]
pub(super) struct Easel {
    /// The length of the last step.
    pub(super) step_seconds: f32,
    /// What the last call asked for, and its number.
    last: Option<(LandblockId, Sampling)>,
    calls: u32,
    /// Room for the slots of the holders whose held objects have yet to be drawn.
    holders: Vec<usize>,
}

impl World {
    /// Every object that can be seen, held ones included, with its parts' meshes and matrices. The
    /// matrices are in metres from the corner of the landblock `around`, such as the camera's.
    ///
    /// With [`Sampling::WholeFrames`] nothing moves between steps, as in retail. [`Sampling::Smooth`]
    /// shows everything as it was 1/30 s ago, between the last two steps, so it never has to guess.
    ///
    /// ```
    #[doc = include_str!("../../doctest_library.txt")]
    /// # let body = library.body(Some(table), None)?;
    /// # let (mut world, mut events) = (World::new(library), Events::new());
    /// let place = Position { cell: 0xA9B4_0001, origin: Vec3::new(5.0, 0.0, 0.0), ..Position::default() };
    /// world.spawn(body, Spawn::creature(), place, &mut events)?;
    ///
    /// let to_the_west = LandblockId::new(0xA8, 0xB4);
    /// let figure = world.figures(to_the_west, Sampling::Smooth).next().unwrap();
    /// assert_eq!(figure.matrices()[0][12], 197.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn figures(
        &mut self,
        around: impl Into<LandblockId>,
        sampling: Sampling,
    ) -> impl Iterator<Item = Figure<'_>> {
        self.figures_after(self.even_lead(), around, sampling)
    }

    /// The same for a host that times the steps itself, `lead` seconds after the last one. Smooth
    /// figures are then a step behind.
    pub fn figures_after(
        &mut self,
        lead: f32,
        around: impl Into<LandblockId>,
        sampling: Sampling,
    ) -> impl Iterator<Item = Figure<'_>> {
        let sitting = self.begin_sitting(lead, around.into(), sampling);
        draw_free(&mut self.objects, &sitting);
        self.draw_held(&sitting);
        self.finish_sitting(sitting)
    }

    /// [`figures`](Self::figures) on the current rayon pool, with the same results.
    #[cfg(feature = "rayon")]
    pub fn par_figures(
        &mut self,
        around: impl Into<LandblockId>,
        sampling: Sampling,
    ) -> impl Iterator<Item = Figure<'_>> {
        use rayon::prelude::*;

        /// Objects in one task: enough to dwarf the cost of handing it out.
        const TASK: usize = 64;
        let sitting = self.begin_sitting(self.even_lead(), around.into(), sampling);
        (self.objects.par_chunks_mut(TASK)).for_each(|objects| draw_free(objects, &sitting));
        self.draw_held(&sitting);
        self.finish_sitting(sitting)
    }

    /// The lead at which the last step shows the moment [`DELAY`] ago, however long that step was.
    fn even_lead(&self) -> f32 {
        self.lead() + (self.easel.step_seconds - DELAY).max(0.0)
    }

    fn begin_sitting(&mut self, lead: f32, around: LandblockId, sampling: Sampling) -> Sitting {
        let (easel, around) = (&mut self.easel, LandblockId::of_cell(around.0));
        easel.calls = easel.calls.wrapping_add(1);
        if let Some(last) = easel.last.replace((around, sampling))
            && last != (around, sampling)
        {
            (self.objects.iter_mut()).for_each(|object| object.change_view(last.0, around));
        }
        // A lead that is NaN counts as 0.
        let seconds = lead.max(0.0).min(easel.step_seconds);
        Sitting {
            call: easel.calls,
            around,
            sampling,
            step: self.step_count,
            seconds,
            blend: seconds / easel.step_seconds,
            blends: sampling == Sampling::Smooth && seconds < easel.step_seconds,
        }
    }

    /// Each hangs from its holder's part as that is drawn, which may be between steps (B6).
    fn draw_held(&mut self, sitting: &Sitting) {
        let mut holders = std::mem::take(&mut self.easel.holders);
        holders.extend(self.outermost_holders());
        while let Some(holder) = holders.pop() {
            for at in 0..self.objects[holder].held().len() {
                if let Some(slot) = self.slot(self.objects[holder].held()[at])
                    && let Ok([holder, held]) = self.objects.get_disjoint_mut([holder, slot])
                {
                    held.draw_in_hand(holder, sitting);
                    holders.extend((!held.held().is_empty()).then_some(slot));
                }
            }
        }
        self.easel.holders = holders;
    }

    fn finish_sitting(&self, sitting: Sitting) -> impl Iterator<Item = Figure<'_>> {
        (self.objects.iter()).filter_map(move |object| Figure::of(object, sitting.call))
    }
}

#[inline(never)]
fn draw_free(objects: &mut [Object], sitting: &Sitting) {
    for object in objects {
        if (object.touched || object.look_changed) && object.grip().is_none() {
            object.draw(sitting);
        }
    }
}
