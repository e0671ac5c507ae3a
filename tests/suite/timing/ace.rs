//! `docs/from-ace.md`. ACE's figures are derived from that page's rules, and are not ACE's output.

use std::fs;

use super::*;
use crate::support::project_path;

const PAGE: &str = include_str!("../../../docs/from-ace.md");

fn human() -> Body {
    let dat = Dat::new(fs::read(project_path("dat-fixtures/portal.dat")).unwrap()).unwrap();
    Library::new().load(&dat, Some(TABLE), None).unwrap()
}

/// The cells of the page's table whose header starts so.
fn rows<const N: usize>(header: &str) -> Vec<[&'static str; N]> {
    let lines = PAGE.lines().skip_while(|line| !line.starts_with(header));
    let cells = |line: &'static str| {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        cells.try_into().unwrap()
    };
    let rows = lines.skip(2).take_while(|line| !line.is_empty());
    let rows: Vec<_> = rows.map(cells).collect();
    assert!(!rows.is_empty());
    rows
}

fn command(name: &str) -> M {
    Numbering::default().parse(name).unwrap()
}

fn shown<T: Into<f64>>(figures: impl IntoIterator<Item = T>) -> String {
    // So that a half rounds up, whichever side of it the float fell.
    let show = |figure: T| format!("{:.3}", figure.into() + 1e-6);
    let shown: Vec<_> = figures.into_iter().map(show).collect();
    if shown.is_empty() {
        return "none".into();
    }
    shown.join(", ")
}

fn hits(timing: &Timing) -> Vec<f64> {
    let hooks = timing.hooks.iter();
    let attacks = hooks.filter(|timed| timed.hook.kind() == HookKind::Attack);
    attacks.map(|timed| timed.seconds).collect()
}

#[test]
fn the_pages_lengths_are_right() {
    let body = human();
    for [figure, style, from, motion, speed, aces, plays, _] in rows("| Figure |") {
        let route = Route::new(command(style), command(motion)).starting_from(command(from));
        let speed = speed.parse().unwrap();
        let ace = body.ace_timing(route, speed).unwrap();
        let timing = body.time(route, speed);
        let (length, played) = match figure {
            "Link" => (ace.animation_length, timing.map(|it| it.seconds)),
            _ => (ace.cycle_length, timing.map(|it| it.cycle.unwrap().period)),
        };
        let played = played.map_or("refused".into(), shown);
        assert_eq!([shown([length]), played], [aces, plays], "{motion}");
    }
}

#[test]
fn the_pages_attacks_are_right() {
    let body = human();
    for [style, motion, fractions, aces, plays, _] in rows("| Stance |") {
        let route = Route::new(command(style), command(motion));
        let ace = body.ace_timing(route, 1.0).unwrap();
        let seconds = ace.attack_frames.iter().map(|at| at * ace.animation_length);
        assert_eq!(shown(seconds), aces);
        assert_eq!(shown(ace.attack_frames), fractions);
        assert_eq!(shown(hits(&body.time(route, 1.0).unwrap())), plays);
    }
}

fn attacker(clip: Clip, swing: AnimationBuilder) -> (Body, Route) {
    let table = table(&[PEACE]).link(PEACE, M::READY, M::ATTACK_HIGH_1, clip);
    let route = Route::new(PEACE, M::ATTACK_HIGH_1);
    (body(table, [swing.build()]), route)
}

#[test]
fn the_lengths_agree_only_where_the_high_frame_is_minus_one_or_past_the_end() {
    for (high, frames) in [(-1, 24.0), (32, 24.0), (99, 24.0), (31, 23.0)] {
        let (body, route) = attacker(Clip::new(MOVE, 8, high, -16.0), stride());
        let ace = body.ace_timing(route, 1.0).unwrap();
        assert_eq!(
            (ace.animation_length, ace.cycle_length),
            (frames / 16.0, 0.0)
        );
        assert_near(body.time(route, 1.0).unwrap().seconds.unwrap(), 1.5);
    }
}

#[test]
fn ace_lists_attacks_that_never_fire() {
    let mut swing = stride()
        .hook(4, strike())
        .hook(12, strike())
        .hook(16, strike())
        .build();
    swing.hooks[12][0].direction = -1;
    let table = table(&[PEACE]).link(
        PEACE,
        M::READY,
        M::ATTACK_HIGH_1,
        Clip::new(MOVE, 8, 16, 16.0),
    );
    let (body, route) = (body(table, [swing]), Route::new(PEACE, M::ATTACK_HIGH_1));
    let ace = body.ace_timing(route, 1.0).unwrap();
    assert_eq!(ace.attack_frames, [0.125, 0.375, 0.5]);
    assert!(hits(&body.time(route, 1.0).unwrap()).is_empty());
}

#[test]
fn a_missing_animation_adds_nothing_to_aces_length() {
    let clips = Entry::new([Clip::whole(ABSENT, 8.0), Clip::new(MOVE, 0, 8, 8.0)]);
    let table = table(&[PEACE]).link(PEACE, M::READY, M::WAVE, clips);
    let ace = body(table, [stride().build()]).ace_timing(Route::new(PEACE, M::WAVE), 1.0);
    assert_eq!(ace.unwrap().animation_length, 1.0);
}

#[test]
fn aces_figures_are_refused_for_an_infinite_speed_or_too_many_hooks() {
    let flurry = (0..4097).fold(stride(), |swing, _| swing.hook(1, strike()));
    let (body, route) = attacker(Clip::whole(MOVE, 16.0), flurry);
    assert_eq!(body.ace_timing(route, 1.0), Err(TimingError::TooLong));
    assert_eq!(
        body.ace_timing(route, f32::INFINITY),
        Err(TimingError::InvalidSpeed(f32::INFINITY))
    );
}
