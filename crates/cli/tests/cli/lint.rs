use std::fs;

use acmotion::records::{Clip, TableBuilder};
use acmotion::{AnimationId, MotionCommand as M, TableId};
use serde_json::Value;

use crate::support::{ROOT, acmotion, refusal, stdout};

#[test]
fn an_error_exits_1_with_its_place_and_remedy() {
    let table = TableBuilder::new(TableId(0x0900_0001), M::NON_COMBAT)
        .style(M::NON_COMBAT, M::READY)
        .cycle(
            M::NON_COMBAT,
            M::READY,
            Clip::whole(AnimationId(0x0300_0001), 30.0),
        )
        .style(M::MAGIC, M::READY)
        .build();
    let folder = tempfile::tempdir().unwrap();
    let dat = acmotion::dat::to_bytes([(table.id.0, table.to_bytes().unwrap())]).unwrap();
    fs::write(folder.path().join("a.dat"), dat).unwrap();
    let lint = |args: &[&str]| {
        stdout(
            acmotion(&["lint", "--dat", "a.dat"])
                .args(args)
                .current_dir(&folder),
            1,
        )
    };

    assert_eq!(
        lint(&["--severity", "ERROR"]),
        "error[missing-animation] 0x09000001, NonCombat cycle Ready, clip 1
  animation 0x03000001 is not in the file, so the clip is skipped (P8)
  remedy: add the animation to the file, or name one that is there

1 error, 1 warning, 0 notes.
"
    );
    let report: Value = serde_json::from_str(&lint(&["9000001", "--json"])).unwrap();
    assert_eq!(report["findings"][1]["lint"], "missing-default");
}

#[test]
fn warnings_alone_exit_0_and_an_absent_record_is_bad_input() {
    let lint = |id| acmotion(&["lint", id, "--dat", "dat-fixtures/portal.dat"]);
    let text = stdout(&mut lint("0x09000001"), 0);
    assert!(
        text.contains("warning[") && text.contains("\n0 errors,"),
        "{text}"
    );
    assert!(refusal(&mut lint("0x09000004")).contains("the nearest is 0x09000003"));
}

#[test]
fn the_manual_lists_every_lint() {
    let manual = fs::read_to_string(format!("{ROOT}/docs/tools.md")).unwrap();
    for lint in tools::lint::Lint::ALL {
        assert!(
            manual.contains(&format!("| `{}` |", lint.name())),
            "{lint:?}"
        );
    }
}
