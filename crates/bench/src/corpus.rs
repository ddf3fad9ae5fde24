//! A named set of puzzles, of any size, in bounded memory.

use ninefold_core::{Grid, Rng};
use sha2::{Digest, Sha256};

use crate::CorpusInfo;

/// A corpus keeps a uniform sample of this many puzzles at most.
const KEPT: usize = 1 << 16;

/// Puzzles to measure on.
#[derive(Clone, Debug)]
pub struct Corpus {
    name: String,
    count: u64,
    digest: Sha256,
    pub(crate) kept: Vec<Grid>,
}

impl Corpus {
    /// A corpus of these puzzles. [`Extend`] adds more.
    pub fn new(name: impl Into<String>, puzzles: impl IntoIterator<Item = Grid>) -> Corpus {
        let mut corpus =
            Corpus { name: name.into(), count: 0, digest: Sha256::new(), kept: Vec::new() };
        corpus.extend(puzzles);
        corpus
    }

    /// Whether it has no puzzle.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub(crate) fn info(&self) -> CorpusInfo {
        let sha256 =
            self.digest.clone().finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        CorpusInfo { name: self.name.clone(), puzzles: self.count, sha256 }
    }
}

impl Extend<Grid> for Corpus {
    fn extend<I: IntoIterator<Item = Grid>>(&mut self, puzzles: I) {
        let mut line = Vec::new();
        for puzzle in puzzles {
            line.clear();
            puzzle.write_line(&mut line);
            line.push(b'\n');
            self.digest.update(&line);
            self.count += 1;
            if self.kept.len() < KEPT {
                self.kept.push(puzzle);
            } else if let Some(slot) =
                self.kept.get_mut(Rng::new(self.count).below(self.count as usize))
            {
                *slot = puzzle;
            }
        }
    }
}
