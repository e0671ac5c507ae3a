//! Which pose a moment shows: whole frames, smooth sampling and looking ahead (P28, D8).

use crate::harness::*;

use Sampling::{Smooth, WholeFrames};

/// "C" with one part, placed thus on each frame.
fn moving<T: Into<Transform> + Copy>(places: &[T]) -> AnimationBuilder {
    blank("C", places.len()).pose(|frame, _| places[frame])
}

fn along_x(xs: &[f32]) -> AnimationBuilder {
    moving(&xs.iter().map(|&x| v(x, 0.0, 0.0)).collect::<Vec<_>>())
}

/// Its ends meet: the step from the last frame to the first is like the others.
fn there_and_back() -> AnimationBuilder {
    along_x(&[0.0, 8.0, 24.0, 16.0])
}

/// The first part, so many seconds ahead.
fn ahead(story: &Story, seconds: f32, sampling: Sampling) -> Transform {
    let pose = story.playhead().ahead(seconds).pose(story.rig(), sampling);
    let mut part = [Transform::IDENTITY];
    assert_eq!(pose.unwrap().transforms(Transform::IDENTITY, &mut part), 1);
    part[0]
}

/// The first part, after really advancing a copy.
fn after(story: &Story, seconds: f32, sampling: Sampling) -> Transform {
    let mut story = story.clone();
    story.advance(seconds);
    ahead(&story, 0.0, sampling)
}

#[track_caller]
fn passes(story: &Story, sampling: Sampling, places: &[(f32, f32)]) {
    for &(seconds, x) in places {
        let found = after(story, seconds, sampling).origin;
        assert_abs_diff_eq!(found, v(x, 0.0, 0.0), epsilon = 1e-3);
    }
}

#[test]
fn p28_d8_by_default_the_pose_is_the_frame_that_the_cursor_is_on() {
    let forward = Story::with(looping(whole("C", 1.0)), there_and_back());
    let places = [
        (0.0, 0.0),
        (0.99, 0.0),
        (1.0, 8.0),
        (3.99, 16.0),
        (4.0, 0.0),
    ];
    passes(&forward, Sampling::default(), &places);
    let reversed = Story::with(looping(whole("C", -1.0)), there_and_back());
    passes(
        &reversed,
        WholeFrames,
        &[(0.0, 16.0), (0.99, 16.0), (1.5, 24.0)],
    );
}

#[test]
fn p28_an_empty_queue_has_no_pose() {
    // ACE puts a lone part at the object's position.
    let story = Story::new(looping(plays(&[])));
    assert_eq!(story.playhead(), Playhead::default());
    for playhead in [story.playhead(), story.playhead().ahead(1.0)] {
        assert!(playhead.pose(story.rig(), Smooth).is_none());
        assert!(playhead.frame(story.rig()).is_none());
    }
}

#[test]
fn an_animation_without_parts_plays_identically_and_poses_none() {
    let partless = Reel::new(counter("C").build().without_part_frames()).unwrap();
    let [mut full, mut light] = [reel(counter("C")), partless]
        .map(|reel| Story::on(Rig::scenery(Some(reel), Settings::default())));
    assert_eq!(light.advance(0.25), full.advance(0.25));
    assert_eq!((light.state(), &light.log), (full.state(), &full.log));
    for sampling in [WholeFrames, Smooth] {
        let pose = light.playhead().pose(light.rig(), sampling).unwrap();
        assert_eq!(pose.part_count(), 0);
    }
}

#[test]
fn d8_smooth_blends_towards_the_next_frame_in_either_direction_and_over_the_seam() {
    let forward = Story::with(looping(whole("C", 1.0)), there_and_back());
    let places = [
        (0.0, 0.0),
        (0.25, 2.0),
        (1.75, 20.0),
        (2.25, 22.0),
        (3.25, 12.0),
    ];
    passes(&forward, Smooth, &places);
    let reversed = Story::with(looping(whole("C", -1.0)), there_and_back());
    let places = [
        (0.0, 16.0),
        (0.25, 18.0),
        (1.75, 12.0),
        (2.25, 6.0),
        (3.25, 4.0),
    ];
    passes(&reversed, Smooth, &places);
}

