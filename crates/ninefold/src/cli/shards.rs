//! Catches a pattern that the shell has expanded after a flag that takes one name.
//!
//! In `--against train-*.csv` only the first shard goes to the flag, and the others become inputs.

use std::ffi::OsString;
use std::path::Path;

use anyhow::bail;

pub(super) fn check(arguments: &[OsString]) -> anyhow::Result<()> {
    for words in arguments.windows(3) {
        let [flag, own, next] = [0, 1, 2].map(|at| words[at].to_string_lossy());
        if matches!(&*flag, "--against" | "--exclude")
            && Path::new(&*next).exists()
            && are_siblings(&own, &next)
        {
            bail!(
                "{flag} takes one name, so {next}, which looks like another shard of {own}, would \
                 be an input. Quote the pattern, or name the folder; if it is an input, put it \
                 before {flag}"
            );
        }
    }
    Ok(())
}

/// Whether two names differ only in what numbers shards: digits, a hash, or a letter or two.
fn are_siblings(a: &str, b: &str) -> bool {
    let pattern = |name: &str| {
        let words = name.split(|symbol: char| !symbol.is_alphanumeric());
        let fixed = words.map(|word| match word {
            _ if word.len() <= 2
                || word.len() > 7 && word.chars().all(|it| it.is_ascii_hexdigit()) =>
            {
                ""
            }
            _ if word.len() == 4 && word.chars().all(|it| it.is_ascii_hexdigit()) => "",
            _ => word.trim_matches(char::is_numeric),
        });
        fixed.collect::<Vec<_>>().join(" ")
    };
    // Two names of one letter, such as `a.csv` and `b.csv`, are not plainly anything.
    let numbered =
        a.contains(char::is_numeric) || Path::new(a).file_stem().is_some_and(|it| it.len() > 2);
    a != b && numbered && pattern(a) == pattern(b)
}
