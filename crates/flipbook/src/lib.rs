//! Timed sprite animation with frame events: interface elements, icons and effects.
//!
//! A [`Clip`] lists the frames, and any number of [`Player`]s play it. The host passes in the time
//! and draws the image. Time is an integer and what is left over always carries, so playback never
//! drifts, and every frame's event fires exactly once however the updates fall.
//!
//! ```
//! use std::time::Duration;
//! use flipbook::{Clip, Frame, Player, Report};
//!
//! let ms = Duration::from_millis;
//! let swipe = Clip::new([
//!     Frame::new(0, ms(40)),
//!     Frame::new(1, ms(40)).with_event("whoosh"),
//!     Frame::new(2, ms(80)),
//! ])?;
//! let mut player = Player::new(&swipe);
//!
//! // One slow update crosses a whole lap, and misses nothing.
//! let events: Vec<&str> = player.update(ms(250)).filter_map(Report::event).collect();
//! assert_eq!(events, ["whoosh", "whoosh"]);
//! assert_eq!((player.image(), player.elapsed()), (2, ms(10)));
//! # Ok::<(), flipbook::ClipError>(())
//! ```
//!
//! [`Ani`] reads and writes Captain Claw's `.ANI` files. Numbers such as F7 name the rules in the
//! project's `docs/spec/flipbook.md`.

#![forbid(unsafe_code)]

mod ani;
mod clip;
mod player;
mod report;
mod route;
mod time;

pub use ani::{Ani, AniFrame, ReadAniError, WriteAniError};
pub use clip::{Clip, ClipError, Frame};
pub use player::{Player, SeekError};
pub use report::{Report, Reports};
pub use route::Direction;
pub use time::{TimeError, seconds};
