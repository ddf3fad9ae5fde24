//! The engine for C, and for every language that can call it. `ninefold.h` is written from this file.
//!
//! Any thread may call any function. None keeps a pointer, allocates for the caller or unwinds.

#![allow(unsafe_code)]

mod memory;

use std::ffi::c_char;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ninefold::bulk::Bulk;
use ninefold::generate::{Request, Run};
use ninefold::rating::{RateOptions, Score, Technique, prove_and_rate};
use ninefold::read::{Batch, Role, Rows, parse};
use ninefold::solve::Solutions;
use ninefold::{Auto, Grid, Limits, Shape, Solver, Verdict};

use crate::memory::{bytes, items_mut, spell, text};

/// The characters of a 9x9 grid.
pub const NINEFOLD_CELLS: usize = 81;

/// Room for a grid of any size, and its final zero.
pub const NINEFOLD_GRID_SIZE: usize = 626;

/// How a call, or one puzzle of a batch, went. Later versions may add values.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum NinefoldStatus {
    /// Done. A puzzle has exactly one solution.
    Ok = 0,
    /// The puzzle has no solution.
    None = 1,
    /// The puzzle has several.
    Multiple = 2,
    /// The engine gave up.
    Unknown = 3,
    /// The puzzle cannot be read, or an argument is null, too small or not one of its choices.
    Invalid = 4,
    /// Threads could not start, or Ninefold has a bug.
    Failed = 5,
}

/// How hard a puzzle is.
#[repr(C)]
pub struct NinefoldRating {
    /// Sudoku Explainer's rating; NaN for a size other than 9x9.
    pub rating: f64,
    /// False if that is only a lower bound.
    pub complete: bool,
    /// "easy", "medium", "hard" or "expert".
    pub level: [c_char; 16],
    /// The hardest technique, such as "x-wing"; empty if there is none.
    pub hardest: [c_char; 48],
}

fn status(verdict: Verdict) -> NinefoldStatus {
    match verdict {
        Verdict::Unique => NinefoldStatus::Ok,
        Verdict::None => NinefoldStatus::None,
        Verdict::Multiple => NinefoldStatus::Multiple,
        Verdict::Unknown => NinefoldStatus::Unknown,
    }
}

/// Keeps a panic from crossing into C. `None` from `call` means a bad argument.
fn guarded(call: impl FnOnce() -> Option<NinefoldStatus>) -> NinefoldStatus {
    let result = catch_unwind(AssertUnwindSafe(call));
    result.map_or(NinefoldStatus::Failed, |status| status.unwrap_or(NinefoldStatus::Invalid))
}

fn grid(text: Option<&str>) -> Option<Grid> {
    parse(text?, None, Role::Puzzle).grid.ok()
}

/// Solves a puzzle of any size, in any spelling that the command line reads. If it has exactly one
/// solution, that goes to `solution` as a string; otherwise the string is empty.
///
/// # Safety
/// `puzzle` is a string, and `solution` has room for `size` characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve(
    puzzle: *const c_char,
    solution: *mut c_char,
    size: usize,
) -> NinefoldStatus {
    guarded(|| {
        // SAFETY: the caller vouches for it. The puzzle is read first, so the two may overlap.
        let puzzle = grid(unsafe { text(puzzle) });
        // SAFETY: the caller vouches for it.
        let solution = unsafe { items_mut(solution, size) }?;
        spell("", solution)?;
        let outcome = Auto.solve(&puzzle?, &Limits::UNIQUE);
        outcome.unique_solution().map_or(Some(()), |only| spell(&only.to_string(), solution))?;
        Some(status(outcome.verdict()))
    })
}

/// Counts a puzzle's solutions, up to `limit`.
///
/// # Safety
/// `puzzle` is a string, and `count` points to a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_count(
    puzzle: *const c_char,
    limit: u64,
    count: *mut u64,
) -> NinefoldStatus {
    guarded(|| {
        // SAFETY: the caller vouches for both.
        let (puzzle, count) = unsafe { (grid(text(puzzle))?, count.as_mut()?) };
        // One solution does not tell a status.
        let outcome = Auto.solve(&puzzle, &Limits::solutions(limit.max(2)));
        *count = outcome.count().min(limit);
        Some(status(outcome.verdict()))
    })
}

