use motion_table::*;

use crate::{bytes, refusal};

const ID: MeshId = MeshId(0x0100_0001);
/// A plane or a sphere.
const FOUR: &str = "0000803f 00000000 00000000 0000803f";

/// A mesh with every optional field, and every shape of node in both trees.
pub(crate) fn full_mesh() -> Vec<u8> {
    let zero = "00000000 00000000 00000000";
    let solid_leaf = format!("4641454c 00000000 01000000 {FOUR} 01000000 0000");
    bytes(&format!(
        "01000001 0b000080                          # physics, drawing, degrade, an unknown bit
         8001 05000008                              # one surface, in a two-byte count
         01000000 03000000
         0700 0100 {zero} {zero} 0000803f 00000040  # vertex 7, with a UV pair
         0500 0000 0000803f 00000000 00000000 {zero}
         0600 0000 {zero} {zero}
         01  0000 03 04 00000000 ffff ffff 0500 0600 0700
         54524f50 {FOUR}                            # PORT
           4e495042 {FOUR} {solid_leaf} {solid_leaf} {FOUR}  # BPIN
           4e6e7042 {FOUR} 4c4f5042 {FOUR} {FOUR} {FOUR}     # BpnN over BPOL
         00000000 00000000 00000040
         c0000200                                   # two polygons, in a four-byte count
         0000 03 00 02000000 0000 0000 0700 0500 0600 000102 030405
         0100 03 00 01000000 0000 ffff 0600 0500 0700 000000
         54524f50 {FOUR}                            # PORT
           4641454c 00000000
           6e495042 {FOUR} 4641454c 01000000 {FOUR} 01000000 0100  # BPIn
           {FOUR} 01000000 01000000 0000 00000100
         09000011"
    ))
}

#[test]
fn a_full_mesh_reads_and_is_written_back() {
    let mesh = Mesh::from_bytes(&full_mesh()).unwrap();
    assert_eq!(mesh.surfaces, [0x0800_0005]);
    assert_eq!(mesh.vertices[0].uvs, [[1.0, 2.0]]);
    assert_eq!(mesh.vertices[1].position.x, 1.0);
    assert_eq!(
        mesh.physics_polygons,
        [Polygon {
            flags: PolygonFlags::NO_FRONT_UVS,
            ..Polygon::new([5, 6, 7])
        }]
    );
    assert_eq!(mesh.sort_centre.z, 2.0);
    assert_eq!(mesh.polygons[0].front_uvs, [0, 1, 2]);
    assert_eq!(mesh.polygons[0].back_uvs, [3, 4, 5]);
    assert_eq!(mesh.polygons[1].back_uvs, [0u8; 0]);
    assert_eq!(mesh.degrade, Some(0x1100_0009));
    assert_eq!(mesh.triangles().unwrap(), [[0, 1, 2], [2, 1, 0]]);
    assert_eq!(mesh.to_bytes().unwrap(), full_mesh());
}

#[test]
fn counts_take_the_shortest_form() {
    for (count, stored) in [
        (0x7F, "7f"),
        (0x80, "8080"),
        (0x3FFF, "bfff"),
        (0x4000, "c0000040"),
        (0x1_0203, "c0010302"),
    ] {
        let mesh = Mesh {
            surfaces: vec![9; count],
            ..Mesh::new(ID, [], [])
        };
        let written = mesh.to_bytes().unwrap();
        assert!(written[8..].starts_with(&bytes(stored)), "{count}");
        assert!(Mesh::from_bytes(&written).unwrap() == mesh, "{count}");
    }
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let (down, up) = (
        bytes(&format!("6e495042 {FOUR}")),
        bytes(&format!("{FOUR} 00000000")),
    );
    let mut mesh = Mesh::new(ID, [], []);
    mesh.drawing_tree = [down.repeat(30_000), mesh.drawing_tree, up.repeat(30_000)].concat();
    assert!(Mesh::from_bytes(&mesh.to_bytes().unwrap()).unwrap() == mesh);
}

#[test]
fn triangles_check_vertex_ids_and_skip_faces_with_no_area() {
    let mesh = |corners: &[u16]| {
        Mesh::new(
            ID,
            vec![Vertex::default(); 3],
            [Polygon::new(corners.to_vec())],
        )
    };
    assert!(mesh(&[]).triangles().unwrap().is_empty());
    assert!(mesh(&[0, 1]).triangles().unwrap().is_empty());
    assert_eq!(
        mesh(&[0, 1, 3]).triangles().unwrap_err().to_string(),
        "mesh 0x01000001: polygon 0 names vertex 3, which is not in the mesh"
    );
}

#[test]
fn another_vertex_format_is_refused() {
    assert_eq!(
        refusal(&bytes("01000001 00000000 00 02000000")),
        "mesh 0x01000001: unknown vertex format 2 at byte 9"
    );
}
