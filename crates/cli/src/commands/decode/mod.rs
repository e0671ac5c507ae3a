//! `acmotion decode`

mod fields;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use motion_table::Numbering;
use serde_json::Value;
use wire::{Message, MovementBlock};

use crate::options::{JsonOption, NumberingOption};
use crate::output;
use fields::Fields;

/// Explain one message or movement block
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion decode 4CF70000 01000050 0100 0800 0200 0100 00003D00 02000000 05000000
  acmotion decode --block 00003d00020000000c000000 --json")]
pub(crate) struct Args {
    /// The bytes, opcode first; spaces, colons, hyphens and letter case are free
    #[arg(required = true)]
    hex: Vec<String>,
    /// The bytes are a movement block alone, as a create message holds one
    #[arg(long)]
    block: bool,
    #[command(flatten)]
    numbering: NumberingOption,
    #[command(flatten)]
    format: JsonOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    // Wireshark copies bytes with colons between them, and .NET prints them with hyphens.
    let bytes = replay::parse_hex(&args.hex.join(" ").replace([':', '-'], " "))?;
    ensure!(
        !bytes.is_empty(),
        "there are no bytes; give them as arguments, in hex"
    );
    let numbering: Numbering = args.numbering.numbering.into();
    let mut fields = Fields::new(numbering);
    let length = if args.block {
        let block = MovementBlock::decode(&bytes, numbering)?;
        fields.movement(&block.movement);
        block.encode()?.len()
    } else {
        let message = Message::decode(&bytes, numbering)?.with_context(|| not_motion(&bytes))?;
        fields.message(&message);
        message.encode()?.len()
    };
    if bytes.len() > length {
        let extra = bytes.len() - length;
        output::warn(format!("bytes left over after the last field: {extra}"));
    }
    if args.format.json {
        output::print_json(&fields)?;
    } else {
        output::print(|out| {
            for (name, value) in fields.iter() {
                writeln!(out, "{:<24} {}", name.replace('_', " "), text(value))?;
            }
            Ok(())
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

fn not_motion(bytes: &[u8]) -> String {
    let word = |index: usize| {
        bytes
            .as_chunks()
            .0
            .get(index)
            .copied()
            .map(u32::from_le_bytes)
    };
    match (word(0).unwrap_or_default(), word(2)) {
        (0xF7B1, Some(action)) => format!("game action 0x{action:04X} is not a motion message"),
        (opcode, _) => format!(
            "opcode 0x{opcode:04X} is not a motion message; for a movement block alone, add --block"
        ),
    }
}

/// A value on one line, without JSON's quotes.
fn text(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => output::printable(text).replace('\n', "\\n"),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(name, v)| format!("{name} {}", text(v)));
            format!("({})", members.collect::<Vec<_>>().join(", "))
        }
    }
}