#[test]
fn d8_smooth_stays_within_the_range() {
    let animation = || along_x(&[100.0, 0.0, 8.0, 100.0]);
    let forward = Story::with(looping(range("C", 1, 2, 1.0)), animation());
    passes(&forward, Smooth, &[(0.25, 2.0), (1.25, 6.0)]);
    let reversed = Story::with(looping(range("C", 1, 2, -1.0)), animation());
    passes(&reversed, Smooth, &[(0.25, 6.0), (1.25, 2.0)]);
    let single = Story::with(looping(range("C", 2, 2, 1.0)), animation());
    passes(&single, Smooth, &[(0.5, 8.0)]);
}

#[test]
fn d8_a_cycle_frozen_between_frames_stays_where_it_was() {
    let mut story = Story::with(looping(whole("C", 1.0)), there_and_back());
    story.advance(1.25);
    passes(
        story.start_at(READY, 0.0),
        Smooth,
        &[(0.0, 12.0), (5.0, 12.0)],
    );
}

#[test]
fn d8_the_last_frame_of_a_link_or_a_lead_in_holds() {
    for (rate, held) in [(1.0, 16.0), (-1.0, 0.0)] {
        let clip = Clip::whole(id("C"), rate);
        for (link, cycle) in [(vec![clip], vec![clip]), (vec![], vec![clip, clip])] {
            let table = linked(Entry::new(link), Entry::new(cycle));
            let mut story = Story::with(table, there_and_back());
            passes(story.start(WALK), Smooth, &[(3.5, held)]);
        }
    }
}

#[test]
fn d8_rotations_blend_along_the_shorter_arc_at_unit_length() {
    // 190° is stored as the negation of -170°, and 270° as that of -90°.
    for (from, to, halfway) in [
        (0.0, 90.0, 45.0),
        (170.0, -170.0, 180.0),
        (170.0, 190.0, 180.0),
        (0.0, 270.0, -45.0),
    ] {
        let tilted = |degrees| about_x(40.0) * about_z(degrees);
        let story = Story::with(
            looping(whole("C", 1.0)),
            moving(&[tilted(from), tilted(to)]),
        );
        let found = after(&story, 0.5, Smooth).rotation;
        assert_abs_diff_eq!(found, tilted(halfway), epsilon = 1e-6);
    }
}

/// Whether a cycle over these places blends from its last frame to its first, in both directions.
fn blends_over_seam<T: Into<Transform> + Copy>(places: &[T]) -> bool {
    // The range lies within other frames, and another part stands still.
    let place = |frame: usize, part| match places.get(frame.wrapping_sub(2)) {
        _ if part == 1 => Transform::IDENTITY,
        Some(&place) => place.into(),
        None => v(0.0, 500.0, 0.0).into(),
    };
    let count = places.len();
    let animation = AnimationBuilder::new(id("C"), 2, count + 3).pose(place);
    let [forward, reversed] = [1.0, -1.0].map(|rate| {
        let cycle = range("C", 2, count as i32 + 1, rate);
        let story = Story::with(looping(cycle), animation.clone());
        let seconds = count as f32 - 0.5;
        after(&story, seconds, Smooth) != after(&story, seconds, WholeFrames)
    });
    assert_eq!(forward, reversed);
    forward
}

#[test]
fn d8_a_seam_pops_if_a_part_jumps_over_three_times_its_larger_neighbouring_step() {
    for (xs, blends) in [
        ([1.0, 3.0, 7.004, 7.004], true),
        ([1.0, 3.0, 7.006, 7.006], false),
        ([1.0, 1.0, 5.004, 7.004], true),
        ([1.0, 1.0, 5.006, 7.006], false),
        ([1.0, 3.0, 5.006, 7.006], false),
        ([1.0, 1.0, 1.004, 1.004], true),
        ([1.0, 1.0, 1.006, 1.006], false),
    ] {
        assert_eq!(
            blends_over_seam(&xs.map(|x| v(x, 0.0, 0.0))),
            blends,
            "{xs:?}"
        );
    }
}

#[test]
fn d8_a_turn_counts_towards_a_jump_by_the_sine_of_half_its_angle() {
    let base = about_x(70.0);
    for (metres, sine, blends) in [
        (0.0, 0.004, true),
        (0.0, 0.006, false),
        (0.002, 0.002, true),
        (0.003, 0.003, false),
    ] {
        let start = Transform::from(base);
        let end = Transform::new(v(metres, 0.0, 0.0), base * Quat::new(1.0, 0.0, sine, 0.0));
        assert_eq!(
            blends_over_seam(&[start, start, end, end]),
            blends,
            "{metres} {sine}"
        );
    }
}

