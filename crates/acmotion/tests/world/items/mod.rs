//! Holding, appearance and effects (B1-B11, B21, B48-B55).

mod appearance;
mod following;
mod holding;
mod hooks;
mod late_scripts;
mod scripts;
mod stories;

use acmotion::records::{
    AnimationBuilder, Clip, Ramp, Record, Script, ScriptBuilder, ScriptTableBuilder, SetupBuilder,
    TableBuilder,
};

use crate::stage::*;

/// `MODEL`'s parts and table. Locations 1 and 2 are on parts 2 and 3, and 5 and 6 on none.
const FIGHTER: SetupId = SetupId(0x0200_0010);
/// One part, which placement `n` of 0, 1 and 101 puts at x = `n`. Location 1 is a metre above it.
const SWORD: SetupId = SetupId(0x0200_0011);
const EFFECTS: ScriptTableId = ScriptTableId(0x3400_0001);
const HIDE: u32 = 0x76;
const UNHIDE: u32 = 0x75;

fn fighter_setup(id: SetupId) -> SetupBuilder {
    SetupBuilder::new(id, (1..=4).map(mesh))
        .size(2.0, 0.5)
        .placement(0, |part| Vec3::new(0.0, 0.0, 10.0 + part as f32))
        .holding_location(1, 2, Vec3::new(0.0, 0.25, 0.0))
        .holding_location(2, 3, Vec3::ZERO)
        .holding_location(5, -1, Vec3::new(0.0, 0.5, 0.0))
        .holding_location(6, 4, Vec3::new(0.0, 0.5, 0.0))
}

fn mesh(number: u32) -> MeshId {
    MeshId(0x0100_0000 + number)
}

/// A stage whose library also has the fighter, the sword and `more`.
fn stage_with(more: impl IntoIterator<Item = Record>) -> Stage {
    let sword =
        SetupBuilder::new(SWORD, [mesh(9)]).holding_location(1, -1, Vec3::new(0.0, 0.0, 1.0));
    let placed =
        |sword: SetupBuilder, key| sword.placement(key, |_| Vec3::new(key as f32, 0.0, 0.0));
    let setups = [
        fighter_setup(FIGHTER),
        [0, 1, 101].into_iter().fold(sword, placed),
    ];
    let mut library = library();
    for record in setups
        .map(|setup| setup.build().into())
        .into_iter()
        .chain(more)
    {
        library.add(record).unwrap();
    }
    Stage::of(library)
}

/// The fighter `A` at (10, 20), and the sword `B` on the ground at (12, 20).
fn armoury() -> Stage {
    let mut stage = stage_with([]);
    stage.create(A, fighter());
    stage.create(B, sword());
    stage
}

fn fighter() -> Description {
    Description {
        setup: Some(FIGHTER),
        script_table: Some(EFFECTS),
        ..creature(at(10.0, 20.0))
    }
}

fn sword() -> Description {
    Description {
        setup: Some(SWORD),
        position: Some(at(12.0, 20.0)),
        ..Description::default()
    }
}

fn in_hand_of(holder: ObjectId, location: u32) -> Description {
    Description {
        parent: Some(holder),
        location,
        ..sword()
    }
}

/// A ParentEvent with placement 1.
fn wield(holder: ObjectId, location: u32, sequence: u16) -> Update {
    Update::Parent(ParentUpdate {
        holder,
        holder_instance: 0,
        location,
        placement: 1,
        sequence,
    })
}

fn pick_up(sequence: u16) -> Update {
    Update::Pickup {
        instance: 0,
        sequence,
    }
}

fn script_id(number: u32) -> ScriptId {
    ScriptId(0x3300_0000 + number)
}

fn script(number: u32, hooks: impl IntoIterator<Item = (f64, HookPayload)>) -> Record {
    let add = |script: ScriptBuilder, (seconds, hook)| script.hook(seconds, hook);
    let script: Script = hooks
        .into_iter()
        .fold(ScriptBuilder::new(script_id(number)), add)
        .build();
    script.into()
}

/// `EFFECTS`, from each script's type, limit and number.
fn effects_table(scripts: &[(u32, f32, u32)]) -> Record {
    let add = |table: ScriptTableBuilder, &(kind, limit, number): &_| {
        table.script(kind, limit, script_id(number))
    };
    scripts
        .iter()
        .fold(ScriptTableBuilder::new(EFFECTS), add)
        .build()
        .into()
}

