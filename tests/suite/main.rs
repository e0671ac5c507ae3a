//! Tests that cross crates, in one binary. Their data lies in the folders beside this one.

mod allocation;
mod captures;
mod explain;
mod items;
mod key_sequences;
mod limits;
mod manual;
mod retail;
mod rules;
mod sessions;

mod snapshots;
mod support;
mod timing;
mod vectors;
