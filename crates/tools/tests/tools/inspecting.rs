use acmotion::{HookPayload, Numbering, Vec3};
use motion_table::Entry;
use serde_json::{Value, json};
use tools::Filter;
use tools::inspect::{census, record};

use super::*;

fn sample() -> Dat<Vec<u8>> {
    let table = table()
        .style(M::MAGIC, M::READY)
        .cycle(M::MAGIC, M::READY, CLIP)
        .cycle(
            PEACE,
            M::RUN_FORWARD,
            Entry::new([CLIP]).with_velocity([0.0, 4.0, 0.0]),
        )
        .modifier(M::NONE, M::TURN_RIGHT, Entry::new([]))
        .link(PEACE, M::RUN_FORWARD, M::READY, Clip::whole(ABSENT, 30.0))
        .link(PEACE, M::NONE, M::WAVE, Clip::new(EXTRA, 2, 50, -30.0));
    let extra = animation(EXTRA)
        .root_motion(|_| Vec3::new(0.0, 0.25, 0.0))
        .hook(
            3,
            HookPayload::CallPES {
                script: 0x3300_0001,
                pause: 0.1,
            },
        );
    let broken = TableBuilder::new(TableId(0x0900_0000), PEACE).build();
    file([
        stored(table.build()),
        stored(extra.build()),
        cut_short(broken),
        (0x0600_0001, vec![1]),
    ])
}

fn view(id: u32, style: Option<M>, motion: Option<M>) -> Value {
    json!(
        record(
            &sample(),
            id,
            Filter {
                style,
                motion,
                ..Filter::default()
            }
        )
        .unwrap()
    )
}

#[test]
fn a_census_goes_on_past_a_damaged_record() {
    let mut steps = Vec::new();
    let census = census(&sample(), Filter::default(), &mut |done, total| {
        steps.push((done, total))
    })
    .unwrap();
    assert_eq!(
        (
            census.records,
            census.tables,
            census.animations,
            census.frames
        ),
        (6, 2, 2, 20)
    );
    assert_eq!(json!(census.hooks), json!({"CallPES": 1}));
    assert_eq!(
        json!(census.table_list),
        json!([{"id": "0x09000001", "default_style": "NonCombat", "styles": 2, "cycles": 3, "modifiers": 1, "links": 2}])
    );
    assert_eq!(json!(census.damaged)[0]["id"], "0x09000000");
    assert_eq!(steps, [(0, 4), (1, 4), (2, 4), (3, 4)]);
}

#[test]
fn a_filtered_census_lists_the_tables_that_have_the_motion() {
    let tables = |motion| {
        let filter = Filter {
            motion: Some(motion),
            ..Filter::default()
        };
        census(&sample(), filter, &mut |_, _| {})
            .unwrap()
            .table_list
            .len()
    };
    assert_eq!([M::WAVE, M::DEAD].map(tables), [1, 0]);
}

#[test]
fn a_table_is_narrowed_by_style_and_motion() {
    let motions = |style, motion| -> Vec<Value> {
        let entries = view(TABLE.0, style, motion)["entries"]
            .as_array()
            .cloned()
            .unwrap();
        entries
            .iter()
            .map(|entry| entry["motion"].clone())
            .collect()
    };
    assert_eq!(motions(Some(M::MAGIC), None), ["Ready", "TurnRight"]);
    assert_eq!(motions(None, Some(M::RUN_FORWARD)), ["RunForward", "Ready"]);
    assert!(motions(Some(M::MAGIC), Some(M::WAVE)).is_empty());
    assert!(motions(Some(M::BOW_COMBAT), None).is_empty());
}

#[test]
fn p4_a_clip_is_shown_as_stored_and_as_played() {
    let clip = |motion| {
        view(TABLE.0, None, Some(motion))["entries"]
            .as_array()
            .unwrap()
            .last()
            .unwrap()["clips"][0]
            .clone()
    };
    assert_eq!(
        clip(M::WAVE),
        json!({"animation": "0x03000002", "low": 2, "high": 50, "rate": -30.0, "plays": [2, 9]})
    );
    assert_eq!(clip(M::RUN_FORWARD)["plays"], Value::Null);
}

#[test]
fn an_animation_shows_its_travel_hooks_and_uses() {
    let view = view(EXTRA.0, None, None);
    assert_eq!(
        (&view["parts"], &view["travel"]),
        (&json!(2), &json!([0.0, 2.5, 0.0]))
    );
    assert_eq!(
        view["hooks"][0]["fields"],
        json!({"script": "0x33000001", "pause": 0.1})
    );
    assert_eq!(
        (&view["uses"][0]["from"], &view["uses"][0]["motion"]),
        (&Value::Null, &json!("Wave"))
    );
    assert_eq!(view["damaged"][0]["id"], "0x09000000");
}

#[test]
fn names_follow_the_numbering() {
    let dat = file([stored(table().cycle(PEACE, M(0x4300_0118), CLIP).build())]);
    let name = |numbering| {
        let filter = Filter {
            numbering,
            motion: Some(M(0x4300_0118)),
            style: None,
        };
        json!(record(&dat, TABLE.0, filter).unwrap())["entries"][0]["motion"].clone()
    };
    assert_eq!(
        [Numbering::Final, Numbering::September2013].map(name),
        ["SnowAngelState", "AFKState"]
    );
}
