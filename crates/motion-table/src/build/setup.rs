use crate::{
    AnimationId, MeshId, PartLocation, Placement, ScriptId, ScriptTableId, Setup, SetupFlags,
    SetupId, Sphere, TableId, Transform, Vec3,
};

/// Makes a [`Setup`].
///
/// ```
/// use motion_table::{MeshId, SetupBuilder, SetupId, Vec3};
///
/// let snowman = SetupBuilder::new(SetupId(0x0200_0001), [MeshId(0x0100_0001); 2])
///     .parent(1, 0)
///     .scale(1, [0.5; 3])
///     .placement(0, |part| Vec3::new(0.0, 0.0, part as f32))
///     .size(1.5, 0.5)
///     .build();
/// assert_eq!(snowman.parent(1), Some(0));
/// assert_eq!(snowman.placement(101).unwrap().parts[1].origin.z, 1.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SetupBuilder(Setup);

impl SetupBuilder {
    /// A setup with one part for each mesh, no size and no placement.
    pub fn new(id: SetupId, parts: impl IntoIterator<Item = MeshId>) -> Self {
        Self(Setup {
            id,
            parts: parts.into_iter().collect(),
            ..Setup::default()
        })
    }

    /// Sets a part's parent, which only matters for drawing a skeleton.
    ///
    /// # Panics
    /// If either is not a part.
    pub fn parent(mut self, part: usize, parent: usize) -> Self {
        assert!(parent < self.0.parts.len(), "there is no part {parent}");
        self.0.flags |= SetupFlags::PARENTS;
        self.0.parents.resize(self.0.parts.len(), Setup::NO_PARENT);
        self.0.parents[part] = parent as u32;
        self
    }

    /// Sets a part's scale.
    ///
    /// # Panics
    /// If there is no such part.
    pub fn scale(mut self, part: usize, scale: impl Into<Vec3>) -> Self {
        self.0.flags |= SetupFlags::SCALES;
        self.0.scales.resize(self.0.parts.len(), Vec3::ONE);
        self.0.scales[part] = scale.into();
        self
    }

    /// Adds a resting pose, with each part at `place(part)`. Key 0 is the default.
    pub fn placement<T: Into<Transform>>(
        mut self,
        key: u32,
        place: impl FnMut(usize) -> T,
    ) -> Self {
        let parts = (0..self.0.parts.len()).map(place).map(T::into).collect();
        self.0.placements.push(Placement {
            key,
            parts,
            hooks: Vec::new(),
        });
        self
    }

    /// Adds a place where something can be held: `offset` from a part, or from the object if
    /// `part` is -1. Key 1 is the right hand.
    pub fn holding_location(mut self, key: u32, part: i32, offset: impl Into<Transform>) -> Self {
        let offset = offset.into();
        (self.0.holding_locations).push(PartLocation { key, part, offset });
        self
    }

    /// Sets the height and the radius, in metres.
    pub fn size(mut self, height: f32, radius: f32) -> Self {
        (self.0.height, self.0.radius) = (height, radius);
        self
    }

    /// Adds a collision sphere. The first is the one that meets the ground.
    pub fn sphere(mut self, centre: impl Into<Vec3>, radius: f32) -> Self {
        let centre = centre.into();
        self.0.spheres.push(Sphere { centre, radius });
        self
    }

    /// Sets the deepest step that it walks down, in metres.
    pub fn step_down(mut self, height: f32) -> Self {
        self.0.step_down_height = height;
        self
    }

    /// Sets what loops when the object has no motion table.
    pub fn default_animation(mut self, animation: AnimationId) -> Self {
        self.0.default_animation = Some(animation);
        self
    }

    /// Sets the motion table used when the object names none.
    pub fn default_table(mut self, table: TableId) -> Self {
        self.0.default_table = Some(table);
        self
    }

    /// Sets the script that plays when an object is created.
    pub fn default_script(mut self, script: ScriptId) -> Self {
        self.0.default_script = Some(script.0);
        self
    }

    /// Sets the script table of an object that no create message describes.
    pub fn default_script_table(mut self, table: ScriptTableId) -> Self {
        self.0.default_script_table = Some(table.0);
        self
    }

    /// The finished setup.
    pub fn build(self) -> Setup {
        self.0
    }
}
