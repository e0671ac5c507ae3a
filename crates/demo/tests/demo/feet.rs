//! The mannequin in the world's space, frame by frame.

use demo::{MANNEQUIN_SETUP, MANNEQUIN_TABLE};
use motion_table::{Entry, MotionCommand as M, Quat, Transform, Vec3, key};

use super::*;

const FEET: [usize; 2] = [13, 16];
const STYLES: [M; 2] = [M::NON_COMBAT, M::HAND_COMBAT];
const MILLIMETRE: f32 = 0.001;

fn cycle(style: M, substate: M) -> &'static Entry {
    let mut cycles = table(MANNEQUIN_TABLE).cycles.iter();
    cycles
        .find(|entry| entry.key == key(style, substate))
        .unwrap()
}

fn link(style: M, from: M, to: M) -> &'static Entry {
    let mut groups = table(MANNEQUIN_TABLE).links.iter();
    let group = groups.find(|group| group.key == key(style, from)).unwrap();
    group
        .entries
        .iter()
        .find(|entry| entry.key == to.0)
        .unwrap()
}

/// Each part in the world, for each frame shown while these entries play in turn.
fn film(entries: &[&Entry]) -> Vec<Vec<Transform>> {
    let mut root = Transform::IDENTITY;
    let mut film = Vec::new();
    for entry in entries {
        for clip in &entry.clips {
            let animation = animation(clip.animation);
            let high = usize::try_from(clip.high).unwrap_or(animation.frame_count() - 1);
            let mut frames: Vec<usize> = (clip.low as usize..=high).collect();
            if clip.rate < 0.0 {
                assert!(animation.root_frames.is_empty());
                frames.reverse();
            }
            let slice =
                |rate: Option<Vec3>| rate.map_or(Vec3::ZERO, |rate| rate * (1.0 / clip.rate));
            let drift = Transform::new(
                slice(entry.velocity),
                Quat::from_rotation_vector(slice(entry.omega)),
            );
            for frame in frames {
                // The first root frame serves both to enter its frame and to leave it (P22).
                let step = animation.root_frames.get(frame.saturating_sub(1));
                root = root.then(step.copied().unwrap_or_default()).then(drift);
                film.push(
                    animation
                        .pose(frame)
                        .unwrap()
                        .iter()
                        .map(|&part| root.then(part))
                        .collect(),
                );
            }
        }
    }
    film
}

fn vertices(pose: &[Transform], part: usize) -> impl Iterator<Item = Vec3> {
    let Transform { origin, rotation } = pose[part];
    let mesh = mesh(setup(MANNEQUIN_SETUP).parts[part]);
    mesh.vertices
        .iter()
        .map(move |vertex| origin + rotation * vertex.position)
}

/// Asserts that no point of a sole moves while it touches the ground, and gives the share of
/// frames in which some point does stay there.
#[track_caller]
fn planted_share(entries: &[&Entry]) -> f32 {
    let film = film(entries);
    let mut planted = 0;
    for (frame, [before, after]) in film.array_windows().enumerate() {
        let moves = FEET
            .into_iter()
            .flat_map(|foot| vertices(before, foot).zip(vertices(after, foot)));
        let slides = moves.filter(|(from, to)| from.z.max(to.z) < MILLIMETRE / 2.0);
        if let Some(slide) = slides
            .map(|(from, to)| (to - from).length() as f32)
            .reduce(f32::max)
        {
            let clips: Vec<_> = entries.iter().map(|entry| &entry.clips).collect();
            assert!(
                slide < MILLIMETRE,
                "{slide} m after frame {frame} of {clips:?}"
            );
            planted += 1;
        }
    }
    planted as f32 / (film.len() - 1) as f32
}

#[test]
fn p22_a_planted_foot_stays_put_from_standing_through_two_laps_to_standing() {
    for style in STYLES {
        for (gait, least_planted) in [(M::WALK_FORWARD, 1.0), (M::RUN_FORWARD, 0.6)] {
            let (ready, lap) = (cycle(style, M::READY), cycle(style, gait));
            let (start, stop) = (link(style, M::READY, gait), link(style, gait, M::READY));
            assert!(planted_share(&[ready, start, lap, lap, stop, ready]) >= least_planted);
        }
    }
}

#[test]
fn a_planted_foot_stays_put_under_the_tables_velocity_and_omega() {
    for style in STYLES {
        for command in [M::SIDE_STEP_RIGHT, M::TURN_RIGHT] {
            assert_eq!(planted_share(&[cycle(style, command); 2]), 1.0);
        }
    }
}

#[test]
fn a_planted_foot_stays_put_on_the_spot() {
    let [peace, combat] = STYLES;
    let there_and_back = |style, to, back: Option<&'static Entry>| {
        let ready = cycle(style, M::READY);
        let entries = [
            Some(ready),
            Some(link(style, M::READY, to)),
            back,
            Some(ready),
        ];
        planted_share(&Vec::from_iter(entries.into_iter().flatten()))
    };
    for share in [
        there_and_back(peace, M::WAVE, None),
        there_and_back(peace, M::SITTING, Some(link(peace, M::SITTING, M::READY))),
        there_and_back(peace, combat, Some(link(combat, M::READY, peace))),
        there_and_back(combat, M::ATTACK_HIGH_1, None),
        there_and_back(combat, M::ATTACK_MED_1, None),
    ] {
        assert_eq!(share, 1.0);
    }
    for style in STYLES {
        let ready = cycle(style, M::READY);
        assert_eq!(
            planted_share(&[ready, link(style, M::READY, M::DEAD), cycle(style, M::DEAD)]),
            1.0
        );
        assert!(planted_share(&[link(style, M::FALLING, M::READY), ready]) > 0.9);
    }
}

#[test]
fn every_cycle_closes_at_its_seam() {
    for entry in &table(MANNEQUIN_TABLE).cycles {
        let film = film(&[entry, entry]);
        let seam = film.len() / 2 - 1;
        for part in 0..film[0].len() {
            let travel = |frame: usize| {
                let moves = vertices(&film[frame], part).zip(vertices(&film[frame + 1], part));
                moves
                    .map(|(from, to)| (to - from).length())
                    .fold(0.0, f64::max)
            };
            // A seam is a step like any other, though it may be where a part is fastest.
            let largest = (0..seam).map(travel).fold(0.0, f64::max);
            assert!(
                travel(seam) <= 1.25 * largest + 1e-6,
                "part {part} of {:?}",
                entry.clips
            );
        }
    }
}

#[test]
fn no_part_sinks_into_the_ground_or_leaves_its_joint() {
    let setup = setup(MANNEQUIN_SETUP);
    let joint = |pose: &[Transform], part: usize| {
        let parent = pose[setup.parent(part).unwrap()];
        parent.rotation.conjugate() * (pose[part].origin - parent.origin)
    };
    let standing = &setup.placement(0).unwrap().parts;
    for animation in table(MANNEQUIN_TABLE)
        .animations()
        .into_iter()
        .map(animation)
    {
        for frame in 0..animation.frame_count() {
            let pose = animation.pose(frame).unwrap();
            for part in 0..pose.len() {
                let place = || format!("part {part}, frame {frame} of {}", animation.id);
                assert!(
                    vertices(pose, part).all(|v| v.z > -MILLIMETRE),
                    "{}",
                    place()
                );
                let gap = if part == 0 {
                    0.0
                } else {
                    (joint(pose, part) - joint(standing, part)).length()
                };
                assert!(gap < MILLIMETRE.into(), "{}", place());
            }
        }
    }
}
