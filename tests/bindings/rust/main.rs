//! Plays a conformance script through the Rust interface. `../README.md` gives both formats.

mod output;
mod words;

use std::error::Error;
use std::{env, fs};

use acmotion::records::{Landblock, LandblockId, Region};
use acmotion::{
    Dat, Event, Events, Figure, Location, MotionError, MotionState, ObjectId, Outgoing, Position,
    Quat, Sampling, Spawn, StepClock, Transform, Vec3, World,
};

use self::output::{bits, event_words, floats, hook_words, place, print, receipt_number, vector};
use self::words::Words;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let [_, dat, script] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: conformance DAT SCRIPT".into());
    };
    let mut runner = Runner {
        dat: Dat::new(fs::read(dat)?)?,
        world: World::default(),
        events: Events::new(),
        saved: Vec::new(),
        actions: 0,
        jumped: Default::default(),
        clock: StepClock::new(),
    };
    for line in fs::read_to_string(script)?.lines() {
        if !line.is_empty() && !line.starts_with('#') {
            println!("> {line}");
            runner.run(&mut Words(line.split_whitespace()))?;
            runner.print_events()?;
        }
    }
    Ok(())
}

struct Runner {
    dat: Dat<Vec<u8>>,
    world: World,
    events: Events,
    saved: Vec<u8>,
    actions: u32,
    /// The extent and the velocity of the last jump.
    jumped: (f32, Vec3),
    clock: StepClock,
}

impl Runner {
    fn run(&mut self, words: &mut Words) -> Result {
        let (world, events) = (&mut self.world, &mut self.events);
        match words.text()? {
            "load" => {
                let (table, setup) = words.body()?;
                world.library_mut().load(&self.dat, table, setup)?;
            }
            "load-waiting" => {
                print("needed", &[&world.needed_records()]);
                world.load_waiting(&self.dat, events)?;
            }
            "spawn" => {
                let (id, (table, setup)) = (words.id()?, words.body()?);
                let spawn = match words.text()? {
                    "player" => Spawn::player(),
                    "creature" => Spawn::creature(),
                    "absent" => {
                        let mut spawn = Spawn::object();
                        spawn.contact = None;
                        spawn
                    }
                    _ => Spawn::object(),
                };
                let Location { cell, origin } = words.location()?;
                let (w, x, y, z) = (words.real()?, words.real()?, words.real()?, words.real()?);
                let position = Position {
                    cell,
                    origin,
                    rotation: Quat::new(w, x, y, z),
                };
                let body = world.library_mut().body(table, setup)?;
                world.spawn(body, spawn.with_id(id), position, events)?;
            }
            "remove" => drop(world.remove(words.id()?, events)),
            "message" => {
                let receipt = world.receive_bytes(&hex::decode(words.text()?)?, events)?;
                print("receipt", &[&[receipt.map_or(0, receipt_number)]]);
            }
            "state" => {
                let id = words.id()?;
                let state = MotionState {
                    style: words.command()?,
                    forward: words.command()?,
                    forward_speed: words.real()?,
                    turn: words.command()?,
                    turn_speed: words.real()?,
                    ..MotionState::default()
                };
                world.obey(id, &state.into(), events)?;
            }
            op @ ("step" | "update" | "collide") => self.advance(op, words)?,
            "pose" => self.print_poses(words.id()?)?,
            "save" => {
                self.saved = world.snapshot();
                println!("snapshot {}", hex::encode(&self.saved));
            }
            "restore" => world.restore(&self.saved)?,
            "time" => self.print_timing(words)?,
            "explain" => events.set_explaining(words.whole()? != 0),
            "status" => println!("{}", world.status(words.id()?).ok_or("no such object")?),
            op => self.run_client(op, words)?,
        }
        Ok(())
    }

