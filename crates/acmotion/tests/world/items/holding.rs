//! Who holds what, by each of the messages.

use super::*;

const STALE: Receipt = Receipt::Dropped(DropReason::Stale);

fn numbered(position: u16, description: Description) -> Description {
    let sequences = Sequences {
        position,
        ..description.sequences
    };
    Description {
        sequences,
        ..description
    }
}

fn listing(children: &[(ObjectId, u32)]) -> Description {
    let children = children
        .iter()
        .map(|&(id, location)| Child { id, location });
    Description {
        children: children.collect(),
        ..fighter()
    }
}

#[test]
fn b1_b5_an_object_has_one_holder_and_goes_last_in_its_list() {
    let (mut stage, other) = (armoury(), ObjectId(9));
    stage.create(C, sword());
    stage.create(other, fighter());
    stage.send(B, wield(A, 1, 1));
    stage.send(C, wield(A, 2, 1));
    assert_eq!(stage.held_by(A), [B, C]);
    stage.send(B, wield(A, 5, 2));
    assert_eq!(
        (stage.held_by(A), stage.world.holding_location(B)),
        (vec![C, B], Some(5))
    );
    stage.send(C, wield(other, 1, 2));
    assert_eq!(
        (stage.held_by(A), stage.world.holder(C)),
        (vec![B], Some(other))
    );
}

#[test]
fn b5_b7_a_failed_attachment_takes_the_number_and_the_placement_and_nothing_else() {
    let mut stage = armoury();
    for (sequence, holder, location) in [(1, A, 0), (2, A, 3), (3, B, 1)] {
        assert_eq!(
            stage.explained(B, wield(holder, location, sequence)),
            ["B5"]
        );
        assert_eq!((stage.world.holder(B), stage.origin(B).x), (None, 12.0));
        assert_eq!(
            (stage.actor(B).sequences().position, stage.part(B).x),
            (sequence, 1.0)
        );
    }
    assert_eq!(
        stage.create(B, numbered(4, in_hand_of(A, 3))),
        Receipt::Applied
    );
    assert!(stage.actor(B).contact().is_some());

    stage.send(B, wield(A, 1, 5));
    stage.send(B, wield(A, 3, 6));
    assert_eq!(stage.world.holding_location(B), Some(1));
}

#[test]
fn an_attachment_that_would_close_a_loop_fails() {
    let mut stage = armoury();
    stage.send(B, wield(A, 1, 1));
    stage.create(C, in_hand_of(B, 1));
    assert_eq!(stage.explained(A, wield(C, 1, 1)), ["B5"]);
    assert_eq!((stage.world.holder(A), stage.origin(A).x), (None, 10.0));
}

#[test]
fn a_chain_of_thousands_that_is_described_backwards_needs_no_stack() {
    let mut stage = stage_with([]);
    for id in (1..3000).rev() {
        stage.create(ObjectId(id + 1), in_hand_of(ObjectId(id), 1));
    }
    stage.create(A, sword());
    stage.continues(1);
    assert_eq!(stage.origin(ObjectId(3000)).z, 2999.0);
    stage.send(A, Update::Delete { instance: 0 });
    assert_eq!(stage.cell(ObjectId(3000)), None);
}

#[test]
fn the_65th_object_in_one_holders_hands_is_left_where_it_is() {
    let mut stage = armoury();
    for id in 100..164 {
        stage.create(ObjectId(id), in_hand_of(A, 1));
    }
    assert_eq!(stage.explained(B, wield(A, 1, 1)), ["B5"]);
    assert_eq!((stage.held_by(A).len(), stage.world.holder(B)), (64, None));
}

#[test]
fn b3_b8_what_is_picked_up_stays_known_and_a_chaser_is_not_told() {
    let mut stage = armoury();
    stage.create(
        C,
        Description {
            position: Some(at(10.0, 30.0)),
            ..fighter()
        },
    );
    stage.send(B, wield(C, 1, 1));
    stage.tell(A, chase(C));
    assert_eq!(stage.explained(C, pick_up(0)), ["B8"]);
    assert_eq!(stage.send(C, pick_up(1)), Receipt::Applied);
    assert_eq!(
        (stage.cell(C), stage.cell(B), stage.world.holder(B)),
        (None, None, Some(C))
    );
    assert_eq!(stage.endings(A), []);
    stage.run(300);
    assert!(stage.origin(A).y > 27.0, "it goes on to the last report");
}

#[test]
fn b3_taking_out_ends_nothing_that_the_object_is_doing() {
    let mut stage = armoury();
    stage.create(C, door(M::OFF, at(0.0, 0.0)));
    stage.tell(
        C,
        ServerState {
            motion: state(M::ON),
            sticky: Some(A),
            ..ServerState::default()
        },
    );
    let pending = stage.actor(C).sequencer().pending().len();
    stage.send(C, pick_up(1));
    stage.run(20);
    let door = stage.actor(C);
    assert!(pending > 0 && door.sequencer().pending().len() == pending);
    assert_eq!(
        (door.stuck_to(), stage.showing(C)),
        (Some(A), (Take::Swing, 0.0))
    );
}

