//! Every version of the stored formats still opens. The samples are our own output, not retail's.

use std::fmt::Write;

use acmotion::*;

use super::recorder::play_on;
use super::town::STEP;
use crate::support::project_path;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(project_path("tests/samples").join(name)).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

fn library_for(snapshot: &[u8]) -> Library {
    let info = SnapshotInfo::read(snapshot).unwrap();
    let mut library = Library::with_settings(*info.settings());
    info.load(&mut library, &Dat::new(sample("records.dat")).unwrap())
        .unwrap();
    library
}

/// Three seconds, as a line for each actor every half second. `step` takes a step and says where
/// the actors are.
fn continuation(mut step: impl FnMut() -> Vec<(Actor, Position)>) -> String {
    let mut text = String::new();
    for count in 1..=90 {
        for (actor, at) in step().into_iter().filter(|_| count % 15 == 0) {
            let (playing, Vec3 { x, y, z }) = (actor.sequencer(), at.origin);
            let (id, substate, frame) = (actor.id().0, playing.substate(), playing.frame());
            writeln!(
                text,
                "step {count}, actor {id}: {substate} frame {frame:.2} at ({x:.2}, {y:.2}, {z:.2})"
            )
            .unwrap();
        }
    }
    text
}

/// A line's account of what is playing, and its origin.
fn parts_of(line: &str) -> (&str, Vec3) {
    let (playing, origin) = line.trim_end_matches(')').split_once(" at (").unwrap();
    let numbers: Vec<f32> = origin
        .split(", ")
        .map(|text| text.parse().unwrap())
        .collect();
    (playing, Vec3::new(numbers[0], numbers[1], numbers[2]))
}

fn continue_world(mut world: World) -> String {
    continuation(|| {
        world.step(STEP, &mut Events::new()).unwrap();
        world
            .iter()
            .map(|(actor, at)| (actor.clone(), at))
            .collect()
    })
}

fn continue_actor(mut actor: Actor) -> String {
    let (mut at, events) = (Position::default(), &mut Events::new());
    continuation(|| {
        at = at.moved(actor.begin_step(STEP, &EmptyScene, events).unwrap());
        actor.end_step(Contact::Ground, &EmptyScene, events);
        vec![(actor.clone(), at)]
    })
}

#[test]
fn a_version_1_actor_restores_and_continues_as_recorded() {
    let bytes = sample("actor.v1.snapshot");
    let actor = Actor::restore(&bytes, &mut library_for(&bytes)).unwrap();
    let saved = actor.snapshot();
    let actor = Actor::restore(&saved, &mut library_for(&saved)).unwrap();
    assert_eq!(actor.snapshot(), saved);
    assert_eq!(continue_actor(actor), text("actor.v1.continued.txt"));
}

#[test]
fn a_version_1_world_restores_and_continues_as_recorded_but_for_the_slide_after_its_jump() {
    let bytes = sample("world.v1.snapshot");
    let mut world = World::new(library_for(&bytes));
    world.restore(&bytes).unwrap();
    let saved = world.snapshot();
    world.restore(&saved).unwrap();
    assert_eq!(world.snapshot(), saved);
    let (now, then) = (continue_world(world), text("world.v1.continued.txt"));
    assert_eq!(now.lines().count(), then.lines().count());
    let mut slides = Vec::new();
    for (now, then) in now.lines().zip(then.lines()) {
        let ((playing, here), (played, there)) = (parts_of(now), parts_of(then));
        assert_eq!((playing, here.z), (played, there.z));
        match playing {
            _ if playing.contains("actor 1:") => slides.push((here - there).length()),
            // It is stuck to the jumper.
            _ if playing.contains("actor 3:") => assert!((here - there).length() < 1.0),
            _ => assert_eq!(here, there),
        }
    }
    // Version 1 stopped a jumper dead. This one lands at 3 m/s, and so slides 0.9 m (B25).
    assert!(slides[0] < 0.1, "{slides:?}");
    assert!(
        slides[2..].iter().all(|slide| (0.85..0.95).contains(slide)),
        "{slides:?}"
    );
}

#[test]
fn a_version_2_world_restores_with_its_keys_missile_placeholder_and_unsent_messages() {
    let bytes = sample("world.v2.snapshot");
    let mut world = World::new(library_for(&bytes));
    world.restore(&bytes).unwrap();
    let controls = world.actor(world.player().unwrap()).unwrap().controls();
    assert!(controls.is_auto_running() && controls.charging_since().is_some());
    assert_eq!(world.velocity(ObjectId(90)).unwrap().y, 9.0);
    assert!(
        world
            .parts(ObjectId(90))
            .map(|part| part.translucency)
            .eq([0.25; 2])
    );
    assert!(world.deadline(ObjectId(91)).is_some());
    assert!(world.drain_outgoing().count() >= 2);
}

#[test]
fn the_sample_recording_reaches_its_recorded_state() {
    let ending = play_on(
        &Dat::new(sample("records.dat")).unwrap(),
        &text("chase.recording.jsonl"),
    )
    .unwrap();
    assert_eq!(ending.last_input, "is in the recorded state, bit for bit");
    assert!(ending.notes.is_empty());
}
