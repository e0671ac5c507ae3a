//! The layouts of wire.md, both ways.

mod bodies;
mod examples;
mod faults;
mod layouts;
mod round_trips;
mod samples;

use interpreter::Update;
use motion_table::Numbering;
use wire::{Message, ServerMessage};

/// Decodes a message, and checks that it encodes to the same bytes.
#[track_caller]
fn message(text: &str) -> Message {
    let bytes = samples::bytes(text);
    let message = Message::decode(&bytes, Numbering::default())
        .unwrap()
        .unwrap();
    assert_eq!(message.encode().unwrap(), bytes);
    message
}

#[track_caller]
fn server(text: &str) -> ServerMessage {
    match message(text) {
        Message::Server(message) => message,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn update(text: &str) -> Update {
    let message = server(text);
    let direct = wire::decode_update(&samples::bytes(text), Numbering::default());
    assert_eq!(direct, Ok(Some((message.object, message.update.clone()))));
    message.update
}
