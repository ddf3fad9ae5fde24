//! Agreement with Sudoku Explainer, soundness on real corpora, and HoDoKu's test positions.

use ninefold_core::{Digit, Shape};
use ninefold_human::{Candidate, Position, RateOptions, Score, Technique, rate};

use crate::common::{self, read, shared};

#[test]
#[ignore = "needs ../shared"]
fn every_reference_rating_is_matched() {
    let text = read(shared("rating/oracle.tsv"));
    assert!(text.lines().count() > 3000);
    for line in text.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let rating = rate(&fields[0].parse().unwrap(), &RateOptions::default().with_deep(true));
        let expected = [1, 2, 3].map(|field| Some(fields[field].parse().unwrap()));
        assert_eq!([rating.rating, rating.pearl, rating.diamond], expected, "{line}");
        assert!(rating.complete, "{line}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_step_leaves_the_solution() {
    let (mut puzzles, mut steps) = (0, 0);
    for (puzzle, solution) in common::sample_of_corpora(25) {
        steps += common::checked_path(&puzzle, &solution, &RateOptions::default()).len();
        puzzles += 1;
    }
    println!("{steps} steps of {puzzles} puzzles are sound");
    assert!(puzzles > 400);
}

/// The technique of ours that covers one of HoDoKu's codes.
fn technique_for(code: &str) -> Option<Technique> {
    use Technique::*;
    Some(match code {
        "0000" => FullHouse,
        "0002" => HiddenSingle,
        "0003" => NakedSingle,
        "0100" => Pointing,
        "0101" => Claiming,
        "0110-1" | "0200" => NakedPair,
        "0111-1" | "0201" => NakedTriple,
        "0202" => NakedQuad,
        "0210" => HiddenPair,
        "0211" => HiddenTriple,
        "0212" => HiddenQuad,
        "0300" => XWing,
        "0301" => Swordfish,
        "0302" => Jellyfish,
        "0400" | "0403" | "0701" => XChain,
        "0600-1" | "0601-1" | "0603-1" => UniqueRectangle,
        "0610" | "0610-x" => Bug,
        "0702" | "0703" | "0803" => ForcingChain,
        "0800" => XyWing,
        "0801" => XyzWing,
        _ => return None,
    })
}

/// Reads candidates written as digit, row, column.
fn candidates(field: &str) -> impl Iterator<Item = Candidate> {
    field.split_whitespace().map(|word| {
        let [digit, row, column] = [0, 1, 2].map(|at| usize::from(word.as_bytes()[at] - b'1'));
        Candidate { cell: Shape::CLASSIC.cell(row, column), digit: Digit::from_index(digit) }
    })
}

/// Easier steps may come first and do part of the work, so each case asks that the techniques up
/// to its own reach its result.
#[test]
#[ignore = "needs ../shared"]
fn hodoku_positions_are_solved_by_the_same_techniques() {
    let text = read(shared("corpora/formats/hodoku-reglib-1.3.txt"));
    let (mut cases, mut failures) = (0, Vec::new());
    for line in text.lines().filter(|line| line.starts_with(':')) {
        let fields: Vec<&str> = line.split(':').collect();
        let Some(technique) = technique_for(fields[1]) else { continue };
        let mut position = Position::new(&fields[3].replace('+', "").parse().unwrap());
        candidates(fields[4]).for_each(|candidate| position.remove(candidate));
        let ceiling = technique.lowest_rating().max(Score::from_tenths(12));
        let options = RateOptions::default().with_ceiling(ceiling);
        cases += 1;
        if fields[1].ends_with('x') {
            let variant_1 =
                |step: ninefold_human::Step| (step.technique, step.variant) == (technique, Some(1));
            assert!(!position.next_step(&options).is_some_and(variant_1), "{line}");
            continue;
        }
        let solution = common::solution(position.grid());
        for step in position.steps(&options) {
            solution.iter().for_each(|solution| common::check_step(&position, &step, solution));
            position.apply(&step);
        }
        let placed = |c: &Candidate| position.grid().get(c.cell) == Some(c.digit);
        let gone = |c: Candidate| !placed(&c) && !position.candidates(c.cell).contains(c.digit);
        if !(candidates(fields[5]).all(gone) && candidates(fields[6]).all(|c| placed(&c))) {
            failures.push(line);
        }
    }
    assert!(cases > 500 && failures.is_empty(), "of {cases}:\n{}", failures.join("\n"));
}
