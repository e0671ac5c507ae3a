//! Turns an actor's samples into keys at strictly ascending times.

use acmotion::{Sampling, Transform};

use crate::Film;
use crate::cast::Model;
use crate::film::{Performer, Sample};

/// The seconds that linear keys take over a jump that should take none.
const SNAP: f32 = 0.001;

/// One body of one actor. Every list has an item for each time.
#[derive(Debug, Default)]
pub(super) struct Keys {
    pub(super) times: Vec<f32>,
    pub(super) present: Vec<bool>,
    pub(super) roots: Vec<Transform>,
    pub(super) parts: Vec<Vec<Transform>>,
}

/// A moment's time in the file, which starts at 0.
pub(super) fn seconds(film: &Film, moment: u32) -> f32 {
    (film.times[moment as usize] - film.times[0]) as f32
}

impl Keys {
    pub(super) fn new(
        film: &Film,
        actor: &Performer,
        body: u32,
        model: &Model,
        sampling: Sampling,
    ) -> Self {
        let mut keys = Self {
            parts: vec![Vec::new(); model.parts.len()],
            ..Self::default()
        };
        // A part that a frame does not pose stays as it was.
        let (mut root, mut pose) = (
            Transform::IDENTITY,
            vec![Transform::IDENTITY; model.parts.len()],
        );
        if actor.samples[0].moment > 0 {
            keys.push(0.0, false, root, &pose);
        }
        for sample in &actor.samples {
            let time = seconds(film, sample.moment);
            let figure = sample.figure.filter(|figure| figure.body == body);
            let next_root = figure.map_or(root, |figure| figure.root);
            if sampling == Sampling::Smooth {
                keys.prepare_snap(time, sample, next_root, &pose);
            }
            root = next_root;
            if let Some(shown) = figure.and_then(|figure| figure.shown) {
                let following = shown.following.filter(|_| sampling == Sampling::Smooth);
                let parts = film.reels.get(shown.reel).pose(shown.frame, following);
                parts
                    .scaled(model.scale, &[])
                    .transforms(Transform::IDENTITY, &mut pose);
            }
            keys.push(time, figure.is_some(), root, &pose);
        }
        keys
    }

    /// Keeps what is about to snap as it is until just before `time`.
    fn prepare_snap(
        &mut self,
        time: f32,
        sample: &Sample,
        next_root: Transform,
        pose: &[Transform],
    ) {
        let Some(last) = self
            .times
            .len()
            .checked_sub(1)
            .filter(|_| !sample.pose_glides)
        else {
            return;
        };
        let early = time - SNAP;
        if self.times[last] < early {
            let mut root = self.roots[last];
            if sample.root_glides {
                let along = (early - self.times[last]) / (time - self.times[last]);
                let origin = root.origin + (next_root.origin - root.origin) * along;
                root = Transform::new(origin, next_root.rotation);
            }
            self.push(early, self.present[last], root, pose);
        } else if last > 0 && self.times[last - 1] < early {
            self.times[last] = early;
        }
    }

    /// Adds a key, in place of any at the same time.
    fn push(&mut self, time: f32, present: bool, root: Transform, pose: &[Transform]) {
        fn put<T>(list: &mut Vec<T>, at: usize, item: T) {
            list.truncate(at);
            list.push(item);
        }
        let at =
            self.times.len() - usize::from(self.times.last().is_some_and(|&last| last >= time));
        put(&mut self.times, at, time);
        put(&mut self.present, at, present);
        put(&mut self.roots, at, root);
        for (path, &part) in self.parts.iter_mut().zip(pose) {
            put(path, at, part);
        }
    }
}
