//! Positions, result codes, and the scene's defaults (M3, O3, I53).

use crate::harness::*;

fn in_cell(cell: u32, x: f32, y: f32) -> Position {
    with(facing(x, y, 45.0), |p| (p.cell, p.origin.z) = (cell, 7.0))
}

#[test]
fn m3_m4_offsets_cross_landblocks_and_ignore_the_cell() {
    let from = in_cell(0xA9B4_0039, 180.0, 20.0).location();
    let offset = |cell, x, y| from.offset_to(in_cell(cell, x, y).location());
    assert_eq!(offset(0xAAB4_0001, 18.0, 20.0), Vec3::new(30.0, 0.0, 0.0));
    assert_eq!(
        offset(0xA9B2_0123, 180.0, 30.0),
        Vec3::new(0.0, -374.0, 0.0)
    );
    assert_eq!(
        offset(0, 180.0, 20.0),
        Vec3::new(-192.0 * 169.0, -192.0 * 180.0, 0.0)
    );
    let to = with(from, |to| to.origin = Vec3::new(183.0, 24.0, 19.0));
    assert_eq!(
        (from.offset_to(to), from.distance_to(to)),
        (Vec3::new(3.0, 4.0, 12.0), 13.0)
    );
}

#[test]
fn o3_indoor_cells_begin_at_0x100() {
    let indoors = |cell| in_cell(cell, 0.0, 0.0).location().is_indoors();
    assert_eq!(
        [0xA9B4_00FF, 0xA9B4_0100, 0xFFFF].map(indoors),
        [false, true, true]
    );
}

#[test]
fn an_outdoor_point_is_renamed_by_the_cell_that_it_lies_in() {
    for ((x, y), (cell, own_x, own_y)) in [
        ((0.0, 0.0), (0xA9B4_0001, 0.0, 0.0)),
        ((23.5, 24.0), (0xA9B4_0002, 23.5, 24.0)),
        ((180.0, 20.0), (0xA9B4_0039, 180.0, 20.0)),
        ((191.5, 191.5), (0xA9B4_0040, 191.5, 191.5)),
        ((192.0, -2.0), (0xAAB3_0008, 0.0, 190.0)),
    ] {
        assert_eq!(
            in_cell(0xA9B4_0020, x, y).in_own_cell(),
            in_cell(cell, own_x, own_y)
        );
    }
    let corner = in_cell(0xFEFE_0001, 191.0, 191.0).in_own_cell();
    assert_eq!(corner.cell, 0xFEFE_0040);
}

#[test]
fn a_point_indoors_or_off_the_map_keeps_its_cell() {
    for position in [
        in_cell(0xA9B4_0100, 200.0, -5.0),
        in_cell(0x00B4_0005, -1.0, 0.0),
        in_cell(0xA9FE_0005, 0.0, 192.0),
    ] {
        assert_eq!(position.in_own_cell(), position);
    }
}

#[test]
fn an_offset_moves_in_the_positions_own_axes_and_then_turns() {
    let offset = Transform::new(Vec3::new(1.0, 2.0, 3.0), Quat::from_heading(30.0));
    let moved = facing(10.0, 10.0, 90.0).moved(offset);
    assert_near3(moved.transform().origin, [12.0, 9.0, 3.0]);
    assert_near(moved.transform().rotation.heading(), 120.0);
    assert_eq!(moved.cell, CELL);
}

#[test]
fn an_object_id_prints_in_hexadecimal() {
    let id = ObjectId(0x050A_0001);
    assert_eq!(format!("{id} {id:?}"), "0x050A0001 ObjectId(0x050A0001)");
}

#[test]
fn i53_result_codes_and_their_names() {
    use MotionError::*;
    for (error, code, name) in [
        (NoTable, 0x07, "NoAnimationTable"),
        (UnknownObject, 0x08, "NoPhysicsObject"),
        (NotOnGround, 0x24, "YouCantJumpWhileInTheAir"),
        (Cancelled, 0x36, "ActionCancelled"),
        (TargetLost, 0x37, "ObjectGone"),
        (TargetNotFound, 0x38, "NoObject"),
        (Teleported, 0x3C, "ITeleported"),
        (TooFar, 0x3D, "YouChargedTooFar"),
        (CrouchInCombat, 0x3F, "CantCrouchInCombat"),
        (SitInCombat, 0x40, "CantSitInCombat"),
        (SleepInCombat, 0x41, "CantLieDownInCombat"),
        (EmoteInCombat, 0x42, "CantChatEmoteInCombat"),
        (TableRefused, 0x43, "NoMtableData"),
        (TooManyActions, 0x45, "TooManyActions"),
        (Constrained, 0x47, "GeneralMovementFailure"),
        (InvalidNumber, 0x47, "GeneralMovementFailure"),
        (Dead, 0x36, "ActionCancelled"),
        (JumpBlocked, 0x48, "YouCantJumpFromThisPosition"),
        (CannotJump, 0x49, "CantJumpLoadedDown"),
    ] {
        assert_eq!((error.code(), error.name()), (code, name));
    }
    assert_eq!(
        MotionError::from(sequencer::SequencerError::NoTable),
        NoTable
    );
    assert_eq!(
        MotionError::from(sequencer::SequencerError::NoRoute),
        TableRefused
    );
}

#[test]
fn m1_a_host_that_answers_nothing_has_no_leash_no_relays_and_nothing_distant() {
    let scene = EmptyScene;
    assert_eq!((scene.now(), scene.position()), (0.0, Position::default()));
    assert_eq!((scene.object(TARGET), scene.velocity()), (None, Vec3::ZERO));
    assert!(!scene.is_constrained() && !scene.relays_reports() && !scene.is_distant());
}

#[test]
fn a_vector_of_events_is_a_listener() {
    let mut events = Vec::new();
    creature()
        .me
        .apply(Input::Teleport, &EmptyScene, &mut events)
        .0
        .unwrap();
    assert_eq!(events, [Event::Teleported]);
}
