//! One object's matrices, and when they have to be built again.

use interpreter::{PhysicsState, Position};
use motion_table::{LandblockId, Transform};
use sequencer::{Playhead, Pose, Sampling};

use super::Look;
use crate::world::object::Object;
use crate::{Actor, body};

/// What is the same for every object in one drawing call.
#[derive(Clone, Copy)]
pub(super) struct Sitting {
    pub(super) call: u32,
    pub(super) around: LandblockId,
    pub(super) sampling: Sampling,
    /// The number of the last step.
    pub(super) step: u32,
    /// Whether a moment within that step is shown, and which: in seconds, and from 0 to 1.
    pub(super) blends: bool,
    pub(super) seconds: f32,
    pub(super) blend: f32,
}

/// The part of an object that has been drawn. It is no part of the simulation, or of a snapshot.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Sheet {
    pub(super) matrices: Vec<[f32; 16]>,
    pub(super) is_visible: bool,
    /// The call that last built the matrices.
    pub(super) drawn_in: u32,
    /// The parts that are not hidden, and the call that last listed them.
    pub(super) looks: Vec<Look>,
    pub(super) dressed_in: u32,
    /// The size of the object that they are for.
    scale: f32,
    /// What the matrices were built from; `None` while the object is in no cell.
    shown: Option<Shown>,
    /// Its last step, until the end of that has been shown.
    stride: Option<Stride>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Shown {
    root: Transform,
    placement: u32,
    playhead: Playhead,
}

/// An object as a step began.
#[derive(Clone, Copy, Debug)]
struct Stride {
    step: u32,
    position: Position,
    playhead: Playhead,
    /// Whether its animation went on during the step.
    plays: bool,
}

impl Sitting {
    #[inline(always)]
    fn root_of(&self, position: &Position) -> Transform {
        position.seen_from(self.around.0).transform()
    }

    #[inline(always)]
    fn within(&self, stride: &Stride, end: &Position) -> (Transform, Playhead) {
        let root = (self.root_of(&stride.position)).blended(self.root_of(end), self.blend);
        let seconds = if stride.plays { self.seconds } else { 0.0 };
        (root, stride.playhead.ahead(seconds))
    }
}

#[inline(always)]
fn pose_of<'a>(actor: &'a Actor, playhead: &Playhead, sampling: Sampling) -> Pose<'a> {
    let (rig, setup) = (actor.sequencer().rig(), actor.setup());
    body::pose(
        rig,
        setup,
        playhead,
        sampling,
        actor.placement(),
        actor.scale(),
    )
}

impl Object {
    /// Notes where a step takes it from, if it is being drawn.
    #[inline(always)]
    pub(in crate::world) fn note_stride(&mut self, step: u32) {
        if let Some(sheet) = &mut self.sheet {
            let still = PhysicsState::HIDDEN | PhysicsState::FROZEN;
            self.touched = true;
            sheet.stride = Some(Stride {
                step,
                position: self.position,
                playhead: self.actor.playhead(),
                plays: !self.actor.physics().intersects(still),
            });
        }
    }

    /// Has it drawn as it is, with no blend from where or what it was.
    pub(in crate::world) fn break_stride(&mut self) {
        self.look_changed = true;
        if let Some(sheet) = &mut self.sheet {
            sheet.stride = None;
        }
    }

    pub(super) fn change_view(&mut self, old: LandblockId, new: LandblockId) {
        self.look_changed = true;
        // Parts that no animation poses are not built again, so they are moved here.
        let corner = Position {
            cell: old.0,
            ..Position::default()
        };
        let shift = corner.seen_from(new.0).origin;
        for matrix in self.sheet.iter_mut().flat_map(|sheet| &mut sheet.matrices) {
            matrix[12] += shift.x;
            matrix[13] += shift.y;
        }
    }

    /// Brings the matrices of an object that nothing holds up to date.
    #[inline(always)]
    pub(super) fn draw(&mut self, sitting: &Sitting) {
        if !self.actor.is_in_cell() {
            return self.erase();
        }
        let sheet = self.sheet.get_or_insert_default();
        let (root, playhead) = match &sheet.stride {
            Some(stride) if sitting.blends && stride.step == sitting.step => {
                let (root, playhead) = sitting.within(stride, &self.position);
                if stride.plays && !self.look_changed {
                    return self.build(root, playhead, sitting);
                }
                (root, playhead)
            }
            _ => {
                let (root, has_stepped) = (sitting.root_of(&self.position), sheet.stride.take());
                self.touched = false;
                // Retail poses parts only in a step or a placing, so a message shows at the next (P33).
                let stays = |shown: &Shown| {
                    has_stepped.is_none() && !self.look_changed && shown.root == root
                };
                let kept = sheet.shown.filter(stays).map(|shown| shown.playhead);
                (root, kept.unwrap_or_else(|| self.actor.playhead()))
            }
        };
        self.show(root, playhead, sitting);
    }

