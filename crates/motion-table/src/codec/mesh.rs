//! The layout of a mesh (files.md 6). Nothing in it is aligned.

use super::tree::Tree;
use super::{Reader, Result, Writer};
use crate::error::Fault;
use crate::{Mesh, MeshFlags, MeshId, Polygon, PolygonFlags, Vertex};

const VERTEX_FORMAT: u32 = 1;
const SMALLEST_VERTEX: usize = 28;
const SMALLEST_POLYGON: usize = 12;
const SIDES_WITH_OWN_SURFACES: u32 = 2;

pub(super) fn read(reader: &mut Reader) -> Result<Mesh> {
    let flags = MeshFlags::from_bits_retain(reader.value("flags")?);
    let (surface_count, surface_width) = reader.varint("surface list")?;
    let surfaces = reader.values("surface list", surface_count)?;
    let format_offset = reader.offset();
    let format = reader.value("vertex format")?;
    if format != VERTEX_FORMAT {
        return Err(reader.error(Some(format_offset), Fault::UnknownVertexFormat(format)));
    }
    let vertices = reader.list("vertex list", SMALLEST_VERTEX, read_vertex)?;
    let (physics_width, physics_polygons, physics_tree) = read_shape(reader, flags, Tree::Physics)?;
    let sort_centre = reader.value("sort centre")?;
    let (drawing_width, polygons, drawing_tree) = read_shape(reader, flags, Tree::Drawing)?;
    let degrades = flags.contains(MeshFlags::DEGRADE);
    Ok(Mesh {
        id: MeshId(reader.id()),
        flags,
        surfaces,
        vertices,
        physics_polygons,
        physics_tree,
        sort_centre,
        polygons,
        drawing_tree,
        degrade: degrades
            .then(|| reader.value("level-of-detail id"))
            .transpose()?,
        count_widths: [surface_width, physics_width, drawing_width],
    })
}

fn read_vertex(reader: &mut Reader) -> Result<Vertex> {
    let (id, uvs, position, normal): (_, u16, _, _) = reader.value("vertex")?;
    Ok(Vertex {
        id,
        position,
        normal,
        uvs: reader.values("UV list", uvs.into())?,
    })
}

/// The width of a count, that many polygons, and their tree.
fn read_shape(
    reader: &mut Reader,
    flags: MeshFlags,
    tree: Tree,
) -> Result<(u8, Vec<Polygon>, Vec<u8>)> {
    if !flags.contains(tree.flag()) {
        return Ok(Default::default());
    }
    let (count, width) = reader.varint("polygon list")?;
    let polygons = reader.items("polygon list", count, SMALLEST_POLYGON, read_polygon)?;
    Ok((width, polygons, tree.take(reader)?.to_vec()))
}

fn read_polygon(reader: &mut Reader) -> Result<Polygon> {
    let (id, corners, flags, sides, [front_surface, back_surface]): (_, u8, _, _, [u16; 2]) =
        reader.value("polygon")?;
    let flags = PolygonFlags::from_bits_retain(flags);
    let [front, back] = uv_counts(corners.into(), flags, sides);
    Ok(Polygon {
        id,
        flags,
        sides,
        front_surface,
        back_surface,
        vertices: reader.values("corner list", corners.into())?,
        front_uvs: reader.values("front UV list", front)?,
        back_uvs: reader.values("back UV list", back)?,
    })
}

/// How many UV indices the front and the back of a polygon have.
fn uv_counts(corners: usize, flags: PolygonFlags, sides: u32) -> [usize; 2] {
    let front = !flags.contains(PolygonFlags::NO_FRONT_UVS);
    let back = !flags.contains(PolygonFlags::NO_BACK_UVS) && sides == SIDES_WITH_OWN_SURFACES;
    [front, back].map(|present| if present { corners } else { 0 })
}

pub(super) fn write(writer: &mut Writer, mesh: &Mesh) -> Result<()> {
    let [surface_width, physics_width, drawing_width] = mesh.count_widths;
    writer.value(&mesh.flags.bits());
    writer.varint("surface list", mesh.surfaces.len(), surface_width)?;
    writer.value(&mesh.surfaces);
    writer.value(&VERTEX_FORMAT);
    writer.list("vertex list", &mesh.vertices, |writer, vertex| {
        writer.value(&vertex.id);
        writer.count::<u16>("UV list", vertex.uvs.len())?;
        writer.value(&[vertex.position, vertex.normal]);
        writer.value(&vertex.uvs);
        Ok(())
    })?;
    write_shape(writer, mesh, Tree::Physics, physics_width)?;
    writer.value(&mesh.sort_centre);
    write_shape(writer, mesh, Tree::Drawing, drawing_width)?;
    let degrades = mesh.flags.contains(MeshFlags::DEGRADE);
    writer.values(
        "level-of-detail id",
        mesh.degrade.as_slice(),
        degrades.into(),
    )
}

fn write_shape(writer: &mut Writer, mesh: &Mesh, tree: Tree, width: u8) -> Result<()> {
    let (polygons, bytes) = match tree {
        Tree::Physics => (&mesh.physics_polygons, &mesh.physics_tree),
        Tree::Drawing => (&mesh.polygons, &mesh.drawing_tree),
    };
    if !mesh.flags.contains(tree.flag()) {
        writer.check_length("polygon list", polygons.len(), 0)?;
        return writer.check_length(tree.name(), bytes.len(), 0);
    }
    if tree.take(&mut Reader::new(bytes)) != Ok(bytes) {
        return Err(writer.error(Fault::NotATree(tree.name())));
    }
    writer.varint("polygon list", polygons.len(), width)?;
    polygons
        .iter()
        .try_for_each(|polygon| write_polygon(writer, polygon))?;
    writer.value(bytes);
    Ok(())
}

fn write_polygon(writer: &mut Writer, polygon: &Polygon) -> Result<()> {
    writer.value(&polygon.id);
    writer.count::<u8>("corner list", polygon.vertices.len())?;
    writer.value(&(polygon.flags.bits(), polygon.sides));
    writer.value(&[polygon.front_surface, polygon.back_surface]);
    writer.value(&polygon.vertices);
    let [front, back] = uv_counts(polygon.vertices.len(), polygon.flags, polygon.sides);
    writer.values("front UV list", &polygon.front_uvs, front)?;
    writer.values("back UV list", &polygon.back_uvs, back)
}
