//! `Library`, `Actor`, `World` and `StepClock` through their public interface. Every expectation
//! is derived from the specification.

mod collision;
mod dormancy;
mod drawing;
mod equivalence;
mod field_cases;
mod figures;
mod flights;
mod hills;
mod items;
mod level_ground;
mod library;
mod lives;
mod loading;
mod maps;
mod messages;
mod outbox;
mod phases;
mod player;
mod records;
mod sight;
mod stage;
mod stepping;
mod terrain;
mod waiting;
mod walking;
mod watching;
