//! What the table walk tells its observer, and the words of refusals and hazards.

use crate::harness::*;

fn found(lookup: Lookup) -> WalkStep {
    let found = true;
    WalkStep::Lookup { lookup, found }
}

fn absent(lookup: Lookup) -> WalkStep {
    let found = false;
    WalkStep::Lookup { lookup, found }
}

fn cycle(style: M, substate: M) -> Lookup {
    Lookup::Cycle { style, substate }
}

fn link(style: M, from: M, to: M) -> Lookup {
    Lookup::Link { style, from, to }
}

fn lookups(story: &Story) -> Vec<WalkStep> {
    let steps = story.log.steps.iter().copied();
    steps
        .filter(|step| matches!(step, WalkStep::Lookup { .. }))
        .collect()
}

/// The steps that say how the queue changed.
fn edits(story: &Story) -> Vec<WalkStep> {
    use WalkStep::{Queued, Skipped, Trimmed};
    let steps = story.log.steps.iter().copied();
    steps
        .filter(|step| matches!(step, Queued(_) | Skipped(_) | Trimmed(_)))
        .collect()
}

fn all_queued(story: &Story) -> Vec<WalkStep> {
    story.nodes().map(WalkStep::Queued).collect()
}

#[track_caller]
fn spans(story: &Story, first: WalkStep, outcome: Result<u16, SequencerError>) {
    let steps = &story.log.steps;
    assert_eq!(steps[0], first);
    let is_outcome = |step: &WalkStep| matches!(step, WalkStep::Outcome(_));
    let end = steps.iter().position(is_outcome).unwrap();
    assert_eq!(steps[end..], [WalkStep::Outcome(outcome)]);
}

#[test]
fn each_request_opens_with_what_was_asked_and_closes_with_its_outcome() {
    let start = |command, speed| WalkStep::Start { command, speed };
    let mut story = Story::new(example());
    spans(story.start_at(WALK, -2.0), start(WALK, -2.0), Ok(1));
    spans(story.start(RUN), start(RUN, 1.0), Ok(2));
    spans(story.stop(RUN), WalkStep::Stop(RUN), Ok(1));
    spans(story.stop_all(), WalkStep::StopAll, Ok(0));
    spans(story.initialise(), WalkStep::Initialise, Ok(0));

    story.refuses(WAVE);
    spans(&story, start(WAVE, 1.0), Err(SequencerError::NoRoute));
    story.try_start(WALK, 1e38).unwrap_err();
    spans(
        &story,
        start(WALK, 1e38),
        Err(SequencerError::InvalidNumber),
    );
    let mut scenery = Story::on(Rig::scenery(None, Settings::default()));
    scenery.try_stop(WALK).unwrap_err();
    spans(&scenery, WalkStep::Stop(WALK), Err(SequencerError::NoTable));
}

#[test]
fn s7_s12_s14_a_substates_lookups_are_reported_with_their_answers() {
    let mut story = Story::new(example().stance(SWORD, READY).links(SWORD, &[(ANY, WALK)]));
    assert_eq!(
        lookups(story.start(SWORD).start(WALK)),
        [
            absent(cycle(SWORD, WALK)),
            found(cycle(PEACE, WALK)),
            absent(link(SWORD, READY, WALK)),
            found(link(SWORD, ANY, WALK)),
        ]
    );
}

#[test]
fn s3_s17_a_modifiers_lookups_are_reported() {
    let modifier = |style| Lookup::Modifier {
        style,
        command: JUMP,
    };
    let mut story = Story::new(bare().modifier(ANY, JUMP, pushes(1.0)));
    assert_eq!(
        lookups(story.start(JUMP)),
        [
            found(cycle(PEACE, READY)),
            absent(modifier(PEACE)),
            found(modifier(ANY)),
        ]
    );
}

#[test]
fn s11_a_styles_lookups_are_reported() {
    let mut story = Story::new(bare().style(SWORD, CROUCH));
    story.refuses(BOW);
    assert_eq!(lookups(&story), [absent(Lookup::Default { style: BOW })]);
    story.refuses(SWORD);
    let default = found(Lookup::Default { style: SWORD });
    assert_eq!(lookups(&story), [default, absent(cycle(SWORD, CROUCH))]);
}

#[test]
fn queued_nodes_are_reported_as_they_will_play_each_with_its_role() {
    let table = example()
        .link(PEACE, READY, WAVE, range("A", 1, 9, 8.0))
        .modifier(ANY, JUMP, plays(&["Up"]));
    let roles = |story: &Story| story.nodes().map(|node| node.role).collect::<Vec<_>>();
    let mut story = Story::new(table);
    story.be_in(WALK, 2.0).start_at(WAVE, 3.0);
    assert_eq!(edits(&story), all_queued(&story));
    let expected = [Role::Link, Role::Action, Role::Link, Role::Cycle];
    assert_eq!(roles(&story), expected);

    story.flush().start_at(JUMP, 3.0);
    assert_eq!(edits(&story), all_queued(&story)[..1]);
    assert_eq!(roles(&story), [Role::Modifier, Role::Cycle]);
}

