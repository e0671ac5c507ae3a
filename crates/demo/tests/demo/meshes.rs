use std::collections::HashSet;

use motion_table::Vec3;

use super::*;

fn meshes() -> impl Iterator<Item = &'static Mesh> {
    RECORDS.iter().filter_map(|record| match record {
        Record::Mesh(mesh) => Some(mesh),
        _ => None,
    })
}

/// The volume that three vectors span, positive if they are right-handed.
fn determinant(a: Vec3, b: Vec3, c: Vec3) -> f32 {
    a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x)
}

#[test]
fn meshes_are_closed_and_wound_outwards_with_matching_normals() {
    for mesh in meshes() {
        let mut volume = 0.0;
        let mut edges = HashSet::new();
        for polygon in &mesh.polygons {
            let corners: Vec<_> = polygon
                .vertices
                .iter()
                .map(|&id| &mesh.vertices[usize::from(id)])
                .collect();
            let hub = corners[0].position;
            for [b, c] in corners[1..].array_windows() {
                volume += determinant(hub, b.position, c.position);
                assert!(
                    determinant(b.normal, b.position - hub, c.position - hub) > 0.0,
                    "{}",
                    mesh.id
                );
                assert!((b.normal.length() - 1.0).abs() < 1e-6, "{}", mesh.id);
            }
            let bits = |corner: usize| {
                <[f32; 3]>::from(corners[corner % corners.len()].position).map(f32::to_bits)
            };
            edges.extend((0..corners.len()).map(|corner| (bits(corner), bits(corner + 1))));
        }
        assert!(volume > 0.0, "{} is inside out", mesh.id);
        assert!(
            edges.iter().all(|&(from, to)| edges.contains(&(to, from))),
            "{} is open",
            mesh.id
        );
    }
}
