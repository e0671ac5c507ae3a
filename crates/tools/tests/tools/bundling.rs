use acmotion::{Actor, Library, Spawn};
use motion_table::Animation;
use tools::{Contents, Id, Selection, bundle};

use super::*;

const OTHER_TABLE: TableId = TableId(0x0900_0002);
const SCENERY: SetupId = SetupId(0x0200_0002);
const FLAG: AnimationId = AnimationId(0x0300_0003);

fn original() -> Dat<Vec<u8>> {
    let other =
        TableBuilder::new(OTHER_TABLE, PEACE).cycle(PEACE, M::READY, Clip::whole(EXTRA, 30.0));
    file([
        stored(
            table()
                .cycle(PEACE, M::DEAD, Clip::whole(ABSENT, 30.0))
                .build(),
        ),
        stored(other.build()),
        stored(animation(EXTRA).build()),
        stored(animation(FLAG).build()),
        cut_short(animation(AnimationId(0x0300_0004)).build()),
        stored(setup(2).default_table(OTHER_TABLE).build()),
        stored(
            SetupBuilder::new(SCENERY, [])
                .default_animation(FLAG)
                .build(),
        ),
        (0x0600_0001, vec![1]),
    ])
}

fn bundled(tables: &[u32], setups: &[u32], timing_only: bool) -> (Dat<Vec<u8>>, Contents) {
    let selection = Selection {
        tables: tables.into(),
        setups: setups.into(),
        timing_only,
        ..Selection::default()
    };
    let (bytes, contents) = bundle(&original(), &selection, &mut |_, _| {}).unwrap();
    (Dat::new(bytes).unwrap(), contents)
}

fn ids(dat: &Dat<Vec<u8>>) -> Vec<u32> {
    let ids = dat.entries().unwrap().into_iter().map(|entry| entry.id);
    ids.filter(|&id| id != acmotion::dat::ITERATION_ID)
        .collect()
}

#[test]
fn a_bundle_holds_what_was_chosen_and_what_that_names_byte_for_byte() {
    let (all, _) = bundled(&[], &[], false);
    assert_eq!(
        ids(&all),
        [
            SETUP.0,
            SCENERY.0,
            IDLE.0,
            EXTRA.0,
            FLAG.0,
            TABLE.0,
            OTHER_TABLE.0
        ]
    );
    for id in ids(&all) {
        assert_eq!(all.read(id).unwrap(), original().read(id).unwrap());
    }
    let (one, contents) = bundled(&[TABLE.0, TABLE.0], &[], false);
    assert_eq!(ids(&one), [SETUP.0, SCENERY.0, IDLE.0, FLAG.0, TABLE.0]);
    assert_eq!(contents.missing_animations, [Id(ABSENT.0)]);
    assert_eq!(contents.default_tables_left_out, [Id(OTHER_TABLE.0)]);
}

#[test]
fn an_object_made_from_a_named_setup_alone_is_the_same_from_the_bundle() {
    for setup in [SETUP, SCENERY] {
        let (bundle, contents) = bundled(&[TABLE.0], &[setup.0], true);
        let [from_bundle, from_original] = [bundle, original()].map(|dat| {
            let body = Library::new().load(&dat, None, Some(setup)).unwrap();
            Actor::new(body, Spawn::object()).snapshot()
        });
        assert_eq!(from_bundle, from_original);
        assert_eq!(contents.default_tables_left_out, []);
    }
}

#[test]
fn a_timing_only_bundle_drops_the_part_frames_and_nothing_else() {
    let read =
        |dat: Dat<Vec<u8>>| Animation::from_bytes(&dat.read(IDLE.0).unwrap().unwrap()).unwrap();
    assert_eq!(
        read(bundled(&[], &[], true).0),
        read(original()).without_part_frames()
    );
}

#[test]
fn a_needed_record_that_is_damaged_is_refused_by_name() {
    let dat = file([
        stored(
            table()
                .cycle(PEACE, M::DEAD, Clip::whole(EXTRA, 30.0))
                .build(),
        ),
        cut_short(animation(EXTRA).build()),
    ]);
    let error = bundle(&dat, &Selection::default(), &mut |_, _| {}).unwrap_err();
    assert!(
        error.to_string().starts_with("animation 0x03000002:"),
        "{error}"
    );
}
