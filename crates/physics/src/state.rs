//! The bits of an object's state word that its body obeys (wire.md 5).

bitflags::bitflags! {
    /// An object's state word. Bits that mean nothing to a body are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct State: u32 {
        /// Scenery, which nothing wakes (B29).
        const STATIC = 0x1;
        /// With `SCRIPTED_COLLISION`, it plays its default script when it strikes (B28).
        const REPORT_COLLISIONS = 0x8;
        /// It stops at its first hit, never seeks the ground, and crosses the sea (B28).
        const MISSILE = 0x40;
        /// It faces the way that it moves (B26).
        const ALIGN_TO_PATH = 0x100;
        /// Lost on striking, and otherwise without effect (B28).
        const PATH_CLIPPED = 0x200;
        /// It falls (B23).
        const GRAVITY = 0x400;
        /// See `REPORT_COLLISIONS`.
        const SCRIPTED_COLLISION = 0x8000;
        /// It stops dead where another would bounce (B27).
        const INELASTIC = 0x2_0000;
        /// It cannot walk off walkable ground (B39).
        const EDGE_SLIDE = 0x40_0000;
        /// Gravity pulls it along the ground, and it faces its velocity (B23, B25, B26).
        const SLEDDING = 0x80_0000;
        const _ = !0;
    }
}
