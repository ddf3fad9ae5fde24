//! Puzzles to test on, and a checker of steps that shares nothing with the engine.

use std::path::PathBuf;

use ninefold_bitmask::Bitmask;
use ninefold_core::{Cell, Digit, Grid, Limits, Rng, Shape, Solver, Verdict};
use ninefold_human::{
    Branch, Candidate, Chain, ChainKind, Node, Position, RateOptions, Reason, Step, Technique,
    hodoku,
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
    assert!(is_sound(position, &step.placements, &step.eliminations, solution), "{}", context());
    let Some(chain) = &step.chain else { return };
    assert!(holds(position, chain) && concludes(position, step), "{chain:?} of {}", context());
}

fn is_sound(
    position: &Position,
    placements: &[Candidate],
    eliminations: &[Candidate],
    solution: &Grid,
) -> bool {
    let is_open = |own: &Candidate| position.candidates(own.cell).contains(own.digit);
    let is_true = |own: &Candidate| solution.get(own.cell) == Some(own.digit);
    placements.is_empty() != eliminations.is_empty()
        && placements.iter().all(|put| is_open(put) && is_true(put))
        && eliminations.iter().all(|gone| is_open(gone) && !is_true(gone))
}

/// Whether each node follows from its parents.
fn holds(position: &Position, chain: &Chain) -> bool {
    let is_valid = |branch: &Branch| {
        branch.nodes.iter().enumerate().all(|(index, node)| follows(position, branch, index, node))
    };
    chain.branches.iter().all(is_valid)
}

fn follows(position: &Position, branch: &Branch, index: usize, node: &Node) -> bool {
    let (shape, Candidate { cell, digit }) = (position.shape(), node.candidate);
    let parents: Vec<&Node> = node.parents.iter().map(|&p| &branch.nodes[..index][p]).collect();
    let has = |node: &Node, cell| node.cells().any(|own| own == cell);
    let gone = |cell, digit| {
        !position.candidates(cell).contains(digit)
            || parents.iter().any(|p| !p.on && p.candidate.digit == digit && has(p, cell))
    };
    match (node.reason, node.on, &parents[..], node.support.as_deref()) {
        (Reason::Assumed, _, [], _) => index == 0,
        (Reason::Excluded, false, [from @ Node { on: true, .. }], _) => {
            let clash = |a, b| match from.candidate.digit == digit {
                true => shape.peers(a).any(|peer| peer == b),
                false => a == b,
            };
            from.cells().all(|a| node.cells().all(|b| clash(a, b)))
        }
        (Reason::LastDigit, true, ..) => shape.digits().all(|d| (d == digit) != gone(cell, d)),
        (Reason::LastPlace(house), true, ..) => {
            shape.cells_of(house).all(|c| has(node, c) != gone(c, digit))
        }
        (Reason::AlmostLockedSet, true, _, Some(set)) => {
            let is_left = |d| set.cells.iter().any(|&c| !gone(c, d));
            shape.digits().filter(|&d| is_left(d)).count() == set.cells.len()
                && set.cells.iter().all(|&c| has(node, c) != gone(c, digit))
        }
        (Reason::Technique(_), false, [_, ..], Some(support)) => {
            let mut within = position.clone();
            parents.iter().for_each(|parent| within.remove(parent.candidate));
            let is_shown = match &support.chain {
                Some(inner) => holds(&within, inner),
                None => support.cells.len() > 1 && !support.houses.is_empty(),
            };
            is_shown && parents.iter().all(|parent| !parent.on)
        }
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
    documented("techniques.md")
}

/// The same, from any page of the manual.
pub fn documented(page: &str) -> Vec<(String, Grid)> {
    let page = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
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

pub fn shared(path: &str) -> PathBuf {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared");
    PathBuf::from(std::env::var_os("NINEFOLD_SHARED").unwrap_or(beside.into())).join(path)
}

pub fn read(path: PathBuf) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
}

/// Proper puzzles from the public corpora, with their solutions: an even sample of each file, of
/// `NINEFOLD_SAMPLE` puzzles if that is set.
pub fn sample_of_corpora(sample: usize) -> impl Iterator<Item = (Grid, Grid)> {
    let sample = std::env::var("NINEFOLD_SAMPLE").map_or(sample, |size| size.parse().unwrap());
    let folders = ["bench", "formats", "ml", "rated", "sizes"].into_iter();
    let files = folders.flat_map(|folder| shared("corpora").join(folder).read_dir().unwrap());
    let puzzles = files.flat_map(move |file| {
        let text = read(file.unwrap().path());
        let words = text.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '.');
        let grids: Vec<Grid> = (words.filter(|word| word.len() >= 16))
            .filter_map(|word| word.parse().ok().filter(|grid: &Grid| !grid.is_full()))
            .collect();
        let stride = grids.len().div_ceil(sample).max(1);
        grids.into_iter().step_by(stride)
    });
    puzzles.filter_map(|puzzle| solution(&puzzle).map(|solution| (puzzle, solution)))
}

/// Checks a step's effect against the solution, and each link if it is a chain.
pub fn check_hodoku_step(position: &Position, step: &hodoku::Step, solution: &Grid) {
    let context = || format!("{step} in\n{position}");
    assert!(is_sound(position, &step.placements, &step.eliminations, solution), "{}", context());
    assert!(step.chain().is_none_or(|chain| holds(position, chain)), "{step:?} in\n{position}");
}
