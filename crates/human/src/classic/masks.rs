//! Sets as bit masks.

/// Nine bits: every digit, or every place in a house.
pub const ALL: u16 = 0x1ff;

/// A set of cells: bit `n` stands for cell `n`.
pub type Cells = u128;

/// Every cell.
pub const GRID: Cells = (1 << 81) - 1;

/// The set bits of a mask, ascending.
#[inline]
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// The cells of a set, in reading order.
#[inline]
pub fn cells(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// The lowest bit of a mask that is not empty.
#[inline]
pub fn lowest(mask: u16) -> usize {
    mask.trailing_zeros() as usize
}

/// The size of a nine-bit set. Baseline x86-64 has no instruction for it, and a table is quicker
/// than the arithmetic.
#[inline]
pub fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = table!(512, 0, |mask| mask.count_ones() as u8);
    COUNTS[usize::from(mask & ALL)].into()
}

/// Whether exactly one bit is set.
#[inline]
pub fn is_single(mask: u16) -> bool {
    let below = mask.wrapping_sub(1);
    mask ^ below > below
}

/// The index of the first mask with exactly one bit. The length is a multiple of 16.
#[inline]
pub fn first_single(masks: &[u16]) -> Option<usize> {
    masks.as_chunks::<16>().0.iter().enumerate().find_map(|(index, chunk)| {
        // With no early exit, this compiles to a few vector instructions.
        let found =
            (0..16).fold(0, |found, lane| found | u16::from(is_single(chunk[lane])) << lane);
        (found != 0).then(|| index * 16 + lowest(found))
    })
}

/// Shows `visit` the subsets of `set` of one size, by ascending mask, until it finds something.
pub fn subsets<T>(set: u32, size: usize, mut visit: impl FnMut(u32) -> Option<T>) -> Option<T> {
    fn extend<T>(
        set: u32,
        size: usize,
        chosen: u32,
        visit: &mut impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        if size == 1 {
            return bits(set).find_map(|last| visit(chosen | 1 << last));
        }
        let mut tops = bits(set).skip(size - 1);
        tops.find_map(|top| extend(set & ((1 << top) - 1), size - 1, chosen | 1 << top, visit))
    }
    if size == 0 { visit(0) } else { extend(set, size, 0, &mut visit) }
}

/// An array built at compile time from a function of the index.
macro_rules! table {
    ($len:expr, $blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; $len];
        let mut $index: usize = 0;
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(crate) use table;
