//! Plays a conformance script through the Rust interface. `README.md` gives both formats.

use std::error::Error;
use std::str::SplitWhitespace;
use std::{env, fs};

use acmotion::records::{Emitter, Ramp};
use acmotion::{
    AnimationId, Contact, Dat, Event, Events, Goal, Hook, HookPayload, Input, Location, Motion,
    MotionCommand, MotionError, MotionState, MoveParams, Numbering, ObjectId, Position, Quat,
    Receipt, Route, Sampling, SetupId, Spawn, TableId, Transform, Vec3, World,
};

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
    };
    for line in fs::read_to_string(script)?.lines() {
        if !line.is_empty() && !line.starts_with('#') {
            println!("> {line}");
            runner.run(&mut Words(line.split_whitespace()))?;
            runner.print_events();
        }
    }
    Ok(())
}

struct Runner {
    dat: Dat<Vec<u8>>,
    world: World,
    events: Events,
    saved: Vec<u8>,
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
            op => {
                let id = words.id()?;
                let refusal = world.apply(id, words.input(op)?, events).err();
                print("result", &[&[refusal.map_or(0, MotionError::code)]]);
            }
        }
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
            self.print_events();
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
        let body = self.world.library_mut().body(table, setup)?;
        let route = Route::new(words.command()?, words.command()?);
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

    fn print_events(&mut self) {
        let vector = |v: Vec3| bits(&[v.x, v.y, v.z]);
        for (id, event) in self.events.drain() {
            let (label, fields) = match event {
                Event::Hook {
                    animation,
                    frame,
                    hook,
                } => ("hook", hook_words(animation, frame, hook)),
                Event::Done { command, success } => ("done", vec![command.0, success.into()]),
                Event::Refused { command, error } => ("refused", vec![command.0, error.code()]),
                Event::SetHeading { degrees } => ("set-heading", bits(&[degrees])),
                Event::Place { position } => ("place", place(position)),
                Event::Launch { velocity } => ("launch", vector(velocity)),
                Event::MoveEnded { error } => {
                    ("move-ended", vec![error.map_or(0, MotionError::code)])
                }
                Event::Jumped {
                    extent,
                    velocity,
                    stamina,
                } => (
                    "jumped",
                    [bits(&[extent]), vector(velocity), vec![stamina]].concat(),
                ),
                Event::Packet(receipt) => ("packet", vec![receipt_number(receipt)]),
                Event::NeedsRecord { id } => ("needs-record", vec![id]),
                Event::SendState => ("send-state", vec![]),
                Event::Created => ("created", vec![]),
                Event::Deleted => ("deleted", vec![]),
                _ => ("other", vec![]),
            };
            print(label, &[&[id.0], &fields]);
        }
        for explanation in self.events.drain_explanations() {
            println!("{explanation}");
        }
    }
}

/// The rest of a line of the script.
struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn text(&mut self) -> Result<&'a str> {
        Ok(self.0.next().ok_or("a word is missing")?)
    }

    fn whole(&mut self) -> Result<u32> {
        let text = self.text()?;
        let hex = text.strip_prefix("0x");
        Ok(hex.map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16))?)
    }

    fn real(&mut self) -> Result<f32> {
        Ok(self.text()?.parse::<f64>()? as f32)
    }

    fn id(&mut self) -> Result<ObjectId> {
        self.whole().map(ObjectId)
    }

    fn command(&mut self) -> Result<MotionCommand> {
        Ok(Numbering::default().parse(self.text()?)?)
    }

    fn body(&mut self) -> Result<(Option<TableId>, Option<SetupId>)> {
        Ok((Some(TableId(self.whole()?)), Some(SetupId(self.whole()?))))
    }

    fn location(&mut self) -> Result<Location> {
        Ok(Location {
            cell: self.whole()?,
            origin: Vec3::new(self.real()?, self.real()?, self.real()?),
        })
    }

    fn input(&mut self, op: &str) -> Result<Input> {
        Ok(match op {
            "press" => Input::Press(self.command()?.into()),
            "release" => Input::Release(self.command()?),
            "run" => Input::HoldRun(self.whole()? != 0),
            "start" => Input::Start(Motion::new(self.command()?).with_speed(self.real()?)),
            "stop" => Input::Stop(self.command()?.into()),
            "jump" => Input::Jump(self.real()?),
            "contact" if self.text()? == "air" => Input::Contact(Contact::Air),
            "contact" => Input::Contact(Contact::Ground),
            "move-to" => Input::Move(Goal::Position(self.location()?), MoveParams::default()),
            "chase" => Input::Move(Goal::Object(self.id()?), MoveParams::default()),
            _ => return Err(format!("no operation is called {op}").into()),
        })
    }
}

