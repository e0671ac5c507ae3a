//! A flight recorder's scenario leads to the state of the actor that wrote it.

use std::cell::Cell;
use std::io;
use std::sync::LazyLock;

use acmotion::{MotionCommand as M, *};
use proptest::prelude::*;
use replay::scenario::Scenario;
use replay::{Applied, Moment, Observer};

use super::town::{self, CHASER, DOOR, Happening, PLAYER, STEP};

/// How a scenario ended.
#[derive(Debug, Default)]
pub(super) struct Ending {
    snapshots: Vec<Vec<u8>>,
    position: Position,
    pub(super) last_input: String,
    pub(super) notes: Vec<String>,
}

impl Observer for Ending {
    fn input(&mut self, input: &Applied, _: &Moment) -> io::Result<()> {
        input.label.clone_into(&mut self.last_input);
        Ok(())
    }

    fn step(&mut self, _: &Moment) -> io::Result<()> {
        Ok(())
    }

    fn note(&mut self, _: f64, text: &str) -> io::Result<()> {
        self.notes.push(text.to_owned());
        Ok(())
    }

    fn finish(&mut self, now: &Moment) -> io::Result<()> {
        for (actor, position) in now.world.iter() {
            self.snapshots.push(actor.snapshot());
            self.position = position;
        }
        Ok(())
    }
}

pub(super) fn play_on(dat: &Dat<Vec<u8>>, text: &str) -> Result<Ending, String> {
    let mut ending = Ending::default();
    let scenario =
        Scenario::read(text.as_bytes(), Numbering::default()).map_err(|error| error.to_string())?;
    scenario
        .play(dat, Settings::default(), &mut ending)
        .map_err(|error| error.to_string())?;
    Ok(ending)
}

fn play(text: &str) -> Result<Ending, String> {
    static DAT: LazyLock<Dat<Vec<u8>>> = LazyLock::new(|| Dat::new(town::timing_dat()).unwrap());
    play_on(&DAT, text)
}

/// Checks that the actor's recording leads to its state, and returns the recording.
#[track_caller]
fn reproduced(actor: &Actor) -> String {
    let text = actor.recording().unwrap();
    let ending = play(&text).unwrap();
    assert!(ending.snapshots == [actor.snapshot()], "{text}");
    assert_eq!(ending.last_input, "is in the recorded state, bit for bit");
    text
}

/// The chaser runs after the player, who runs in circles, for `steps` steps.
fn chase(library: Library, calls: usize, steps: u32) -> World {
    let (mut world, events) = (town::town(library), &mut Events::new());
    world.start_recording(CHASER, calls).unwrap();
    let fast = Abilities::default().with_run_rate(4.0);
    let keys = [M::WALK_FORWARD, M::TURN_LEFT].map(|key| Input::Press(key.into()));
    for input in [Input::SetAbilities(fast), Input::HoldRun(true)]
        .into_iter()
        .chain(keys)
    {
        world.apply(PLAYER, input, events).unwrap();
    }
    for _ in 0..steps {
        if world.actor(CHASER).unwrap().watching().is_none() {
            world.apply(CHASER, town::chase(PLAYER), events).unwrap();
        }
        world.step(STEP, events).unwrap();
    }
    world
}

proptest! {
    #![proptest_config(town::config(24))]

    #[test]
    fn any_story_is_reproduced_and_is_not_changed_by_recording(story in town::story(), calls in 0..400_usize) {
        let (mut world, mut unrecorded) = (town::busy_town(), town::busy_town());
        for id in 1..=5 {
            world.start_recording(ObjectId(id), calls).unwrap();
        }
        for happening in &story {
            prop_assert_eq!(happening.befall(&mut world), happening.befall(&mut unrecorded));
        }
        for (actor, _) in world.iter().filter(|(actor, _)| actor.recording().is_some()) {
            reproduced(actor);
        }
    }
}

