//! Positions, vectors, states, descriptions and deletion (O1-O10, O18-O21, I45).

use DropReason::*;
use Receipt::*;

use crate::harness::*;

fn there() -> Position {
    facing(5.0, 0.0, 90.0)
}

fn position(sequence: u16, teleport: u16, force: u16) -> Update {
    Update::Position(with(whereabouts(sequence, there()), |p| {
        (p.teleport, p.force) = (teleport, force)
    }))
}

fn vector(sequence: u16, velocity: Vec3) -> Update {
    Update::Vector {
        instance: 0,
        sequence,
        velocity,
        spin: Vec3::ONE,
    }
}

fn state(sequence: u16, state: PhysicsState) -> Update {
    Update::State {
        instance: 0,
        sequence,
        state,
    }
}

fn description(change: impl FnOnce(&mut Description)) -> Box<Description> {
    let running_there = Description {
        position: Some(there()),
        movement: Some(running().into()),
        state: PhysicsState::empty(),
        velocity: Vec3::ONE,
        ..Description::default()
    };
    Box::new(with(running_there, change))
}

fn numbers(a: &Actor) -> [u16; 3] {
    let stored = a.me.sequences();
    [stored.position, stored.teleport, stored.force]
}

#[test]
fn o1_i36_i45_every_message_begins_with_the_instance_check() {
    for (instance, receipt, create) in [
        (6, Deferred, Replace),
        (4, Dropped(OldInstance), Dropped(OldInstance)),
    ] {
        let moved = with(whereabouts(1, there()), |p| p.instance = instance);
        let own = with(packet(1, 0, running()), |p| p.instance = 5);
        let described = description(|d| d.sequences.instance = instance);
        let (sequence, velocity, spin) = (1, Vec3::ONE, Vec3::ONE);
        let mut a = Actor::new(
            human(),
            with(Spawn::creature(), |s| s.sequences.instance = 5),
        );
        let before = a.me.sequences();
        for update in [
            Update::Motion(with(own.clone(), |p| p.instance = instance)),
            Update::Position(moved),
            Update::PositionAndMotion(moved, own),
            Update::Vector {
                instance,
                sequence,
                velocity,
                spin,
            },
            Update::State {
                instance,
                sequence,
                state: PhysicsState::HIDDEN,
            },
            Update::Delete { instance },
        ] {
            assert_eq!(
                (update.instance(), a.receive(update)),
                (Some(instance), receipt)
            );
            assert_eq!(a.log.events, [Event::Packet(receipt)]);
        }
        assert_eq!(a.receive(Update::Create(described.clone())), create);
        assert_eq!(a.receive(Update::Recreate(described)), Replace);
        assert_eq!((a.me.sequences(), a.state()), (before, idle()));
    }
    assert_eq!(Update::Player.instance(), None);
}

#[test]
fn o2_the_two_halves_are_gated_apart_and_the_position_comes_first() {
    for (p, m, receipt) in [
        (0, 1, Applied),
        (1, 0, Applied),
        (1, 1, Applied),
        (0, 0, Dropped(Stale)),
    ] {
        let mut a = creature();
        let turn = order(MovementKind::TurnToHeading {
            params: ending_on(45.0),
        });
        let teleport = with(whereabouts(p, there()), |p| p.teleport = 1);
        assert_eq!(
            a.receive(Update::PositionAndMotion(teleport, packet(m, 0, turn))),
            receipt
        );
        assert_eq!((a.placed().is_some(), a.is_moving_to()), (p == 1, m == 1));
        assert_eq!(a.sent().ends_with("TurnRight -1"), p + m == 2);
    }
}

#[test]
fn o4_the_worked_example() {
    let spawn = with(Spawn::creature(), |s| {
        (s.sequences.position, s.sequences.teleport) = (9, 2)
    });
    let mut a = Actor::new(human(), spawn);
    for (sequence, teleport, receipt, stored) in [
        (10, 1, Dropped(OldTeleport), [9, 2, 0]),
        (10, 2, Applied, [10, 2, 0]),
        (10, 3, Dropped(Stale), [10, 2, 0]),
        (11, 3, Applied, [11, 3, 0]),
    ] {
        assert_eq!(
            (a.receive(position(sequence, teleport, 7)), numbers(&a)),
            (receipt, stored)
        );
        assert_eq!(a.saw(Event::Teleported), sequence == 11);
    }
}

#[test]
fn o4_only_an_object_with_nothing_playing_takes_the_placement() {
    let update =
        |placement| Update::Position(with(whereabouts(1, there()), |p| p.placement = placement));
    for (rig, sent, shown) in [(rock_rig(), 7, 7), (rock_rig(), 0, 0), (human(), 7, 0x65)] {
        let mut a = Actor::new(rig, Spawn::object());
        a.receive(update(sent));
        assert_eq!(a.me.placement(), shown);
    }
}

