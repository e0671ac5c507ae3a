//! Fills `tests/fuzz/corpus/` from the project's own fixtures.

#[allow(dead_code, reason = "the tests of captures use the rest")]
#[path = "../suite/captures/build.rs"]
mod build;
#[allow(dead_code, reason = "the soak uses the rest")]
#[path = "../soak/server.rs"]
mod server;

use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use acmotion::records::{LandblockBuilder, LandblockId, RecordKind, RegionBuilder};
use acmotion::wire::{AutonomousPosition, ClientMessage, Jump, Report, ServerMessage};
use acmotion::{MotionCommand as M, *};
use build::Order;
use flipbook::{Ani, AniFrame};

type Done = Result<(), Box<dyn Error>>;

/// Small seeds keep a fuzzer quick.
const LARGEST: usize = 8192;

fn project(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(relative)
}

fn save(target: &str, bytes: &[u8]) -> Done {
    let folder = project("tests/fuzz/corpus").join(target);
    fs::create_dir_all(&folder)?;
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    let name = format!("seed-{:016x}", hasher.finish());
    Ok(fs::write(folder.join(name), bytes)?)
}

fn main() -> Done {
    for file in ["dat-fixtures/portal.dat", "dat-fixtures/human.dat"] {
        records(&Dat::new(fs::read(project(file))?)?)?;
    }
    records(&Dat::new(demo::dat())?)?;
    for folder in ["vectors/named", "vectors/derived", "samples"] {
        for file in fs::read_dir(project("tests").join(folder))? {
            stored(&file?.path())?;
        }
    }
    scripts()?;
    town()?;
    ground()?;
    traffic(&player()?)?;
    traffic(&items()?)?;

    let frames = vec![AniFrame::new(1, 40), AniFrame::new(2, 0).with_event("STEP")];
    save("ani", &Ani::new("IMAGES", frames).to_bytes()?)?;
    // Any bytes are a table and a story, or a terrain and a body.
    (1..40_u32).try_for_each(|seed| {
        let noise = |at: u32| crc32fast::hash(&(at * at * seed).to_le_bytes()) as u8;
        let bytes: Vec<_> = (0..800).map(noise).collect();
        save("play", &bytes)?;
        save("sweep", &bytes)
    })
}

/// Each small record alone, and a few of each kind in a container.
fn records(file: &Dat<Vec<u8>>) -> Done {
    let mut container = dat::DatWriter::new(std::io::Cursor::new(Vec::new()))?;
    for entry in file.entries()? {
        let bytes = file.read_entry(&entry)?;
        let target = match RecordKind::of(entry.id) {
            Some(RecordKind::Table) => "table",
            Some(RecordKind::Animation) => "animation",
            Some(RecordKind::Setup) => "setup",
            Some(RecordKind::Mesh) => "mesh",
            _ => continue,
        };
        if bytes.len() <= LARGEST {
            save(target, &bytes)?;
        }
        match entry.id & 0xFFFF {
            1 | 3 if bytes.len() < 2000 => container.add(entry.id, &bytes)?,
            2 => container.add_compressed(entry.id, &bytes)?,
            _ => {}
        }
    }
    save("container", container.finish()?.get_ref())?;
    // Enough records for a directory of two levels.
    save("container", &dat::to_bytes((1..64).map(|id| (id, [0])))?)
}

/// The fixtures have no scripts.
fn scripts() -> Done {
    use acmotion::records::{
        HookPayload, Ramp, ScriptBuilder, ScriptId, ScriptTableBuilder, ScriptTableId,
    };

    let (id, ramp) = (
        ScriptId(0x3300_0001),
        Ramp {
            start: 0.0,
            end: 1.0,
            seconds: 0.5,
        },
    );
    let script = ScriptBuilder::new(id)
        .hook(
            0.5,
            HookPayload::CallPES {
                script: id.0,
                pause: 0.25,
            },
        )
        .hook(
            0.0,
            HookPayload::Scale {
                end: 2.0,
                seconds: 0.5,
            },
        )
        .hook(0.0, HookPayload::TransparentPart { part: 1, ramp });
    save("script", &script.build().to_bytes()?)?;
    let table = ScriptTableBuilder::new(ScriptTableId(0x3400_0001)).script(0x76, 1.0, id);
    save("script_table", &table.build().to_bytes()?)
}

/// A shore, a region, and a cell file.
fn ground() -> Done {
    let shore = LandblockBuilder::new(LandblockId::new(0xA9, 0xB4))
        .heights(|i, j| (i * j) as u8)
        .water(|i, _| i < 2)
        .build();
    save("landblock", &shore.to_bytes()?)?;
    save("region", &RegionBuilder::new("Dereth").build().to_bytes()?)?;
    let mut cells = dat::DatWriter::for_cells(std::io::Cursor::new(Vec::new()))?;
    cells.add(shore.id.0, &shore.to_bytes()?)?;
    save("container", cells.finish()?.get_ref())
}