#[test]
fn b7_a_parent_event_waits_for_its_holder_then_for_the_object_and_checks_the_holders_instance() {
    let mut stage = stage_with([]);
    let of_life = |holder_instance, sequence| {
        let parent = ParentUpdate {
            holder: A,
            holder_instance,
            location: 1,
            placement: 1,
            sequence,
        };
        Update::Parent(parent)
    };
    assert_eq!(stage.explained(B, of_life(2, 1)), ["B7"]);
    stage.create(A, life(1, fighter()));
    stage.continues(1);
    stage.create(A, life(2, fighter()));
    stage.create(B, life(77, sword()));
    assert_eq!((stage.world.holder(B), stage.part(B).x), (Some(A), 1.0));

    assert_eq!(stage.send(B, of_life(2, 1)), STALE);
    assert_eq!(
        stage.send(B, of_life(1, 2)),
        Receipt::Dropped(DropReason::OldInstance)
    );
    assert_eq!(stage.actor(B).sequences().position, 1);
}

#[test]
fn b4_b9_a_position_puts_an_object_down_at_once_from_a_pack_and_by_gliding_from_a_hand() {
    let mut stage = armoury();
    stage.create(
        C,
        Description {
            position: None,
            ..sword()
        },
    );
    stage.correct(C, at(50.0, 20.0), 0);
    assert_eq!(
        (stage.origin(C).x, stage.count(C, Event::Teleported)),
        (50.0, 1)
    );

    stage.send(B, wield(A, 5, 1));
    stage.correct(B, at(13.0, 20.5), 0);
    assert_eq!((stage.world.holder(B), stage.held_by(A)), (None, vec![]));
    assert_eq!(stage.origin(B), Vec3::new(10.0, 20.5, 0.0));
    assert!(stage.actor(B).is_gliding());
    stage.run(32);
    assert!((stage.origin(B).x - 13.0).abs() < 0.05);
}

#[test]
fn b9_a_held_objects_distance_from_the_player_is_not_renewed() {
    let mut stage = stage_with([]);
    stage.send(A, Update::Player);
    stage.create(A, fighter());
    stage.create(B, in_hand_of(A, 5));
    stage.run(4);
    // It has never been stepped, so it still counts as far away, and snaps.
    stage.correct(B, at(13.0, 20.0), 0);
    assert_eq!(stage.origin(B).x, 13.0);
}

#[test]
fn b10_a_create_that_names_an_unknown_holder_waits_whole_and_its_position_is_ignored() {
    let mut stage = stage_with([]);
    let spear = Description {
        placement: 1,
        scale: 0.9,
        ..in_hand_of(A, 5)
    };
    assert_eq!(stage.create(B, spear), Receipt::Deferred);
    assert_eq!(stage.create(C, in_hand_of(A, 3)), Receipt::Deferred);
    assert!(stage.world.is_empty());
    stage.create(A, fighter());
    assert_eq!(
        (stage.origin(B), stage.part(B).x),
        (Vec3::new(10.0, 20.5, 0.0), 0.9)
    );
    assert_eq!((stage.world.holder(C), stage.cell(C)), (None, None));
}

#[test]
fn b10_listed_children_are_attached_in_order_even_before_they_exist() {
    let mut stage = stage_with([]);
    stage.create(
        B,
        numbered(
            7,
            Description {
                placement: 101,
                ..sword()
            },
        ),
    );
    stage.create(A, listing(&[(C, 5), (B, 1)]));
    assert_eq!((stage.held_by(A), stage.part(B).x), (vec![B], 101.0));
    stage.continues(1);
    stage.create(C, sword());
    assert_eq!(
        (stage.held_by(A), stage.origin(C)),
        (vec![C, B], Vec3::new(10.0, 20.5, 0.0))
    );
}

#[test]
fn b10_with_an_equal_instance_children_are_ignored_and_a_holder_needs_a_newer_number() {
    let mut stage = armoury();
    stage.create(A, numbered(1, listing(&[(B, 1)])));
    assert_eq!(stage.create(B, in_hand_of(A, 1)), STALE);
    assert_eq!(stage.world.holder(B), None);
    stage.create(
        B,
        numbered(
            1,
            Description {
                placement: 101,
                ..in_hand_of(A, 1)
            },
        ),
    );
    assert_eq!((stage.world.holder(B), stage.part(B).x), (Some(A), 101.0));
    stage.create(
        B,
        numbered(
            2,
            Description {
                position: None,
                ..sword()
            },
        ),
    );
    assert_eq!((stage.world.holder(B), stage.cell(B)), (None, None));
}

#[test]
fn b11_what_a_deleted_or_recreated_holder_held_stays_known_in_no_cell() {
    let mut stage = armoury();
    stage.send(B, wield(A, 1, 1));
    stage.create(C, in_hand_of(A, 2));
    stage.create(A, life(1, listing(&[(C, 1)])));
    assert_eq!((stage.world.holder(B), stage.cell(B)), (None, None));
    assert_eq!((stage.held_by(A), stage.cell(C)), (vec![C], stage.cell(A)));

    stage.send(C, Update::Delete { instance: 0 });
    stage.create(C, sword());
    assert_eq!((stage.held_by(A), stage.origin(C).x), (vec![], 12.0));
}
