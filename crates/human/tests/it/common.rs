//! Puzzles to test on, and a checker of steps that shares nothing with the engine.

use ninefold_bitmask::Bitmask;
use ninefold_core::{Cell, Digit, Grid, Limits, Rng, Shape, Solver, Verdict};
use ninefold_human::{
    Branch, Candidate, ChainKind, Node, Position, RateOptions, Reason, Step, Technique,
};

pub fn solution(puzzle: &Grid) -> Option<Grid> {
    Bitmask.solve(puzzle, &Limits::UNIQUE).unique_solution().cloned()
}

pub fn full_grid(shape: Shape, rng: &mut Rng) -> Grid {
    loop {
        let mut seed = Grid::empty(shape);
        for digit in shape.digits() {
            seed.set(Cell::new(rng.below(shape.cell_count())), Some(digit));
        }
        if let Some(grid) = Bitmask.solve(&seed, &Limits::FIRST.with_max_guesses(5000)).solution() {
            return grid.clone();
        }
    }
}

/// A proper puzzle, dug until it is minimal or has `fewest` clues.
pub fn puzzle(shape: Shape, fewest: usize, rng: &mut Rng) -> Grid {
    let mut puzzle = full_grid(shape, rng);
    let mut clues: Vec<(Cell, Digit)> = puzzle.clues().collect();
    rng.shuffle(&mut clues);
    for (cell, digit) in clues {
        puzzle.set(cell, None);
        if puzzle.clue_count() < fewest
            || Bitmask.solve(&puzzle, &Limits::UNIQUE).verdict() != Verdict::Unique
        {
            puzzle.set(cell, Some(digit));
        }
    }
    puzzle
}

/// Takes every step, checking each against the solution, and returns them.
pub fn checked_path(puzzle: &Grid, solution: &Grid, options: &RateOptions<'_>) -> Vec<Step> {
    let mut position = Position::new(puzzle);
    let steps: Vec<Step> = position.steps(options).collect();
    for step in &steps {
        check_step(&position, step, solution);
        position.apply(step);
    }
    steps
}

pub fn check_step(position: &Position, step: &Step, solution: &Grid) {
    let context = || format!("{step} in\n{position}");
    assert_ne!(step.placements.is_empty(), step.eliminations.is_empty(), "{}", context());
    for (candidates, truth) in [(&step.placements, true), (&step.eliminations, false)] {
        for &Candidate { cell, digit } in candidates {
            assert!(position.candidates(cell).contains(digit), "{}", context());
            assert_eq!(solution.get(cell) == Some(digit), truth, "{}", context());
        }
    }
    let Some(chain) = &step.chain else { return };
    for branch in &chain.branches {
        for (index, node) in branch.nodes.iter().enumerate() {
            assert!(follows(position, branch, index, node), "{node:?} of {}", context());
        }
    }
    assert!(concludes(position, step), "{chain:?} of {}", context());
}

fn follows(position: &Position, branch: &Branch, index: usize, node: &Node) -> bool {
    let (shape, Candidate { cell, digit }) = (position.shape(), node.candidate);
    let parents: Vec<&Node> = node.parents.iter().map(|&p| &branch.nodes[..index][p]).collect();
    let gone = |cell, digit| {
        !position.candidates(cell).contains(digit)
            || parents.iter().any(|p| !p.on && p.candidate == Candidate { cell, digit })
    };
    match (node.reason, node.on, &parents[..]) {
        (Reason::Assumed, _, []) => index == 0,
        (Reason::Excluded, false, [Node { on: true, candidate: from, .. }]) => {
            (from.cell == cell && from.digit != digit)
                || (from.digit == digit && shape.peers(cell).any(|peer| peer == from.cell))
        }
        (Reason::LastDigit, true, _) => shape.digits().all(|d| (d == digit) != gone(cell, d)),
        (Reason::LastPlace(house), true, _) => {
            shape.cells_of(house).all(|c| (c == cell) != gone(c, digit))
        }
        (Reason::Technique(_), false, [_, ..]) => parents.iter().all(|parent| !parent.on),
        _ => false,
    }
}

/// Whether the assumptions cover every case, and the branches end in what the step does.
fn concludes(position: &Position, step: &Step) -> bool {
    let chain = step.chain.as_ref().unwrap();
    let claim = |node: &Node| (node.candidate, node.on);
    let starts: Vec<_> = chain.branches.iter().map(|branch| claim(&branch.nodes[0])).collect();
    let ends: Vec<_> = chain.branches.iter().map(|b| claim(b.nodes.last().unwrap())).collect();
    let effect = match step.placements[..] {
        [placed] => (placed, true),
        _ => (step.eliminations[0], false),
    };
    let opposite = |(candidate, on): (Candidate, bool)| (candidate, !on);
    let on = |cell, digit| (Candidate { cell, digit }, true);
    let cases: Vec<_> = match chain.kind {
        ChainKind::Cycle => return starts == ends,
        ChainKind::Contradiction => {
            let clashes = chain.branches[0].nodes.iter().any(|n| claim(n) == opposite(ends[0]));
            return clashes && starts == [opposite(effect)];
        }
        ChainKind::Double => vec![starts[0], opposite(starts[0])],
        ChainKind::Cell(cell) => position.candidates(cell).iter().map(|d| on(cell, d)).collect(),
        ChainKind::Region(house, digit) => (position.shape().cells_of(house))
            .filter(|&cell| position.candidates(cell).contains(digit))
            .map(|cell| on(cell, digit))
            .collect(),
        _ => return false,
    };
    starts == cases && ends.iter().all(|&end| end == effect)
}

/// The puzzles of the manual's table, each after the name of the technique that it shows.
pub fn documented_puzzles() -> Vec<(String, Grid)> {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/techniques.md");
    let row = |line: &str| {
        let mut quoted = line.strip_prefix("| `")?.split('`').step_by(2);
        Some((quoted.next()?.to_owned(), quoted.last()?.parse().ok()?))
    };
    std::fs::read_to_string(page).unwrap().lines().filter_map(row).collect()
}

/// The manual's puzzle for a technique.
pub fn showing(technique: Technique) -> Grid {
    documented_puzzles().into_iter().find(|row| row.0 == technique.name()).unwrap().1
}
