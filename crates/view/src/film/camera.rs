//! Turns what the library draws into figures that take little room.
//!
//! A part's matrix is kept as a frame of an animation wherever that gives the same matrix, and
//! otherwise as it is. So what is visible, where and with which mesh is the library's word alone.

use std::collections::BTreeMap;

use acmotion::{
    Actor, Contact, LandblockId, ObjectId, PhysicsState, Position, Sampling, Transform, World,
};

use super::looks::{Body, Look, Part};
use super::{Figure, Film};

/// What the drawing call gave for one part: its look, as yet without a size, and its matrix.
type Drawn = (Part, [f32; 16]);

#[derive(Debug, Default)]
pub(super) struct Camera {
    /// The landblock from whose corner everything is measured.
    around: Option<LandblockId>,
    /// The objects in the last picture, in order of id.
    visible: Vec<ObjectId>,
    /// Those that may differ from the picture before.
    changed: Vec<ObjectId>,
    parts: BTreeMap<ObjectId, Vec<Drawn>>,
}

impl Camera {
    /// Takes a picture of the objects that are chosen.
    pub(super) fn shoot(&mut self, world: &mut World, is_chosen: impl Fn(ObjectId) -> bool) {
        self.visible.clear();
        self.changed.clear();
        self.around = self.around.or_else(|| {
            let is_seen = |actor: &Actor| actor.is_in_cell() && is_chosen(actor.id());
            let (_, position) = world.iter().find(|(actor, _)| is_seen(actor))?;
            Some(LandblockId::of_cell(position.cell))
        });
        let Some(around) = self.around else { return };
        let figures = world.figures(around, Sampling::WholeFrames);
        for figure in figures.filter(|figure| is_chosen(figure.id())) {
            self.visible.push(figure.id());
            if figure.has_changed() {
                self.changed.push(figure.id());
                self.parts.insert(figure.id(), parts(figure));
            }
        }
        self.visible.sort_unstable();
        self.changed.sort_unstable();
        if self.parts.len() > self.visible.len() {
            (self.parts).retain(|id, _| self.visible.binary_search(id).is_ok());
        }
    }

    pub(super) fn changed(&self) -> impl Iterator<Item = ObjectId> {
        self.changed.iter().copied()
    }

    /// Where a position lies in the film.
    pub(super) fn place(&self, position: Position) -> Transform {
        let around = self.around.map_or(position.cell, |around| around.0);
        position.seen_from(around).transform()
    }

    /// An actor in the last picture, if it is in a cell. `before` is its last figure.
    pub(super) fn figure(
        &self,
        actor: &Actor,
        before: Option<Figure>,
        world: &World,
        film: &mut Film,
    ) -> Option<Figure> {
        let (id, rig) = (actor.id(), actor.sequencer().rig());
        let position = world.position(id).filter(|_| actor.is_in_cell())?;
        let mut figure = Figure {
            root: self.place(position),
            smooth_root: smooth_hand(id, world).map(|(holder, hand)| self.place(holder).then(hand)),
            grounded: actor.contact() == Some(Contact::Ground),
            queue_frame: actor.playhead().frame(rig).map_or(0, |(_, at)| at as u32),
            ..before.unwrap_or_default()
        };
        let drawn = self.parts.get(&id);
        let is_visible = drawn.is_some();
        if is_visible && before.is_some() && self.changed.binary_search(&id).is_err() {
            return Some(figure);
        }
        figure.shown = film.reels.shown(actor, world.library());
        let drawn = drawn.map_or(&[][..], Vec::as_slice);
        let mut posed =
            vec![Transform::IDENTITY; drawn.last().map_or(0, |(last, _)| last.index + 1)];
        let count = figure.shown.map_or(0, |shown| {
            let pose = film.reels.get(shown.reel).pose(shown.frame, None);
            pose.scaled(actor.scale(), &[])
                .transforms(figure.root, &mut posed)
        });
        let has_parts = actor.setup().is_some_and(|setup| !setup.parts.is_empty());
        let unseen = PhysicsState::HIDDEN | PhysicsState::NO_DRAW;
        let look = Look {
            body: Body {
                table: rig.table_id(),
                setup: actor.setup().map(|setup| setup.id),
            },
            scale: actor.scale().into(),
            parts: (drawn.iter())
                .map(|(part, matrix)| part.fitted(matrix, posed[..count].get(part.index)))
                .collect(),
            is_hidden: !is_visible && (has_parts || actor.physics().intersects(unseen)),
        };
        if before.is_none_or(|before| film.looks[before.look as usize] != look) {
            figure.look = film.looks.insert_full(look).0 as u32;
        }
        Some(figure)
    }
}

/// An object with no setup has matrices, and no meshes.
fn parts(figure: acmotion::Figure) -> Vec<Drawn> {
    let clothed = (figure.parts()).map(|part| {
        (
            Part::new(part.index, Some(part.mesh), part.translucency),
            *part.matrix,
        )
    });
    let mut parts: Vec<_> = clothed.collect();
    if parts.is_empty() {
        let bare = figure.matrices().iter().enumerate();
        parts.extend(bare.map(|(index, &matrix)| (Part::new(index, None, 0.0), matrix)));
    }
    parts
}

/// The position of what holds an object, and where that has it when poses are smooth.
fn smooth_hand(id: ObjectId, world: &World) -> Option<(Position, Transform)> {
    let holder = world.actor(world.holder(id)?)?;
    let hand = holder.holding_frame(world.holding_location(id)?, &holder.pose(Sampling::Smooth))?;
    Some((world.position(holder.id())?, hand))
}