fn play(number: u32) -> Update {
    Update::PlayScript {
        script: script_id(number),
    }
}

fn play_type(script_type: u32, intensity: f32) -> Update {
    Update::PlayScriptType {
        script_type,
        intensity,
    }
}

fn sound(sound: u32) -> HookPayload {
    HookPayload::SoundTable { sound }
}

fn scale(end: f32, seconds: f32) -> HookPayload {
    HookPayload::Scale { end, seconds }
}

fn fade(start: f32, end: f32, seconds: f32) -> HookPayload {
    HookPayload::Transparent {
        ramp: Ramp {
            start,
            end,
            seconds,
        },
    }
}

fn call(number: u32, pause: f32) -> HookPayload {
    HookPayload::CallPES {
        script: script_id(number).0,
        pause,
    }
}

/// A table whose Wave has these hooks on its first frame, and which runs 0.125 m a step.
fn waving_with(hooks: &[HookPayload]) -> (TableId, [Record; 2]) {
    let (table, wave, peace) = (
        TableId(0x0900_0010),
        AnimationId(0x0300_0100),
        M::NON_COMBAT,
    );
    let add = |animation: AnimationBuilder, &hook| animation.hook(0, hook);
    let animation = hooks.iter().fold(AnimationBuilder::new(wave, 4, 2), add);
    let built = TableBuilder::new(table, peace)
        .style(peace, M::READY)
        .cycle(peace, M::READY, Take::Idle)
        .cycle(peace, M::RUN_FORWARD, Take::Run)
        .link(peace, M::NONE, M::WAVE, Clip::whole(wave, 32.0));
    (table, [animation.build().into(), built.build().into()])
}

impl Stage {
    fn held_by(&self, id: ObjectId) -> Vec<ObjectId> {
        self.world.held_by(id).collect()
    }

    /// The cell that an object is in, which its position agrees with.
    #[track_caller]
    fn cell(&self, id: ObjectId) -> Option<u32> {
        let cell = self.world.position(id).unwrap().cell;
        assert_eq!(self.actor(id).is_in_cell(), cell != 0);
        (cell != 0).then_some(cell)
    }

    fn meshes(&self, id: ObjectId) -> Vec<u32> {
        self.world
            .parts(id)
            .map(|part| part.mesh.0 - mesh(0).0)
            .collect()
    }

    fn translucencies(&self, id: ObjectId) -> Vec<f32> {
        self.world.parts(id).map(|part| part.translucency).collect()
    }

    fn hidden_parts(&self, id: ObjectId) -> Vec<bool> {
        self.world.parts(id).map(|part| part.hidden).collect()
    }

    fn has(&self, id: ObjectId, bit: PhysicsState) -> bool {
        self.actor(id).physics().contains(bit)
    }

    /// The sounds that an object's scripts have made so far.
    fn sounds(&self, id: ObjectId) -> Vec<u32> {
        self.heard(id, |event| match event {
            Event::ScriptHook {
                hook:
                    Hook {
                        payload: HookPayload::SoundTable { sound },
                        ..
                    },
                ..
            } => Some(sound),
            _ => None,
        })
    }

    /// Runs, and lists each new sound of an object's scripts with its step, counted from 1.
    fn listen(&mut self, id: ObjectId, steps: usize) -> Vec<(usize, u32)> {
        let mut heard = Vec::new();
        for step in 1..=steps {
            self.events.clear();
            self.run(1);
            heard.extend(self.sounds(id).into_iter().map(|sound| (step, sound)));
        }
        heard
    }

    /// The rules named by the explanations of one message.
    fn explained(&mut self, id: ObjectId, update: Update) -> Vec<&'static str> {
        self.events.set_explaining(true);
        self.send(id, update);
        self.events.set_explaining(false);
        self.events
            .drain_explanations()
            .map(|why| why.rule)
            .collect()
    }

    /// Checks that a copy from a snapshot takes the next steps just as this world does.
    #[track_caller]
    fn continues(&mut self, steps: usize) {
        let mut copy = Stage::of(self.world.library().clone());
        copy.world.restore(&self.world.snapshot()).unwrap();
        self.events.clear();
        self.run(steps);
        copy.run(steps);
        assert_eq!(copy.events.as_slice(), self.events.as_slice());
        assert_eq!(copy.world.snapshot(), self.world.snapshot());
    }
}
