//! A recording played through a world, as `acmotion replay` plays it.

use std::io;

use acmotion::{MotionCommand as M, *};
use replay::recording::{MAX_GAP_SECONDS, MAX_STAND_INS, Recording, RecordingOptions};
use replay::{Applied, Moment, Observer};

use super::client::{Client, PLAYER, START, running};
use crate::retail::{HUMAN, human_dat};
use crate::support::project_path;

const IMP: ObjectId = ObjectId(0x8000_0002);

#[derive(Default)]
struct Seen {
    notes: Vec<String>,
    events: Vec<(ObjectId, Event)>,
    steps: usize,
    sent: Vec<(ObjectId, Outgoing)>,
    /// What the recording's objects played at each step, each run of one once.
    substates: Vec<(ObjectId, M)>,
    /// The player's position after the last step, before any report moves it.
    player: Option<Position>,
    world: World,
}

impl Observer for Seen {
    fn input(&mut self, _: &Applied, now: &Moment) -> io::Result<()> {
        self.events.extend(now.events);
        self.sent.extend_from_slice(now.sent);
        Ok(())
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        self.steps += 1;
        self.sent.extend_from_slice(now.sent);
        for (actor, _) in now.world.iter() {
            let playing = (actor.id(), actor.sequencer().substate());
            if self.substates.iter().rfind(|(id, _)| *id == playing.0) != Some(&playing) {
                self.substates.push(playing);
            }
        }
        self.player = now.world.position(PLAYER);
        Ok(())
    }

    fn note(&mut self, _: f64, text: &str) -> io::Result<()> {
        self.notes.push(text.to_owned());
        Ok(())
    }

    fn finish(&mut self, now: &Moment) -> io::Result<()> {
        self.world = now.world.clone();
        Ok(())
    }
}

impl Seen {
    fn receipts(&self) -> Vec<Receipt> {
        let receipt = |(_, event): &(_, Event)| match *event {
            Event::Packet(receipt) => Some(receipt),
            _ => None,
        };
        self.events.iter().filter_map(receipt).collect()
    }

    fn forward(&self, id: ObjectId) -> M {
        self.world.actor(id).unwrap().sequencer().substate()
    }
}

fn play(client: &Client) -> Seen {
    let mut seen = Seen::default();
    client
        .recording()
        .play(&human_dat(), Settings::default(), HUMAN, &mut seen)
        .unwrap();
    seen
}

fn create(table: TableId) -> Update {
    let mut description = Description {
        table: Some(table),
        position: Some(START),
        creature: true,
        ..Description::default()
    };
    description.sequences.movement = 40_000;
    Update::Create(description.into())
}

#[test]
fn the_clients_keys_move_the_player_and_its_echoes_do_not() {
    let mut client = Client::settled();
    client.press(M::WALK_FORWARD);
    client.wait(1.0);
    client.press(M::TURN_LEFT);
    client.wait(0.5);
    client.report_position();
    let seen = play(&client);
    assert!(
        seen.player
            .unwrap()
            .location()
            .distance_to(client.position().location())
            < 0.001
    );
    assert_eq!((seen.steps, seen.receipts()), (90, vec![Receipt::Echo; 2]));
}

#[test]
fn observers_see_what_the_library_would_send() {
    let mut client = Client::new();
    client.receive(PLAYER, Update::Player);
    client.give(Input::Press(M::TURN_LEFT.into()));
    client.play(3.5);
    client.give(Input::Release(M::TURN_LEFT));
    let kind = |(id, message): &(ObjectId, Outgoing)| {
        assert_eq!(*id, PLAYER);
        if matches!(message, Outgoing::Report(wire::Report::MoveToState(_))) {
            'S'
        } else {
            'P'
        }
    };
    assert_eq!(
        String::from_iter(play(&client).sent.iter().map(kind)),
        "SPPPPS"
    );
}

#[test]
fn a_jump_launches_as_recorded() {
    let mut client = Client::new();
    client.receive(PLAYER, Update::Player);
    client.input(Input::Jump(1.0));
    let launch = Event::Launch {
        velocity: Vec3::new(0.0, 0.0, skills::jump_velocity(200, 0.0, 1.0)),
    };
    let events = play(&client).events;
    assert!(events.contains(&(PLAYER, launch)), "{events:?}");
}

#[test]
fn the_server_moves_the_player_until_its_next_key() {
    let mut client = Client::settled();
    client.order(running(1.0));
    client.wait(0.5);
    client.report_position();
    assert_eq!(play(&client).forward(PLAYER), M::RUN_FORWARD);
    client.input(Input::TakeControl);
    assert_eq!(play(&client).forward(PLAYER), M::READY);
}

#[test]
fn without_the_clients_messages_a_player_is_seen_as_by_an_onlooker() {
    let mut client = Client::new();
    client.motion(PLAYER, 5, true, running(2.0));
    let seen = play(&client);
    assert_eq!(seen.forward(PLAYER), M::RUN_FORWARD);
    assert!(
        seen.notes[0].starts_with("0x50000007 has no create message: it takes table 0x09000001")
    );
}

