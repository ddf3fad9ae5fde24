//! From a request to its generator.

use ninefold_core::{Cell, Grid, HouseKind, Shape};
use ninefold_human::Level;

use super::Request;
use super::refusal::{Refusal, refuse_if};
use crate::target::Target;
use crate::{Generator, Symmetry};

impl Request {
    /// The generator for a seed, unless the request is impossible.
    pub fn generator(&self, seed: u64) -> Result<Generator, Refusal> {
        let shape = self.shape.or(self.pattern.as_ref().map(Grid::shape)).unwrap_or(Shape::CLASSIC);
        refuse_if!(shape.box_height().min(shape.box_width()) < 2, "a {shape} grid makes no puzzle");
        refuse_if!(
            self.minimal && shape.side() > 16,
            "proving a {shape} puzzle minimal takes too long"
        );
        let pattern = self.checked_pattern(shape)?;
        let symmetry =
            if pattern.is_some() { Symmetry::None } else { self.symmetry.unwrap_or_default() };
        let orbits = symmetry.orbits(shape);
        let hodoku = self.hodoku_order(shape)?;
        let scores = self.scores(shape)?;
        let (counts, free) = self.counts(shape, &orbits, scores.as_ref())?;
        let exhaustive = pattern.is_none() && (free || self.minimal || self.is_usual_expert());
        let Request { minimal, level, technique, once, .. } = *self;
        let beyond_singles = self.hodoku_technique.is_some_and(|own| !own.is_single())
            || once && technique.is_some_and(|own| !own.is_single());
        let roams = free && !minimal && beyond_singles;
        let target = Target {
            shape,
            orbits,
            pattern,
            counts,
            exhaustive,
            minimal,
            level,
            scores,
            technique,
            once,
            roams,
            hodoku,
        };
        Ok(Generator { target, seed })
    }

    fn is_usual_expert(&self) -> bool {
        self.level == Some(Level::Expert) && self.clues.is_none()
    }

    fn checked_pattern(&self, shape: Shape) -> Result<Option<Vec<Cell>>, Refusal> {
        let Some(pattern) = &self.pattern else { return Ok(None) };
        refuse_if!(pattern.shape() != shape, "the pattern is {}, not {shape}", pattern.shape());
        if let Some(symmetry) = self.symmetry {
            refuse_if!(
                !symmetry.holds_for(pattern),
                "the pattern does not have {symmetry} symmetry"
            );
        }
        let is_empty = |house: &_| shape.cells_of(*house).all(|cell| pattern.get(cell).is_none());
        let empty: Vec<_> =
            shape.houses().filter(is_empty).filter(|h| h.kind() != HouseKind::Box).collect();
        for &[a, b] in empty.array_windows() {
            let group =
                if a.kind() == HouseKind::Row { shape.box_height() } else { shape.box_width() };
            let alike = a.kind() == b.kind() && a.index() / group == b.index() / group;
            refuse_if!(
                alike,
                "the pattern leaves {a} and {b} empty, so swapping them gives a second solution"
            );
        }
        Ok(Some(pattern.clues().map(|(cell, _)| cell).collect()))
    }
}
