//! What only the local player does: keys, jumps, and telling the server (I23, I46-I52).

mod jump;
mod keys;
mod outgoing;
pub mod skills;

pub(crate) use keys::Keys;
