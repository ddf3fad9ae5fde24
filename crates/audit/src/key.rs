//! The keys that say which rows to compare.

use std::hash::{DefaultHasher, Hash, Hasher};

use ninefold_core::{Grid, Shape};
use ninefold_equiv::fingerprint;

/// Whether equivalent grids of this shape can be told by their canonical forms.
pub(crate) fn has_canonical_form(shape: Shape) -> bool {
    shape.side() <= 9 && shape.box_height().min(shape.box_width()) > 1
}

/// Equal for grids that may match.
pub(crate) fn key(grid: &Grid) -> u32 {
    if has_canonical_form(grid.shape()) {
        return (fingerprint(grid) >> 32) as u32;
    }
    let mut hasher = DefaultHasher::new();
    grid.hash(&mut hasher);
    hasher.finish() as u32
}
