//! `Library`, `Actor`, `World` and `StepClock` through their public interface. Every expectation
//! is derived from the specification.

mod drawing;
mod equivalence;
mod field_cases;
mod flights;
mod level_ground;
mod library;
mod lives;
mod loading;
mod messages;
mod outbox;
mod phases;
mod player;
mod records;
mod sight;
mod stage;
mod stepping;
mod waiting;
mod walking;
mod watching;
