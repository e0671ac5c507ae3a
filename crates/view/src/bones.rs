//! Guessing which parts are joined, for a stick figure whose setup does not say.

use acmotion::Transform;

/// A figure with more parts than this gets joints and no bones. The game's have under 100.
const MAX_PARTS: usize = 256;
/// How much worse a bone is for each metre that it stretches than for each metre of its length.
const STRETCH: f64 = 8.0;

/// The tree of the shortest and most rigid pairs of parts, as the poses show them.
pub(crate) fn infer(poses: &[&[Transform]]) -> Vec<[usize; 2]> {
    let count = poses.iter().map(|pose| pose.len()).max().unwrap_or(0);
    if !(2..=MAX_PARTS).contains(&count) {
        return Vec::new();
    }
    let cost = |a: usize, b: usize| {
        let lengths = (poses.iter())
            .filter_map(|pose| Some((pose.get(a)?.origin - pose.get(b)?.origin).length()));
        let (least, most) = lengths.fold((f64::MAX, 0.0_f64), |(least, most), length| {
            (least.min(length), most.max(length))
        });
        most + STRETCH * (most - least)
    };
    // Prim's algorithm: each part outside the tree, with its cheapest bone into it.
    let mut outside: Vec<_> = (1..count).map(|part| (cost(0, part), [0, part])).collect();
    let mut bones = Vec::new();
    while let Some(best) = (0..outside.len()).min_by(|&a, &b| outside[a].0.total_cmp(&outside[b].0))
    {
        let (_, bone @ [_, joined]) = outside.swap_remove(best);
        bones.push(bone);
        for (cheapest, [from, part]) in &mut outside {
            let offer = cost(joined, *part);
            if offer < *cheapest {
                (*cheapest, *from) = (offer, joined);
            }
        }
    }
    bones
}

#[cfg(test)]
mod tests {
    use acmotion::{Quat, Vec3};

    use super::*;

    #[test]
    fn a_hand_joins_its_elbow_although_it_passes_nearer_the_hip() {
        let pose = |hand: [f32; 3]| {
            [[0.0, 0.0, 1.0], [0.0, 0.0, 1.4], hand]
                .map(|at| Transform::new(Vec3::from(at), Quat::IDENTITY))
        };
        let (down, forward) = (pose([0.0, 0.0, 0.95]), pose([0.0, 0.45, 1.4]));
        assert_eq!(infer(&[&down, &forward]), [[0, 1], [1, 2]]);
    }

    #[test]
    fn a_figure_of_too_many_parts_gets_no_bones() {
        let pose = [Transform::IDENTITY; MAX_PARTS + 1];
        assert_eq!(infer(&[&pose[1..]]).len(), MAX_PARTS - 1);
        assert!(infer(&[&pose]).is_empty());
    }
}
