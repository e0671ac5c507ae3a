//! What happens to an object's body between its animation and its final place (B22-B41).
//!
//! A [`Body`] holds what lasts from step to step. Its position, [`Shape`] and [`State`] are the
//! caller's, and so is what it meets: [`Level`] ground, [`Terrain`], or any other [`Sweep`]. A step
//! is three calls, because the caller has work to do between them. None of them allocates.
//! Most of a walker's steps need only [`Body::try_stride`].
//!
//! ```
//! use motion_table::{Position, Vec3};
//! use physics::{Body, Footing, Heights, Shape, State, Terrain};
//!
//! let (hill, shape, state) = (Terrain(Heights(|x, _y| x / 4.0)), Shape::DEFAULT, State::GRAVITY);
//! let (mut body, mut position) = (Body::STANDING, Position::default());
//! body.set_velocity(Vec3::new(3.0, 0.0, 4.0));
//! for _ in 0..90 {
//!     // Root motion would be added to the position that is given here.
//!     let path = body.integrate(position, state, 1.0 / 30.0);
//!     if let Ok(settling) = body.travel(&mut position, &path, &shape, state, &hill) {
//!         // Hit ground and leave ground fire here, and may set the velocity.
//!         body.finish(settling, state);
//!     }
//! }
//! assert!(body.footing() == Footing::Ground && body.is_at_rest(state));
//! assert!(position.origin.x > 2.0);
//! assert!((position.origin.z - position.origin.x / 4.0).abs() < 0.001);
//! ```
//!
//! # Features
//! - `serde`: a [`Body`] can be serialised. Check a restored one with [`Body::is_valid`].

#![forbid(unsafe_code)]

mod body;
mod cells;
mod flight;
mod geometry;
mod ground;
mod land;
mod settle;
mod shape;
mod state;
mod sweep;
mod terrain;

pub use body::{Body, Footing};
pub use cells::{is_in_its_cell, normalized};
pub use flight::Path;
pub use geometry::Plane;
pub use ground::{Ground, Heights, Surface, Under};
pub use land::{Land, Landblocks, Lookup};
pub use settle::{Settling, Strike};
pub use shape::Shape;
pub use state::State;
pub use sweep::{Halt, Report, Request, Sweep};
pub use terrain::{Level, Terrain, keep_to_level};
