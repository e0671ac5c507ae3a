use flipbook::{Ani, AniFrame, ReadAniError, WriteAniError};

use super::*;

/// The specification's 80-byte file. Its frames begin at bytes 35 and 55.
pub(super) fn example() -> Vec<u8> {
    hex::decode(concat!(
        "2000000000000000000000000200000003000000000000000000000000000000494d47",
        "0000000000000000010028000000000000000000",
        "02000000000000000200500000000000000000005354455000",
    ))
    .unwrap()
}

fn patched(offset: usize, bytes: &[u8]) -> Result<Ani, ReadAniError> {
    let mut file = example();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    Ani::from_bytes(&file)
}

#[test]
fn f18_the_worked_file_is_read_and_written() {
    let frames = vec![
        AniFrame::new(1, 40),
        AniFrame::new(2, 80).with_event("STEP"),
    ];
    let ani = Ani::new("IMG", frames);
    assert_eq!(ani.to_bytes(), Ok(example()));
    assert_eq!(Ani::from_bytes(&example()), Ok(ani));
}

#[test]
fn f2_a_file_makes_a_clip() {
    let frames = [
        Frame::new(1, ms(40)),
        Frame::new(2, ms(80)).with_event("STEP"),
    ];
    assert_eq!(
        Ani::from_bytes(&example()).unwrap().to_clip(),
        Clip::new(frames)
    );
}

#[test]
fn f19_only_flag_2_has_a_name_and_trailing_bytes_are_kept() {
    for flag in [0, 1, 3, 6, 0x0102u16] {
        let ani = patched(55, &flag.to_le_bytes()).unwrap();
        assert_eq!((ani.frames[1].flag, &ani.frames[1].event), (flag, &None));
        assert_eq!(ani.trailing, b"STEP\0");
    }
}

#[test]
fn f19_unknown_fields_are_kept() {
    let frame = &patched(35, &Vec::from_iter(0..20)).unwrap().frames[0];
    assert_eq!(
        frame.unknown,
        [0x0302, 0x0504, 0x0706, 0x0D0C, 0x0F0E, 0x1110]
    );
    assert_eq!(frame.unknown_bytes, [18, 19]);
    assert_eq!(patched(8, &[5]).unwrap().unknown, [5, 0, 0, 0]);
    assert_eq!(patched(28, &[5]).unwrap().unknown, [0, 0, 0, 5]);
}

#[test]
fn f19_a_file_that_would_not_read_back_is_not_written() {
    let write = |frames| Ani::new("IMG", frames).to_bytes();
    let mut nameless = AniFrame::new(1, 40);
    nameless.flag = 2;
    assert_eq!(write(vec![]), Err(WriteAniError::NoFrames));
    assert_eq!(
        write(vec![nameless.clone()]),
        Err(WriteAniError::FlagMismatch(0))
    );
    assert_eq!(
        write(vec![nameless.with_event("A\0B")]),
        Err(WriteAniError::NulInEvent(0))
    );
}

#[test]
fn f20_mode_1_silences_the_clip_but_not_the_file() {
    for (mode, event) in [(1, None), (2, Some("STEP")), (3, Some("STEP"))] {
        let ani = patched(4, &[mode]).unwrap();
        assert_eq!(ani.frames[1].event.as_deref(), Some(&b"STEP"[..]));
        assert_eq!(ani.to_clip().unwrap().frames()[1].event.as_deref(), event);
    }
}

#[test]
fn f21_every_truncation_is_an_error_with_its_offset() {
    for length in 0..80 {
        let error = Ani::from_bytes(&example()[..length]).unwrap_err();
        let offset = match length {
            0..32 => length,
            32..35 => 16,
            35..75 => 12,
            _ => 75,
        };
        assert_eq!(error.offset(), offset, "{length} bytes: {error}");
        assert!(error.to_string().starts_with(&format!("byte {offset}: ")));
    }
}

#[test]
fn f21_a_frame_cut_short_behind_a_name_gives_its_offset() {
    let frames = vec![
        AniFrame::new(1, 40).with_event("STEP"),
        AniFrame::new(2, 80),
    ];
    let file = Ani::new("IMG", frames).to_bytes().unwrap();
    let error = ReadAniError::FrameCutShort {
        offset: 60,
        position: 1,
    };
    assert_eq!(Ani::from_bytes(&file[..79]), Err(error));
}

#[test]
fn f21_counts_are_checked_against_the_bytes_left() {
    let huge = u32::MAX;
    assert_eq!(
        patched(12, &[0]),
        Err(ReadAniError::NoFrames { offset: 12 })
    );
    assert_eq!(
        patched(12, &[0xFF; 4]),
        Err(ReadAniError::TooManyFrames {
            offset: 12,
            count: huge,
            left: 45
        })
    );
    assert_eq!(
        patched(16, &[0xFF; 4]),
        Err(ReadAniError::NameTooLong {
            offset: 16,
            length: huge,
            left: 48
        })
    );
}
