//! Bodies, through the public interface. What is expected here is derived from the specification,
//! except where a test says that it was recorded from the retail client, or is a peer's output.

mod cells;
mod flight;
mod hosts;
mod land;
mod level;
mod properties;
mod rig;
mod runs;
mod settling;
mod sweeping;
