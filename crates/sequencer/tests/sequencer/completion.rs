//! The pending queue (S22-S24, S26).

use crate::harness::*;

/// Wave waits for two signals and Cheer for one.
fn acting() -> Story {
    let table = example().link(PEACE, ANY, WAVE, plays(&["A", "B"]));
    Story::new(table.links(PEACE, &[(ANY, CHEER)]))
}

#[test]
fn s22_each_accepted_request_adds_an_entry_and_completes_nothing() {
    let mut story = acting();
    assert_eq!(story.start(PEACE).start(READY).events(), "");
    assert_eq!(story.waiting(), "Peace:0 Ready:0");
}

#[test]
fn s22_stops_and_initialising_are_labelled_ready_whatever_the_default_is() {
    let mut story = Story::new(example().stance(PEACE, CROUCH));
    story.start(WALK).stop(WALK).stop_all().initialise();
    assert_eq!(story.waiting(), "Walk:0 Ready:0 Ready:0 Ready:0");
}

#[test]
fn s22_stopping_completely_succeeds_even_without_a_state() {
    let mut story = Story::uninitialised(Settings::default(), example(), None);
    assert_eq!(story.stop_all().waiting(), "Ready:0");
}

#[test]
fn s22_initialising_keeps_older_entries_and_the_credit() {
    let mut story = acting();
    story.start(WAVE).play(4.5).initialise();
    assert_eq!(
        (story.waiting().as_str(), story.credit()),
        ("Wave:2 Ready:0", 1)
    );
}

#[test]
fn s22_without_a_table_every_request_fails_and_the_scenery_plays_on() {
    let mut story = Story::on(Rig::scenery(Some(reel(counter("C"))), Settings::default()));
    let before = story.play(1.5).state();
    assert_eq!(story.try_start(WALK, 1.0), Err(SequencerError::NoTable));
    assert_eq!(story.try_stop(WALK), Err(SequencerError::NoTable));
    assert_eq!(
        story.call(Sequencer::stop_all),
        Err(SequencerError::NoTable)
    );
    assert_eq!(story.initialise().state(), before);
}

#[test]
fn s23_signals_gather_as_credit_until_the_front_entry_is_paid_for() {
    let mut story = acting();
    story.start(WAVE).start(WAVE);
    for (completed, credit) in [("", 1), ("done(Wave)", 0), ("", 1), ("done(Wave)", 0)] {
        assert_eq!(story.play(4.125).completed(), completed);
        assert_eq!(story.credit(), credit);
    }
    assert_eq!(story.waiting(), "");
}

#[test]
fn s23_one_signal_also_completes_the_entries_around_it_that_wait_for_nothing() {
    // Each is reported once; ACE reports it twice.
    let mut story = acting();
    story.start(PEACE).start(CHEER).start(READY).start(WAVE);
    let completed = story.play(4.5).completed();
    assert_eq!(completed, "done(Peace) done(Cheer) done(Ready)");
    assert_eq!((story.waiting().as_str(), story.credit()), ("Wave:2", 0));
}

#[test]
fn s23_a_signal_with_nothing_pending_is_ignored() {
    let mut story = acting();
    story.start(CHEER).call(Sequencer::abandon);
    assert_eq!(story.play(4.5).credit(), 0);
}

#[test]
fn s23_credit_left_when_the_queue_empties_is_lost() {
    let mut story = acting();
    story.start(CHEER).call(Sequencer::abandon);
    assert_eq!(story.start(READY).play(4.5).completed(), "done(Ready)");
    assert_eq!(story.credit(), 0);
}

#[test]
fn s23_a_surplus_signal_is_credited_to_whichever_entry_is_in_front() {
    let mut story = acting();
    story.start(WAVE).call(Sequencer::abandon);
    assert_eq!(story.start(CHEER).play(4.5).completed(), "done(Cheer)");
    assert_eq!(story.queue(), "B, Any>Cheer, Ready");
}

#[test]
fn s24_a_sweep_completes_the_front_entries_that_wait_for_nothing() {
    let mut story = acting();
    story.start(PEACE).start(READY).start(WAVE).start(READY);
    assert_eq!(story.sweep().events(), "done(Peace) done(Ready)");
    assert_eq!(story.waiting(), "Wave:2 Ready:0");
    assert_eq!(story.play(4.5).sweep().events(), "");
    assert_eq!(story.credit(), 1);
}

#[test]
fn s26_leaving_the_world_fails_every_entry_and_keeps_the_nodes() {
    let mut story = acting();
    let frame = story.start(WAVE).start(PEACE).start(WALK).play(5.5).frame();
    story.call(Sequencer::abandon);
    assert_eq!(story.events(), "failed(Wave) failed(Peace) failed(Walk)");
    assert_eq!((story.waiting().as_str(), story.credit()), ("", 0));
    assert_eq!(
        (story.queue().as_str(), story.frame()),
        ("B, Ready>Walk, Walk", frame)
    );
}

#[test]
fn s26_entering_the_world_also_removes_the_links_but_keeps_the_state() {
    let mut story = acting();
    story.start(WAVE).start(WALK).start(TURN).play(5.5).flush();
    assert_eq!(story.events(), "failed(Wave) failed(Walk) failed(Turn)");
    assert_eq!((story.waiting().as_str(), story.credit()), ("", 0));
    assert_eq!((story.queue().as_str(), story.frame()), ("Walk", 0.0));
    assert_eq!((story.listed(), story.omega().z), (vec![(TURN, 1.0)], -1.5));
}

#[test]
fn finished_actions_are_counted_whether_they_played_or_failed() {
    let mut story = acting();
    story.start(CHEER).start(WALK).start(WAVE).start(CHEER);
    assert_eq!(story.sequencer.take_finished_actions(), 0);
    story.play(4.5).flush();
    assert_eq!(story.sequencer.take_finished_actions(), 3);
    assert_eq!(story.sequencer.take_finished_actions(), 0);
}

#[test]
fn i28_only_the_newest_entry_is_marked_as_blocking_jumps() {
    let mut story = acting();
    story.sequencer.block_jumps();
    story.start(WAVE).start(CHEER).sequencer.block_jumps();
    story.start(WALK);
    let marks: Vec<_> = story.pending().iter().map(|e| e.blocks_jump).collect();
    assert_eq!(marks, [false, true, false]);
}
