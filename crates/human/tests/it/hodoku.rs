//! HoDoKu's scale: paths, open steps, words and pictures.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use ninefold_core::{Grid, Limits, Rng, Shape};
use ninefold_human::Position;
use ninefold_human::hodoku::{
    Kind, Level, Repertoire, Step, Technique, Variant, open_steps, rate, rate_with, steps,
};

use crate::common::{self, check_hodoku_step, read, shared};

const LIMITS: Limits<'static> = Limits::UNIQUE;

/// Each step of a puzzle's path, checked, with the position that it was found in.
fn path(puzzle: &Grid, solution: &Grid) -> Vec<(Position, Step)> {
    let mut position = Position::new(puzzle);
    let stages: Vec<_> = steps(&position, solution, &LIMITS)
        .map(|step| {
            check_hodoku_step(&position, &step, solution);
            let before = position.clone();
            step.eliminations.iter().for_each(|&gone| position.remove(gone));
            step.placements.iter().for_each(|&put| position.place(put));
            (before, step)
        })
        .collect();
    assert_eq!(position.grid(), solution, "{puzzle}");
    stages
}

fn puzzles(seed: u64, count: usize) -> impl Iterator<Item = (Grid, Grid)> {
    let mut rng = Rng::new(seed);
    let puzzles = (0..count).map(move |_| common::puzzle(Shape::CLASSIC, 0, &mut rng));
    puzzles.map(|puzzle| (puzzle.clone(), common::solution(&puzzle).unwrap()))
}

/// A path skips what cannot have changed since it last looked, and a fresh start skips nothing.
#[test]
fn a_rating_sums_up_a_path_that_always_takes_the_first_open_technique() {
    for (puzzle, solution) in puzzles(1, 80) {
        let (stages, rating) =
            (path(&puzzle, &solution), rate(&puzzle, &solution, &LIMITS).unwrap());
        assert_eq!(rating.score, stages.iter().map(|(_, step)| step.technique.score()).sum());
        assert!(rating.complete && rating.level >= rating.hardest.unwrap().level());
        for (position, step) in stages.iter().filter(|(_, step)| !step.technique.is_single()) {
            assert_eq!(steps(position, &solution, &LIMITS).next().as_ref(), Some(step));
            let is_open = |own: &&Technique| {
                own.is_default()
                    && !open_steps(position, &solution, Some((**own).into()), &LIMITS).is_empty()
            };
            // A list also has the loops with sets, which a path does without.
            let first = *Technique::ALL.iter().find(is_open).unwrap();
            assert_eq!(
                first.min(Technique::GroupedNiceLoop),
                step.technique.min(Technique::GroupedNiceLoop),
                "{position}"
            );
        }
    }
}

#[test]
fn every_open_step_is_sound_and_has_whole_sentences_and_a_picture() {
    let (mut techniques, mut variants) = (BTreeSet::new(), BTreeSet::new());
    for (technique, puzzle) in common::documented("hodoku.md") {
        let (solution, technique) =
            (common::solution(&puzzle).unwrap(), technique.parse::<Technique>().unwrap());
        let stages = path(&puzzle, &solution);
        let stage = stages.iter().find(|(_, step)| step.technique == technique);
        let (position, _) = stage.unwrap_or_else(|| panic!("{puzzle} takes no {technique}"));
        // Dual kites are rare, and so are looked for all along the path.
        let duals = Some(Kind::Variant(Variant::DualTwoStringKite));
        // Early in a puzzle, a full list is long and slow.
        let kind = (technique.level() < Level::Hard).then_some(technique.into());
        let looks = stages
            .iter()
            .map(|(own, _)| (own, duals))
            .chain([kind, Some(Technique::FrankenXWing.into())].map(|kind| (position, kind)));
        let found = looks.flat_map(|(position, kind)| {
            open_steps(position, &solution, kind, &LIMITS)
                .into_iter()
                .map(move |step| (position, step))
        });
        for (position, step) in found {
            check_hodoku_step(position, &step, &solution);
            if techniques.insert(step.technique)
                | step.variant.is_some_and(|own| variants.insert(own))
            {
                check_presentation(position, &step);
            }
        }
    }
    let unseen = |own: &&Technique| own.is_default() && !techniques.contains(own);
    assert_eq!(Technique::ALL.iter().filter(unseen).collect::<Vec<_>>(), [&Technique::BruteForce]);
    assert_eq!(Vec::from_iter(variants), Variant::ALL);
}

fn check_presentation(position: &Position, step: &Step) {
    let words = step.words(position);
    let text = format!("{} {}", words.look, words.why.replace("\n  ", " "));
    assert!(["  ", " .", " ,", "{}"].iter().all(|gap| !text.contains(gap)), "{text}");
    assert!(text.ends_with(&format!("So {}.", step.effect())));
    assert!(
        step.technique == Technique::ForcingNet || words.eureka.is_some() == step.chain().is_some()
    );
    let picture = step.picture(position);
    assert_eq!(picture.matches("line-through").count(), step.eliminations.len());
    assert!(!picture.contains("NaN") && !step.cells().is_empty());
    // The frames tell the same argument, in parts.
    let frames = step.frames(position);
    let told: Vec<&str> = frames.iter().map(|frame| frame.words.as_str()).collect();
    assert!(words.why.contains(&told.join("\n")), "{told:?}");
}

