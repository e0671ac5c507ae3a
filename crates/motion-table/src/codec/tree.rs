//! Finds where a mesh's tree ends (files.md 6.2).

use super::{Reader, Result};
use crate::MeshFlags;

const PLANE_SIZE: usize = 16;
const SPHERE_SIZE: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tree {
    Physics,
    Drawing,
}

/// What is still to be read. These are stacked on the heap, since a tree can nest once in every
/// 20 bytes.
#[derive(Clone, Copy)]
enum Pending {
    Node,
    AfterChildren { portal: bool },
}

impl Tree {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Physics => "physics tree",
            Self::Drawing => "drawing tree",
        }
    }

    /// The flag that says a mesh has this tree and its polygons.
    pub(super) fn flag(self) -> MeshFlags {
        match self {
            Self::Physics => MeshFlags::PHYSICS,
            Self::Drawing => MeshFlags::DRAWING,
        }
    }

    /// The bytes of one whole tree.
    pub(super) fn take<'a>(self, reader: &mut Reader<'a>) -> Result<&'a [u8]> {
        let start = reader.offset();
        let mut pending = vec![Pending::Node];
        while let Some(next) = pending.pop() {
            match next {
                Pending::Node => self.skip_to_children(reader, &mut pending)?,
                Pending::AfterChildren { portal } => self.skip_after_children(reader, portal)?,
            }
        }
        Ok(reader.since(start))
    }

    fn skip_to_children(self, reader: &mut Reader, pending: &mut Vec<Pending>) -> Result<()> {
        let tag = reader.value::<u32>(self.name())?.to_be_bytes();
        let children = match &tag {
            b"LEAF" => return self.skip_leaf(reader),
            b"PORT" | b"BPIN" | b"BPnN" => 2,
            b"BPIn" | b"BPnn" | b"BpIN" | b"BpnN" => 1,
            _ => 0,
        };
        pending.push(Pending::AfterChildren {
            portal: &tag == b"PORT",
        });
        pending.extend(std::iter::repeat_n(Pending::Node, children));
        self.skip::<PLANE_SIZE>(reader)
    }

    fn skip_leaf(self, reader: &mut Reader) -> Result<()> {
        self.skip::<4>(reader)?;
        if self == Self::Physics {
            self.skip::<{ 4 + SPHERE_SIZE }>(reader)?;
            self.skip_indices(reader, false)?;
        }
        Ok(())
    }

    fn skip_after_children(self, reader: &mut Reader, portal: bool) -> Result<()> {
        match self {
            Self::Physics if portal => Ok(()),
            Self::Physics => self.skip::<SPHERE_SIZE>(reader),
            Self::Drawing => {
                self.skip::<SPHERE_SIZE>(reader)?;
                self.skip_indices(reader, portal)
            }
        }
    }

    fn skip_indices(self, reader: &mut Reader, with_portals: bool) -> Result<()> {
        let polygons = reader.count(self.name())?;
        let portals = if with_portals {
            reader.count(self.name())?
        } else {
            0
        };
        reader.take(self.name(), polygons, 2)?;
        reader.take(self.name(), portals, 4).map(drop)
    }

    fn skip<const SIZE: usize>(self, reader: &mut Reader) -> Result<()> {
        reader.value::<[u8; SIZE]>(self.name()).map(drop)
    }
}
