//! A session at 144 Hz, from logging in to coming back as someone else. It checks what is drawn and
//! what is sent, against figures derived from the specification.

#[allow(dead_code, reason = "the soak uses the rest")]
mod game;
mod rig;

use acmotion::wire::Report;
use acmotion::{MotionCommand as M, *};

use self::game::*;
use self::rig::{HERTZ, Rig};
use crate::Client;

const HOME: LandblockId = LandblockId::new(0xA9, 0xB4);
const NORTH: LandblockId = LandblockId::new(0xA9, 0xB5);
const ABROAD: LandblockId = LandblockId::new(0x20, 0x20);

const HERO: ObjectId = ObjectId(0x5000_0001);
const HEIR: ObjectId = ObjectId(0x5000_0002);
const BLADE: ObjectId = ObjectId(0x8000_0001);
const FOE: ObjectId = ObjectId(0x8000_0002);
const SHAFT: ObjectId = ObjectId(0x8000_0003);
const GATE: ObjectId = ObjectId(0x8000_0004);

pub(crate) fn game() -> Dat<Vec<u8>> {
    game_with([HOME, NORTH, ABROAD])
}

pub(crate) fn play(client: Client<Vec<u8>>) {
    type Scene = (&'static str, fn(&mut Rig));
    let scenes: [Scene; 9] = [
        ("logs in", |rig| log_in(rig, HERO)),
        ("runs, jumps and turns", cross_the_ridge),
        ("changes stance on the run", hold_a_key_through_a_stance),
        ("wields a sword and changes armour", arm),
        ("is chased and attacked", meet_a_foe),
        ("sees an arrow fly and a door open", look_on),
        ("teleports", teleport),
        ("logs off", log_off),
        ("returns as another character", |rig| log_in(rig, HEIR)),
    ];
    let mut rig = Rig::new(client);
    for (name, scene) in scenes {
        rig.io.sent.clear();
        scene(&mut rig);
        let (shown, sent) = (rig.io.screen.len(), rig.io.sent.len());
        println!("{name}: objects on screen {shown}, messages sent {sent}");
    }
}

fn in_combat(forward: M) -> MotionState {
    MotionState {
        style: M::SWORD_COMBAT,
        forward,
        ..MotionState::default()
    }
}

fn log_in(rig: &mut Rig, id: ObjectId) {
    (rig.player, rig.teleports) = (id, 0);
    rig.send(id, Update::Player);
    rig.create(id, person_at(place(HOME, 100.0, 150.0)));
    rig.frame();
    assert_eq!(
        rig.shows(id),
        id == HEIR,
        "only the first has to wait for its records"
    );
    // The server put it under the slope, which is 1 m up there.
    rig.until(|rig| rig.shows(id) && (rig.part(id, 0).z - 1.0).abs() < 0.02);
    assert_eq!((rig.io.screen.len(), rig.take_of(id)), (1, Take::Idle));
    assert_eq!(rig.take_states(), [(M::READY, M::NONE)]);
    assert_eq!(
        rig.io.sent[0][4..8],
        1_u32.to_le_bytes(),
        "the first action"
    );
}

fn cross_the_ridge(rig: &mut Rig) {
    let abilities = Input::SetAbilities(Abilities::from_skills(0, 300, 0.0));
    let forward = Input::Press(M::WALK_FORWARD.into());
    rig.io
        .keys
        .extend([abilities, Input::HoldRun(true), forward]);
    let climb = rig.film(4 * HERTZ, |rig| rig.part(HERO, 0));
    assert!(
        climb
            .iter()
            .all(|at| (at.z - (at.y - 144.0) / 6.0).abs() < 0.02)
    );
    assert!(climb[10..].is_sorted_by(|a, b| a.y < b.y));
    assert_eq!(rig.take_states().last(), Some(&(M::WALK_FORWARD, M::NONE)));

    rig.io.keys.push_back(Input::ChargeJump);
    rig.film(HERTZ / 2, |_| ());
    rig.io.keys.push_back(Input::FinishJump);
    let flight = rig.film(HERTZ / 2, |rig| (rig.take_of(HERO), rig.part(HERO, 0).z));
    assert!(flight[12..].iter().all(|&(take, _)| take == Take::Fall));
    assert!(flight.iter().any(|&(_, z)| z > 5.0), "the crest is at 4 m");
    let jumps = rig
        .reports
        .iter()
        .filter(|report| matches!(report, Report::Jump(_)));
    assert_eq!(jumps.count(), 1);

    rig.until(|rig| rig.io.camera == Some(NORTH) && rig.part(HERO, 0).y > 5.0);
    assert!(rig.part(HERO, 0).z.abs() < 0.02);
    let reported = rig.reports.iter().filter_map(Report::position).next_back();
    assert_eq!(reported.map(LandblockId::from), Some(NORTH));

    rig.reports.clear();
    rig.io.keys.push_back(Input::Press(M::TURN_RIGHT.into()));
    rig.film(HERTZ / 4, |_| ());
    rig.io.keys.push_back(Input::Release(M::TURN_RIGHT));
    rig.film(HERTZ, |_| ());
    assert!(rig.part(HERO, 0).x > 101.0);
    assert_eq!(
        rig.take_states(),
        [(M::WALK_FORWARD, M::TURN_RIGHT), (M::WALK_FORWARD, M::NONE)]
    );
}

fn hold_a_key_through_a_stance(rig: &mut Rig) {
    rig.order(HERO, in_combat(M::READY));
    let mut takes = rig.film(2 * HERTZ, |rig| rig.take_of(HERO));
    takes.dedup();
    takes.retain(|&take| take != Take::Guard);
    assert_eq!(takes, [Take::Run, Take::Draw, Take::Charge]);
    rig.io.keys.push_back(Input::Release(M::WALK_FORWARD));
    rig.until(|rig| rig.take_of(HERO) == Take::Guard);
    // The key acts again in silence (K16), so only its release is sent.
    assert_eq!(rig.take_states(), [(M::READY, M::NONE)]);
}

fn arm(rig: &mut Rig) {
    rig.create(BLADE, thing(SWORD, Some(place(NORTH, 100.0, 30.0))));
    rig.until(|rig| rig.shows(BLADE));
    assert_eq!(rig.part(BLADE, 0).y, 30.0);

    let sequence = rig.next();
    let grip = ParentUpdate {
        holder: HERO,
        holder_instance: 0,
        location: 1,
        placement: 0,
        sequence,
    };
    rig.send(BLADE, Update::Parent(grip));
    let part_swaps = vec![PartSwap {
        part: 0,
        mesh: ARMOUR,
    }];
    let (instance, appearance) = (
        0,
        Appearance {
            sequence,
            part_swaps,
        },
    );
    rig.send(
        HERO,
        Update::Appearance {
            instance,
            appearance,
        },
    );
    let gaps = rig.film(HERTZ, |rig| {
        (rig.part(BLADE, 0) - rig.part(HERO, 1)).length()
    });
    assert!(gaps.iter().all(|&gap| gap < 1e-4));
    let meshes = rig.io.screen[&HERO].iter().map(|part| part.0);
    assert!(meshes.eq([ARMOUR, SKIN, SKIN]));
}

fn meet_a_foe(rig: &mut Rig) {
    let lair = place(NORTH, 90.0, 30.0);
    rig.create(FOE, person_at(lair));
    let (fallback, params) = (lair.location(), MoveParams::default());
    let kind = MovementKind::MoveToObject {
        target: HERO,
        fallback,
        params,
        run_rate: 1.0,
    };
    rig.order(
        FOE,
        Movement {
            style: M::SWORD_COMBAT,
            kind,
        },
    );
    rig.until(|rig| rig.shows(FOE) && rig.take_of(FOE) == Take::Charge);
    rig.until(|rig| rig.heard(FOE, |event| event == Event::MoveEnded { error: None }));
    assert!((rig.part(FOE, 0) - rig.part(HERO, 0)).length() < 2.0);

    let blow = Action {
        command: M::ATTACK_HIGH_1,
        speed: 1.0,
        stamp: 1,
        autonomous: false,
    };
    let attack = ServerState {
        motion: in_combat(M::READY),
        actions: [blow].into_iter().collect(),
        sticky: Some(HERO),
        long_jump: false,
    };
    rig.order(FOE, attack);
    rig.until(|rig| rig.take_of(FOE) == Take::Strike);
    rig.until(|rig| rig.heard(FOE, |event| matches!(event, Event::Hook { .. })));
}

fn look_on(rig: &mut Rig) {
    rig.create(SHAFT, arrow_from(place(NORTH, 80.0, 30.0)));
    rig.until(|rig| rig.shows(SHAFT));
    rig.until(|rig| {
        rig.heard(SHAFT, |event| {
            matches!(event, Event::Struck { missile: true, .. })
        })
    });
    // It is in the air for 0.94 s, at 15 m/s.
    let end = rig.film(20, |rig| rig.part(SHAFT, 0))[19];
    assert!((end.y - 44.1).abs() < 0.6 && end.z.abs() < 0.02, "{end:?}");

    let table = Some(DOOR_TABLE);
    rig.create(
        GATE,
        Description {
            table,
            ..thing(DOOR, Some(place(NORTH, 110.0, 40.0)))
        },
    );
    rig.until(|rig| rig.shows(GATE));
    rig.order(
        GATE,
        MotionState {
            forward: M::ON,
            ..MotionState::default()
        },
    );
    let slide = rig.film(HERTZ, |rig| rig.part(GATE, 0).x);
    assert!(slide.is_sorted() && slide[0] < 110.1 && slide[HERTZ - 1] == 111.4);
}

fn teleport(rig: &mut Rig) {
    rig.teleports += 1;
    rig.send(
        HERO,
        Update::PlayerTeleport {
            sequence: rig.teleports,
        },
    );
    rig.until(|rig| rig.heard(HERO, |event| event == Event::PortalSpace { waiting: true }));
    rig.place_player(place(ABROAD, 50.0, 50.0));
    rig.frame();
    assert_eq!(rig.io.camera, Some(ABROAD));
    assert_eq!(rig.part(HERO, 0), Vec3::new(50.0, 50.0, 0.0));
    assert!(rig.io.screen.keys().eq(&[HERO, BLADE]));
    let is_arrival = |message: &Vec<u8>| message[8..] == 0xA1_u32.to_le_bytes();
    rig.until(|rig| rig.io.sent.iter().any(is_arrival));

    rig.film(26 * HERTZ, |_| ());
    let is_forgotten = |id| rig.heard(id, |event| event == Event::Deleted);
    assert_eq!([FOE, GATE, BLADE].map(is_forgotten), [true, true, false]);
}

fn log_off(rig: &mut Rig) {
    rig.send(ObjectId(0), Update::LogOff);
    rig.film(HERTZ, |_| ());
    assert!(rig.io.screen.is_empty() && rig.io.sent.is_empty());
    rig.reports.clear();
}