#[test]
fn p8_a_skipped_animation_is_reported() {
    let mut story = Story::new(linked(plays(&["missing"]), plays(&["C"])));
    story.start(WALK);
    let skipped = WalkStep::Skipped(id("missing"));
    assert_eq!(edits(&story), [skipped, all_queued(&story)[0]]);
}

#[test]
fn s25_a_trim_is_reported_after_the_nodes_that_caused_it() {
    let mut story = Story::new(example());
    story.start(WALK).start(RUN).start(WALK);
    assert_eq!(edits(&story)[2..], [WalkStep::Trimmed(2)]);
}

#[track_caller]
fn says(story: &Story, rules: &[&str]) {
    assert_eq!(story.rules(), rules);
}

#[test]
fn each_rule_that_takes_effect_says_what_it_did() {
    let table = example()
        .stance(SWORD, READY)
        .links(PEACE, &[(READY, WAVE), (READY, SWORD)])
        .modifier(ANY, JUMP, plays(&["Up"]));
    let s = &mut Story::new(table);
    let added = "S17 Jump: is added to the current cycle as a modifier";
    let direct = |name| format!("S14 {name}: becomes the cycle, by a direct link");

    says(s.start(PEACE), &["S11 Peace: is the stance already"]);
    says(s.start(WAVE), &["S15 Wave: plays ahead of the cycle"]);
    says(
        s.start(TURN),
        &["S14 Turn: starts at once, as no link leads there"],
    );
    let kept = "S9 Ready: does not interrupt a turn or sidestep on the spot";
    says(s.start(READY), &[kept]);
    says(s.start(SWORD), &["S11 Sword: changes the stance"]);
    let entered = "S21 Peace: enters the table's default state";
    says(s.initialise(), &[entered]);
    says(s.start(WALK), &[&direct("Walk")]);
    let in_place = "S13 Walk: is playing already, so only its speed changes";
    says(s.start_at(WALK, 2.0), &[in_place]);
    says(
        s.start_at(WALK, 2.0),
        &["S13 Walk: is playing already at that speed"],
    );
    let detour = "S16 Wave: plays through the stance's default";
    says(s.start(WAVE), &[detour]);
    let played = "D2 Jump: its animations play ahead of the cycle";
    says(s.start(JUMP), &[added, played]);
    let stopped = "S19 Walk: stops, giving way to the stance's default";
    let afresh = "S18 Jump: is applied afresh to the new cycle";
    says(s.stop(WALK), &[stopped, &direct("Ready"), afresh, added]);
    says(s.stop(JUMP), &["S19 Jump: stops as a modifier"]);
}

#[test]
fn s31_a_modifier_without_animations_does_not_mention_d2() {
    let mut story = Story::new(bare().modifier(ANY, JUMP, pushes(1.0)));
    assert_eq!(story.start(JUMP).times_applied("D2"), 0);
}

#[test]
fn each_rule_that_bars_the_way_says_why() {
    let run = plays(&["Run"]).with_flags(EntryFlags::NO_MODIFIERS);
    let mut story =
        Story::uninitialised(Settings::default(), example().cycle(PEACE, RUN, run), None);
    story.refuses(RUN);
    let stateless = "S8 Run: the table has no default state to start from";
    says(&story, &[stateless]);

    story.initialise().start(RUN).refuses(TURN);
    let barred = [
        "S12 Turn: can become the cycle only from the stance's default",
        "S17 Turn: the current cycle takes no modifiers",
        "S10 Turn: no rule applies",
    ];
    says(&story, &barred);

    story.try_stop(TURN).unwrap_err();
    let idle = "S19 Turn: is neither the cycle nor an active modifier";
    says(&story, &[idle]);
}

#[test]
fn refusals_and_hazards_name_their_cause() {
    let messages: [(&dyn std::error::Error, &str); 9] = [
        (&SequencerError::NoTable, "no motion table"),
        (&SequencerError::NoRoute, "no way to do that"),
        (&SequencerError::InvalidNumber, "not finite or is too large"),
        (&Hazard::TimeDiscarded, "the rest of its time was discarded"),
        (&Hazard::HooksDropped, "too many hooks"),
        (&Hazard::MotionOverflow, "root motion overflowed"),
        (&Hazard::Backlog, "requests outran playback"),
        (&Hazard::ModifierLoop, "modifiers displace each other"),
        (&Hazard::StopLoop, "could not be stopped"),
    ];
    for (error, cause) in messages {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_request_says_where_the_object_stood() {
    let mut story = Story::new(example());
    story.start_at(WALK, 2.0).start(RUN);
    let (style, substate, speed) = (PEACE, WALK, 2.0);
    assert_eq!(
        story.log.steps[1],
        WalkStep::Standing {
            style,
            substate,
            speed
        }
    );
}