#[test]
fn d8_a_wheel_that_comes_full_circle_blends_and_one_that_goes_half_way_pops() {
    let wheel = |frames: u8| {
        (0..frames)
            .map(|n| about_z(30.0 * f32::from(n)))
            .collect::<Vec<_>>()
    };
    assert!(blends_over_seam(&wheel(12)));
    assert!(!blends_over_seam(&wheel(7)));
}

#[test]
fn d8_looking_ahead_agrees_with_really_advancing() {
    for link_rate in [8.0, -8.0, 0.0] {
        for cycle_rate in [16.0, -16.0, 0.0] {
            let table = linked(range("C", 1, 2, link_rate), range("C", 1, 3, cycle_rate));
            let mut story = Story::with(table, there_and_back());
            story.start(WALK);
            for _ in 0..3 {
                (0..48).for_each(|n| agrees(&story, n as f32 / 64.0));
                story.advance(9.0 / 64.0);
            }
        }
    }
}

fn agrees(story: &Story, seconds: f32) {
    let (node, position) = story.playhead().ahead(seconds).frame(story.rig()).unwrap();
    let mut real = story.clone();
    real.advance(seconds);
    assert_eq!(Some(node), real.nodes().next());
    assert_abs_diff_eq!(position, real.frame(), epsilon = 1e-9);
    for sampling in [WholeFrames, Smooth] {
        let expected = ahead(&real, 0.0, sampling);
        assert_abs_diff_eq!(ahead(story, seconds, sampling), expected, epsilon = 1e-5);
    }
}

#[test]
fn d8_looking_ahead_stops_at_the_end_of_the_next_node() {
    for (rate, end) in [(1.0, 3.75), (-1.0, 1.0)] {
        let links = [Clip::whole(id("A"), 1.0), Clip::new(id("B"), 1, 3, rate)];
        let mut story = Story::under(epsilon(0.25), linked(Entry::new(links), plays(&["C"])));
        let playhead = story.start(WALK).playhead().ahead(100.0);
        let (node, position) = playhead.frame(story.rig()).unwrap();
        assert_eq!((node.animation, position), (id("B"), end));
    }
}

#[test]
fn d8_look_aheads_add_up_and_a_negative_or_non_finite_one_counts_as_0() {
    let story = Story::new(looping(whole("C", 1.0)));
    let position = |playhead: Playhead| playhead.frame(story.rig()).unwrap().1;
    let later = story.playhead().ahead(0.5).ahead(1.25);
    assert_eq!(position(later), 1.75);
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(position(later.ahead(seconds)), 1.75);
    }
}

#[test]
fn a_playhead_keeps_its_moment_and_can_be_posed_on_another_thread() {
    let mut story = Story::new(example());
    let (playhead, rig) = (story.start(WALK).playhead(), story.rig().clone());
    story.play(6.5);
    let shown = std::thread::spawn(move || playhead.frame(&rig));
    let (node, position) = shown.join().unwrap().unwrap();
    assert_eq!((node.animation, position), (id("Ready>Walk"), 0.0));
}

#[test]
fn a_playhead_from_another_rig_gives_no_pose_rather_than_a_panic() {
    let playhead = Story::new(example()).start(RUN).playhead();
    let other = Rig::scenery(None, Settings::default());
    for playhead in [playhead, playhead.ahead(1.0)] {
        assert!(playhead.pose(&other, Smooth).is_none());
        assert!(playhead.frame(&other).is_none());
    }
}

#[test]
fn d8_a_playhead_names_the_frame_that_smooth_sampling_blends_towards() {
    let following = |story: &Story, seconds| story.playhead().ahead(seconds).following(story.rig());
    let cycle = Story::with(looping(whole("C", 1.0)), there_and_back());
    assert_eq!(following(&cycle, 1.25), Some((2, 0.25)));
    assert_eq!(following(&cycle, 3.5), Some((0, 0.5)));
    let mut link = Story::new(linked(whole("L", 1.0), plays(&["C"])));
    assert_eq!(following(link.start(WALK), 3.5), None);
}
