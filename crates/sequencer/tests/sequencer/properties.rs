//! What holds for any calls on any table, hostile ones included.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::harness::*;

/// Few enough that requests meet entries, with odd mixtures of class bits among them.
const COMMANDS: [M; 12] = [
    READY,
    WALK,
    TURN,
    SIDE,
    JUMP,
    WAVE,
    SWORD,
    PEACE,
    M(0xF000_0011),
    M(0x3000_0012),
    M(0xA000_0013),
    M::NONE,
];
const STYLES: [M; 3] = [PEACE, SWORD, M(0xF000_0011)];

fn command() -> impl Strategy<Value = M> {
    select(&COMMANDS)
}

/// Mostly one of `usual`, and now and then an extreme.
fn number(usual: &'static [f32]) -> impl Strategy<Value = f32> {
    let extreme = select(&[0.0, -0.0, SMALL, 3e-4, 1e-30, 1e7, -1e7, 1e15]);
    prop_oneof![12 => select(usual), 1 => extreme]
}

fn entry() -> impl Strategy<Value = Entry> {
    let name = select(&["A", "B", "L", "missing"]);
    let clip = (name, -1..5, -1..5, number(&[30.0, -30.0, 7.0]))
        .prop_map(|(name, low, high, rate)| Clip::new(id(name), low, high, rate));
    let flags = select(&[0, 0, 0, 1, 2, 2, 0xFF]).prop_map(EntryFlags::from_bits_retain);
    (vec(clip, 0..3), flags, number(&[0.0, 1.5])).prop_map(|(clips, flags, n)| {
        let entry = Entry::new(clips).with_flags(flags);
        entry.with_velocity([n, 0.0, 0.0]).with_omega([0.0, 0.0, n])
    })
}

prop_compose! {
    /// Entries are drawn from a small pool, which keeps a dense table cheap to make.
    fn table()(
        pool in vec(entry(), 7),
        rests in vec(prop_oneof![3 => Just(READY), 1 => command()], 3),
        choices in vec(any::<u64>(), STYLES.len() * COMMANDS.len()),
    ) -> MotionTable {
        let mut table = TableBuilder::new(TABLE, PEACE);
        let mut choices = choices.into_iter().map(u64::to_le_bytes);
        for (style, rest) in STYLES.into_iter().zip(rests) {
            table = table.style(style, rest);
            for (from, choice) in COMMANDS.into_iter().zip(&mut choices) {
                let [cycle, modifier, links @ ..] = choice.map(usize::from);
                if let Some(entry) = pool.get(cycle % 8) {
                    table = table.cycle(style, from, entry.clone());
                }
                if let Some(entry) = pool.get(modifier % 10) {
                    table = table.modifier(style, from, entry.clone());
                }
                for link in links {
                    table = table.link(style, from, COMMANDS[link % 12], pool[link % 7].clone());
                }
            }
        }
        MotionTable::from_bytes(&table.build().to_bytes().unwrap()).unwrap()
    }
}

#[derive(Clone, Copy, Debug)]
enum Call {
    Start(M, f32),
    Stop(M),
    StopAll,
    Initialise,
    Advance(f32),
    Sweep,
    Flush,
    Abandon,
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    use Call::*;
    let speed = prop_oneof![20 => number(&[1.0, 1.0, 2.5, -1.0]), 1 => Just(f32::NAN)];
    let call = prop_oneof![
        8 => (command(), speed).prop_map(|(command, speed)| Start(command, speed)),
        2 => command().prop_map(Stop),
        4 => number(&[0.033, 0.033, 0.2, -0.05]).prop_map(Advance),
        2 => select(&[StopAll, Initialise, Sweep, Sweep, Flush, Abandon]),
    ];
    vec(call, 1..48)
}

