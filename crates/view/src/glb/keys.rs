//! Turns an actor's samples into keys at strictly ascending times.

use acmotion::{Sampling, Transform, Vec3};
use indexmap::IndexSet;

use crate::film::{Body, Figure, Performer, Sample, transform};
use crate::{Cast, Film};

/// The seconds that linear keys take over a jump that should take none.
const SNAP: f32 = 0.001;

/// A node under an actor's: a part's place in a pose, and one of the shapes that it takes.
pub(super) type Piece = (usize, Option<usize>);

/// One body of one actor, at one time.
#[derive(Clone, Debug, Default)]
pub(super) struct Key {
    pub(super) time: f32,
    pub(super) is_present: bool,
    pub(super) root: Transform,
    /// Each piece's place under the root, and its size, which is 0 while it is not drawn.
    pub(super) pieces: Vec<(Transform, Vec3)>,
}

/// A moment's time in the file, which starts at 0.
pub(super) fn seconds(film: &Film, moment: u32) -> f32 {
    (film.times[moment as usize] - film.times[0]) as f32
}

/// What is needed to key one body of one actor.
#[derive(Debug)]
pub(super) struct Keying<'a> {
    pub(super) film: &'a Film,
    pub(super) cast: &'a Cast,
    pub(super) body: Body,
    pub(super) pieces: &'a IndexSet<Piece>,
    pub(super) sampling: Sampling,
}

impl Keying<'_> {
    pub(super) fn keys(&self, actor: &Performer) -> Vec<Key> {
        let mut keys = Vec::new();
        let mut key = Key {
            pieces: vec![(Transform::IDENTITY, Vec3::ZERO); self.pieces.len()],
            ..Key::default()
        };
        if actor.samples[0].moment > 0 {
            keys.push(key.clone());
        }
        for sample in &actor.samples {
            let is_mine = |figure: &Figure| self.film.looks[figure.look as usize].body == self.body;
            let figure = sample.figure.filter(is_mine);
            (key.time, key.is_present) = (seconds(self.film, sample.moment), figure.is_some());
            if let Some(figure) = figure {
                self.pose(figure, &mut key);
            }
            if self.sampling == Sampling::Smooth && !sample.pose_glides {
                prepare_snap(&mut keys, &key, sample);
            }
            keys.pop_if(|last| last.time >= key.time);
            keys.push(key.clone());
        }
        keys
    }

    fn pose(&self, figure: Figure, key: &mut Key) {
        let is_smooth = self.sampling == Sampling::Smooth;
        key.root = figure
            .smooth_root
            .filter(|_| is_smooth)
            .unwrap_or(figure.root);
        let model = &self.cast.models[figure.look as usize];
        let pose = figure.shown.map(|shown| {
            let frames = self.film.reels.get(shown.reel);
            let pose = frames.pose(shown.frame, shown.following.filter(|_| is_smooth));
            pose.scaled(model.scale, &[])
        });
        let back = key
            .root
            .rotation
            .normalized()
            .unwrap_or_default()
            .conjugate();
        key.pieces
            .iter_mut()
            .for_each(|(_, size)| *size = Vec3::ZERO);
        for part in model.parts.iter().filter(|part| part.opacity > 0.0) {
            let place = match part.fixed.map(transform) {
                Some(at) => Some(Transform::new(
                    back * (at.origin - key.root.origin),
                    back * at.rotation,
                )),
                None => pose.and_then(|pose| pose.part(part.index)),
            };
            if let Some(piece) = self.pieces.get_index_of(&(part.index, part.shape)) {
                key.pieces[piece] = (place.unwrap_or(Transform::IDENTITY), part.size.into());
            }
        }
    }
}

/// Keeps what is about to snap as it is until just before the `next` key.
fn prepare_snap(keys: &mut Vec<Key>, next: &Key, sample: &Sample) {
    let time = next.time - SNAP;
    match &mut keys[..] {
        [.., last] if last.time < time => {
            let mut early = Key {
                time,
                ..last.clone()
            };
            if sample.root_glides {
                let along = (time - last.time) / (next.time - last.time);
                let origin = last.root.origin + (next.root.origin - last.root.origin) * along;
                early.root = Transform::new(origin, next.root.rotation);
            }
            keys.push(early);
        }
        [.., before, last] if before.time < time => last.time = time,
        _ => {}
    }
}
