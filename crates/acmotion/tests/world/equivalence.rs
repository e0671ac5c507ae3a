//! Ways of stepping that must agree, bit for bit, on a seeded crowd.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::stage::*;

struct Crowd {
    stage: Stage,
    dice: TestRng,
    size: u32,
}

impl Crowd {
    /// Doors, chests and creatures within reach of each other. Equal sizes give equal histories.
    fn new(size: u32) -> Self {
        let mut stage = Stage::new();
        // Ids run against the order of creation, so that neither can stand in for the other.
        for id in (0..size).rev() {
            let position = at((id % 40) as f32, (id / 40) as f32);
            let description = match id % 4 {
                0 => door(M::OFF, position),
                1 => Description {
                    setup: Some(CHEST),
                    creature: false,
                    ..creature(position)
                },
                _ => creature(position),
            };
            stage.create(ObjectId(id), description);
        }
        Self {
            stage,
            dice: TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]),
            size,
        }
    }

    fn roll(&mut self, sides: u32) -> u32 {
        self.dice.next_u32() % sides
    }

    /// Sends some messages, and returns the length of the next step.
    fn stir(&mut self, messages: u32) -> f32 {
        for _ in 0..messages {
            let [id, other] = [(); 2].map(|()| ObjectId(self.roll(self.size)));
            let (deed, spot) = (self.roll(13), at(self.roll(40) as f32, 1.0));
            let (stage, is_door) = (&mut self.stage, id.0 % 4 == 0);
            match deed {
                0 | 1 => _ = stage.tell(id, state(if is_door { M::OFF } else { M::DEAD })),
                2 => _ = stage.tell(id, state(if is_door { M::ON } else { M::RUN_FORWARD })),
                3 => _ = stage.tell(id, actions(M::READY, &[M::MAGIC_POWER_UP_01])),
                4 => {
                    _ = stage.tell(
                        id,
                        MotionState {
                            forward_speed: 0.0,
                            ..state(M::WALK_FORWARD)
                        },
                    )
                }
                5 => stage.correct(id, spot, 0),
                6 => stage.throw(id, Vec3::new(1.0, 0.0, 3.0)),
                7 => stage.set_state(id, PhysicsState::GRAVITY | PhysicsState::FROZEN),
                8 => stage.set_state(id, PhysicsState::GRAVITY),
                9 | 10 => _ = stage.tell(id, chase(other)),
                11 => _ = stage.tell(id, stick(other)),
                _ => stage.apply(id, Input::Teleport),
            }
        }
        [0.0, 0.011, STEP, 1.0 / 30.0, 0.07, 0.2][self.roll(6) as usize]
    }

    /// Everything that a host can see, with the events since it last looked.
    fn look(&mut self) -> impl PartialEq + use<> {
        let view = |(actor, position): (&Actor, Position)| {
            let playing = actor.sequencer();
            let nodes: Vec<_> = playing.nodes().collect();
            (
                position,
                actor.contact(),
                actor.watching(),
                playing.frame(),
                nodes,
                playing.pending().len(),
            )
        };
        let objects: Vec<_> = self.stage.world.iter().map(view).collect();
        (objects, self.stage.events.drain().collect::<Vec<_>>())
    }

    fn count(&self, test: fn(&Actor) -> bool) -> usize {
        self.stage
            .world
            .iter()
            .filter(|(actor, _)| test(actor))
            .count()
    }
}

#[test]
fn putting_settled_objects_to_sleep_changes_nothing() {
    let (mut sleepy, mut awake) = (Crowd::new(48), Crowd::new(48));
    let mut settled = 0;
    for step in 0..1500 {
        let seconds = sleepy.stir(1);
        awake.stir(1);
        settled += sleepy.count(|actor| actor.is_settled());
        sleepy
            .stage
            .world
            .step(seconds, &mut sleepy.stage.events)
            .unwrap();

        // Any input wakes an object, and this one is about nobody. A settled object may also doze
        // off as a step begins, so the next test compares with actors that have no world at all.
        for id in 0..awake.size {
            awake
                .stage
                .apply(ObjectId(id), Input::TargetLost(ObjectId(u32::MAX)));
        }
        awake
            .stage
            .world
            .step(seconds, &mut awake.stage.events)
            .unwrap();
        assert!(sleepy.look() == awake.look(), "step {step}");
    }
    assert!(settled > 1500 * 48 / 4, "{settled}");
}

#[test]
fn a_world_equals_plain_actors_that_take_every_step() {
    let mut crowd = Crowd::new(24);
    let mut plain: Vec<_> = crowd
        .stage
        .world
        .iter()
        .map(|(actor, position)| (actor.clone(), position))
        .collect();
    let (mut events, mut hooks) = (Events::new(), 0);
    crowd.stage.events.clear();
    for step in 0..1500 {
        let (chosen, seconds) = (crowd.roll(48) as usize, crowd.stir(0));
        let command =
            [M::ON, M::OFF, M::DEAD, M::RUN_FORWARD, M::WALK_FORWARD][crowd.roll(5) as usize];
        let movement = MotionState {
            forward_speed: crowd.roll(3) as f32,
            ..state(command)
        }
        .into();
        let Stage {
            world,
            events: heard,
            ..
        } = &mut crowd.stage;
        if let Some((actor, _)) = plain.get_mut(chosen) {
            assert_eq!(
                world.obey(actor.id(), &movement, heard),
                actor.obey(&movement, &EmptyScene, &mut events)
            );
        }
        world.step(seconds, heard).unwrap();
        for (actor, position) in &mut plain {
            *position =
                position.moved(actor.begin_step(seconds, &EmptyScene, &mut events).unwrap());
            *position = position.in_own_cell();
            actor.end_step(Contact::Ground, &EmptyScene, &mut events);
            let twin = world.actor(actor.id()).unwrap();
            assert_eq!(world.position(actor.id()), Some(*position), "step {step}");
            assert_eq!(
                twin.sequencer().frame(),
                actor.sequencer().frame(),
                "step {step}"
            );
        }
        assert_eq!(heard.as_slice(), events.as_slice(), "step {step}");
        hooks += events
            .drain()
            .filter(|(_, event)| matches!(event, Event::Hook { .. }))
            .count();
        heard.clear();
    }
    assert!(hooks > 20, "{hooks}");
}

#[cfg(feature = "rayon")]
#[test]
fn par_step_equals_step_in_results_and_in_the_order_of_events() {
    let (mut serial, mut parallel) = (Crowd::new(1300), Crowd::new(1300));
    let (mut chasers, mut stickers) = (0, 0);
    for step in 0..120 {
        let seconds = serial.stir(40);
        parallel.stir(40);
        chasers += serial.count(|actor| actor.move_status().is_some());
        stickers += serial.count(|actor| actor.stuck_to().is_some());
        serial
            .stage
            .world
            .step(seconds, &mut serial.stage.events)
            .unwrap();
        parallel
            .stage
            .world
            .par_step(seconds, &mut parallel.stage.events)
            .unwrap();
        assert!(serial.look() == parallel.look(), "step {step}");
    }
    assert!(
        chasers > 1000 && stickers > 1000,
        "{chasers} and {stickers}"
    );
}
