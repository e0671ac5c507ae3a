//! Whole recordings are scored and played. The tests make up their own sessions.

mod client;
mod damaged;
mod hosted;
mod playback;
mod timeline;
mod verify;
