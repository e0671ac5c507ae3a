//! The smallest form of each fault that fuzzing has found.

use acmotion::records::{AnimationBuilder, MeshId, SetupBuilder};
use acmotion::*;

const SETUP: SetupId = SetupId(0x0200_0001);
const ANIMATION: AnimationId = AnimationId(0x0300_0001);
const UNUSABLE: [f32; 3] = [f32::NAN, f32::NEG_INFINITY, f32::MAX];

fn one_part() -> SetupBuilder {
    SetupBuilder::new(SETUP, [MeshId(0x0100_0001)])
}

fn actor(library: &mut Library, setup: SetupBuilder) -> Actor {
    library.add(setup.build()).unwrap();
    Actor::new(library.body(None, Some(SETUP)).unwrap(), Spawn::object())
}

fn matrix(actor: &Actor) -> [f32; 16] {
    let mut parts = [[0.0; 16]];
    let pose = actor.pose(Sampling::Smooth);
    assert_eq!(pose.matrices(Transform::IDENTITY, &mut parts), 1);
    parts[0]
}

#[test]
fn an_unusable_coordinate_of_a_part_frame_is_zero() {
    for x in UNUSABLE {
        let mut library = Library::new();
        let frames = AnimationBuilder::new(ANIMATION, 1, 2).pose(|_, _| Vec3::new(x, 2.0, 3.0));
        library.add(frames.build()).unwrap();
        let actor = actor(&mut library, one_part().default_animation(ANIMATION));
        assert_eq!(matrix(&actor)[12..15], [0.0, 2.0, 3.0]);
    }
}

#[test]
fn an_unusable_placement_or_mesh_scale_of_a_setup_is_left_out() {
    for x in UNUSABLE {
        let setup = one_part().placement(Spawn::object().placement, |_| Vec3::new(x, 2.0, 3.0));
        let matrix = matrix(&actor(&mut Library::new(), setup.scale(0, [x, 4.0, 1.0])));
        assert_eq!((matrix[0], matrix[5]), (1.0, 4.0));
        assert_eq!(matrix[12..15], [0.0, 2.0, 3.0]);
    }
}

#[test]
fn an_actor_whose_setup_has_an_unusable_size_still_restores() {
    for size in UNUSABLE {
        let mut library = Library::new();
        let saved = actor(&mut library, one_part().size(size, size)).snapshot();
        let restored = Actor::restore(&saved, &mut library).unwrap();
        assert_eq!(restored.size(), Size::default());
    }
}

#[test]
fn an_actor_that_lacks_its_table_is_not_restored_with_its_setups_own() {
    let (own, lacking) = (TableId(0x0900_0001), TableId(0x0900_0002));
    let mut library = Library::new();
    let table = records::TableBuilder::new(own, MotionCommand::NON_COMBAT);
    library.add(table.build()).unwrap();
    library.add(one_part().default_table(own).build()).unwrap();
    library.mark_unavailable(lacking.0);
    let body = library.body(Some(lacking), Some(SETUP)).unwrap();

    let saved = Actor::new(body, Spawn::object()).snapshot();
    let restored = Actor::restore(&saved, &mut library).unwrap();
    assert_eq!(restored.sequencer().rig().table_id(), None);
}