#[test]
fn a_history_that_has_wrapped_many_times_in_a_chase_is_exact_and_bounded() {
    let world = chase(town::library(), 51, 1500);
    let chaser = world.actor(CHASER).unwrap();
    assert_eq!(chaser.watching(), Some(PLAYER));
    let text = reproduced(chaser);
    let steps = Scenario::read(text.as_bytes(), Numbering::default())
        .unwrap()
        .duration()
        / f64::from(STEP);
    assert!((22.0..=51.0).contains(&steps), "{steps}");

    let shown = play(&text).unwrap().position.location();
    assert!(shown.distance_to(world.position(CHASER).unwrap().location()) < 1e-4);

    let blind: Vec<_> = text
        .lines()
        .filter(|line| !line.contains(r#""op":"scene""#))
        .collect();
    let ending = play(&blind.join("\n")).unwrap();
    assert!(
        ending.notes[0].ends_with("is not in the recorded state"),
        "{:?}",
        ending.notes
    );
}

#[test]
fn an_actor_that_the_world_put_to_sleep_is_reproduced() {
    let mut world = town::town(town::library());
    world.start_recording(DOOR, 10_000).unwrap();
    for command in [M::ON, M::OFF] {
        let state = MotionState {
            forward: command,
            ..MotionState::default()
        };
        Happening::Obey(DOOR, state.into()).befall(&mut world);
        Happening::Frames(0.1, 50).befall(&mut world);
        let asleep = reproduced(world.actor(DOOR).unwrap());
        assert!(asleep.contains(r#""op":"step""#));
        Happening::Frames(0.1, 50).befall(&mut world);
        assert_eq!(world.actor(DOOR).unwrap().recording(), Some(asleep));
    }
    world.stop_recording(DOOR).unwrap();
    assert_eq!(world.actor(DOOR).unwrap().recording(), None);
    assert_eq!(
        world.start_recording(ObjectId(99), 1),
        Err(MotionError::UnknownObject)
    );
}

#[test]
fn the_file_carries_the_settings() {
    let settings = Settings::strict_retail().with_numbering(Numbering::September2013);
    let world = chase(town::library_with(settings, |_| {}), 40, 60);
    let text = reproduced(world.actor(CHASER).unwrap());
    assert!(
        text.lines()
            .next()
            .unwrap()
            .ends_with(r#""strict_retail":true,"numbering":"2013"}"#)
    );
}

/// A host whose clock runs during a call, and which does not relay reports.
struct Restless(Cell<f64>);

impl Scene for Restless {
    fn now(&self) -> f64 {
        self.0.replace(self.0.get() + 0.07)
    }

    fn position(&self) -> Position {
        town::at(self.0.get() as f32, -0.0)
    }

    fn object(&self, _: ObjectId) -> Option<Neighbour> {
        let location = town::at(30.0, self.0.get() as f32).location();
        (self.0.get() < 4.0).then_some(Neighbour {
            location,
            ..Neighbour::default()
        })
    }
}

#[test]
fn a_host_of_its_own_with_odd_numbers_and_odd_bodies_is_reproduced() {
    let (scene, events) = (&Restless(Cell::new(0.0)), &mut Events::new());
    let mut actor = town::town(town::library()).actor(CHASER).unwrap().clone();
    actor.start_recording(1000);
    reproduced(&actor);

    actor.apply(town::chase(PLAYER), scene, events).unwrap();
    for seconds in [STEP, f32::NAN, -1.0, f32::INFINITY, 0.0].repeat(20) {
        let _ = actor.begin_step(seconds, scene, events);
        actor.end_step(Contact::Ground, scene, events);
    }
    // Its shortest digits, read as an f64 and then narrowed, give its neighbour.
    let awkward = Motion::new(M::WALK_FORWARD).with_speed(f32::from_bits(0x15AE_43FD));
    actor
        .apply(Input::StartInterpreted(awkward), scene, events)
        .unwrap();
    assert!(reproduced(&actor).contains(r#""objects":{"0x00000001":null}"#));

    // The same table prepared anew is a change of table (S27), which its id alone would not be.
    for table in [Some(demo::MANNEQUIN_TABLE), None] {
        actor.set_body(town::library().body(table, None).unwrap(), scene, events);
        reproduced(&actor);
    }
}

#[test]
fn letter_case_and_line_ends_do_not_count_and_mistakes_are_named() {
    let world = chase(town::library(), 1000, 20);
    let text = reproduced(world.actor(CHASER).unwrap());
    let shouted = text
        .to_uppercase()
        .replace("TRUE", "true")
        .replace("FALSE", "false")
        .replace("NULL", "null");
    let ending = play(&format!("\u{FEFF}{}", shouted.replace('\n', "\r\n\r\n"))).unwrap();
    assert_eq!(ending.snapshots, play(&text).unwrap().snapshots);

    let first_line = text.lines().next().unwrap();
    for (from, to, complaint) in [
        (
            r#""op":"restore""#,
            r#""op":"restor""#,
            "did you mean `restore`",
        ),
        (
            r#""min_distance""#,
            r#""min_distnce""#,
            "did you mean `min_distance`",
        ),
        (r#""move""#, r#""mov""#, "did you mean `move`"),
        (
            r#""snapshot":"41434D4F534E415002"#,
            r#""snapshot":"41434D4F534E415003"#,
            "damaged",
        ),
        (
            r#""restore","id":"0x00000002""#,
            r#""restore","id":3"#,
            "is of actor 0x00000002, not of 0x00000003",
        ),
        (
            r#""strict_retail":false"#,
            r#""strict_retail":true"#,
            "was taken with default rules",
        ),
        (
            r#""contact":"ground","count":1"#,
            r#""contact":"ground","count":99999999999"#,
            "limit",
        ),
        ("\n", &format!("\n{first_line}\n"), "must be the first op"),
    ] {
        let error = play(&text.replacen(from, to, 1)).unwrap_err();
        assert!(
            error.starts_with("line ") && error.contains(complaint),
            "{error}"
        );
    }
}