#[test]
fn brute_force_is_the_last_resort() {
    let (puzzle, solution) = puzzles(2, 20)
        .find(|(puzzle, solution)| rate(puzzle, solution, &LIMITS).unwrap().level > Level::Medium)
        .unwrap();
    let singles = rate_with(&puzzle, &solution, Repertoire::of(|_| false), &LIMITS).unwrap();
    let forced =
        rate_with(&puzzle, &solution, Repertoire::of(|own| own == Technique::BruteForce), &LIMITS)
            .unwrap();
    assert!(!singles.complete && forced.complete && forced.score > 10_000);
    assert_eq!((forced.hardest, forced.level), (Some(Technique::BruteForce), Level::Extreme));
}

#[test]
fn a_stop_gives_a_lower_bound() {
    let puzzle = common::showing(ninefold_human::Technique::NestedChain);
    let solution = common::solution(&puzzle).unwrap();
    let full = rate(&puzzle, &solution, &LIMITS).unwrap();
    for patience in [0, 5, 200] {
        let polls = AtomicU32::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) >= patience;
        let cut = rate(&puzzle, &solution, &LIMITS.with_stop(&stop)).unwrap();
        assert!(!cut.complete && cut.score < full.score);
    }
}

#[test]
fn only_9x9_grids_are_rated() {
    let puzzle: Grid = "1..4..1..3..4..3".parse().unwrap();
    let solution = common::solution(&puzzle).unwrap();
    assert_eq!(rate(&puzzle, &solution, &LIMITS), None);
    assert_eq!(steps(&Position::new(&puzzle), &solution, &LIMITS).next(), None);
}

#[test]
fn names_and_titles_read_back() {
    for &technique in Technique::ALL {
        assert_eq!(
            [technique.name(), technique.title()].map(|text| text.parse()),
            [Ok(technique), Ok(technique)]
        );
        assert_eq!(technique.name().parse(), Ok(Kind::Technique(technique)));
    }
    assert!(Variant::ALL.iter().all(|&own| own.name().parse() == Ok(Kind::Variant(own))));
    assert!("nishio".parse::<Kind>().unwrap_err().to_string().contains("skyscraper"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_catalogue_is_the_published_one() {
    let text = read(shared("rating/hodoku-scale.tsv"));
    let published = text.lines().skip(1).filter(|line| !line.starts_with("kraken-fish"));
    let own = Technique::ALL.iter().map(|own| {
        format!(
            "{own}\t{}\t{}\t{}",
            own.level(),
            own.score(),
            if own.is_default() { "on" } else { "off" }
        )
    });
    assert_eq!(own.collect::<Vec<_>>(), published.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs ../shared"]
fn ratings_agree_with_the_reference() {
    let mut agreed = [0; 4];
    for line in read(shared("rating/hodoku.tsv")).lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let (puzzle, score): (Grid, u32) = (fields[0].parse().unwrap(), fields[2].parse().unwrap());
        let rating = rate(&puzzle, &common::solution(&puzzle).unwrap(), &LIMITS).unwrap();
        let miss = rating.score.abs_diff(score);
        let tests = [true, rating.level.name() == fields[1], miss * 20 <= score, miss == 0];
        agreed.iter_mut().zip(tests).for_each(|(count, passed)| *count += usize::from(passed));
    }
    let [all, level, near, exact] = agreed;
    println!("of {all}: {level} levels, {near} scores within 5%, {exact} scores");
    assert!(all == 1800 && level * 100 >= all * 99 && near * 100 >= all * 96);
}

/// Every step of each path, and every open step of every technique at one point of some paths.
#[test]
#[ignore = "needs ../shared"]
fn no_step_leaves_the_solution() {
    let (mut puzzles, mut taken, mut open) = (0, 0, 0);
    for (puzzle, solution) in
        common::sample_of_corpora(7).filter(|(puzzle, _)| puzzle.shape() == Shape::CLASSIC)
    {
        let stages = path(&puzzle, &solution);
        if puzzles % 24 == 0 {
            let (position, _) = &stages[Rng::new(puzzles).below(stages.len())];
            let steps = open_steps(position, &solution, None, &LIMITS);
            steps.iter().for_each(|step| check_hodoku_step(position, step, &solution));
            open += steps.len();
        }
        (puzzles, taken) = (puzzles + 1, taken + stages.len());
    }
    println!("{taken} steps of {puzzles} puzzles are sound, and so are {open} open steps");
    assert!(puzzles > 200 && open > 1000);
}