/// Solves `count` 9x9 puzzles with the SIMD solver, on this many `threads`, or on all cores for 0.
///
/// A puzzle is 81 characters, with `.` or `0` for a blank, and the next starts `stride` characters
/// on: 82 for the lines of a file. Its solution, or 81 dots, goes to the same place in `solutions`.
///
/// # Safety
/// `puzzles` and `solutions` reach to the end of the last grid, and do not overlap. `statuses` has
/// room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve_batch(
    puzzles: *const c_char,
    count: usize,
    stride: usize,
    threads: usize,
    solutions: *mut c_char,
    statuses: *mut NinefoldStatus,
) -> NinefoldStatus {
    guarded(|| {
        let length = span(count, stride)?;
        // SAFETY: the caller vouches for all three. A status is written before it is read.
        let (puzzles, solutions, statuses) = unsafe {
            let statuses = statuses.cast::<std::mem::MaybeUninit<NinefoldStatus>>();
            (
                bytes(puzzles, length)?,
                items_mut(solutions.cast::<u8>(), length)?,
                items_mut(statuses, count)?,
            )
        };
        let rows = Rows::from_fn(count, |range| {
            let mut batch = Batch::new("puzzles");
            for at in range {
                let text = String::from_utf8_lossy(&puzzles[at * stride..][..NINEFOLD_CELLS]);
                batch.push(at as u64, parse(&text, Some(Shape::CLASSIC), Role::Puzzle).grid);
            }
            batch
        });
        let work = |batch: Batch, bulk: &Bulk<'_>| {
            let (found, blank) =
                (Solutions::unique(&Auto, batch.puzzles(), bulk), Grid::empty(Shape::CLASSIC));
            let (mut text, mut own) = (Vec::new(), Vec::new());
            for at in batch.rows().map(|row| row.puzzle.ok()) {
                at.and_then(|at| found.get(at)).unwrap_or(&blank).write_line(&mut text);
                own.push(at.map_or(NinefoldStatus::Invalid, |at| status(found.verdict(at))));
            }
            (text, own)
        };
        let mut places = solutions.chunks_mut(stride).zip(statuses);
        let done = bulk(threads).stream(&rows, work, |result| {
            let (text, own) = result.map_err(std::io::Error::other)?;
            for ((grid, own), (place, status)) in
                text.chunks(NINEFOLD_CELLS).zip(own).zip(&mut places)
            {
                place[..NINEFOLD_CELLS].copy_from_slice(grid);
                status.write(own);
            }
            std::io::Result::Ok(())
        });
        Some(done.map_or(NinefoldStatus::Failed, |()| NinefoldStatus::Ok))
    })
}

/// Rates a puzzle that has exactly one solution. `deep` uses nested chains too, which are slow.
///
/// # Safety
/// `puzzle` is a string, and `rating` points to room for one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_rate(
    puzzle: *const c_char,
    deep: bool,
    rating: *mut NinefoldRating,
) -> NinefoldStatus {
    guarded(|| {
        // SAFETY: the caller vouches for it.
        let puzzle = grid(unsafe { text(puzzle) }).filter(|_| !rating.is_null())?;
        let rated = match prove_and_rate(&puzzle, &RateOptions::default().with_deep(deep)) {
            Ok(rated) => rated,
            Err(verdict) => return Some(status(verdict)),
        };
        let (mut level, mut hardest) = ([0; 16], [0; 48]);
        spell(rated.level.name(), &mut level)?;
        spell(rated.hardest.map_or("", Technique::name), &mut hardest)?;
        let score = rated.rating.map_or(f64::NAN, Score::as_f64);
        // SAFETY: it is not null, and the caller vouches for the rest.
        unsafe {
            rating.write(NinefoldRating { rating: score, complete: rated.complete, level, hardest })
        };
        Some(NinefoldStatus::Ok)
    })
}

/// Makes the `count` 9x9 puzzles that `ninefold generate` does from this `seed`, laid out as for
/// `ninefold_solve_batch`. `level` is "easy", "medium", "hard" or "expert"; or null for any.
///
/// # Safety
/// `level` is null or a string, and `puzzles` reaches to the end of the last grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_generate(
    level: *const c_char,
    seed: u64,
    count: usize,
    stride: usize,
    threads: usize,
    puzzles: *mut c_char,
) -> NinefoldStatus {
    guarded(|| {
        let request = match level.is_null() {
            true => Request::new(),
            // SAFETY: the caller vouches for it.
            false => Request::new().level(unsafe { text(level) }?.parse().ok()?),
        };
        // SAFETY: the caller vouches for it.
        let puzzles = unsafe { items_mut(puzzles.cast::<u8>(), span(count, stride)?) }?;
        let (mut run, mut places) = (
            Run::new(request.generator(seed).ok()?, count as u64, false),
            puzzles.chunks_mut(stride),
        );
        let write = |lines: Vec<String>| {
            let pairs = lines.iter().zip(&mut places);
            pairs
                .for_each(|(line, place)| place[..NINEFOLD_CELLS].copy_from_slice(line.as_bytes()));
            Ok(())
        };
        Some(match run.make(&bulk(threads), |made| made.puzzle.to_string(), write) {
            Ok(()) => run.shortfall().map_or(NinefoldStatus::Ok, |_| NinefoldStatus::Unknown),
            Err(_) => NinefoldStatus::Failed,
        })
    })
}

fn bulk(threads: usize) -> Bulk<'static> {
    Bulk::new().with_threads(NonZeroUsize::new(threads.min(1024)))
}

/// The characters from the start of the first grid to the end of the last.
fn span(count: usize, stride: usize) -> Option<usize> {
    let gap = stride.checked_sub(NINEFOLD_CELLS)?;
    Some(count.checked_mul(stride)?.saturating_sub(gap))
}
