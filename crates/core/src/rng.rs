//! Seeded random numbers.

use crate::Grid;

/// A small seeded generator (SplitMix64).
///
/// A seed must give the same puzzles on every platform and in every release, so the stream is
/// defined here and not left to a dependency's version.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The generator for a seed.
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    /// One of a seed's many independent streams. Give each unit of work its own, and the results
    /// do not depend on which thread takes it.
    pub fn stream(seed: u64, index: u64) -> Rng {
        Rng(Rng(Rng(seed).next_u64() ^ index).next_u64())
    }

    /// A grid's own stream of a seed: the same wherever the grid stands in the input.
    pub fn for_grid(seed: u64, grid: &Grid) -> Rng {
        let mix = |hash, &value| Rng(hash ^ u64::from(value)).next_u64();
        Rng::stream(seed, grid.values().iter().fold(0, mix))
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from 0 up to, but not including, `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
