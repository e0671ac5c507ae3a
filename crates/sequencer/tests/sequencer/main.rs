//! The rules of playback.md and selection.md, on built tables and through the public interface.
//! Every expected value is derived from those pages; none is a recording of retail.

mod actions;
mod advancing;
mod completion;
mod examples;
mod harness;
mod hooks;
mod loading;
mod lookups;
mod modifier_animations;
mod modifiers;
mod nodes;
mod playback_hazards;
mod pose_output;
mod poses;
mod properties;
mod reports;
mod root_motion;
mod routes;
mod selection_hazards;
mod snapshots;
mod styles;
mod substates;
mod timings;
mod travel_ahead;
mod trimming;
