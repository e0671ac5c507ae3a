//! The worked examples of wire.md, whose values are invented.

pub(crate) const INTERPRETED_STATE: &str = "
    4C F7 00 00  01 00 00 50
    01 00  07 00  02 00  01 00
    00 01 3C 00
    A7 00 00 00
    3C 00  07 00  0D 00
    00 00 C0 3F
    87 00 05 80 00 00 80 3F
    00 00
    02 00 00 80";

pub(crate) const STOP: &str = "
    4C F7 00 00  01 00 00 50  01 00  08 00  02 00  01 00
    00 00 3D 00  00 00 00 00";

pub(crate) const MOVE_TO_OBJECT: &str = "
    4C F7 00 00  02 00 00 80  00 00  03 00  03 00  00 00
    06 00 3D 00
    01 00 00 50
    01 00 B4 A9
    00 00 40 41 00 00 A0 40 00 00 70 42
    0F EE 01 00
    9A 99 19 3F 00 00 00 00 FF FF 7F 7F
    00 00 80 3F 00 00 70 41 00 00 00 00
    00 00 A0 3F";

pub(crate) const TURN_TO_HEADING: &str = "
    4C F7 00 00  02 00 00 80  00 00  04 00  04 00  00 00
    09 00 3D 00
    0F EE 01 00 00 00 80 3F 00 00 B4 42";

pub(crate) const CREATE_OBJECT: &str = "
    45 F7 00 00  02 00 00 80
    11 00 00 01  02 34 12  00
    83 80 01 00  08 04 00 00
    0C 00 00 00
    00 00 3D 00 02 00 00 00 13 00 00 00
    00 00 00 00
    01 00 B4 A9 00 00 40 41 00 00 A0 40 00 00 70 42
    00 00 80 3F 00 00 00 00 00 00 00 00 00 00 00 00
    01 00 00 09  01 00 00 02  00 00 A0 3F
    00 00 02 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00  00 00
    00 00 00 00  03 00 49 6D 70 00 00 00
    07 00  01 10  10 00 00 00  00 00 00 00";

pub(crate) const UPDATE_POSITION: &str = "
    48 F7 00 00  02 00 00 80  34 00 00 00
    01 00 B4 A9 00 00 40 41 00 00 A0 40 00 00 70 42
    CD CC 4C 3F  9A 99 19 3F
    00 00  09 00  00 00  00 00";

pub(crate) const VECTOR_UPDATE: &str = "
    4E F7 00 00  01 00 00 50
    00 00 00 00 00 00 80 40 00 00 A0 40
    00 00 00 00 00 00 00 00 00 00 00 00
    01 00  03 00";

pub(crate) const MOVE_TO_STATE: &str = "
    B1 F7 00 00  0A 00 00 00  1C F6 00 00
    05 01 00 00
    02 00 00 00  05 00 00 45  0E 00 00 65
    01 00 B4 A9 00 00 40 41 00 00 A0 40 00 00 70 42
    00 00 80 3F 00 00 00 00 00 00 00 00 00 00 00 00
    01 00  02 00  00 00  00 00
    01 00 00 00";

pub(crate) const JUMP: &str = "
    B1 F7 00 00  0B 00 00 00  1B F6 00 00
    00 00 00 3F
    00 00 00 00 00 00 80 40 00 00 A0 40
    01 00 B4 A9 00 00 40 41 00 00 A0 40 00 00 70 42
    00 00 80 3F 00 00 00 00 00 00 00 00 00 00 00 00
    01 00  02 00  00 00  00 00";

pub(crate) const PARENT_EVENT: &str = "
    49 F7 00 00  01 00 00 50  02 00 00 80
    01 00 00 00  02 00 00 00  01 00  03 00";

pub(crate) const PICKUP_EVENT: &str = "4A F7 00 00  02 00 00 80  01 00  04 00";

pub(crate) const OBJ_DESC_EVENT: &str = "
    25 F6 00 00  01 00 00 50
    11 00 01 01  03 01 00 02 00  02 34 12
    01 00  07 00";

pub(crate) const PLAY_SCRIPT_ID: &str = "54 F7 00 00  02 00 00 80  01 00 00 33";

pub(crate) const PLAY_SCRIPT_TYPE: &str = "55 F7 00 00  02 00 00 80  58 00 00 00  00 00 00 3F";

pub(crate) const SOUND: &str = "50 F7 00 00  02 00 00 80  37 00 00 00  00 00 80 3F";

pub(crate) const FORCE_OBJECT_DESC: &str = "EA F6 00 00  02 00 00 80";

pub(crate) const ALL: [&str; 16] = [
    INTERPRETED_STATE,
    STOP,
    MOVE_TO_OBJECT,
    TURN_TO_HEADING,
    CREATE_OBJECT,
    UPDATE_POSITION,
    VECTOR_UPDATE,
    MOVE_TO_STATE,
    JUMP,
    PARENT_EVENT,
    PICKUP_EVENT,
    OBJ_DESC_EVENT,
    PLAY_SCRIPT_ID,
    PLAY_SCRIPT_TYPE,
    SOUND,
    FORCE_OBJECT_DESC,
];

pub(crate) fn bytes(text: &str) -> Vec<u8> {
    hex::decode(text.split_whitespace().collect::<String>()).unwrap()
}
