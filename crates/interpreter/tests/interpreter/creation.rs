//! New objects and new tables (I42-I44, D5).

use crate::harness::*;

fn doing(spawn: Spawn, movement: impl Into<Movement>) -> Spawn {
    with(spawn, |s| s.movement = Some(movement.into()))
}

#[test]
fn i42_a_new_table_enters_the_default_state_twice_and_forgets_the_rest() {
    let mut a = Actor::new(human(), Spawn::object());
    a.apply(Input::HoldRun(true));
    let state = with(listing(&[(C::WAVE, 9)]), |s| {
        (s.motion, s.long_jump) = (running(), true)
    });
    a.add(TARGET, 5.0, 0.0);
    a.obey(state)
        .start(C::WAVE)
        .go(Goal::Facing(TARGET), plain());
    a.set_rig(door_rig(C::SWORD_COMBAT));
    assert_eq!(
        (a.sent().as_str(), &a.log.events[..]),
        ("initialise, initialise", &[][..])
    );
    assert_eq!(a.pending(), [C::READY; 2]);
    assert_eq!((a.state(), a.raw()), (idle(), RawState::default()));
    assert_eq!((a.actions(), a.outgoing().actions), (vec![], vec![]));
    assert_eq!((a.me.run_rate(), a.me.watching()), (1.0, None));
    assert!(!a.is_moving_to() && !a.me.is_charging_long_jump());
    assert_eq!(a.obey(listing(&[(C::WAVE, 1)])).actions(), [C::WAVE]);
}

#[test]
fn i42_a_creature_leaves_the_ground_after_each_initialise() {
    let once = "initialise, start Falling 1, stop TurnRight";
    let sent = creature().lift().set_rig(human_without(C::PICKUP)).sent();
    assert_eq!(sent, format!("{once}, {once}"));
}

#[test]
fn i42_the_same_table_changes_only_the_size_and_no_table_clears_the_states() {
    let mut a = Actor::new(human(), with(Spawn::creature(), |s| s.scale = 3.0));
    let size = |radius, height| Size { radius, height };
    a.start(C::WALK_FORWARD);
    a.call(|me, stage, log| ((), me.set_rig(human(), size(2.0, 4.0), stage, log)));
    assert_eq!(
        (a.me.size(), a.state().forward),
        (size(6.0, 12.0), C::WALK_FORWARD)
    );
    assert_eq!(a.set_rig(rock_rig()).sent(), "");
    assert_eq!((a.state(), a.raw().motion), (idle(), idle()));
}

#[test]
fn i43_a_description_gives_the_new_objects_facts() {
    let description = Description {
        creature: true,
        state: PhysicsState::GRAVITY | PhysicsState::HIDDEN,
        movement: Some(running().into()),
        autonomous: true,
        placement: 7,
        position: Some(facing(1.0, 2.0, 0.0)),
        scale: 2.0,
        sequences: with(Sequences::default(), |s| s.vector = 3),
        ..Description::default()
    };
    let made = |change: fn(&mut Description)| {
        Actor::new(
            human(),
            Spawn::described(&with(description.clone(), change)),
        )
        .me
    };
    let me = made(|_| {});
    assert_eq!((me.id(), me.scale(), me.placement()), (ME, 2.0, 0x65));
    assert_eq!(
        (me.physics(), me.sequences()),
        (description.state, description.sequences)
    );
    assert_eq!(
        (me.contact(), *me.state()),
        (Some(Contact::Ground), running())
    );
    assert!(me.is_creature() && me.is_autonomous() && !me.is_local());
    assert!(!made(|d| d.creature = false).is_creature());
    assert!(!made(|d| d.autonomous = false).is_autonomous());
    let still = made(|d| d.movement = None);
    assert_eq!((still.is_autonomous(), still.placement()), (false, 7));
    assert_eq!(made(|d| d.position = None).contact(), None);
    assert_eq!(made(|d| d.parent = Some(HOLDER)).contact(), None);
}

#[test]
fn i44_doors_corpses_and_runners_appear_in_their_final_cycle() {
    let armed = with(running(), |s| s.style = C::SWORD_COMBAT);
    for (rig, spawn, state) in [
        (
            door_rig(C::NON_COMBAT),
            Spawn::object(),
            forward(C::ON, 1.0),
        ),
        (human(), Spawn::creature(), forward(C::DEAD, 1.0)),
        (human(), Spawn::creature(), armed),
    ] {
        let mut a = Actor::new(rig, doing(spawn, state));
        assert_eq!(
            (a.playing(), a.me.sequencer().style()),
            (state.forward, state.style)
        );
        assert_eq!((a.nodes(), a.pending()), (1, vec![]));
        a.step(0.2);
        assert_eq!(a.log.events, []);
    }
}

#[test]
fn i43_i44_a_creature_is_falling_until_it_lands_but_a_corpse_is_dead() {
    let airborne = with(Spawn::creature(), |s| s.contact = Some(Contact::Air));
    let mut a = Actor::new(human(), doing(airborne.clone(), running()));
    assert_eq!(a.playing(), C::FALLING);
    assert_eq!(a.land().playing(), C::RUN_FORWARD);
    let corpse = Actor::new(human(), doing(airborne, forward(C::DEAD, 1.0)));
    assert_eq!(corpse.playing(), C::DEAD);
}

#[test]
fn i44_a_creature_without_gravity_keeps_falling_until_its_next_packet() {
    let mut a = Actor::new(
        human(),
        with(Spawn::creature(), |s| s.physics = PhysicsState::empty()),
    );
    assert_eq!(a.playing(), C::FALLING);
    assert_eq!(a.obey(idle()).playing(), C::READY);
}

#[test]
fn d5_i44_initial_actions_are_never_seen_but_spend_their_stamps() {
    for spawn in [Spawn::creature(), Spawn::object()] {
        let mut a = Actor::new(human(), doing(spawn, listing(&[(C::WAVE, 5)])));
        assert_eq!((a.nodes(), a.actions()), (1, vec![]));
        a.obey(listing(&[(C::WAVE, 5), (C::THRUST_MED, 6)]));
        assert_eq!(a.actions(), [C::THRUST_MED]);
    }
}

#[test]
fn m23_an_order_in_a_create_message_has_no_position_and_gets_no_report() {
    let mut a = creature();
    a.add(TARGET, 5.0, 0.0);
    let made = |kind| {
        let spawn = doing(Spawn::creature(), order(kind));
        Interpreter::new(human(), BODY, &spawn, &a.stage).move_status()
    };
    let params = plain();
    let (target, run_rate) = (at(0.0, 0.0), 1.0);
    assert!(
        made(MovementKind::MoveToPosition {
            target,
            params,
            run_rate
        })
        .is_some()
    );
    let (target, fallback_heading) = (TARGET, 90.0);
    assert_eq!(
        made(MovementKind::TurnToObject {
            target,
            fallback_heading,
            params
        }),
        None
    );
}

#[test]
fn i8_a_message_or_the_host_names_the_local_player() {
    let mut a = creature();
    assert_eq!(a.receive(Update::Player), Receipt::Applied);
    assert!(a.me.is_local());
    assert!(!a.apply(Input::SetLocal(false)).me.is_local());
}