#[test]
fn o3_o5_o9_a_remote_object_teleports_discards_snaps_or_glides() {
    for (teleport, in_world, contact, distant, placed, gliding) in [
        (1, true, false, false, true, false),
        (0, false, false, false, true, false),
        (0, true, false, true, false, true),
        (0, true, true, true, true, false),
        (0, true, true, false, false, true),
    ] {
        let mut a = creature();
        a.receive(Update::Position(whereabouts(1, facing(0.0, 5.0, 0.0))));
        if !in_world {
            a.apply(Input::LeaveWorld);
        }
        a.stage.distant = distant;
        let update = with(whereabouts(2, there()), |p| {
            (p.teleport, p.contact) = (teleport, contact)
        });
        assert_eq!(a.receive(Update::Position(update)), Applied);
        assert_eq!(
            (a.placed(), a.me.is_gliding()),
            (placed.then(there), gliding)
        );
        assert_eq!(a.saw(Event::Teleported), placed && !distant);
        assert_eq!((numbers(&a)[0], a.me.contact()), (2, Some(Contact::Ground)));
    }
    let mut a = creature();
    a.receive(Update::Position(with(whereabouts(1, there()), |p| {
        p.contact = false
    })));
    assert!(!a.me.is_gliding());
}

#[test]
fn o6_the_local_player_takes_only_a_teleport() {
    let mut a = player();
    assert_eq!(
        (a.receive(position(1, 0, 0)), numbers(&a)),
        (Applied, [1, 0, 0])
    );
    assert!(a.log.events.is_empty() && !a.me.is_gliding());
    a.receive(position(2, 1, 0));
    let halt = Event::SetVelocity {
        velocity: Vec3::ZERO,
        spin: None,
    };
    assert_eq!(
        a.log.events,
        [
            Event::Place { position: there() },
            Event::Teleported,
            Event::SendState,
            halt
        ]
    );
}

#[test]
fn o7_a_forced_position_keeps_the_heading_and_is_no_teleport() {
    let mut a = player();
    a.receive(position(9, 1, 0));
    a.reach(0.0, 0.0, 30.0).turn_to(60.0);
    assert_eq!(
        (a.receive(position(3, 2, 1)), numbers(&a)),
        (Applied, [3, 1, 1])
    );
    assert_eq!(a.placed().unwrap().location(), there().location());
    assert_near(a.heading(), 30.0);
    assert!(a.is_moving_to() && !a.saw(Event::Teleported));
    assert_eq!(
        (a.receive(position(4, 0, 2)), numbers(&a)),
        (Dropped(OldTeleport), [3, 1, 2])
    );
    a.receive(position(4, 2, 2));
    assert_eq!(a.endings(), [Some(MotionError::Teleported)]);
}

#[test]
fn o8_a_teleport_does_not_flush_or_stop() {
    let mut a = creature();
    let before = (a.obey(running()).pending(), a.nodes());
    assert_eq!(a.apply(Input::Teleport).log.events, [Event::Teleported]);
    assert_eq!(((a.pending(), a.nodes()), a.state()), (before, running()));
}

#[test]
fn o10_i45_a_known_objects_description_is_four_messages() {
    let parts: [fn(&mut Sequences) -> &mut u16; 4] = [
        |s| &mut s.position,
        |s| &mut s.movement,
        |s| &mut s.state,
        |s| &mut s.vector,
    ];
    let thrown = Event::SetVelocity {
        velocity: Vec3::ONE,
        spin: Some(Vec3::ZERO),
    };
    for (index, part) in parts.into_iter().enumerate() {
        let mut a = creature();
        let described = description(|d| *part(&mut d.sequences) = 1);
        assert_eq!(a.receive(Update::Create(described.clone())), Applied);
        let effects = [
            a.me.is_gliding(),
            a.state() == running(),
            a.me.physics().is_empty(),
            a.saw(thrown),
        ];
        assert_eq!(effects, with([false; 4], |e| e[index] = true));
        assert_eq!(a.me.sequences(), described.sequences);
        assert_eq!(a.receive(Update::Create(described)), Dropped(Stale));
    }
}

#[test]
fn i45_a_description_can_take_control_but_does_not_report_it() {
    let mut a = player();
    let echo = description(|d| (d.sequences.movement, d.autonomous) = (1, true));
    assert_eq!((a.receive(Update::Create(echo)), a.state()), (Echo, idle()));
    a.receive(Update::Create(description(|d| d.sequences.movement = 2)));
    assert_eq!((a.state(), a.me.is_autonomous()), (running(), false));
    assert!(!a.saw(Event::ServerControl));
}