    pub(super) fn draw_in_hand(&mut self, holder: &Self, sitting: &Sitting) {
        let Some((grip, sheet)) = self.grip().zip(holder.sheet.as_deref()) else {
            return self.erase();
        };
        let Some(shown) = &sheet.shown else {
            return self.erase();
        };
        if sheet.drawn_in == sitting.call || self.touched || self.look_changed {
            let pose = pose_of(&holder.actor, &shown.playhead, sitting.sampling);
            let hand = holder.actor.holding_frame(grip.location, &pose);
            let root = hand.map_or(shown.root, |hand| shown.root.then(hand));
            self.touched = false;
            self.show(root, self.actor.playhead(), sitting);
        }
    }

    fn erase(&mut self) {
        (self.sheet, self.touched, self.look_changed) = (None, false, false);
    }

    /// Builds the matrices, unless they show this already.
    #[inline(always)]
    fn show(&mut self, root: Transform, playhead: Playhead, sitting: &Sitting) {
        let shown = Shown {
            root,
            placement: self.actor.placement(),
            playhead,
        };
        match self.sheet.as_deref().and_then(|sheet| sheet.shown.as_ref()) {
            Some(last) if !self.look_changed && *last == shown => return,
            Some(_) if !self.look_changed => {}
            _ => self.take_look(&shown, sitting.call),
        }
        self.build(root, playhead, sitting);
    }

    #[inline(always)]
    fn build(&mut self, root: Transform, playhead: Playhead, sitting: &Sitting) {
        let Some(sheet) = &mut self.sheet else { return };
        sheet.drawn_in = sitting.call;
        let shown = sheet.shown.insert(Shown {
            root,
            placement: self.actor.placement(),
            playhead,
        });
        // Retail quirk (P29): parts that the animation lacks stay behind, where they last were.
        let pose = pose_of(&self.actor, &shown.playhead, sitting.sampling);
        if pose.matrices(shown.root, &mut sheet.matrices) == 0 {
            rest(&self.actor, shown.root, &mut sheet.matrices);
        }
    }

    /// Fits the sheet to the model. A new one starts in its placement, as a new object does (P30).
    #[cold]
    fn take_look(&mut self, shown: &Shown, call: u32) {
        let mut looks = std::mem::take(&mut self.sheet.get_or_insert_default().looks);
        looks.clear();
        let visible = (0..).zip(self.parts()).filter(|(_, part)| !part.hidden);
        looks.extend(visible.map(|(index, part)| Look {
            index,
            mesh: part.mesh.0,
            translucency: part.translucency,
        }));
        let actor = &self.actor;
        let (count, is_visible) = match actor.setup() {
            Some(setup) => (setup.parts.len(), !looks.is_empty()),
            None => {
                let count = pose_of(actor, &shown.playhead, Sampling::WholeFrames).part_count();
                (count, count > 0)
            }
        };
        let sheet = self.sheet.get_or_insert_default();
        (sheet.is_visible, self.look_changed) = (is_visible, false);
        (sheet.looks, sheet.dressed_in) = (looks, call);
        let growth = actor.scale() / std::mem::replace(&mut sheet.scale, actor.scale());
        if sheet.matrices.len() != count || !growth.is_finite() {
            sheet.matrices.resize(count, [0.0; 16]);
            rest(actor, shown.root, &mut sheet.matrices);
        } else if growth != 1.0 {
            // A part that stays behind still takes the new size (P29).
            let axes = sheet
                .matrices
                .iter_mut()
                .flat_map(|matrix| &mut matrix[..12]);
            axes.for_each(|number| *number *= growth);
        }
    }
}

/// Puts each part in its placement, or failing that at the root.
#[cold]
fn rest(actor: &Actor, root: Transform, matrices: &mut [[f32; 16]]) {
    let mut at_root = [[0.0; 16]];
    let bare = Pose::still(&[Transform::IDENTITY]).scaled(actor.scale(), &[]);
    bare.matrices(root, &mut at_root);
    matrices.fill(at_root[0]);
    pose_of(actor, &Playhead::default(), Sampling::WholeFrames).matrices(root, matrices);
}
