//! How far to go in rating or explaining.

use ninefold_core::Limits;

use crate::Score;

/// How far to go in rating or explaining. The default uses everything but nested chains.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions<'a> {
    /// Use nested chains too, which are slow, and which many puzzles above 9.5 need.
    pub deep: bool,
    /// Only the stop signal counts. It is heeded during the search for chains.
    pub limits: Limits<'a>,
    /// Stop as soon as the rating is known to be above this.
    pub ceiling: Option<Score>,
}

impl<'a> RateOptions<'a> {
    /// Sets [`deep`](Self::deep).
    pub fn with_deep(self, deep: bool) -> RateOptions<'a> {
        RateOptions { deep, ..self }
    }

    /// Sets [`limits`](Self::limits).
    pub fn with_limits<'b>(self, limits: Limits<'b>) -> RateOptions<'b> {
        RateOptions { deep: self.deep, limits, ceiling: self.ceiling }
    }

    /// Sets [`ceiling`](Self::ceiling).
    pub fn with_ceiling(self, ceiling: Score) -> RateOptions<'a> {
        RateOptions { ceiling: Some(ceiling), ..self }
    }

    /// Refuses a score above the ceiling.
    #[inline]
    pub(crate) fn admit(&self, score: Score) -> Result<(), Score> {
        if self.ceiling.is_some_and(|ceiling| score > ceiling) { Err(score) } else { Ok(()) }
    }
}
