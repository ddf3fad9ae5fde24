//! Makes `bench-data/`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use ninefold::{Auto, Digit, Grid, Limits, Solver, Verdict};

/// Each generated file, and the flags of `ninefold generate` that make it.
const GENERATED: [(&str, &str); 7] = [
    ("easy.txt", "-n 2000 --seed 1 --level easy"),
    ("medium.txt", "-n 2000 --seed 2 --level medium"),
    ("hard.txt", "-n 2000 --seed 3 --level hard"),
    ("expert.txt", "-n 2000 --seed 4 --level expert"),
    ("rated-8.txt", "-n 500 --seed 5 --rating 8.0..8.9 --symmetry none"),
    ("rated-9.txt", "-n 100 --seed 6 --rating 9.0..9.9 --symmetry none"),
    ("16x16.txt", "-n 100 --seed 7 --size 16"),
];

/// The file that improper puzzles are made from, and how many of its puzzles each kind takes.
const SPOILT: (&str, usize) = ("expert.txt", 1000);

type Spoil = fn(&Grid) -> Option<Grid>;

pub(crate) fn run(folder: &Path) -> anyhow::Result<ExitCode> {
    fs::create_dir_all(folder)?;
    let mut rows = String::new();
    for (name, flags) in GENERATED {
        let words = ["ninefold", "generate"].into_iter().chain(flags.split(' ')).chain(["-o"]);
        let status = ninefold::cli::run(words.map(Into::into).chain([folder.join(name).into()]));
        ensure!(status == ninefold::cli::Status::Fine, "{name} could not be made");
        rows += &format!("| `{name}` | `ninefold generate {flags}` |\n");
    }

    let (source, count) = SPOILT;
    let proper = fs::read_to_string(folder.join(source))?;
    let spoilers: [(_, _, Spoil); 2] = [
        ("unsolvable.txt", "one clue changed so that nothing clashes", unsolvable),
        ("multiple.txt", "the first two clues taken out", ambiguous),
    ];
    for (name, how, spoil) in spoilers {
        let spoilt = proper.lines().filter_map(|line| spoil(&line.parse().ok()?)).take(count);
        let text: String = spoilt.map(|puzzle| format!("{puzzle}\n")).collect();
        fs::write(folder.join(name), text).context(name)?;
        rows += &format!("| `{name}` | {count} puzzles of `{source}`, with {how} |\n");
    }

    let about = "# Benchmark data\n\nPuzzles that Ninefold generated, one a line. `cargo xtask corpus` \
                 writes this folder, the same on every\nmachine.\n\n| File | Made by |\n|---|---|\n";
    fs::write(folder.join("README.md"), about.to_owned() + &rows)?;
    Ok(ExitCode::SUCCESS)
}

fn verdict(puzzle: &Grid) -> Verdict {
    Auto.solve(puzzle, &Limits::UNIQUE).verdict()
}

fn unsolvable(puzzle: &Grid) -> Option<Grid> {
    let changed = |cell, digit: Digit| {
        let mut changed = puzzle.clone();
        changed.set(cell, Some(digit));
        changed
    };
    (puzzle.clues())
        .flat_map(|(cell, _)| puzzle.shape().digits().map(move |digit| changed(cell, digit)))
        .find(|changed| changed.clash().is_none() && verdict(changed) == Verdict::None)
}

fn ambiguous(puzzle: &Grid) -> Option<Grid> {
    let mut smaller = puzzle.clone();
    puzzle.clues().take(2).for_each(|(cell, _)| smaller.set(cell, None));
    (verdict(&smaller) == Verdict::Multiple).then_some(smaller)
}
