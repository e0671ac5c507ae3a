use flipbook::{ClipError, seconds};

use super::*;

fn images(clip: &Clip) -> Vec<u32> {
    clip.frames().iter().map(|frame| frame.image).collect()
}

#[test]
fn f1_an_empty_clip_is_an_error() {
    assert_eq!(Clip::new([]), Err(ClipError::Empty));
    assert_eq!(Clip::counted(0, ms(10)), Err(ClipError::Empty));
}

#[test]
fn f1_an_endless_clip_is_an_error() {
    assert_eq!(
        Clip::from_images(std::iter::repeat(1), ms(10)),
        Err(ClipError::TooManyFrames)
    );
    assert!(Clip::counted(Clip::MAX_FRAMES as u32, Duration::MAX).is_ok());
}

#[test]
fn f1_players_share_the_frames_and_nothing_else() {
    fn plain<T: Clone + Send + Sync + 'static>() -> usize {
        size_of::<T>()
    }
    let mut first = swipe();
    let second = Player::new(first.clip());
    first.update(ms(50));
    assert!(std::ptr::eq(first.clip().frames(), second.clip().frames()));
    assert_eq!((state(&first), state(&second)), ((1, 10), (0, 0)));
    assert!(plain::<Player>() <= 64);
}

#[test]
fn f2_a_count_numbers_images_from_zero() {
    let clip = Clip::counted(3, ms(25)).unwrap();
    assert_eq!(images(&clip), [0, 1, 2]);
    assert!(clip.frames().iter().all(|frame| frame.duration == ms(25)));
}

#[test]
fn f2_a_list_keeps_its_order_and_repeats() {
    assert_eq!(
        images(&Clip::from_images([7, 1, 7], ms(25)).unwrap()),
        [7, 1, 7]
    );
}

#[test]
fn f3_float_seconds_add_up_exactly() {
    let mut player = player(&[1000, 1000]);
    for _ in 0..10 {
        player.update(seconds(0.1).unwrap());
    }
    assert_eq!((player.position(), player.elapsed()), (1, Duration::ZERO));
}

#[test]
fn f3_negative_and_non_finite_seconds_are_errors() {
    for bad in [-0.001, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e30] {
        assert!(seconds(bad).is_err(), "{bad}");
    }
    assert_eq!(seconds(-0.0), Ok(Duration::ZERO));
}
