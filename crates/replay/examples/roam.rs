//! Prints the message log of a session that meets 60 new creatures in a new landblock each minute.

use std::error::Error;
use std::io::{Write, stdout};

use acmotion::wire::ServerMessage;
use acmotion::{Description, ObjectId, Position, PositionUpdate, SetupId, TableId, Update, Vec3};
use clap::Parser;

const PLAYER: u32 = 0x5000_0001;

/// Prints a log for timing `replay`. It plays on dat-fixtures/portal.dat.
#[derive(Parser)]
struct Options {
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    minutes: u16,
    /// The log has a local player, who goes along.
    #[arg(long)]
    player: bool,
}

fn place(minute: u16, x: f32) -> Position {
    let [east, north] = [minute % 240, minute / 240].map(|along| 1 + along as u8);
    Position {
        cell: u32::from_be_bytes([east, north, 0, 1]),
        origin: Vec3::new(x, 5.0, 0.0),
        ..Position::default()
    }
}

fn creation(position: Position) -> Update {
    Update::Create(Box::new(Description {
        table: Some(TableId(0x0900_0001)),
        setup: Some(SetupId(0x0200_0001)),
        creature: true,
        position: Some(position),
        ..Description::default()
    }))
}

fn send(time: u32, id: u32, update: Update) -> Result<(), Box<dyn Error>> {
    let hex = hex::encode(ServerMessage::new(ObjectId(id), update).encode()?);
    let line = serde_json::json!({ "t": time, "dir": "s2c", "hex": hex });
    Ok(writeln!(stdout(), "{line}")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { minutes, player } = Options::parse();
    if player {
        send(0, PLAYER, Update::Player)?;
        send(0, PLAYER, creation(place(0, 1.0)))?;
    }
    for minute in 0..minutes {
        let start = 60 * u32::from(minute);
        if player {
            let teleport = PositionUpdate {
                sequence: minute + 1,
                teleport: minute + 1,
                position: place(minute, 1.0),
                contact: true,
                ..PositionUpdate::default()
            };
            send(start, PLAYER, Update::Position(teleport))?;
        }
        for second in 0..60 {
            let (time, position) = (start + second, place(minute, second as f32 / 3.0));
            send(time, 0x8000_0000 + time, creation(position))?;
        }
    }
    Ok(())
}