#[test]
fn o10_a_holder_or_no_position_takes_the_object_out_of_the_world() {
    let changes: [fn(&mut Description); 2] = [|d| d.parent = Some(HOLDER), |d| d.position = None];
    for change in changes {
        let mut a = creature();
        let gone = description(change);
        assert_eq!(a.receive(Update::Create(gone.clone())), Dropped(Stale));
        assert!(a.me.contact().is_some());
        assert_eq!(
            a.receive(Update::Create(with(gone, |d| d.sequences.position = 1))),
            Applied
        );
        assert_eq!((a.me.contact(), numbers(&a)[0]), (None, 1));
    }
}

#[test]
fn o18_a_vector_is_passed_on_at_no_more_than_fifty() {
    let mut a = creature();
    let mut sequence = 0;
    for (sent, taken) in [
        ([0.0; 3], [0.0; 3]),
        ([3.0, 0.0, 4.0], [3.0, 0.0, 4.0]),
        ([60.0, 0.0, 80.0], [30.0, 0.0, 40.0]),
        ([3e38, 3e38, 0.0], [35.35534, 35.35534, 0.0]),
    ] {
        sequence += 1;
        assert_eq!(a.receive(vector(sequence, sent.into())), Applied);
        let [Event::SetVelocity { velocity, spin }] = a.log.events[..] else {
            panic!("{:?}", a.log);
        };
        assert_near3(velocity, taken);
        assert_eq!(
            (spin, a.me.contact()),
            (Some(Vec3::ONE), Some(Contact::Ground))
        );
    }
    assert_eq!(a.receive(vector(sequence, Vec3::ONE)), Dropped(Stale));
    let mut a = player();
    assert_eq!(
        (a.receive(vector(1, Vec3::ONE)), a.me.sequences().vector),
        (Echo, 1)
    );
    assert_eq!(a.log.events, [Event::Packet(Echo)]);
}

#[test]
fn o19_a_state_replaces_the_whole_word() {
    let (mut a, word) = (player(), PhysicsState::from_bits_retain(0x8));
    assert_eq!((a.receive(state(1, word)), a.me.physics()), (Applied, word));
    assert_eq!(
        (a.receive(state(1, PhysicsState::HIDDEN)), a.me.physics()),
        (Dropped(Stale), word)
    );
    let bits = [
        PhysicsState::STATIC,
        PhysicsState::GRAVITY,
        PhysicsState::HIDDEN,
        PhysicsState::FROZEN,
    ];
    assert_eq!(bits.map(|bit| bit.bits()), [0x1, 0x400, 0x4000, 0x100_0000]);
}

#[test]
fn o20_losing_gravity_does_not_reapply() {
    let mut a = creature();
    a.lift().receive(state(1, PhysicsState::empty()));
    assert_eq!((a.playing(), a.pending()), (C::FALLING, vec![C::FALLING]));
    assert_eq!(a.apply(Input::Exhaustion).playing(), C::READY);
}

#[test]
fn i30_o20_a_change_of_the_hidden_bit_flushes() {
    let mut a = creature();
    for (word, flushes) in [
        (PhysicsState::HIDDEN, true),
        (PhysicsState::HIDDEN, false),
        (PhysicsState::empty(), true),
    ] {
        a.start(C::WAVE).apply(Input::SetPhysics(word));
        assert_eq!(a.saw(done(C::WAVE, false)), flushes);
    }
}

#[test]
fn o20_hidden_stops_only_playback_and_frozen_stops_everything() {
    for (word, runs) in [(PhysicsState::HIDDEN, true), (PhysicsState::FROZEN, false)] {
        let mut a = creature();
        a.apply(Input::SetPhysics(word)).obey(running());
        assert_eq!(
            (a.step(0.2), a.me.sequencer().frame()),
            (Transform::IDENTITY, 0.0)
        );
        assert_eq!(a.saw(done(C::NON_COMBAT, true)), runs);
        a.receive(position(1, 0, 0));
        assert_eq!(a.step(TICK) != Transform::IDENTITY, runs);
        assert_eq!(a.me.is_settled(), !runs);
        a.receive(position(2, 1, 0));
        assert_eq!(a.placed(), Some(there()));
    }
}

#[test]
fn o21_deletion_leaves_the_world_but_never_takes_the_local_player() {
    let mut a = creature();
    assert_eq!(
        a.start(C::WAVE).receive(Update::Delete { instance: 0 }),
        Remove
    );
    assert_eq!(
        (a.me.contact(), &a.log.events[..]),
        (None, &[done(C::WAVE, false)][..])
    );
    for instance in [0, 1] {
        assert_eq!(
            player().receive(Update::Delete { instance }),
            Dropped(LocalPlayer)
        );
    }
}
