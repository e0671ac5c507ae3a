//! Physics scripts and their tables.

use motion_table::*;

use crate::{bytes, refusal};

const SCRIPT: &str = "
    01 00 00 33  02 00 00 00
    00 00 00 00 00 00 E0 3F  05 00 00 00 00 00 00 00  02 34 12 00  # 0.5 s: ReplaceObject, padded
    00 00 00 00 00 00 00 00  13 00 00 00 FF FF FF FF  02 00 00 33 00 00 80 3F  # 0 s: CallPES";

const TABLE: &str = "
    01 00 00 34  02 00 00 00
    58 00 00 00  02 00 00 00  00 00 80 3E 01 00 00 33  00 00 80 3F 02 00 00 33
    58 00 00 00  01 00 00 00  00 00 00 41 03 00 00 33  # the same type again";

fn sound(sound: u32) -> HookPayload {
    HookPayload::SoundTable { sound }
}

#[test]
fn b49_a_script_keeps_its_stored_order_and_its_bytes() {
    let script = Script::from_bytes(&bytes(SCRIPT)).unwrap();
    let cues = script.cues.iter().map(|cue| (cue.seconds, cue.hook.kind()));
    assert_eq!(
        Vec::from_iter(cues),
        [(0.5, HookKind::ReplaceObject), (0.0, HookKind::CallPES)]
    );
    assert_eq!(script.length(), 0.5);
    assert_eq!(Vec::from_iter(script.calls()), [ScriptId(0x3300_0002)]);
    assert_eq!(Record::from(script).to_bytes().unwrap(), bytes(SCRIPT));
}

#[test]
fn b49_a_playable_script_is_sorted_and_equal_times_keep_their_order() {
    let script = ScriptBuilder::new(ScriptId(0x3300_0001))
        .hook(1.0, sound(3))
        .hook(0.0, sound(1))
        .hook(-0.0, sound(2));
    let cues = script.build().into_playable().unwrap().cues;
    let order = Vec::from_iter(cues.iter().map(|cue| cue.hook.payload));
    assert_eq!(order, [1, 2, 3].map(sound));
}

#[test]
fn b51_the_first_group_of_a_type_and_its_first_sufficient_limit_choose() {
    let table = ScriptTable::from_bytes(&bytes(TABLE)).unwrap();
    let chosen = [0.25, 0.5, 1.5, f32::NAN].map(|intensity| table.choose(0x58, intensity));
    let [weak, strong] = [0x3300_0001, 0x3300_0002].map(ScriptId).map(Some);
    assert_eq!(chosen, [weak, strong, None, None]);
    assert_eq!(table.choose(0x59, 0.0), None);
    assert_eq!(Record::from(table).to_bytes().unwrap(), bytes(TABLE));
}

#[test]
fn a_script_that_would_poison_an_object_is_not_playable() {
    let swell = |end| HookPayload::Scale { end, seconds: 1.0 };
    for (seconds, hook) in [(f64::NAN, swell(2.0)), (0.0, swell(f32::INFINITY))] {
        let script = ScriptBuilder::new(ScriptId(0x3300_0001)).hook(0.0, sound(1));
        let error = script.hook(seconds, hook).build().into_playable();
        assert_eq!(
            error.unwrap_err().to_string(),
            "physics script 0x33000001: hook 1 has a number that is not finite"
        );
    }
}

#[test]
fn a_script_or_table_that_is_cut_short_or_overcounted_is_refused() {
    for whole in [bytes(SCRIPT), bytes(TABLE)] {
        for length in 8..whole.len() {
            assert!(refusal(&whole[..length]).contains("cut short"), "{length}");
        }
    }
    assert_eq!(
        refusal(&bytes("01 00 00 34  FF FF FF FF")),
        "script table 0x34000001: type list cut short: no room for a count of 4294967295 at byte 8"
    );
}
