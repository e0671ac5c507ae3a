use demo::{DOOR_SETUP, DOOR_TABLE, MANNEQUIN_SETUP, MANNEQUIN_TABLE};
use motion_table::{EntryFlags, HookKind, MotionCommand as M, key};

use super::*;

#[test]
fn every_record_has_its_own_id_and_every_animation_fits_its_setup() {
    assert!(RECORDS.is_sorted_by(|a, b| a.id() < b.id()));
    for (table_id, setup_id, parts) in [
        (MANNEQUIN_TABLE, MANNEQUIN_SETUP, 17),
        (DOOR_TABLE, DOOR_SETUP, 2),
    ] {
        assert_eq!(setup(setup_id).parts.len(), parts);
        for id in table(table_id).animations() {
            assert_eq!(animation(id).part_count as usize, parts);
        }
    }
}

#[test]
fn s29_only_turns_and_sidesteps_are_from_default_only_and_each_has_a_modifier() {
    let table = table(MANNEQUIN_TABLE);
    let flagged = table
        .cycles
        .iter()
        .filter(|cycle| cycle.flags.contains(EntryFlags::FROM_DEFAULT_ONLY));
    let expected = [M::NON_COMBAT, M::HAND_COMBAT]
        .map(|style| [M::SIDE_STEP_RIGHT, M::TURN_RIGHT].map(|c| key(style, c)));
    assert_eq!(
        Vec::from_iter(flagged.clone().map(|cycle| cycle.key)),
        expected.concat()
    );
    for cycle in flagged {
        let modifier = table
            .modifiers
            .iter()
            .find(|entry| entry.key == cycle.key & 0xFFFF)
            .unwrap();
        assert_eq!(
            (modifier.velocity, modifier.omega),
            (cycle.velocity, cycle.omega)
        );
        assert!(modifier.clips.is_empty());
    }
}

#[test]
fn p22_no_hook_is_on_an_end_frame_where_it_would_be_silent() {
    let mut kinds = Vec::new();
    for id in [MANNEQUIN_TABLE, DOOR_TABLE]
        .into_iter()
        .flat_map(|id| table(id).animations())
    {
        let [first, inner @ .., last] = &animation(id).hooks[..] else {
            panic!("{id} is too short");
        };
        assert!(first.is_empty() && last.is_empty(), "{id}");
        kinds.extend(inner.iter().flatten().map(|hook| hook.kind()));
    }
    kinds.sort();
    kinds.dedup();
    assert_eq!(
        kinds,
        [HookKind::SoundTable, HookKind::Attack, HookKind::Ethereal]
    );
}

#[test]
fn the_dat_holds_every_record() {
    let file = dat::Dat::new(demo::dat()).unwrap();
    for record in RECORDS.iter() {
        let bytes = file.read(record.id()).unwrap().unwrap();
        assert!(
            Record::from_bytes(&bytes).unwrap() == *record,
            "{:#X}",
            record.id()
        );
    }
}
