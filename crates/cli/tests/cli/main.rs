//! The `acmotion` binary, run as a user runs it. Each command has a module.

mod bundle;
mod captures;
mod completions;
mod decode;
mod demo;
mod diff;
mod explain;
mod export;
mod extract;
mod flipbook;
mod inspect;
mod lint;
#[cfg(unix)]
mod manual;
mod names;
mod needless_options;
mod recorder;
mod replacing;
mod replay;
mod support;
mod time;
mod verify;
mod view;
mod wrong_files;
