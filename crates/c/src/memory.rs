//! C's pointers as Rust's strings and slices. A null one gives `None`.

use std::ffi::{CStr, c_char};
use std::slice;

/// # Safety
/// `pointer` is null, or a string that stays as it is for `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?.to_str().ok()
}

fn can_be_a_slice<T>(pointer: *const T, count: usize) -> bool {
    !pointer.is_null() && std::alloc::Layout::array::<T>(count).is_ok()
}

/// # Safety
/// `pointer` is null, or has `count` characters that stay as they are for `'a`.
pub(crate) unsafe fn bytes<'a>(pointer: *const c_char, count: usize) -> Option<&'a [u8]> {
    // SAFETY: it is not null or too long, and the caller vouches for the rest.
    can_be_a_slice(pointer, count).then(|| unsafe { slice::from_raw_parts(pointer.cast(), count) })
}

/// # Safety
/// `pointer` is null, or has room for `count` items that nothing else touches for `'a`.
pub(crate) unsafe fn items_mut<'a, T>(pointer: *mut T, count: usize) -> Option<&'a mut [T]> {
    // SAFETY: it is not null or too long, and the caller vouches for the rest.
    can_be_a_slice(pointer, count).then(|| unsafe { slice::from_raw_parts_mut(pointer, count) })
}

/// Writes `text` and a final zero, if they fit.
pub(crate) fn spell(text: &str, room: &mut [c_char]) -> Option<()> {
    let places = room.get_mut(..=text.len())?.iter_mut();
    places.zip(text.bytes().chain([0])).for_each(|(place, byte)| *place = byte as c_char);
    Some(())
}
