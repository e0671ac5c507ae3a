//! Evidence from recordings of the retail client.

mod recordings;