    fn run_client(&mut self, op: &str, words: &mut Words) -> Result {
        let (world, events) = (&mut self.world, &mut self.events);
        let read = |id| Result::Ok(self.dat.read(id)?.ok_or("no such record")?);
        match op {
            "new" => {
                *world = World::default();
                let settings = world.settings_mut();
                (
                    settings.hooks_act,
                    settings.forgets,
                    settings.reports_arrival,
                ) = (words.flag()?, words.flag()?, words.flag()?);
            }
            "record" => {
                _ = world
                    .library_mut()
                    .add_record(&hex::decode(words.text()?)?)?
            }
            "cache" => _ = world.library_mut().cache_record(&read(words.whole()?)?)?,
            "offer-map" => world.offer_map(Region::from_bytes(&read(Region::ID)?)?),
            "add-landblock" => {
                world.add_landblock(&Landblock::from_bytes(&read(words.whole()?)?)?, events)?
            }
            "no-landblock" => world.mark_landblock_unavailable(LandblockId(words.whole()?), events),
            "landblocks" => print(
                "needed",
                &[&Vec::from_iter(
                    world.needed_landblocks().iter().map(|id| id.0),
                )],
            ),
            "terrain" => print(
                "height",
                &[&bits(&[world
                    .terrain_height(words.location()?)
                    .unwrap_or(-1.0)])],
            ),
            "heights" => {
                let (x, y, low, high) =
                    (words.wide()?, words.wide()?, words.wide()?, words.wide()?);
                world
                    .set_heights(move |east, north| if east > x && north > y { high } else { low });
            }
            "walk" => print_result(world.walk_to(words.location()?, words.real()?, events)),
            "follow" => print_result(world.walk_to(words.id()?, words.real()?, events)),
            "reset" => world.reset(events),
            "arrive" => {
                print("in-portal-space", &[&[world.is_in_portal_space().into()]]);
                world.report_arrival();
            }
            "visible" => world.set_visible_cells(&[words.whole()?], words.flag()?, events),
            "throw" => world.throw(words.id()?, words.vector()?, words.vector()?)?,
            "overlap" => world.set_overlapping(words.id()?, words.flag()?, events)?,
            "object" => self.print_object(words.id()?)?,
            "figures" => world
                .figures(LandblockId(words.whole()?), sampling(words.flag()?))
                .for_each(print_figure),
            "figures-after" => world
                .figures_after(
                    words.real()?,
                    LandblockId(words.whole()?),
                    sampling(words.flag()?),
                )
                .for_each(print_figure),
            "clock" => {
                let steps = Vec::from_iter(self.clock.advance(words.wide()?)?);
                print("steps", &[&bits(&steps), &bits(&[self.clock.lead()])]);
            }
            "report" => {
                let id = words.id()?;
                let (actor, at) = world
                    .actor(id)
                    .zip(world.position(id))
                    .ok_or("no such object")?;
                let message = match words.text()? {
                    "state" => Outgoing::state(actor, at),
                    "position" => Outgoing::position(actor, at),
                    _ => Outgoing::jump(actor, at, self.jumped.0, self.jumped.1),
                };
                println!("report {}", hex::encode(message.encode(&mut 6)?));
            }
            "ace" => {
                let (table, setup) = words.body()?;
                let ace = world
                    .library()
                    .shared_body(table, setup)?
                    .ace_timing(words.route()?, words.real()?)?;
                print(
                    "ace",
                    &[
                        &bits(&[ace.animation_length, ace.cycle_length]),
                        &bits(&ace.attack_frames),
                    ],
                );
            }
            "receive" => {
                let (times, id, update) = (words.whole()?, words.id()?, words.update()?);
                for _ in 0..times {
                    print(
                        "receipt",
                        &[&[receipt_number(world.receive(id, &update, events))]],
                    );
                }
            }
            op => print_result(match words.id()? {
                ObjectId(0) => world.player_input(words.input(op)?, events),
                id => world.apply(id, words.input(op)?, events),
            }),
        }
        Ok(())
    }

    fn print_object(&self, id: ObjectId) -> Result {
        let (world, actor) = (&self.world, self.world.actor(id).ok_or("no such object")?);
        let ids = [
            world.holder(id).map(|id| id.0),
            world.holding_location(id),
            world.sound_table(id),
        ];
        let flags = [
            actor.contact().is_none(),
            actor.is_local(),
            world.is_out_of_sight(id),
            world.is_loading(id),
        ];
        let [velocity, spin] =
            [world.velocity(id), world.spin(id)].map(|v| vector(v.unwrap_or_default()));
        let own = [actor.physics().bits(), actor.scale().to_bits()];
        print(
            "object",
            &[
                &ids.map(Option::unwrap_or_default),
                &own,
                &flags.map(u32::from),
                &velocity,
                &spin,
            ],
        );
        Ok(())
    }