fn print(label: &str, groups: &[&[u32]]) {
    print!("{label}");
    for word in groups.concat() {
        print!(" {word:08x}");
    }
    println!();
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

fn floats(transform: Transform) -> Vec<f32> {
    let (origin, rotation): ([f32; 3], [f32; 4]) =
        (transform.origin.into(), transform.rotation.into());
    [&origin[..], &rotation].concat()
}

fn place(position: Position) -> Vec<u32> {
    [vec![position.cell], bits(&floats(position.transform()))].concat()
}

fn receipt_number(receipt: Receipt) -> u32 {
    match receipt {
        Receipt::Applied => 1,
        Receipt::Echo => 2,
        Receipt::Deferred => 3,
        _ => 4,
    }
}

/// Written apart from the bindings' own flattening, which it is there to check.
fn hook_words(animation: AnimationId, frame: u32, hook: Hook) -> Vec<u32> {
    use HookPayload as P;
    let over_time = |ramp: Ramp| vec![ramp.start, ramp.end, ramp.seconds];
    let emit = |e: Emitter| ([e.definition, e.part, e.handle, 0], floats(e.offset));
    let (numbers, mut values) = match hook.payload {
        P::NoOp | P::AnimationDone | P::DefaultScript => ([0; 4], vec![]),
        P::Sound { wave: id } | P::SoundTable { sound: id } => ([id, 0, 0, 0], vec![]),
        P::Attack {
            part,
            left: [a, b],
            right: [c, d],
            radius,
            height,
        } => ([0, part, 0, 0], vec![a, b, c, d, radius, height]),
        P::ReplaceObject { part, mesh } => ([mesh.id().0, part.into(), 0, 0], vec![]),
        P::Ethereal { on } | P::SetLight { on } => ([0, 0, 0, on as u32], vec![]),
        P::NoDraw { on } => ([0, 0, 0, on], vec![]),
        P::Luminous { ramp } | P::Diffuse { ramp } | P::Transparent { ramp } => {
            ([0; 4], over_time(ramp))
        }
        P::TransparentPart { part, ramp }
        | P::LuminousPart { part, ramp }
        | P::DiffusePart { part, ramp } => ([0, part, 0, 0], over_time(ramp)),
        P::Scale { end, seconds } => ([0; 4], vec![end, seconds]),
        P::CreateParticle { emitter } | P::CreateBlockingParticle { emitter } => emit(emitter),
        P::DestroyParticle { handle } | P::StopParticle { handle } => ([0, 0, handle, 0], vec![]),
        P::DefaultScriptPart { part } => ([0, part, 0, 0], vec![]),
        P::CallPES { script, pause } => ([script, 0, 0, 0], vec![pause]),
        P::SoundTweaked {
            wave,
            probability,
            priority,
            volume,
        } => ([wave, 0, 0, 0], vec![probability, priority, volume]),
        P::SetOmega { omega } => ([0; 4], vec![omega.x, omega.y, omega.z]),
        P::TextureVelocity { u, v } => ([0; 4], vec![u, v]),
        P::TextureVelocityPart { part, u, v } => ([0, part, 0, 0], vec![u, v]),
    };
    values.resize(7, 0.0);
    let head = [
        animation.0,
        frame,
        hook.kind().code(),
        hook.direction as u32,
    ];
    [&head[..], &numbers, &bits(&values)].concat()
}
