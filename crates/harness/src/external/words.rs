//! A command's words.

/// Splits by shell quoting rules, but keeps the backslashes of a Windows path. On `windows` a
/// backslash escapes nothing; elsewhere it escapes anything but a letter or a digit.
pub(super) fn split(command: &str, windows: bool) -> Option<Vec<String>> {
    let (mut doubled, mut quote, mut symbols) = (String::new(), None, command.chars().peekable());
    while let Some(symbol) = symbols.next() {
        doubled.push(symbol);
        match symbol {
            '\\' if quote != Some('\'') => {
                let escaped = symbols.next_if(|next| !windows && !next.is_alphanumeric());
                doubled.push(escaped.unwrap_or('\\'));
            }
            '"' | '\'' if quote.is_none() => quote = Some(symbol),
            _ if quote == Some(symbol) => quote = None,
            _ => {}
        }
    }
    shlex::split(&doubled)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for windows in [false, true] {
            let words = split(r#"C:\tools\9.exe "C:\My files\x" 'a\ b'"#, windows).unwrap();
            assert_eq!(words, [r"C:\tools\9.exe", r"C:\My files\x", r"a\ b"]);
        }
        assert_eq!(split(r#"\\host\x "C:\dir\""#, true).unwrap(), [r"\\host\x", r"C:\dir\"]);
        assert_eq!(split(r#"a\ b \'c\' "\"" \\"#, false).unwrap(), ["a b", "'c'", "\"", "\\"]);
    }
}
