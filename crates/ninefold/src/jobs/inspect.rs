//! A setter's view of a puzzle: its clues, its symmetry, its rating, and what is needless or open.
//!
//! ```
//! use ninefold::Limits;
//! use ninefold::inspect::inspect;
//!
//! let inspection = inspect(&"12343412.1.3.3.1".parse()?, &Limits::UNIQUE);
//! assert_eq!(inspection.differing.unwrap().len(), 4);
//! # Ok::<(), ninefold::GridError>(())
//! ```

use std::fmt;

use ninefold_core::{Cell, Grid, Limits, Verdict};
use ninefold_generate::{Symmetry, differing_cells, needless_clues};
use ninefold_human::RateOptions;
use ninefold_solve::prove_and_rate;
use serde::{Serialize, Serializer};

use super::rating::Rated;

/// What [`inspect`] finds. It displays and serialises as the `inspect` command prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// The puzzle and its rating.
    pub rated: Rated,
    /// The symmetries that its clues have.
    pub symmetries: Vec<Symmetry>,
    /// If it is proper, the clues that could each go; none if time ran out.
    pub needless: Option<Vec<Cell>>,
    /// If it has several solutions, the cells in which they differ; none if time ran out.
    pub differing: Option<Vec<Cell>>,
}

/// Inspects a puzzle.
pub fn inspect(puzzle: &Grid, limits: &Limits<'_>) -> Inspection {
    let rating = prove_and_rate(puzzle, &RateOptions::default().with_limits(*limits));
    let held = Symmetry::ALL.iter().filter(|&&it| it != Symmetry::None && it.holds_for(puzzle));
    let several = rating == Err(Verdict::Multiple);
    Inspection {
        symmetries: held.copied().collect(),
        needless: rating.is_ok().then(|| needless_clues(puzzle, limits)).flatten(),
        differing: several.then(|| differing_cells(puzzle, limits)).flatten(),
        rated: Rated { puzzle: puzzle.clone(), rating },
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    rated: &'a Rated,
    clues: usize,
    symmetries: Vec<&'static str>,
    needless: Option<Vec<String>>,
    differing: Option<Vec<String>>,
}

impl Inspection {
    fn json(&self) -> Json<'_> {
        let puzzle = &self.rated.puzzle;
        let names =
            |cells: &Vec<Cell>| cells.iter().map(|&it| puzzle.shape().cell_name(it)).collect();
        Json {
            rated: &self.rated,
            clues: puzzle.clue_count(),
            symmetries: self.symmetries.iter().map(|symmetry| symmetry.name()).collect(),
            needless: self.needless.as_ref().map(names),
            differing: self.differing.as_ref().map(names),
        }
    }
}

impl Serialize for Inspection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Json { rated, clues, symmetries, needless, differing } = self.json();
        let or_none = |words: String| if words.is_empty() { "none".to_owned() } else { words };
        let cells = needless.or(differing).map_or("unknown".to_owned(), |it| or_none(it.join(" ")));
        writeln!(f, "puzzle     {}\nclues      {clues}", rated.puzzle)?;
        writeln!(f, "symmetry   {}", or_none(symmetries.join(" ")))?;
        writeln!(f, "solutions  {}", rated.verdict().name())?;
        match &rated.rating {
            Ok(rating) => {
                let bound = if rating.complete { "" } else { "+" };
                let score = rating.rating.map(|it| format!("{it}{bound} ")).unwrap_or_default();
                let hardest = rating.hardest.map(|it| format!(" {it}")).unwrap_or_default();
                writeln!(f, "rating     {score}{}{hardest}\nneedless   {cells}", rating.level)
            }
            Err(Verdict::Multiple) => writeln!(f, "differ at  {cells}"),
            Err(_) => Ok(()),
        }
    }
}
