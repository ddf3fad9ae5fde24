//! A puzzle with its score on HoDoKu's scale, as a line of text and as JSON.

use std::fmt;

use ninefold_core::{Grid, Limits, Verdict};
use ninefold_generate::Generated;
use ninefold_human::hodoku::{Rating, Technique, rate};
use ninefold_solve::prove_and_rate_hodoku;
use serde::{Serialize, Serializer};

use super::rated::judge_each;
use crate::jobs::bulk::Bulk;

/// A puzzle and its rating. It displays and serialises as a line of `rate --scale hodoku`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scored {
    /// The puzzle.
    pub puzzle: Grid,
    /// Its rating if it is 9×9, or the verdict that keeps it from having one.
    pub rating: Result<Option<Rating>, Verdict>,
}

/// Proves and rates each puzzle, under the limits of `bulk`. With `as_canonical` it rates the
/// canonical form, so that equivalent puzzles rate alike.
pub fn rate_each(puzzles: &[Grid], as_canonical: bool, bulk: &Bulk<'_>) -> Vec<Scored> {
    let ratings =
        judge_each(puzzles, as_canonical, bulk, |it, limits| prove_and_rate_hodoku(it, &limits));
    puzzles.iter().cloned().zip(ratings).map(|(puzzle, rating)| Scored { puzzle, rating }).collect()
}

/// The puzzle needs no proof.
impl From<&Generated> for Scored {
    fn from(made: &Generated) -> Scored {
        let rating = Ok(rate(&made.puzzle, &made.solution, &Limits::UNIQUE));
        Scored { puzzle: made.puzzle.clone(), rating }
    }
}

impl Scored {
    /// How many solutions the puzzle has.
    pub fn verdict(&self) -> Verdict {
        self.rating.as_ref().err().copied().unwrap_or(Verdict::Unique)
    }
}

impl fmt::Display for Scored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.puzzle)?;
        match &self.rating {
            Ok(Some(Rating { score, level, hardest, complete, .. })) => {
                let hardest = hardest.map_or("-", Technique::name);
                write!(f, "{score}{} {level} {hardest}", if *complete { "" } else { "+" })
            }
            Ok(None) => f.write_str("- - -"),
            Err(verdict) => f.write_str(verdict.name()),
        }
    }
}

/// Every key is there for every puzzle, so that the lines load as one table.
#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    status: &'static str,
    score: Option<u32>,
    level: Option<&'static str>,
    hardest: Option<&'static str>,
    #[serde(serialize_with = "by_name")]
    techniques: Option<&'a Rating>,
    complete: bool,
}

fn by_name<S: Serializer>(rating: &Option<&Rating>, serializer: S) -> Result<S::Ok, S::Error> {
    let counts = rating.iter().flat_map(|rating| rating.techniques.iter());
    serializer.collect_map(counts.map(|(technique, count)| (technique.name(), count)))
}

impl Serialize for Scored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rating = self.rating.as_ref().ok().and_then(Option::as_ref);
        let json = Json {
            puzzle: self.puzzle.to_string(),
            status: self.verdict().name(),
            score: rating.map(|rating| rating.score),
            level: rating.map(|rating| rating.level.name()),
            hardest: rating.and_then(|rating| rating.hardest).map(Technique::name),
            techniques: rating,
            complete: rating.is_some_and(|rating| rating.complete),
        };
        json.serialize(serializer)
    }
}
