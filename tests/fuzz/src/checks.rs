//! What must hold of a world, whatever it has been told.

use acmotion::{
    Actor, Body, Event, Events, Input, MotionCommand, ObjectId, Position, Quat, Sampling, Spawn,
    Transform, World,
};

use crate::fixtures::STEP;

fn assert_unit(rotation: Quat) {
    let square: f32 = <[f32; 4]>::from(rotation).iter().map(|c| c * c).sum();
    assert!((square - 1.0).abs() < 2e-3, "{rotation:?} is not unit");
}

fn assert_sound(position: Position) {
    assert!(position.origin.is_finite(), "{position:?}");
    assert_unit(position.rotation);
}

fn check_actor(actor: &Actor) {
    let playing = actor.sequencer();
    assert!(playing.velocity().is_finite() && playing.omega().is_finite());
    assert!(playing.nodes().all(|node| node.rate.is_finite()));

    // P12: the cursor is on the first node, and inside its range.
    let shown = actor.playhead().frame(playing.rig());
    let first = playing.nodes().next();
    assert_eq!(shown, first.map(|node| (node, playing.frame())));
    let later = actor.playhead().ahead(0.1).frame(playing.rig());
    for (node, frame) in shown.into_iter().chain(later) {
        let range = f64::from(node.low)..f64::from(node.high) + 1.0;
        assert!(range.contains(&frame), "{frame} in {node:?}");
    }

    for sampling in [Sampling::WholeFrames, Sampling::Smooth] {
        let mut parts = [Transform::IDENTITY; 8];
        let pose = actor.pose(sampling);
        pose.transforms(Transform::IDENTITY, &mut parts);
        for part in parts {
            assert!(part.origin.is_finite(), "{part:?}");
            assert_unit(part.rotation);
        }
    }
}

/// No number that a host would act on is NaN or infinite, and every rotation is unit.
pub(crate) fn check(world: &World, events: &[(ObjectId, Event)]) {
    for (actor, position) in world.iter() {
        assert_sound(position);
        check_actor(actor);
        let id = actor.id();
        assert!(
            actor.scale().is_finite() && world.parts(id).all(|part| part.translucency.is_finite())
        );
        assert!(world.held_by(id).all(|held| world.holder(held) == Some(id)));
    }
    for (_, event) in events {
        match *event {
            Event::Place { position } => assert_sound(position),
            Event::SetHeading { degrees } => assert!(degrees.is_finite()),
            Event::Launch { velocity }
            | Event::SetVelocity { velocity, .. }
            | Event::Jumped { velocity, .. } => assert!(velocity.is_finite(), "{event:?}"),
            _ => {}
        }
    }
}

/// A world that was restored from the snapshot of `world`.
pub(crate) fn restored(world: &World) -> World {
    let (saved, mut twin) = (world.snapshot(), World::new(world.library().clone()));
    twin.restore(&saved).expect("a world's own snapshot opens");
    twin
}

/// Does the same to two worlds, which must say the same. Only the first explains itself, so this
/// also shows that explanations change nothing.
pub(crate) fn in_lockstep(
    world: &mut World,
    twin: &mut World,
    action: impl Fn(&mut World, &mut Events),
) {
    let (mut events, mut twins_events) = (Events::new(), Events::new());
    events.set_explaining(true);
    action(world, &mut events);
    action(twin, &mut twins_events);
    check(world, events.as_slice());
    // Text is slow to make, so it decides only where a NaN that a hook carries could be the cause.
    let (ours, theirs) = (events.as_slice(), twins_events.as_slice());
    assert!(ours == theirs || format!("{ours:?}") == format!("{theirs:?}"));
    let positions = |world: &World| world.iter().map(|(_, at)| at).collect::<Vec<_>>();
    assert_eq!(positions(world), positions(twin));
    for explanation in events.explanations().iter().take(2) {
        assert!(!explanation.to_string().is_empty());
    }
}

/// A world and its restored snapshot go on alike for `steps`, and end in the same state.
pub(crate) fn continues(world: &mut World, steps: u32) {
    let mut twin = restored(world);
    for _ in 0..steps {
        in_lockstep(world, &mut twin, |world, events| {
            world.step(STEP, events).unwrap();
        });
    }
    assert!(world.snapshot() == twin.snapshot(), "the states differ");
}

/// Gives a body each command in turn, with a step after each.
pub(crate) fn exercise(
    mut world: World,
    body: Body,
    commands: impl IntoIterator<Item = MotionCommand>,
) {
    let (id, events) = (ObjectId(1), &mut Events::new());
    let spawn = Spawn::creature().with_id(id);
    world
        .spawn(body, spawn, Position::default(), events)
        .unwrap();
    for command in commands {
        let _ = world.apply(id, Input::StartInterpreted(command.into()), events);
        world.step(0.2, events).unwrap();
        check(&world, events.as_slice());
        events.clear();
    }
    continues(&mut world, 3);
}
