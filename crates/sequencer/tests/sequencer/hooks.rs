//! Which hooks fire, and in what order (P24-P27).

use crate::harness::*;

/// The hooks that leaving frame 1 reports, if it has these.
fn fired(rate: f32, seconds: f32, hooks: &[Hook]) -> Vec<Event> {
    let animation = hooks
        .iter()
        .fold(blank("C", 3), |built, &hook| built.hook(1, hook));
    let mut story = Story::with(looping(whole("C", rate)), animation);
    story.advance(seconds);
    story.log.events
}

fn on_frame_1(hooks: &[Hook]) -> Vec<Event> {
    let report = |&hook| Event::Hook(id("C"), 1, hook);
    hooks.iter().map(report).collect()
}

#[test]
fn p24_p26_hooks_and_successful_completions_are_reported_as_they_arise() {
    let mut story = Story::new(bare().links(PEACE, &[(READY, WAVE), (READY, CHEER)]));
    story.start(WAVE).start(CHEER).play(9.5);
    assert_eq!(
        story.events(),
        "Ready>Wave0 Ready>Wave1 Ready>Wave2 done(Wave) \
         Ready>Cheer0 Ready>Cheer1 Ready>Cheer2 done(Cheer) Ready0"
    );
}

#[test]
fn p24_playback_is_the_same_when_nothing_observes_it() {
    let mut watched = Story::new(example());
    let mut unwatched = watched.clone();
    let offset = watched.start(WALK).advance(0.2);
    unwatched.sequencer.start(WALK, 1.0, &mut ()).unwrap();
    assert_eq!(unwatched.sequencer.advance(0.2, &mut ()), Ok(offset));
    assert_eq!(unwatched.state(), watched.state());
}

#[test]
fn p25_hooks_pass_in_stored_order_if_their_direction_is_0_or_that_of_travel() {
    let [back, both, forth, two, minus_two] = [-1, 0, 1, 2, -2].map(|direction| Hook {
        direction,
        ..sound(7)
    });
    let stored = [back, two, both, minus_two, forth];
    assert_eq!(fired(1.0, 2.5, &stored), on_frame_1(&[both, forth]));
    assert_eq!(fired(-1.0, 2.5, &stored), on_frame_1(&[back, both]));
    assert_eq!(fired(1.0, -2.5, &stored), on_frame_1(&[back, both]));
    assert_eq!(fired(-1.0, -2.5, &stored), on_frame_1(&[both, forth]));
}

#[test]
fn p25_a_frame_left_twice_in_one_advance_fires_twice() {
    assert_eq!(fired(1.0, 5.5, &[sound(7)]), on_frame_1(&[sound(7); 2]));
}

#[test]
fn p27_a_stored_done_hook_neither_fires_nor_signals() {
    // ACE runs the stored done hook, and not the sound.
    let link = blank("L", 4)
        .hook(0, HookPayload::AnimationDone)
        .hook(0, sound(7));
    let mut story = Story::with(linked(plays(&["L"]), plays(&["C"])), link);
    story.start(WALK).play(2.5);
    assert_eq!(story.log.events, [Event::Hook(id("L"), 0, sound(7))]);
    assert_eq!(story.waiting(), "Walk:1");
}

#[test]
fn p25_a_hook_fires_in_the_step_that_leaves_its_frame_however_time_is_divided() {
    let hooked = [2, 3, 7];
    let animation = hooked
        .iter()
        .fold(blank("C", 13), |built, &frame| built.hook(frame, sound(7)));
    for stride in [1, 2, 3, 4, 6, 12] {
        let mut story = Story::with(looping(whole("C", 1.0)), animation.clone());
        for from in (0..12).step_by(stride) {
            story.advance(stride as f32);
            let left = hooked
                .iter()
                .filter(|frame| (from..from + stride).contains(frame));
            let expected: Vec<_> = left.map(|frame| format!("C{frame}")).collect();
            assert_eq!(story.events(), expected.join(" "));
        }
    }
}
