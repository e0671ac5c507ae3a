//! The interpreter proper: states, the five requests, and the ground (I3-I34, I37-I41).

mod adjust;
mod ground;
mod reapply;
mod record;
mod requests;
mod unpack;

pub(crate) use record::MAX_RAW_ACTIONS;
