//! The crate's formats and players, through its public interface.

mod compare;
mod labels;
mod scenario_format;
mod scenario_ops;
