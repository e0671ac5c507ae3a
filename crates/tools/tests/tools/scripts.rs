//! Scripts and their tables in all three tools.

use acmotion::{HookPayload, Numbering};
use motion_table::{Script, ScriptBuilder, ScriptId, ScriptTableBuilder, ScriptTableId};
use tools::lint::{Lint, check};
use tools::{Filter, Id, Selection, bundle, inspect};

use super::*;

const EFFECTS: ScriptTableId = ScriptTableId(0x3400_0001);

fn id(number: u32) -> ScriptId {
    ScriptId(0x3300_0000 + number)
}

fn call(number: u32, pause: f32) -> HookPayload {
    let script = id(number).0;
    HookPayload::CallPES { script, pause }
}

fn script(number: u32, seconds: f64, hook: HookPayload) -> Script {
    ScriptBuilder::new(id(number)).hook(seconds, hook).build()
}

/// The setup plays 1, which loops with 2. Its table has 3, and its animation calls 4 and the
/// absent 9. Nothing names 5.
fn original() -> Dat<Vec<u8>> {
    let calling = animation(EXTRA).hook(1, call(4, 0.0)).hook(2, call(9, 0.0));
    let model = setup(2).default_animation(EXTRA).default_script(id(1));
    let effects = ScriptTableBuilder::new(EFFECTS).script(0x58, 1.0, id(3));
    let sound = |number| stored(script(number, 0.0, HookPayload::SoundTable { sound: 1 }));
    let records = [
        stored(model.default_script_table(EFFECTS).build()),
        stored(calling.build()),
        stored(effects.build()),
        stored(script(1, 0.5, call(2, 0.0))),
        stored(script(2, 0.0, call(1, 0.0))),
    ];
    file(records.into_iter().chain([3, 4, 5].map(sound)))
}

fn lints(dat: &Dat<Vec<u8>>, only: Option<u32>) -> Vec<(Lint, u32)> {
    let report = check(dat, only, Numbering::Final, &mut |_, _| {}).unwrap();
    let findings = report.findings.iter();
    findings.map(|found| (found.lint, found.record.0)).collect()
}

#[test]
fn a_bundle_follows_setups_animations_tables_and_calls_to_their_scripts() {
    let held = |setups: &[u32], scripts: &[u32]| {
        let selection = Selection {
            setups: setups.into(),
            scripts: scripts.into(),
            ..Selection::default()
        };
        let (bytes, contents) = bundle(&original(), &selection, &mut |_, _| {}).unwrap();
        assert_eq!(contents.script_tables, 1);
        assert_eq!(contents.missing_scripts, [Id(id(9).0)]);
        let dat = Dat::new(bytes).unwrap();
        Vec::from_iter((1..10).filter(|&number| dat.read(id(number).0).unwrap().is_some()))
    };
    assert_eq!(held(&[SETUP.0], &[]), [1, 2, 3, 4]);
    assert_eq!(held(&[SETUP.0], &[id(5).0]), [1, 2, 3, 4, 5]);
    assert_eq!(held(&[], &[]), [1, 2, 3, 4, 5]);
}

#[test]
fn inspect_counts_scripts_and_shows_their_hooks_in_order() {
    let census = inspect::census(&original(), Filter::default(), &mut |_, _| {}).unwrap();
    assert_eq!((census.scripts, census.script_tables), (5, 1));

    let late_first = ScriptBuilder::new(id(1)).hook(2.0, call(7, 0.0));
    let dat = file([stored(late_first.hook(1.0, HookPayload::NoOp).build())]);
    let shown = |dat: &Dat<_>, id| {
        serde_json::to_value(inspect::record(dat, id, Filter::default()).unwrap()).unwrap()
    };
    let script = shown(&dat, id(1).0);
    assert_eq!(script["hooks"][0]["kind"], "NoOp");
    assert_eq!(script["hooks"][1]["fields"]["script"], "0x33000007");
    let table = shown(&original(), EFFECTS.0);
    assert_eq!(table["scripts"][0]["script"], "0x33000003");
}

#[test]
fn a_loop_that_takes_time_is_sound_and_an_absent_script_is_found_from_the_setup() {
    for only in [None, Some(SETUP.0)] {
        assert_eq!(lints(&original(), only), [(Lint::MissingScript, EXTRA.0)]);
    }
}

#[test]
fn scripts_that_hang_crash_or_cannot_be_chosen_are_found() {
    let mut effects = ScriptTableBuilder::new(EFFECTS)
        .script(1, 1.0, id(3))
        .script(1, 0.5, id(3))
        .build();
    effects.groups.push(effects.groups[0].clone());
    let dat = file([
        stored(script(1, 0.0, call(2, 0.0))),
        stored(script(2, 0.0, call(1, 0.0))),
        stored(script(3, 0.0, call(3, 0.5))),
        stored(script(4, 0.0, call(3, 0.0))),
        stored(script(5, f64::NAN, HookPayload::NoOp)),
        stored(ScriptBuilder::new(id(6)).build()),
        cut_short(script(7, 0.0, HookPayload::NoOp)),
        stored(effects),
    ]);
    let expected = [
        (Lint::EndlessScript, id(1).0),
        (Lint::EndlessScript, id(2).0),
        (Lint::Unplayable, id(5).0),
        (Lint::DamagedRecord, id(7).0),
        (Lint::EmptyScript, id(6).0),
        (Lint::UnreachableScript, EFFECTS.0),
        (Lint::UnreachableScript, EFFECTS.0),
    ];
    assert_eq!(lints(&dat, None), expected);
}
