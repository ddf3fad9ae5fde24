//! The slope that leads a climb towards a technique that it has not yet met.

use ninefold_core::{DigitSet, Grid, House};
use ninefold_human::{Rating, Technique};

/// The least distance of a puzzle whose path does not take the wanted technique.
pub(crate) const ABSENT: u32 = 20;

/// From this distance on, nothing in a puzzle leads towards the technique.
pub(crate) const UNLIKE: u32 = 150;

/// How unlike a path that uses `wanted` this one is: by how near its steps come in rating, and by
/// how many it takes of the smaller patterns that `wanted` grows from.
pub(crate) fn unlikeness(wanted: Technique, puzzle: &Grid, rating: &Rating) -> u32 {
    use Technique::*;
    let kin: &[Technique] = match wanted {
        Swordfish | Jellyfish => &[XWing, Swordfish],
        HiddenTriple => &[HiddenPair, HiddenTriple],
        NakedTriple | NakedQuad => &[NakedPair, NakedTriple],
        UniqueLoop => &[UniqueRectangle],
        AlignedTriple => &[AlignedPair],
        _ => &[],
    };
    let steps = kin
        .iter()
        .zip([1, 4])
        .map(|(&technique, weight)| weight * rating.techniques.get(technique).min(3));
    let score = rating.rating.unwrap_or_default().tenths();
    let short = wanted.lowest_rating().tenths().saturating_sub(score);
    let gap = if wanted == HiddenQuad { 10 * quad_gap(puzzle) } else { 0 };
    gap + 15 - steps.sum::<usize>() as u32 + u32::from(short)
}

/// How many places too many the most confined four digits of an empty house have. The scale looks
/// for a hidden quad in no other house, which is what makes it so rare.
pub(crate) fn quad_gap(puzzle: &Grid) -> u32 {
    let shape = puzzle.shape();
    let gap = |house: House| {
        let barred = |cell| shape.peers(cell).filter_map(|peer| puzzle.get(peer)).collect();
        let cells: Vec<DigitSet> = shape.cells_of(house).map(barred).collect();
        let quads = (0..1 << 9).map(DigitSet::from_bits).filter(|digits| digits.len() == 4);
        let places =
            |quad: DigitSet| cells.iter().filter(|&&barred| !(quad - barred).is_empty()).count();
        quads.map(places).min().unwrap_or(9) as u32 - 4
    };
    let is_empty = |&house: &House| shape.cells_of(house).all(|cell| puzzle.get(cell).is_none());
    shape.houses().filter(is_empty).map(gap).min().unwrap_or(6)
}