/// Returns the root motion, which is the identity for every call but an advance.
fn perform(story: &mut Story, call: Call) -> Transform {
    match call {
        Call::Start(command, speed) => _ = story.try_start(command, speed),
        Call::Stop(command) => _ = story.try_stop(command),
        Call::StopAll => _ = story.stop_all(),
        Call::Initialise => _ = story.initialise(),
        Call::Advance(seconds) => return story.advance(seconds),
        Call::Sweep => _ = story.sweep(),
        Call::Flush => _ = story.flush(),
        Call::Abandon => story.call(Sequencer::abandon),
    }
    Transform::IDENTITY
}

fn begin(table: MotionTable, strict: bool) -> Story {
    let settings = strict.then(Settings::strict_retail).unwrap_or_default();
    let reels = ["A", "B", "L"].map(|name| reel(counter(name)));
    let load = |id| reels.iter().find(|reel| reel.id() == id).cloned();
    let mut story = Story::on(Rig::lenient(&table, load, settings).unwrap());
    story.initialise();
    story
}

/// The cursor is on the first node, and within its node's range even when looking ahead.
fn assert_cursor_in_range(story: &Story) {
    let shown = story.playhead().frame(story.rig());
    assert_eq!(
        shown,
        story.nodes().next().map(|node| (node, story.frame()))
    );
    assert!(shown.is_some() || story.frame() == 0.0);
    let later = story.playhead().ahead(0.1).frame(story.rig());
    for (node, position) in shown.into_iter().chain(later) {
        let frames = f64::from(node.low)..f64::from(node.high + 1);
        assert!(frames.contains(&position), "{position} in {node:?}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn p12_any_calls_end_with_the_cursor_on_the_first_node_and_the_last_one_looping(
        table in table(), strict: bool, calls in calls(),
    ) {
        let mut story = begin(table, strict);
        for call in calls {
            let before: Vec<_> = story.nodes().collect();
            let offset = perform(&mut story, call);
            let nodes: Vec<_> = story.nodes().collect();

            assert_cursor_in_range(&story);
            if let Call::Advance(_) | Call::Flush = call {
                prop_assert!(before.ends_with(&nodes));
                prop_assert_eq!(nodes.last(), before.last());
            }
            prop_assert!(offset.is_finite() && nodes.iter().all(|node| node.rate.is_finite()));
            prop_assert!(story.velocity().is_finite() && story.omega().is_finite());
        }
    }

    #[test]
    fn s22_every_accepted_request_completes_once_and_in_order(
        table in table(), strict: bool, calls in calls(),
    ) {
        let mut story = begin(table, strict);
        let (mut accepted, mut completed) = (vec![READY], Vec::new());
        for call in calls.into_iter().chain([Call::Abandon]) {
            perform(&mut story, call);
            if let Some(WalkStep::Outcome(Ok(_))) = story.log.steps.last() {
                accepted.push(if let Call::Start(command, _) = call { command } else { READY });
            }
            for event in &story.log.events {
                if let Event::Done(command, _) = *event {
                    completed.push(command);
                }
            }
        }
        prop_assert_eq!(completed, accepted);
    }

    #[test]
    fn a_clone_continues_exactly_as_its_original(
        table in table(), strict: bool, calls in calls(),
    ) {
        let mut story = begin(table, strict);
        let (first, rest) = calls.split_at(calls.len() / 2);
        for &call in first {
            perform(&mut story, call);
        }
        let mut clone = story.clone();
        let trace = |story: &mut Story| -> Vec<_> {
            let step = |&call| {
                let offset = <[f32; 7]>::from(perform(story, call)).map(f32::to_bits);
                (offset, story.state(), story.log.events.clone(), story.log.hazards.clone())
            };
            rest.iter().map(step).collect()
        };
        prop_assert_eq!(trace(&mut story), trace(&mut clone));
    }

    #[test]
    fn a_settled_sequencer_is_not_changed_by_a_step(
        table in table(), strict: bool, calls in calls(),
    ) {
        let mut story = begin(table, strict);
        for call in calls {
            perform(&mut story, call);
            if story.is_settled() {
                let before = story.state();
                prop_assert_eq!(story.advance(0.2), Transform::IDENTITY);
                prop_assert_eq!(story.sweep().state(), before);
            }
        }
    }
}