    fn advance(&mut self, op: &str, words: &mut Words) -> Result {
        let (count, seconds) = (words.whole()?, words.text()?.parse::<f64>()?);
        let wall = if op == "collide" { words.real()? } else { 0.0 };
        for _ in 0..count {
            match op {
                "step" => self.world.step(seconds as f32, &mut self.events)?,
                "update" => self.world.update(seconds, &mut self.events)?,
                _ => {
                    for step in self.world.begin_step(seconds as f32, &mut self.events)? {
                        print("move", &[&[step.id.0], &place(step.to)]);
                        step.to.origin.y = step.to.origin.y.min(wall);
                    }
                    self.world.end_step(&mut self.events);
                }
            }
            self.print_events()?;
            for (actor, position) in self.world.iter() {
                print("at", &[&[actor.id().0], &place(position)]);
            }
        }
        Ok(())
    }

    fn print_poses(&self, id: ObjectId) -> Result {
        let actor = self.world.actor(id).ok_or("no such object")?;
        let position = self.world.position(id).unwrap_or_default();
        for (label, sampling) in [
            ("whole", Sampling::WholeFrames),
            ("smooth", Sampling::Smooth),
        ] {
            let pose = actor.pose_ahead(self.world.lead(), sampling);
            let mut parts = vec![Transform::IDENTITY; pose.part_count()];
            pose.transforms(position.transform(), &mut parts);
            for part in parts {
                print(label, &[&bits(&floats(part))]);
            }
        }
        let pose = actor.pose_ahead(self.world.lead(), Sampling::Smooth);
        let mut matrices = vec![[0.0; 16]; pose.part_count()];
        let offset = actor.offset_ahead(self.world.lead());
        pose.matrices(position.moved(offset).transform(), &mut matrices);
        for matrix in matrices {
            print("matrix", &[&bits(&matrix)]);
        }
        print("ahead", &[&bits(&floats(offset))]);
        Ok(())
    }

    fn print_timing(&mut self, words: &mut Words) -> Result {
        let (table, setup) = words.body()?;
        let body = self.world.library().shared_body(table, setup)?;
        let route = words.route()?;
        let timing = body.time(route, words.real()?)?;
        let wide = |seconds: f64| [(seconds.to_bits() >> 32) as u32, seconds.to_bits() as u32];
        let seconds = wide(timing.seconds.unwrap_or(f64::INFINITY));
        print("timing", &[&seconds, &bits(&floats(timing.displacement))]);
        for timed in timing.hooks {
            let hook = hook_words(timed.animation, timed.frame, timed.hook);
            print("timed", &[&wide(timed.seconds), &hook]);
        }
        Ok(())
    }

    fn print_events(&mut self) -> Result {
        for (id, event) in self.events.drain() {
            let (label, fields) = event_words(event);
            print(label, &[&[id.0], &fields]);
            if let Event::Jumped {
                extent, velocity, ..
            } = event
            {
                self.jumped = (extent, velocity);
            }
            if let Event::NoGround { landblock } = event {
                println!(
                    "{}",
                    self.world.why_no_ground(landblock).unwrap_or_default()
                );
            }
        }
        let before = self.actions;
        for message in self.world.drain_outgoing() {
            println!("send {}", hex::encode(message.encode(&mut self.actions)?));
        }
        if self.actions != before {
            print("actions", &[&[self.actions]]);
        }
        for explanation in self.events.drain_explanations() {
            println!("{explanation}");
        }
        Ok(())
    }
}

fn sampling(smooth: bool) -> Sampling {
    if smooth {
        Sampling::Smooth
    } else {
        Sampling::WholeFrames
    }
}

fn print_result(result: std::result::Result<(), MotionError>) {
    print("result", &[&[result.err().map_or(0, MotionError::code)]]);
}

fn print_figure(figure: Figure) {
    let flags = [figure.has_changed(), figure.has_new_parts()].map(u32::from);
    print(
        "figure",
        &[
            &[figure.id().0, figure.cell(), figure.matrices().len() as u32],
            &flags,
        ],
    );
    for part in figure.parts() {
        print(
            "part",
            &[
                &[part.index as u32, part.mesh.0, part.translucency.to_bits()],
                &bits(part.matrix),
            ],
        );
    }
}
