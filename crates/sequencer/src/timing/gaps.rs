//! What a table lacks for a request that it accepts all the same.

use crate::{Observer, WalkStep};

/// Hears one request's table walk.
#[derive(Default)]
pub(super) struct Gaps {
    /// The stance or the substate changed, and no link was found on the way (S11, S14).
    pub(super) link: bool,
    /// A clip was left out (P8).
    pub(super) animation: bool,
}

impl Observer for Gaps {
    fn walk(&mut self, step: WalkStep) {
        match step {
            WalkStep::Rule { rule, .. } => self.link |= rule.lacks_link(),
            WalkStep::Skipped(_) => self.animation = true,
            _ => {}
        }
    }
}
