//! The rules of `docs/spec/{interpreter,move-to,objects}.md`, through the public interface.
//! Every expected value is derived from those pages; none is a recording.

mod harness;

mod contact;
mod control;
mod creation;
mod drawing;
mod gliding;
mod hazards;
mod jumping;
mod keys;
mod messages;
mod move_planning;
mod move_running;
mod packets;
mod properties;
mod requests;
mod snapshots;
mod states;
mod sticking;
mod values;
mod watching;
