//! Turning C's pointers and integers into checked Rust values.
//!
//! Each unsafe function here needs its pointers to keep the contract in the crate's documentation
//! for as long as the result is used.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice;

use num_enum::TryFromPrimitive;

use crate::AcmStatus;
use crate::status::Outcome;

#[inline]
fn check<T>(pointer: *const T, length: usize, name: &str) -> Outcome {
    if pointer.is_null() {
        Err(AcmStatus::BadPointer.because(format_args!("`{name}` is null")))
    } else if !pointer.is_aligned() {
        Err(AcmStatus::BadPointer.because(format_args!("`{name}` is misaligned")))
    } else if length > isize::MAX as usize / size_of::<T>() {
        Err(AcmStatus::BadArgument.because(format_args!("`{name}` cannot have {length} items")))
    } else {
        Ok(())
    }
}

/// For a struct that has had one size so far. One that gains a field becomes [`Grown`].
#[inline]
pub(crate) fn check_size<T>(size: usize) -> Outcome {
    if size == size_of::<T>() {
        return Ok(());
    }
    let name = std::any::type_name::<T>().rsplit("::").next();
    Err(AcmStatus::BadArgument.because(format_args!(
        "the size of {} is {} in this release, not {size}",
        name.unwrap_or_default(),
        size_of::<T>()
    )))
}

/// A struct that has gained fields since it was released, so that a caller may know only its start.
pub(crate) trait Grown: Copy {
    /// The offset of the first new field.
    const EARLIER_SIZE: usize;

    fn check_size(size: usize) -> Outcome {
        if size == Self::EARLIER_SIZE {
            return Ok(());
        }
        check_size::<Self>(size)
    }

    /// This value, with as many fields from `pointer` as its first, the size, says that it has.
    unsafe fn overlaid(mut self, pointer: *const Self, name: &str) -> Outcome<Self> {
        check(pointer, 1, name)?;
        // SAFETY: it starts with a `u32`, the caller vouches for that many bytes, and those are whole fields.
        unsafe {
            let size = *pointer.cast::<u32>() as usize;
            Self::check_size(size)?;
            (&raw mut self).cast::<u8>().copy_from(pointer.cast(), size);
        }
        Ok(self)
    }

    /// Writes the fields that fit in `size`.
    unsafe fn write_to(self, out: *mut Self, size: usize) -> Outcome {
        Self::check_size(size)?;
        check(out, 1, "out")?;
        // SAFETY: the caller vouches for that many bytes, and the struct has at least as many.
        unsafe { out.cast::<u8>().copy_from((&raw const self).cast(), size) };
        Ok(())
    }

    /// [`List::fill`] for items that are `size` bytes apart.
    unsafe fn write_all(
        items: impl ExactSizeIterator<Item = Self>,
        (out, size, capacity, count): (*mut Self, usize, usize, *mut usize),
    ) -> Outcome {
        Self::check_size(size)?;
        if capacity > 0 {
            check(out, capacity, "out")?;
        }
        // SAFETY: the caller vouches for `count`, and for `capacity` items of that size.
        unsafe {
            slot(count, "count")?.write(items.len());
            check_room(items.len(), capacity)?;
            (items.enumerate())
                .try_for_each(|(at, item)| item.write_to(out.byte_add(at * size), size))
        }
    }
}

#[inline]
fn check_room(needed: usize, capacity: usize) -> Outcome {
    if needed <= capacity {
        return Ok(());
    }
    Err(AcmStatus::ShortBuffer.because(format_args!("{needed} items do not fit in {capacity}")))
}

#[inline]
pub(crate) fn variant<T: TryFromPrimitive<Primitive = u32>>(value: u32) -> Outcome<T> {
    T::try_from_primitive(value)
        .map_err(|_| AcmStatus::BadArgument.because(format_args!("{value} is no {}", T::NAME)))
}

#[inline]
pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    check(pointer, 1, name)?;
    // SAFETY: it is aligned and not null, and the caller vouches for the rest.
    Ok(unsafe { &*pointer })
}

#[inline]
pub(crate) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    check(pointer, 1, name)?;
    // SAFETY: as in `borrow`.
    Ok(unsafe { &mut *pointer })
}

/// A struct whose first field is its size, which is read before the rest is trusted to be there.
#[inline]
pub(crate) unsafe fn sized<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    // SAFETY: every such struct starts with a `u32`.
    unsafe {
        check_size::<T>(*borrow(pointer.cast::<u32>(), name)? as usize)?;
        borrow(pointer, name)
    }
}

#[inline]
pub(crate) unsafe fn array<'a, T>(
    pointer: *const T,
    length: usize,
    name: &str,
) -> Outcome<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check(pointer, length, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(pointer, length) })
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    check(pointer, 1, name)?;
    // SAFETY: it is not null, and the caller vouches that it ends with a NUL.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| AcmStatus::BadArgument.because(format_args!("`{name}` is not UTF-8")))
}

/// Room for one result.
#[inline]
pub(crate) unsafe fn slot<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`.
    unsafe { borrow_mut(pointer.cast(), name) }
}

/// Room for one struct that may grow.
pub(crate) unsafe fn sized_slot<'a, T>(
    out: *mut T,
    size: usize,
) -> Outcome<&'a mut MaybeUninit<T>> {
    check_size::<T>(size)?;
    // SAFETY: the caller's.
    unsafe { slot(out, "out") }
}

/// Room for several results.
pub(crate) unsafe fn slots<'a, T>(
    pointer: *mut T,
    length: usize,
    name: &str,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check(pointer, length, name)?;
    // SAFETY: as in `array` and `slot`.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), length) })
}

/// The caller's `out`, `capacity` and `count`.
pub(crate) struct List<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<usize>,
}

impl<'a, T> List<'a, T> {
    pub(crate) unsafe fn new(out: *mut T, capacity: usize, count: *mut usize) -> Outcome<Self> {
        // SAFETY: the caller's.
        let (room, count) = unsafe { (slots(out, capacity, "out")?, slot(count, "count")?) };
        Ok(Self { room, count })
    }

    /// Sets the count, and returns that much room.
    pub(crate) fn claim(self, needed: usize) -> Outcome<&'a mut [MaybeUninit<T>]> {
        self.count.write(needed);
        check_room(needed, self.room.len())?;
        Ok(&mut self.room[..needed])
    }

    /// Fills it from a list that has at most `most` items, and that is not made unless those fit.
    #[inline]
    pub(crate) fn fill_within<I: Iterator<Item = T>>(
        self,
        most: usize,
        items: impl FnOnce() -> I,
    ) -> Outcome {
        self.count.write(most);
        check_room(most, self.room.len())?;
        let pairs = self.room.iter_mut().zip(items());
        self.count
            .write(pairs.map(|(slot, item)| _ = slot.write(item)).count());
        Ok(())
    }

    #[inline]
    pub(crate) fn fill(
        self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Outcome {
        let items = items.into_iter();
        for (slot, item) in self.claim(items.len())?.iter_mut().zip(items) {
            slot.write(item);
        }
        Ok(())
    }
}

impl List<'_, c_char> {
    pub(crate) fn fill_text(self, text: impl Into<String>) -> Outcome {
        self.fill((text.into() + "\0").bytes().map(|byte| byte as c_char))
    }
}
