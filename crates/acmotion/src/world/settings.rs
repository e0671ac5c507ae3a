//! The choices that are a host's to make.

/// What a world does beyond the rules of its actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldSettings {
    /// Whether the world moves objects' bodies: flight, spin, the leash, cells and the ground, which
    /// is level unless it has a map. If not, a step is root motion alone, and only the host changes
    /// an object's footing and cell. On by default.
    pub flat_ground: bool,
    /// Whether objects over 96 m from the local player stand still and snap to the server's
    /// positions (P32, O5). It applies only while there is exactly one local player. On by default.
    pub limit_range: bool,
    /// Whether animations' hooks change objects: their scale, translucency, state bits and spin,
    /// and the scripts that they play (B54). If not, the hooks are only events. On by default.
    pub hooks_act: bool,
    /// Whether the server's objects go out of sight, and are deleted after 25 s there, and whether
    /// messages for unknown objects lapse (B13-B15). A server counts on all that. On by default.
    pub forgets: bool,
    /// Whether the server is told at once that the player has come out of portal space. A host that
    /// fades a tunnel out first turns this off, and then calls
    /// [`report_arrival`](crate::World::report_arrival). On by default.
    pub reports_arrival: bool,
    /// The most objects that messages may bring the world to; 100,000 by default, where a busy
    /// town has a few thousand. The host's own spawns are not limited.
    pub max_objects: usize,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            flat_ground: true,
            limit_range: true,
            hooks_act: true,
            forgets: true,
            reports_arrival: true,
            max_objects: 100_000,
        }
    }
}
