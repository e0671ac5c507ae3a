//! What `verify` makes of the retail client's logs, and of captures that are built from them.

use replay::recording::{Score, Tally, Verdict, verify};

use crate::session::{Sent, capture, forwarded, send};
use crate::{LOGS, Recordings, human, human_dat, open};

tests![
    each_log_has_its_score,
    a_key_held_through_a_stance_runs_on,
    no_lost_packet_causes_a_miss,
    no_late_packet_causes_a_miss,
    appended_and_doubled_captures_score_as_the_clean_ones,
];

/// A log; its exact, near, missed, idle and skipped intervals; its matched, missing, extra and
/// excused messages; and the same of its position reports.
type Row = (&'static str, [u64; 5], [u64; 4], [u64; 4]);

#[rustfmt::skip]
const SCORES: [Row; 19] = [
    ("logs/move-to.jsonl", [40, 0, 0, 5, 11], [54, 0, 0, 4], [27, 0, 0, 4]),
    ("logs/run-turn-jump.jsonl", [6, 0, 0, 10, 1], [16, 0, 0, 3], [4, 0, 0, 2]),
    ("logs/running-jump.jsonl", [33, 0, 1, 2, 4], [33, 0, 0, 8], [3, 0, 0, 8]),
    ("logs/stance-and-backwards.jsonl", [5, 0, 0, 1, 3], [10, 0, 0, 1], [6, 0, 0, 1]),
    ("logs/standing-jumps.jsonl", [3, 0, 0, 8, 4], [16, 0, 0, 1], [4, 0, 0, 1]),
    ("more-logs/death-and-release.jsonl", [0, 0, 0, 0, 3], [0, 1, 1, 6], [0, 1, 1, 3]),
    ("more-logs/door-and-backsteps.jsonl", [11, 5, 0, 5, 17], [36, 0, 0, 4], [7, 0, 0, 4]),
    ("more-logs/drop-and-climb.jsonl", [7, 0, 0, 0, 1], [7, 0, 0, 2], [5, 0, 0, 2]),
    ("more-logs/emote.jsonl", [4, 0, 0, 9, 5], [17, 1, 1, 2], [5, 0, 0, 2]),
    ("more-logs/hold-w-through-stance.jsonl", [10, 0, 0, 3, 7], [18, 2, 2, 2], [9, 2, 2, 2]),
    ("more-logs/log-off-under-server.jsonl", [0, 0, 0, 0, 1], [1, 0, 0, 1], [1, 0, 0, 1]),
    ("more-logs/login-and-remote-jump.jsonl", [6, 0, 0, 7, 2], [14, 1, 1, 2], [2, 1, 1, 1]),
    ("more-logs/long-level-run.jsonl", [42, 0, 0, 0, 3], [46, 0, 0, 1], [23, 0, 0, 1]),
    ("more-logs/npc-with-spear.jsonl", [0, 0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]),
    ("more-logs/parent-before-create.jsonl", [0, 0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]),
    ("more-logs/pick-up.jsonl", [0, 0, 0, 0, 0], [0, 0, 0, 2], [0, 0, 0, 1]),
    ("more-logs/recall-with-key-held.jsonl", [9, 1, 0, 8, 4], [22, 0, 0, 1], [3, 0, 0, 1]),
    ("more-logs/town-arrival.jsonl", [9, 1, 1, 4, 16], [31, 0, 0, 1], [9, 0, 0, 1]),
    ("more-logs/wield-and-unwield.jsonl", [0, 0, 0, 0, 0], [0, 0, 0, 2], [0, 0, 0, 1]),
];

fn score(file: Vec<u8>) -> Score {
    verify(&mut open(file), &human_dat(), &human()).unwrap()
}

fn each_log_has_its_score(recordings: &Recordings) {
    let found = SCORES.map(|(name, ..)| {
        let score = score(recordings.read(name));
        assert_eq!(score.idle_mismatched, 0, "{name}");
        let counts = |tally: Tally| [tally.matched, tally.missing, tally.extra, tally.apart];
        let intervals = [
            score.exact,
            score.near,
            score.missed,
            score.idle,
            score.skipped,
        ];
        (
            name,
            intervals,
            counts(score.messages.all),
            counts(score.messages.positions),
        )
    });
    assert_eq!(found, SCORES);
}

fn a_key_held_through_a_stance_runs_on(recordings: &Recordings) {
    let score = score(recordings.read("more-logs/hold-w-through-stance.jsonl"));
    // The server orders Magic at 29.735, and the client sends no state until 35.024.
    let silent = score
        .intervals
        .iter()
        .find(|interval| interval.start > 31.0)
        .unwrap();
    assert_eq!(silent.verdict, Verdict::Exact);
    assert!(silent.comparison.unwrap().played.forward > 5.0);
}

/// Spoils each packet in turn, given its place and that of the next one to go the same way, and
/// lists the intervals that become inexact. Nothing can show that a first or last one is lost.
fn spoil_each(
    recordings: &Recordings,
    spoil: fn(&mut Vec<Sent>, usize, usize),
) -> Vec<(&'static str, usize, Verdict)> {
    let mut blamed = Vec::new();
    for name in LOGS {
        let clean = send(&recordings.read(name), 2, 0.0);
        let known: Vec<_> = score(capture(&clean)).inexact.iter().map(|i| i.t).collect();
        for at in 0..clean.len() {
            let same_way = |&other: &usize| clean[other].direction == clean[at].direction;
            let (Some(_), Some(next)) =
                ((0..at).find(same_way), (at + 1..clean.len()).find(same_way))
            else {
                continue;
            };
            let mut packets = clean.clone();
            spoil(&mut packets, at, next);
            let inexact = score(capture(&packets)).inexact.into_iter();
            let new = inexact.filter(|interval| !known.contains(&interval.t));
            blamed.extend(new.map(|interval| (name, at, interval.verdict)));
        }
    }
    blamed
}

fn no_lost_packet_causes_a_miss(recordings: &Recordings) {
    let blamed = spoil_each(recordings, |packets, at, _| drop(packets.remove(at)));
    assert_eq!(blamed, []);
}

fn no_late_packet_causes_a_miss(recordings: &Recordings) {
    let blamed = spoil_each(recordings, |packets, at, next| {
        let time = packets[next].time + 0.001;
        let late = packets.remove(at);
        packets.insert(next, late.resent_at(time));
    });
    assert_eq!(blamed, []);
}

fn appended_and_doubled_captures_score_as_the_clean_ones(recordings: &Recordings) {
    let rows = || SCORES.iter().filter(|row| LOGS.contains(&row.0));
    let clean: [u64; 5] = std::array::from_fn(|at| rows().map(|row| row.1[at]).sum());
    let sessions = LOGS.iter().zip(0..);
    let appended: Vec<_> = sessions
        .flat_map(|(name, n)| send(&recordings.read(name), 2, f64::from(n) * 3600.0))
        .collect();
    for packets in [forwarded(&appended), appended] {
        let score = score(capture(&packets));
        assert_eq!(
            [
                score.exact,
                score.near,
                score.missed,
                score.idle,
                score.skipped
            ],
            clean
        );
    }
}
