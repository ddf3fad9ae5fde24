//! Keeps equivalent puzzles out of a run.

use std::collections::HashSet;

use ninefold_core::{Grid, Rng, Shape};
use ninefold_equiv::{canonical, fingerprint};

/// A small size has run out after this many attempts in a row that bring nothing new.
const DRY: u32 = 20_000;

/// A key that equivalent puzzles share. Others seldom do, and then one is passed over: no harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class(u64);

impl Class {
    /// The class of a puzzle.
    pub fn of(puzzle: &Grid) -> Class {
        // Small sizes have so few classes that none should be lost to a shared fingerprint.
        let exact = (puzzle.shape().side() < 9).then(|| canonical(puzzle)).flatten();
        Class(exact.map_or_else(|| fingerprint(puzzle), |it| Rng::for_grid(0, &it.form).next_u64()))
    }
}

/// The classes that a run must not bring again.
#[derive(Clone, Debug)]
pub struct Sieve {
    taken: HashSet<Class>,
    repeats_allowed: bool,
    /// Whether failed attempts show that there is nothing left to find.
    tiny: bool,
    fruitless: u32,
}

impl Sieve {
    /// A sieve for puzzles of `shape`. With `repeats_allowed` it holds back only what is excluded.
    pub fn new(shape: Shape, repeats_allowed: bool) -> Sieve {
        Sieve { taken: HashSet::new(), repeats_allowed, tiny: shape.side() <= 4, fruitless: 0 }
    }

    /// Keeps a class out.
    pub fn exclude(&mut self, class: Class) {
        self.taken.insert(class);
    }

    /// Whether to keep the next attempt's puzzle, given its class; `None` if it found none.
    pub fn admit(&mut self, class: Option<Class>) -> bool {
        let admitted = class.is_some_and(|class| match self.repeats_allowed {
            true => !self.taken.contains(&class),
            false => self.taken.insert(class),
        });
        self.fruitless = match class {
            _ if admitted => 0,
            Some(_) => self.fruitless + 1,
            // A failed attempt has tried hundreds of puzzles.
            None => self.fruitless + if self.tiny { 100 } else { 0 },
        };
        admitted
    }

    /// Whether so many attempts in a row have brought nothing new that the request is used up.
    pub fn has_run_dry(&self) -> bool {
        self.fruitless >= DRY
    }
}
