//! Pencil marks, mistakes, words and pictures.

use ninefold_core::{Cell, Rng, Shape};
use ninefold_human::{Candidate, MarksError, Mistake, Position, RateOptions};

use crate::common;

/// Every position on the paths of some puzzles of several sizes.
fn positions() -> Vec<Position> {
    let (mut rng, mut positions) = (Rng::new(1), Vec::new());
    for (side, fewest) in [(4, 0), (6, 0), (9, 0), (9, 0), (9, 0), (12, 100)] {
        let puzzle = common::puzzle(Shape::of_side(side).unwrap(), fewest, &mut rng);
        let mut position = Position::new(&puzzle);
        for step in position.steps(&RateOptions::default()) {
            positions.push(position.clone());
            position.apply(&step);
        }
    }
    positions
}

#[test]
fn both_forms_of_marks_read_back() {
    for position in positions() {
        let (line, drawn) = (position.to_marks(), position.to_string());
        assert_eq!(line.len(), position.shape().side().pow(3));
        let rows: Vec<&str> = line
            .as_bytes()
            .chunks(position.shape().cell_count())
            .map(|row| str::from_utf8(row).unwrap())
            .collect();
        let as_saved =
            format!("\u{feff}# mine\r\n{}\r\n\r\n", drawn.replace('\n', "\r\n").replace('+', "."));
        for text in [
            &line,
            &line.replace('.', "0"),
            &rows.join("\n"),
            &drawn,
            &drawn.to_lowercase(),
            &as_saved,
        ] {
            assert_eq!(text.parse::<Position>().unwrap().to_marks(), line, "{text}");
        }
    }
}

#[test]
fn written_marks_keep_an_elimination_from_coming_twice() {
    let options = RateOptions::default();
    for (_, puzzle) in &common::documented_puzzles()[..30] {
        let (mut position, solution) = (Position::new(puzzle), common::solution(puzzle).unwrap());
        let mut seen = Vec::new();
        while let Some(step) = position.next_step(&options) {
            common::check_step(&position, &step, &solution);
            assert!(!seen.contains(&step.effect()), "{step}");
            seen.push(step.effect());
            position.apply(&step);
            position = position.to_marks().parse().unwrap();
        }
        assert_eq!(position.grid(), &solution);
    }
}

#[test]
fn bad_marks_name_their_fault() {
    let line = "123456789".repeat(81);
    let symbol = |symbol, cell: &str| Err(MarksError::Symbol(symbol, cell.to_owned()));
    assert_eq!(line[1..].parse::<Position>(), Err(MarksError::CellCount(1)));
    assert_eq!("".parse::<Position>(), Err(MarksError::CellCount(0)));
    assert_eq!(line.replacen("91", "92", 1).parse::<Position>(), symbol('2', "r1c2"));
    assert_eq!(format!("{}1é", "12 ".repeat(80)).parse::<Position>(), symbol('é', "r9c9"));
}

#[test]
fn a_wrong_entry_comes_before_the_marks_that_it_rubbed_out() {
    let puzzle = common::puzzle(Shape::CLASSIC, 0, &mut Rng::new(2));
    let (mut position, solution) = (Position::new(&puzzle), common::solution(&puzzle).unwrap());
    assert_eq!(position.mistakes(&solution), []);

    let cell = (0..81).map(Cell::new).find(|&cell| position.candidates(cell).len() > 1).unwrap();
    let right = Candidate { cell, digit: solution.get(cell).unwrap() };
    position.remove(right);
    assert_eq!(position.mistakes(&solution), [Mistake::MissingCandidate(right)]);

    let wrong = Candidate { cell, digit: position.candidates(cell).first().unwrap() };
    position.place(wrong);
    assert_eq!(position.mistakes(&solution), [Mistake::WrongEntry(wrong)]);
}

#[test]
fn every_step_has_whole_sentences_and_a_picture_of_each_mark_and_link() {
    for (_, puzzle) in common::documented_puzzles() {
        let mut position = Position::new(&puzzle);
        for step in position.steps(&RateOptions::default().with_deep(true)) {
            let words = position.describe(&step);
            let text = format!(
                "{} {}",
                words.look,
                words.why.lines().map(str::trim).collect::<Vec<_>>().join(" ")
            );
            assert!(["  ", " .", " ,", "{}"].iter().all(|gap| !text.contains(gap)), "{text}");

            let picture = position.picture_of(&step);
            let marks: usize = (0..81).map(|cell| position.candidates(Cell::new(cell)).len()).sum();
            let legend = picture.matches(r#"width="12""#).count();
            assert_eq!(
                picture.matches("<text").count(),
                18 + legend + marks + position.grid().clue_count()
            );
            // Every pattern and inner chain is spelt out, and the frames tell each line once.
            assert!(!text.contains("(by ") || text.contains(" above)"), "{text}");
            let frames = position.frames_of(&step);
            let told: Vec<&str> =
                frames.iter().flat_map(|frame| frame.words.lines()).map(str::trim).collect();
            let lines: Vec<&str> = words
                .why
                .lines()
                .skip(usize::from(step.pattern.is_some()))
                .map(str::trim)
                .collect();
            assert!(frames.is_empty() || told == lines[..lines.len() - 1], "{told:#?}");
            assert!(
                frames.len() >= step.chain.as_ref().map_or(0, |chain| chain.branches.len() - 1)
            );
            assert_eq!(picture.matches("line-through").count(), step.eliminations.len());
            assert_eq!(picture.contains("stroke-dasharray"), step.chain.is_some());
            assert!(!picture.contains("NaN"));
            position.apply(&step);
        }
    }
}