#[test]
fn a_stand_in_accepts_the_first_message_of_every_kind() {
    let mut client = Client::new();
    client.motion(IMP, 7, false, running(1.0));
    let (instance, sequence) = (7, 50_000);
    client.receive(
        IMP,
        Update::State {
            instance,
            sequence,
            state: PhysicsState::GRAVITY,
        },
    );
    client.receive(
        IMP,
        Update::Vector {
            instance,
            sequence,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
        },
    );
    let at = PositionUpdate {
        instance,
        sequence,
        teleport: 40_000,
        position: START,
        contact: true,
        ..Default::default()
    };
    client.receive(IMP, Update::Position(at));
    let seen = play(&client);
    assert_eq!(
        (seen.receipts(), seen.world.position(IMP)),
        (vec![], Some(START))
    );
}

#[test]
fn a_message_just_ahead_of_its_create_waits_and_one_after_deletion_revives_nothing() {
    let mut client = Client::new();
    client.motion(IMP, 0, false, running(1.0));
    client.time += 0.2;
    client.receive(IMP, create(HUMAN));
    let seen = play(&client);
    assert_eq!(
        (seen.receipts(), seen.forward(IMP)),
        (vec![Receipt::Deferred], M::RUN_FORWARD)
    );
    assert_eq!(seen.notes, [""; 0]);

    client.receive(IMP, Update::Delete { instance: 0 });
    client.motion(IMP, 0, false, running(1.0));
    assert!(play(&client).world.is_empty());
}

#[test]
fn a_missing_record_is_noted_but_a_missing_default_table_is_an_error() {
    let (mut client, absent) = (Client::new(), TableId(0x0900_0777));
    client.receive(IMP, create(absent));
    assert!(play(&client).notes[0].contains("lacks record 0x09000777"));

    let mut client = Client::new();
    client.motion(PLAYER, 5, true, running(2.0));
    let played = client.recording().play(
        &human_dat(),
        Settings::default(),
        absent,
        &mut Seen::default(),
    );
    let message = played.unwrap_err().to_string();
    assert!(
        message.starts_with("line 1: ") && message.ends_with("0x09000777"),
        "{message}"
    );
}

#[test]
fn a_gap_of_years_is_cut_short_and_time_never_runs_backwards() {
    let mut client = Client::new();
    for gap in [0.0, 1e9, -5e8, 1.0] {
        client.time += gap;
        client.motion(IMP, 0, false, running(1.0));
    }
    let seen = play(&client);
    assert_eq!(seen.steps, 30 * (MAX_GAP_SECONDS as usize + 1));
    assert!(seen.notes[1].contains("a gap of 1000000000 s"));
}

#[test]
fn a_flood_of_unknown_objects_is_bounded() {
    let mut client = Client::new();
    for id in 0..MAX_STAND_INS as u32 + 10 {
        client.motion(ObjectId(id), 0, false, running(1.0));
    }
    let seen = play(&client);
    assert_eq!(
        (seen.world.len(), seen.notes.len()),
        (MAX_STAND_INS, MAX_STAND_INS + 1)
    );
}

#[test]
fn a_create_message_is_waited_for_only_within_16384_messages() {
    for (between, stand_ins) in [(16_382, 0), (16_383, 1)] {
        let mut client = Client::new();
        client.receive(ObjectId(9), Update::Delete { instance: 0 });
        let filler = std::mem::take(&mut client.log);
        client.motion(IMP, 0, false, running(1.0));
        client.log += &filler.repeat(between);
        client.receive(IMP, create(HUMAN));
        assert_eq!(play(&client).notes.len(), stand_ins);
    }
}

#[test]
fn a_player_that_goes_over_a_ledge_falls_until_it_reports_the_ground() {
    for leave in [Input::Contact(Contact::Air), Input::Jump(1.0)] {
        let mut client = Client::new();
        client.receive(PLAYER, Update::Player);
        client.report_position();
        client.wait(0.5);
        client.input(leave);
        client.wait(0.5);
        client.shove([0.0, 0.0, -10.0]);
        client.report_position();
        let reported = client.position();
        client.time += 0.5;
        client.receive(IMP, Update::Delete { instance: 0 });
        let seen = play(&client);
        assert_eq!(seen.substates, [(PLAYER, M::READY), (PLAYER, M::FALLING)]);
        assert_eq!(seen.player.unwrap().origin.z, reported.origin.z);
    }
}

#[test]
fn the_sample_log_plays_as_its_messages_say() {
    let sample = |name| std::fs::read(project_path("tests/samples").join(name)).unwrap();
    let (log, dat) = (sample("session.log.jsonl"), sample("records.dat"));
    let mut seen = Seen::default();
    Recording::open(&log[..], RecordingOptions::default())
        .unwrap()
        .play(
            &Dat::new(dat).unwrap(),
            Settings::default(),
            HUMAN,
            &mut seen,
        )
        .unwrap();
    let turn = [M::SITTING, M::READY, M::TURN_RIGHT, M::READY];
    assert_eq!(seen.substates, turn.map(|substate| (IMP, substate)));
    let corrected = seen.world.position(IMP).unwrap().rotation.heading();
    assert_eq!((seen.steps, corrected.round()), (210, 286.0));

    let player = ObjectId(0x5000_0001);
    assert_eq!(seen.world.player(), Some(player));
    let state = seen.world.actor(player).unwrap().state();
    assert_eq!(
        (seen.forward(player), state.turn, state.turn_speed),
        (M::RUN_FORWARD, M::TURN_RIGHT, -1.5)
    );
}
