//! The `acmotion` binary, run as a user runs it. Each command has a module.

mod completions;
mod diff;
mod support;
