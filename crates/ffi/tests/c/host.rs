//! A world with a player in it, and the calls that most tests make.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use acmotion::MotionCommand;
use acmotion_ffi::*;

pub(crate) const TABLE: u32 = 0x0900_0001;
pub(crate) const SETUP: u32 = 0x0200_0001;
pub(crate) const PLAYER: u32 = 1;
pub(crate) const PORTAL: &CStr = c"../../dat-fixtures/portal.dat";

pub(crate) struct Host {
    pub(crate) dat: *mut AcmDat,
    pub(crate) world: *mut AcmWorld,
}

pub(crate) fn message() -> String {
    c!(CStr::from_ptr(acm_last_error()))
        .to_str()
        .unwrap()
        .into()
}

#[track_caller]
pub(crate) fn ok(status: AcmStatus) {
    assert_eq!(status, AcmStatus::Ok, "{}", message());
}

#[track_caller]
pub(crate) fn fails(status: AcmStatus, expected: AcmStatus, words: &str) {
    assert_eq!(status, expected);
    assert!(message().contains(words), "{}", message());
}

/// The result that a call writes through its `out` and `size`.
#[track_caller]
pub(crate) fn one<T>(call: impl FnOnce(*mut T, usize) -> AcmStatus) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(value.as_mut_ptr(), size_of::<T>()));
    c!(value.assume_init())
}

/// Asks for a list's length, and then for the list.
#[track_caller]
pub(crate) fn list<T>(mut call: impl FnMut(*mut T, usize, *mut usize) -> AcmStatus) -> Vec<T> {
    let mut count = 0;
    call(null_mut(), 0, &mut count);
    let mut items = Vec::with_capacity(count);
    ok(call(items.as_mut_ptr(), count, &mut count));
    c!(items.set_len(count));
    items
}

pub(crate) fn text(call: impl FnMut(*mut c_char, usize, *mut usize) -> AcmStatus) -> String {
    let bytes: Vec<u8> = list(call).into_iter().map(|byte| byte as u8).collect();
    let text = CStr::from_bytes_with_nul(&bytes).unwrap();
    text.to_str().unwrap().into()
}

pub(crate) fn settings() -> AcmSettings {
    one(|out, size| c!(acm_settings_init(out, size)))
}

pub(crate) fn movement() -> AcmMovement {
    one(|out, _| c!(acm_movement_init(out)))
}

pub(crate) fn human() -> AcmSpawn {
    AcmSpawn {
        table: TABLE,
        setup: SETUP,
        ..one(|out, size| c!(acm_spawn_init(out, size)))
    }
}

pub(crate) fn input(kind: AcmInputKind, command: MotionCommand) -> AcmInput {
    AcmInput {
        kind: kind as u32,
        command: command.0,
        ..one(|out, size| c!(acm_input_init(out, size)))
    }
}

pub(crate) fn update(kind: AcmUpdateKind) -> AcmUpdate {
    AcmUpdate {
        kind: kind as u32,
        ..one(|out, size| c!(acm_update_init(out, size)))
    }
}

pub(crate) fn posing() -> AcmPosing {
    one(|out, size| c!(acm_posing_init(out, size)))
}

impl Host {
    pub(crate) fn empty(settings: AcmSettings) -> Self {
        Self {
            dat: one(|out, _| c!(acm_dat_open(PORTAL.as_ptr(), out))),
            world: one(|out, _| c!(acm_world_new(&settings, out))),
        }
    }

    pub(crate) fn new() -> Self {
        let (host, mut player) = (Self::empty(settings()), human());
        player.local = 1;
        ok(c!(acm_world_load(host.world, host.dat, TABLE, SETUP)));
        ok(c!(acm_world_spawn(host.world, PLAYER, &player)));
        host.events(8);
        host
    }

    pub(crate) fn apply(&self, input: AcmInput) -> AcmStatus {
        c!(acm_world_apply(self.world, PLAYER, &input))
    }

    pub(crate) fn object(&self, id: u32) -> AcmObject {
        one(|out, size| c!(acm_world_object(self.world, id, out, size)))
    }

    pub(crate) fn snapshot(&self) -> Vec<u8> {
        list(|out, room, count| c!(acm_world_snapshot(self.world, out, room, count)))
    }

    pub(crate) fn moves(&self) -> Vec<AcmMove> {
        let size = size_of::<AcmMove>();
        list(|out, room, count| c!(acm_world_moves(self.world, out, size, room, count)))
    }

    pub(crate) fn end_step(&self, moves: &[AcmMove]) -> AcmStatus {
        let (first, size) = (moves.as_ptr(), size_of::<AcmMove>());
        c!(acm_world_end_step(self.world, first, size, moves.len()))
    }

    /// One batch of at most `room` events.
    pub(crate) fn events(&self, room: usize) -> Vec<AcmEvent> {
        let mut events = vec![AcmEvent::default(); room];
        let (out, size) = (events.as_mut_ptr(), size_of::<AcmEvent>());
        let count = one(|count, _| c!(acm_world_drain_events(self.world, out, size, room, count)));
        events.truncate(count);
        events
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        c!(acm_world_free(self.world));
        c!(acm_dat_free(self.dat));
    }
}
