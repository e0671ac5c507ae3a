//! The records that inputs play on.

use std::sync::LazyLock;

use acmotion::records::{Ramp, Record, ScriptBuilder, ScriptTableBuilder};
use acmotion::{Dat, HookPayload, Library, ScriptId, ScriptTableId, SetupId, TableId, Vec3};

pub(crate) const TABLE: TableId = TableId(0x0900_0001);
pub(crate) const SETUP: SetupId = SetupId(0x0200_0001);
pub(crate) const SCRIPT: ScriptId = ScriptId(0x3300_0001);
pub(crate) const SCRIPT_TABLE: ScriptTableId = ScriptTableId(0x3400_0001);
pub(crate) const STEP: f32 = 1.0 / 30.0;

/// What the scenario vectors play on.
pub(crate) fn portal() -> Dat<&'static [u8]> {
    Dat::new(&include_bytes!("../../../dat-fixtures/portal.dat")[..]).unwrap()
}

/// What the samples of the stored formats were made with.
pub(crate) fn samples() -> Dat<&'static [u8]> {
    Dat::new(&include_bytes!("../../samples/records.dat")[..]).unwrap()
}

/// Every body of [`portal`], ready made.
pub(crate) fn portal_library() -> Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| prepared(&portal(), 3));
    LIBRARY.clone()
}

/// Every body of [`samples`], ready made.
pub(crate) fn samples_library() -> Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| prepared(&samples(), 2));
    LIBRARY.clone()
}

fn prepared(dat: &Dat<&[u8]>, bodies: u32) -> Library {
    let mut library = Library::new();
    for n in 0..bodies {
        let (table, setup) = (TableId(TABLE.0 + n), SetupId(SETUP.0 + n));
        library.load(dat, Some(table), Some(setup)).unwrap();
    }
    for record in scripts() {
        library.add(record).unwrap();
    }
    library
}

/// A table, a script with every hook that acts, and one that loops. The id after those is absent.
pub(crate) fn scripts() -> [Record; 3] {
    let (looping, ramp) = (
        ScriptId(SCRIPT.0 + 1),
        Ramp {
            start: 0.0,
            end: 1.0,
            seconds: 0.3,
        },
    );
    let acting = ScriptBuilder::new(SCRIPT)
        .hook(
            0.0,
            HookPayload::Scale {
                end: 2.0,
                seconds: 0.2,
            },
        )
        .hook(0.0, HookPayload::Transparent { ramp })
        .hook(0.1, HookPayload::TransparentPart { part: 1, ramp })
        .hook(0.1, HookPayload::NoDraw { on: 1 })
        .hook(0.2, HookPayload::Ethereal { on: 0 })
        .hook(0.2, HookPayload::SetOmega { omega: Vec3::ONE })
        .hook(0.3, HookPayload::DefaultScriptPart { part: 2 });
    let again = HookPayload::CallPES {
        script: looping.0,
        pause: 0.5,
    };
    let table = ScriptTableBuilder::new(SCRIPT_TABLE)
        .script(0x76, 1.0, SCRIPT)
        .script(0x75, 1.0, looping);
    [
        acting.build().into(),
        ScriptBuilder::new(looping).hook(0.1, again).build().into(),
        table.build().into(),
    ]
}
