//! Ratings, levels and the solver, on seeded random puzzles.

use std::sync::atomic::{AtomicU32, Ordering};

use ninefold_bitmask::Bitmask;
use ninefold_core::{Cell, Digit, Grid, Limits, Rng, Shape, Solver, Verdict};
use ninefold_human::{Human, Level, Position, RateOptions, Score, Technique, level, rate};

use crate::common;

#[test]
fn a_rating_sums_up_a_sound_path() {
    let (mut rng, options) = (Rng::new(1), RateOptions::default());
    for _ in 0..300 {
        let puzzle = common::puzzle(Shape::CLASSIC, 0, &mut rng);
        let steps = common::checked_path(&puzzle, &common::solution(&puzzle).unwrap(), &options);
        let rating = rate(&puzzle, &options);
        let opening = steps.iter().position(|step| !step.placements.is_empty()).unwrap();
        let highest = |count| steps[..count].iter().filter_map(|step| step.rating).max();
        assert!(rating.complete, "{puzzle}");
        assert_eq!(
            [rating.rating, rating.pearl, rating.diamond],
            [highest(steps.len()), highest(opening + 1), highest(1)]
        );
        assert_eq!(rating.techniques.iter().map(|(_, count)| count).sum::<usize>(), steps.len());
        assert_eq!(rating.level, level(&puzzle), "{puzzle}");
    }
}

#[test]
fn other_sizes_get_a_level_and_no_number() {
    let (mut rng, options) = (Rng::new(2), RateOptions::default());
    let mut levels = Vec::new();
    for (side, fewest, count) in [(1, 0, 1), (4, 0, 20), (6, 0, 300), (12, 52, 4), (16, 125, 2)] {
        for _ in 0..count {
            let puzzle = common::puzzle(Shape::of_side(side).unwrap(), fewest, &mut rng);
            common::checked_path(&puzzle, &common::solution(&puzzle).unwrap(), &options);
            let rating = rate(&puzzle, &options);
            assert_eq!((rating.rating, rating.level), (None, level(&puzzle)), "{puzzle}");
            assert_eq!(rating.complete, rating.level != Level::Expert);
            levels.push(rating.level);
        }
    }
    assert!(Level::ALL.iter().all(|level| levels.contains(level)));
}

#[test]
fn easy_begins_at_36_givens() {
    let mut rng = Rng::new(3);
    for (clues, expected) in [(36, Level::Easy), (35, Level::Medium)] {
        let puzzles = std::iter::repeat_with(|| common::puzzle(Shape::CLASSIC, clues, &mut rng));
        let singles =
            |puzzle: &Grid| rate(puzzle, &RateOptions::default()).hardest.unwrap().is_single();
        assert!(puzzles.filter(singles).take(5).all(|puzzle| level(&puzzle) == expected));
    }
}

#[test]
fn a_ceiling_stops_only_what_is_above_it() {
    let mut rng = Rng::new(4);
    for _ in 0..200 {
        let puzzle = common::puzzle(Shape::CLASSIC, 0, &mut rng);
        let ceiling = Score::from_tenths(10 + rng.below(75) as u8);
        let full = rate(&puzzle, &RateOptions::default());
        let capped = rate(&puzzle, &RateOptions::default().with_ceiling(ceiling));
        if full.rating <= Some(ceiling) {
            assert_eq!(capped, full);
        } else {
            assert!(Some(ceiling) < capped.rating && capped.rating <= full.rating, "{puzzle}");
            assert_eq!(capped.level, full.level);
        }
    }
}

#[test]
fn running_out_of_techniques_or_time_gives_a_lower_bound() {
    let (puzzle, deep) =
        (common::showing(Technique::NestedChain), RateOptions::default().with_deep(true));
    let full = rate(&puzzle, &deep);
    let shallow = rate(&puzzle, &RateOptions::default());
    assert!(!shallow.complete && full.complete);
    assert!(
        Some(Technique::NestedChain.lowest_rating()) <= shallow.rating
            && shallow.rating < full.rating
    );
    for patience in [0, 3, 30, 100] {
        let polls = AtomicU32::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) >= patience;
        let cut = rate(&puzzle, &deep.with_limits(Limits::UNIQUE.with_stop(&stop)));
        assert!(!cut.complete && cut.rating <= full.rating && cut.pearl <= full.pearl);
        assert!(cut.rating >= Some(Technique::XCycle.lowest_rating()));
    }
}

/// Grids with no solution, one or several.
fn damaged_puzzles() -> impl Iterator<Item = Grid> {
    let mut rng = Rng::new(5);
    (0..600).map(move |index| {
        let shape = Shape::of_side([4, 6, 9][index % 3]).unwrap();
        let mut puzzle = common::puzzle(shape, shape.cell_count() / 3, &mut rng);
        for _ in 0..rng.below(4) {
            let digit = Digit::new(rng.below(shape.side() + 1) as u8);
            puzzle.set(Cell::new(rng.below(shape.cell_count())), digit);
        }
        puzzle
    })
}

#[test]
fn the_solver_is_right_or_gives_up() {
    let mut verdicts = Vec::new();
    for puzzle in damaged_puzzles() {
        let [own, true_one] =
            [&Human as &dyn Solver, &Bitmask].map(|s| s.solve(&puzzle, &Limits::UNIQUE));
        if own.verdict() != Verdict::Unknown {
            assert_eq!((own.verdict(), own.solution()), (true_one.verdict(), true_one.solution()));
        }
        assert_eq!(level(&puzzle) < Level::Expert, own.verdict() == Verdict::Unique, "{puzzle}");
        verdicts.push((own.verdict(), puzzle.clash().is_some()));
    }
    for verdict in [Verdict::None, Verdict::Unique, Verdict::Unknown] {
        assert!(verdicts.contains(&(verdict, false)));
    }
}

#[test]
fn improper_grids_end_and_never_fill_with_a_clash() {
    for puzzle in damaged_puzzles() {
        let (mut position, options) = (Position::new(&puzzle), RateOptions::default());
        for step in position.steps(&options) {
            assert!(position.describe(&step).why.ends_with(&format!("{}.", step.effect())));
            position.apply(&step);
        }
        assert_eq!(rate(&puzzle, &options).complete, position.grid().solves(&puzzle), "{puzzle}");
    }
}

#[test]
fn names_and_scores_read_back() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().to_uppercase().parse(), Ok(technique));
    }
    assert!(Level::ALL.iter().all(|&level| level.name().parse() == Ok(level)));
    assert!((0..=255).map(Score::from_tenths).all(|score| score.to_string().parse() == Ok(score)));
    assert_eq!(
        ["7", "7.0", "07.20"].map(|text| text.parse::<Score>().unwrap().tenths()),
        [70, 70, 72]
    );
    assert!(["", "7.25", "-1", "26", "7,2", "x"].iter().all(|text| text.parse::<Score>().is_err()));
    assert!("y-wings".parse::<Technique>().unwrap_err().to_string().contains("xy-wing"));
}
