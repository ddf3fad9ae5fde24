//! Where a JSON value ends, found without parsing it.

use crate::MAX_ROW_BYTES;

pub(super) enum Extent {
    /// The value has this many bytes.
    Whole(usize),
    /// The text ends first.
    Unfinished,
    /// A line ends inside a string, or inside a value that must end with its line.
    Broken,
    TooDeep,
    TooLong,
}

/// Measures the value that starts `text`.
pub(super) fn extent(text: &[u8], by_line: bool, max_depth: usize) -> Extent {
    let seen = &text[..text.len().min(MAX_ROW_BYTES)];
    let (mut depth, mut at) = (0, 0);
    while let Some(&byte) = seen.get(at) {
        let ends_word = byte.is_ascii_whitespace() || b",]}".contains(&byte);
        if depth == 0 && ends_word {
            return if at == 0 { Extent::Broken } else { Extent::Whole(at) };
        }
        at += 1;
        match byte {
            b'"' => loop {
                let rest = seen.get(at..).unwrap_or_default();
                let Some(length) = memchr::memchr3(b'"', b'\\', b'\n', rest) else {
                    return unfinished(text);
                };
                at += length + 1;
                match rest[length] {
                    b'"' => break,
                    b'\n' => return Extent::Broken,
                    _ => at += 1,
                }
            },
            b'[' | b'{' if depth == max_depth => return Extent::TooDeep,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b'\n' | b'\r' if by_line => return Extent::Broken,
            _ => continue,
        }
        if depth == 0 {
            return Extent::Whole(at);
        }
    }
    unfinished(text)
}

fn unfinished(text: &[u8]) -> Extent {
    if text.len() > MAX_ROW_BYTES { Extent::TooLong } else { Extent::Unfinished }
}

/// Whether the second line is an object of its own, which shows JSON Lines even if the first line
/// is damaged.
pub(super) fn starts_json_lines(text: &[u8]) -> bool {
    let mut lines = text[..text.len().min(1 << 14)].split(|&byte| byte == b'\n');
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    first.starts_with(b"{")
        && !first.contains(&b'[')
        && second.starts_with(b"{")
        && second.trim_ascii_end().ends_with(b"}")
}
