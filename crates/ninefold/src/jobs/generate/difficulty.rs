//! A level, a rating and a technique as people write them, on either scale.

use std::fmt::Display;
use std::str::FromStr;

use ninefold_generate::Request;
use ninefold_human::hodoku;

use super::range::{rating_range, score_range};
use crate::jobs::rating::Scale;

/// How hard the puzzles are to be, in words whose meaning depends on the scale.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Difficulty<'a> {
    /// The scale.
    pub scale: Scale,
    /// The name of a level.
    pub level: Option<&'a str>,
    /// A range of ratings or scores.
    pub rating: Option<&'a str>,
    /// The name of the hardest technique.
    pub technique: Option<&'a str>,
}

impl Difficulty<'_> {
    /// The request with this added, or what is wrong with it.
    pub fn add_to(&self, request: Request) -> Result<Request, String> {
        let named = |cause| format!("rating: {cause}");
        match self.scale {
            Scale::Se => {
                let rating = self.rating.map(rating_range).transpose().map_err(named)?;
                let request = set(
                    rating.into_iter().fold(request, Request::rating),
                    self.level,
                    Request::level,
                )?;
                let is_hodoku = |name: &str| name.parse::<hodoku::Technique>().is_ok();
                set(request, self.technique, Request::technique).map_err(|cause| {
                    match self.technique.is_some_and(is_hodoku) {
                        true => format!("{cause}. The scale hodoku has it"),
                        false => cause,
                    }
                })
            }
            Scale::Hodoku => {
                let score = self.rating.map(score_range).transpose().map_err(named)?;
                let request = score.into_iter().fold(request, Request::hodoku_score);
                set(
                    set(request, self.level, Request::hodoku_level)?,
                    self.technique,
                    Request::hodoku_technique,
                )
            }
        }
    }
}

fn set<T: FromStr<Err: Display>>(
    request: Request,
    text: Option<&str>,
    setter: fn(Request, T) -> Request,
) -> Result<Request, String> {
    let value = text.map(str::parse::<T>).transpose().map_err(|cause| cause.to_string())?;
    Ok(value.into_iter().fold(request, setter))
}
