//! The limits on what a file may hold. `docs/formats.md` says what happens past each.

/// The most bytes in a line, or in one row of a format that has no lines.
pub const MAX_ROW_BYTES: usize = 1 << 20;

/// The deepest nesting in JSON or XML.
pub const MAX_DEPTH: usize = 32;

pub(crate) fn too_long(what: &str) -> String {
    format!("{what} is longer than the limit of {MAX_ROW_BYTES} bytes")
}

pub(crate) fn too_deep(what: &str) -> String {
    format!("{what} is nested deeper than the limit of {MAX_DEPTH} levels")
}
