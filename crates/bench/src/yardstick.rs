//! Fixed work, which tells a slow machine from a slow solver.

use std::hint::black_box;
use std::time::Instant;

use ninefold_core::Rng;

/// The nanoseconds that the work takes now: about a million.
///
/// Sorting keeps a core as full as a solver does, so a busy neighbour slows it as much. Baselines
/// store these times, so the work must not change.
pub(crate) fn time() -> f64 {
    let (mut rng, mut numbers, start) = (Rng::new(1), [0; 2048], Instant::now());
    for _ in 0..40 {
        numbers.fill_with(|| rng.next_u64() as u32);
        numbers.sort_unstable();
        black_box(&numbers);
    }
    start.elapsed().as_nanos().max(1) as f64
}
