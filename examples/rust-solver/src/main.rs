//! Plugs a solver into Ninefold from outside: `cargo run --release -p rust-solver`.

use std::ops::ControlFlow;
use std::process::ExitCode;

use ninefold::bench::{Bench, Corpus};
use ninefold::cross_check::{CrossCheck, random_case};
use ninefold::{Bitmask, Cell, DigitSet, Grid, Limits, Outcome, Shape, Solver, Tally};

/// Tries each digit in the cell that has the fewest.
struct Naive;

impl Solver for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn supports(&self, shape: Shape) -> bool {
        shape.side() <= 9
    }

    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome {
        // The tally keeps to the limits, and makes the outcome.
        let mut tally = Tally::visiting(limits, visit);
        if puzzle.clash().is_none() {
            let _ = fill(&mut puzzle.clone(), &mut tally);
        }
        tally.finish()
    }
}

fn fill(grid: &mut Grid, tally: &mut Tally<'_>) -> ControlFlow<()> {
    let blanks = grid.shape().cells().filter(|&cell| grid.get(cell).is_none());
    let Some(cell) = blanks.min_by_key(|&cell| candidates(grid, cell).len()) else {
        return tally.solution(|| grid.clone());
    };
    for digit in candidates(grid, cell).iter() {
        tally.guess()?;
        grid.set(cell, Some(digit));
        fill(grid, tally)?;
    }
    grid.set(cell, None);
    ControlFlow::Continue(())
}

fn candidates(grid: &Grid, cell: Cell) -> DigitSet {
    let shape = grid.shape();
    shape.all_digits() - shape.peers(cell).filter_map(|peer| grid.get(peer)).collect()
}

fn main() -> ExitCode {
    let shape = Shape::of_side(6).expect("6x6 is a shape");
    let puzzles: Vec<Grid> = (0..200).map(|index| random_case(shape, 1, index)).collect();

    let agreement =
        CrossCheck::new(&[&Naive, &Bitmask], 1).run(&puzzles, |at| format!("case {at}"));
    let speed = Bench::new().solver(&Naive).solver(&Bitmask).run(&[Corpus::new("6x6", puzzles)]);
    println!("{agreement}\n{speed}");
    ExitCode::from(u8::from(!agreement.is_clean() || !speed.is_clean()))
}