fn stored(path: &Path) -> Done {
    let (name, bytes) = (path.to_string_lossy(), fs::read(path)?);
    if name.ends_with(".snapshot") {
        return save("snapshot", &bytes);
    }
    let text = String::from_utf8_lossy(&bytes);
    let head = |lines| text.split_inclusive('\n').take(lines).collect::<String>();
    if name.ends_with(".trace.jsonl") {
        save("trace", head(3).repeat(2).as_bytes())?;
    } else if name.ends_with(".jsonl") {
        save("scenario", head(16).as_bytes())?;
        let packet = |line| {
            let op: serde_json::Value = serde_json::from_str(line).ok()?;
            hex::decode(op["hex"].as_str()?).ok()
        };
        let packets: Vec<_> = text.lines().filter_map(packet).collect();
        if !packets.is_empty() {
            traffic(&packets)?;
        }
    }
    Ok(())
}

/// A busy server's messages, and snapshots of a world that is given them.
fn town() -> Done {
    let file = Dat::new(fs::read(project("tests/samples/records.dat"))?)?;
    let (mut server, mut world) = (server::Server::new(3), World::default());
    let events = &mut Events::new();
    for _ in 0..20 {
        let messages: Vec<_> = (0..150).flat_map(|_| server.tick()).collect();
        for message in &messages {
            world.receive_bytes(message, events)?;
            world.load_waiting(&file, events)?;
            world.step(0.1, events)?;
        }
        save("snapshot", &world.snapshot())?;
        traffic(&messages)?;
    }
    Ok(())
}

/// A player who is named, walks, reports and jumps.
fn player() -> Result<Vec<Vec<u8>>, Box<dyn Error>> {
    let (mut walking, contact) = (MoveToState::default(), true);
    (walking.state.motion.forward, walking.contact) = (M::WALK_FORWARD, contact);
    let arrived = Report::Position(AutonomousPosition {
        contact,
        ..AutonomousPosition::default()
    });
    let (walk, jump) = (Report::MoveToState(walking), Report::Jump(Jump::default()));
    let mut messages = vec![ServerMessage::new(ObjectId(1), Update::Player).encode()?];
    for (sequence, report) in (1..).zip([walk, arrived.clone(), arrived, jump]) {
        messages.push(ClientMessage::new(sequence, report).encode()?);
    }
    Ok(messages)
}

/// An item that is wielded, dressed, made to sparkle and sound, and put away; and a player who leaves.
fn items() -> Result<Vec<Vec<u8>>, Box<dyn Error>> {
    use acmotion::{Appearance, MeshId, ParentUpdate, PartSwap, ScriptId};

    let (holder, item) = (ObjectId(1), ObjectId(2));
    let appearance = Appearance {
        sequence: 1,
        part_swaps: vec![PartSwap {
            part: 1,
            mesh: MeshId(0x0100_0002),
        }],
    };
    let updates = [
        Update::Appearance {
            instance: 0,
            appearance,
        },
        Update::Parent(ParentUpdate {
            holder,
            location: 1,
            sequence: 1,
            ..ParentUpdate::default()
        }),
        Update::PlayScript {
            script: ScriptId(0x3300_0001),
        },
        Update::PlayScriptType {
            script_type: 0x76,
            intensity: 1.0,
        },
        Update::Sound {
            sound: 1,
            volume: 1.0,
        },
        Update::Pickup {
            instance: 0,
            sequence: 2,
        },
        Update::PlayerTeleport { sequence: 1 },
        Update::LogOff,
    ];
    let mut messages = vec![ServerMessage::new(holder, updates[0].clone()).encode()?];
    for update in updates {
        messages.push(ServerMessage::new(item, update).encode()?);
    }
    messages.push(wire::ClientRequest::ForceObjectDesc(item).encode());
    Ok(messages)
}

/// The same messages as the `messages` target takes them, as a log, as a pcap and as a pcapng.
fn traffic(messages: &[Vec<u8>]) -> Done {
    let (mut listed, mut log, mut frames) = (Vec::new(), String::new(), Vec::new());
    let mut pcapng = [Order::Big.section(), Order::Big.interface(101, 3)].concat();
    for (number, message) in (1..).zip(messages) {
        listed.extend([message.len() as u8, 5].iter().chain(message));
        let (direction, from, to) = match wire::Message::decode(message, Numbering::default()) {
            Ok(Some(wire::Message::Client(_) | wire::Message::Request(_))) => {
                ("c2s", build::CLIENT, build::SERVER)
            }
            _ => ("s2c", build::SERVER, build::CLIENT),
        };
        let hex = hex::encode(message);
        log += &format!("{{\"t\":{number},\"dir\":\"{direction}\",\"hex\":\"{hex}\"}}\n");
        frames.push(build::ethernet(from, to, &build::single(number, message)));
        for (index, half) in (0..).zip(message.chunks(message.len().div_ceil(2))) {
            let packet = build::packet(0x4, &build::fragment(number, index, 2, half));
            pcapng.extend(Order::Big.timed(0, number * 300, &build::ip(from, to, &packet)));
        }
    }
    save("messages", &listed)?;
    save("recording", log.as_bytes())?;
    save("recording", &build::pcap(&frames))?;
    save("recording", &pcapng)
}
