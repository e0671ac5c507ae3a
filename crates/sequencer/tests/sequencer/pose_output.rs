//! Writing a pose out as transforms and matrices (P29).

use std::array::from_fn;

use proptest::array::{uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::harness::*;

const UNTOUCHED: Transform =
    Transform::new(Vec3::new(9.0, 9.0, 9.0), Quat::new(9.0, 9.0, 9.0, 9.0));

#[test]
fn p29_each_part_is_added_to_the_object_with_its_origin_scaled_and_no_hierarchy() {
    let parts = [
        Transform::new(v(0.0, 1.0, 0.0), about_x(90.0)),
        v(1.0, 0.0, 2.0).into(),
    ];
    let root = Transform::new(v(10.0, 20.0, 30.0), about_z(90.0));
    let mut out = [UNTOUCHED; 2];
    let pose = Pose::still(&parts).scaled(3.0, &[Vec3::ZERO; 2]);
    assert_eq!(pose.transforms(root, &mut out), 2);
    let expected = [
        Transform::new(v(7.0, 20.0, 30.0), Quat::new(0.5, 0.5, 0.5, 0.5)),
        Transform::new(v(10.0, 23.0, 36.0), about_z(90.0)),
    ];
    assert_abs_diff_eq!(out[..], expected[..], epsilon = 1e-5);
}

#[test]
fn p29_a_stored_rotation_is_posed_at_unit_length() {
    let stored = [Quat::new(3.0, 0.0, 0.0, 3.0), Quat::new(0.0, 0.0, 0.0, 0.0)];
    let animation = AnimationBuilder::new(id("C"), 2, 1).pose(|_, part| stored[part]);
    let story = Story::with(looping(plays(&["C"])), animation);
    let pose = story.playhead().pose(story.rig(), Sampling::WholeFrames);
    let mut out = [UNTOUCHED; 2];
    pose.unwrap().transforms(about_x(0.0).into(), &mut out);
    let expected = [about_z(90.0).into(), Transform::IDENTITY];
    assert_abs_diff_eq!(out[..], expected[..], epsilon = 1e-6);
}

#[test]
fn p29_only_the_parts_that_both_the_pose_and_the_buffer_have_are_written() {
    let place = |part: usize| v(part as f32, 0.0, 0.0);
    let animation = AnimationBuilder::new(id("C"), 5, 2).pose(|_, part| place(part));
    let mut story = Story::with(looping(plays(&["C"])), animation);
    story.play(0.5);
    for sampling in [Sampling::WholeFrames, Sampling::Smooth] {
        let pose = story.playhead().pose(story.rig(), sampling).unwrap();
        assert_eq!(pose.part_count(), 5);
        for room in 0..8 {
            let (mut parts, mut matrices) = (vec![UNTOUCHED; room], vec![[9.0; 16]; room]);
            assert_eq!(
                pose.transforms(Transform::IDENTITY, &mut parts),
                room.min(5)
            );
            assert_eq!(
                pose.matrices(Transform::IDENTITY, &mut matrices),
                room.min(5)
            );
            for part in 0..room.min(5) {
                assert_eq!(parts[part], place(part).into());
                assert_eq!(matrices[part][12], part as f32);
            }
            assert!(parts.iter().skip(5).all(|&part| part == UNTOUCHED));
            assert!(matrices.iter().skip(5).all(|&matrix| matrix == [9.0; 16]));
        }
    }
}

#[test]
fn p29_a_matrix_is_column_major_and_carries_the_mesh_scale_where_there_is_one() {
    let parts = [Transform::new(v(1.0, 2.0, 3.0), Quat::new(0.5, 0.5, 0.5, 0.5)); 2];
    let mut out = [[9.0; 16]; 2];
    let mesh_scales = [v(3.0, 5.0, 7.0)];
    let pose = Pose::still(&parts).scaled(2.0, &mesh_scales);
    pose.matrices(Transform::IDENTITY, &mut out);
    // This rotation takes X to Y, Y to Z and Z to X.
    let columns = |x, y, z| {
        [
            [0.0, x, 0.0, 0.0],
            [0.0, 0.0, y, 0.0],
            [z, 0.0, 0.0, 0.0],
            [2.0, 4.0, 6.0, 1.0],
        ]
    };
    assert_eq!(out[0], columns(6.0, 10.0, 14.0).as_flattened());
    assert_eq!(out[1], columns(2.0, 2.0, 2.0).as_flattened());
}

/// One part in plain scalar code, with the operations in the order that the vector code uses.
fn scalar(
    root: Transform,
    (scale, mesh): (f32, Vec3),
    from: Transform,
    towards: Option<(Transform, f32)>,
) -> (Transform, [f32; 16]) {
    let dot = |a: [f32; 4], b: [f32; 4]| (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
    let axes = |Quat { w, x, y, z }| {
        let (x2, y2, z2) = (x + x, y + y, z + z);
        [
            v(1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            v(x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2),
            v(x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)),
        ]
    };
    let (mut o, mut q) = (from.origin, <[f32; 4]>::from(from.rotation));
    if let Some((to, blend)) = towards {
        let far = <[f32; 4]>::from(to.rotation);
        let sign = 1_f32.copysign(dot(q, far));
        let mixed = from_fn(|i| q[i] + (far[i] * sign - q[i]) * blend);
        o += (to.origin - o) * blend;
        q = mixed.map(|lane| lane / dot(mixed, mixed).sqrt());
    }
    let [a, b, c] = axes(root.rotation).map(|axis| axis * scale);
    let origin = (a * o.x + b * o.y) + (c * o.z + root.origin);
    let Quat { w, x, y, z } = root.rotation;
    let rows = [[w, -x, -y, -z], [x, w, -z, y], [y, z, w, -x], [z, -y, x, w]];
    let rotation = Quat::from(rows.map(|row| dot(row, q)));
    let ([a, b, c], size) = (axes(rotation), mesh * scale);
    let columns = [
        (a * size.x, 0.0),
        (b * size.y, 0.0),
        (c * size.z, 0.0),
        (origin, 1.0),
    ];
    let matrix = columns.map(|(Vec3 { x, y, z }, w)| [x, y, z, w]);
    (
        Transform::new(origin, rotation),
        from_fn(|i| matrix[i / 4][i % 4]),
    )
}

fn any_transform() -> impl Strategy<Value = Transform> {
    (uniform3(-2.0..2.0_f32), uniform4(-1.0..1.0_f32)).prop_map(|(origin, rotation)| {
        let rotation = Quat::from(rotation).normalized().unwrap_or_default();
        Transform::new(origin.into(), rotation)
    })
}

/// An object of several parts, some way from its first frame to its second.
#[derive(Debug)]
struct Scene {
    root: Transform,
    scale: f32,
    mesh_scales: Vec<Vec3>,
    frames: Vec<[Transform; 2]>,
    blend: Option<f32>,
}

prop_compose! {
    fn any_scene()(
        root in any_transform(),
        scale in 0.25..3.0_f32,
        mesh_scales in vec(uniform3(0.25..2.0_f32).prop_map(Vec3::from), 9),
        frames in vec([any_transform(), any_transform()], 1..10),
        blend in proptest::option::of(0.01..1.0_f32),
    ) -> Scene {
        Scene { root, scale, mesh_scales, frames, blend }
    }
}

impl Scene {
    fn posed_at(&self, root: Transform, scale: f32) -> Vec<(Transform, [f32; 16])> {
        let count = self.frames.len();
        let animation =
            AnimationBuilder::new(id("C"), count, 2).pose(|frame, part| self.frames[part][frame]);
        let mut story = Story::with(looping(whole("C", 1.0)), animation);
        story.advance(self.blend.unwrap_or(0.5));
        let sampling = self
            .blend
            .map_or(Sampling::WholeFrames, |_| Sampling::Smooth);
        let pose = story.playhead().pose(story.rig(), sampling).unwrap();
        let pose = pose.scaled(scale, &self.mesh_scales);
        let (mut parts, mut matrices) = (vec![UNTOUCHED; count], vec![[9.0; 16]; count]);
        pose.transforms(root, &mut parts);
        pose.matrices(root, &mut matrices);
        parts.into_iter().zip(matrices).collect()
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_vector_code_gives_the_same_bits_as_scalar_code(scene in any_scene()) {
        let bits = |(part, matrix): (Transform, [f32; 16])| {
            (<[f32; 7]>::from(part).map(f32::to_bits), matrix.map(f32::to_bits))
        };
        for (part, found) in scene.posed_at(scene.root, scene.scale).into_iter().enumerate() {
            let ([from, to], scales) = (scene.frames[part], (scene.scale, scene.mesh_scales[part]));
            let expected = scalar(scene.root, scales, from, scene.blend.map(|blend| (to, blend)));
            prop_assert_eq!(bits(found), bits(expected));
        }
    }

    /// The formula of files.md, 5: O + R · (s·o + q · (s·S ∘ v)).
    #[test]
    fn p29_matrices_and_transforms_both_draw_a_vertex_by_the_formula(
        scene in any_scene(),
        [x, y, z] in uniform3(-1.0..1.0_f32),
    ) {
        let Scene { root, scale, .. } = scene;
        let local = scene.posed_at(Transform::IDENTITY, 1.0);
        for (part, (world, m)) in scene.posed_at(root, scale).into_iter().enumerate() {
            let (mesh, Transform { origin, rotation }) = (scene.mesh_scales[part], local[part].0);
            let vertex = v(mesh.x * x, mesh.y * y, mesh.z * z) * scale;
            let expected = root.origin + root.rotation * (origin * scale + rotation * vertex);

            let by_matrix = from_fn(|row| m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
            assert_abs_diff_eq!(Vec3::from(by_matrix), expected, epsilon = 1e-4);
            assert_abs_diff_eq!(world.origin + world.rotation * vertex, expected, epsilon = 1e-4);
        }
    }
}

#[test]
fn p29_a_fixed_pose_of_many_parts_gives_each_its_own_place() {
    let parts: [Transform; 9] = from_fn(|part| v(part as f32, 0.0, 0.0).into());
    let mut out = [UNTOUCHED; 9];
    Pose::still(&parts).transforms(Transform::IDENTITY, &mut out);
    assert_eq!(out, parts);
}
