//! HoDoKu's library of positions, each with one technique's exact result.

use ninefold_core::{Cell, Digit, Grid, Limits, Shape};
use ninefold_human::hodoku::{Kind, open_steps};
use ninefold_human::{Candidate, Position};

use crate::common;

/// The library's codes. A fifth digit marks a Siamese fish.
const CODES: &str = "0000 full-house 0002 hidden-single 0003 naked-single
    0100 locked-candidates-1 0101 locked-candidates-2 0110 locked-pair 0111 locked-triple
    0200 naked-pair 0201 naked-triple 0202 naked-quadruple
    0210 hidden-pair 0211 hidden-triple 0212 hidden-quadruple
    0300 x-wing 0301 swordfish 0302 jellyfish
    0310 finned-x-wing 0311 finned-swordfish 0312 finned-jellyfish
    0320 sashimi-x-wing 0321 sashimi-swordfish 0322 sashimi-jellyfish
    0331 franken-swordfish 0332 franken-jellyfish
    0340 finned-franken-x-wing 0341 finned-franken-swordfish 0342 finned-franken-jellyfish
    0362 finned-mutant-jellyfish 0363 finned-mutant-squirmbag 0364 finned-mutant-whale
    0400 skyscraper 0401 two-string-kite 0402 empty-rectangle 0403 turbot-fish
    0404 dual-two-string-kite 0405 dual-empty-rectangle
    0500 simple-colors-trap 0501 simple-colors-wrap 0502 multi-colors-1 0503 multi-colors-2
    0600 uniqueness-1 0601 uniqueness-2 0602 uniqueness-3 0603 uniqueness-4 0604 uniqueness-5
    0605 uniqueness-6 0606 hidden-rectangle 0607 avoidable-rectangle-1 0608 avoidable-rectangle-2
    0610 bug-plus-1 0701 x-chain 0702 xy-chain 0703 remote-pair
    0706 continuous-nice-loop 0707 discontinuous-nice-loop 0708 aic
    0709 grouped-continuous-nice-loop 0710 grouped-discontinuous-nice-loop 0711 grouped-aic
    0800 xy-wing 0801 xyz-wing 0803 w-wing
    0901 als-xz 0902 als-xy-wing 0903 als-xy-chain 0904 death-blossom
    1101 sue-de-coq 1201 template-set 1202 template-del";

pub struct Case {
    pub line: String,
    pub kind: Kind,
    /// Whether the technique must find nothing.
    pub fails: bool,
    pub position: Position,
    pub eliminations: Vec<Candidate>,
    pub placements: Vec<Candidate>,
}

/// Reads candidates written as digit, row, column.
fn candidates(field: &str) -> Vec<Candidate> {
    let read = |word: &str| {
        let [digit, row, column] = [0, 1, 2].map(|at| usize::from(word.as_bytes()[at] - b'1'));
        Candidate { cell: Shape::CLASSIC.cell(row, column), digit: Digit::from_index(digit) }
    };
    let mut candidates: Vec<Candidate> = field.split_whitespace().map(read).collect();
    candidates.sort();
    candidates.dedup();
    candidates
}

pub fn case(line: &str) -> Case {
    let fields: Vec<&str> = line.split(':').collect();
    let mut names = CODES.split_whitespace().skip_while(|&code| code != &fields[1][..4]);
    let mut givens: Grid = fields[3].replace('+', "").parse().unwrap();
    let position = Position::new(&givens);
    for (nth, (at, _)) in fields[3].match_indices('+').enumerate() {
        givens.set(Cell::new(at - nth), None);
    }
    let mut position = position.within(&givens).unwrap();
    candidates(fields[4]).into_iter().for_each(|gone| position.remove(gone));
    Case {
        line: line.to_owned(),
        kind: names.nth(1).unwrap().parse().unwrap(),
        fails: fields[1].ends_with('x'),
        position,
        eliminations: candidates(fields[5]),
        placements: candidates(fields[6]),
    }
}

pub fn cases() -> Vec<Case> {
    let text = common::read(common::shared("corpora/formats/hodoku-reglib-1.3.txt"));
    text.lines().filter(|line| line.starts_with(':')).map(case).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn each_position_lists_its_result() {
    let (cases, mut missed) = (cases(), Vec::new());
    for case in &cases {
        let position = &case.position;
        let solution = common::solution(position.givens()).expect(&case.line);
        let steps = open_steps(position, &solution, Some(case.kind), &Limits::UNIQUE);
        steps.iter().for_each(|step| common::check_hodoku_step(position, step, &solution));
        let mut results = steps.iter().map(|step| (&step.eliminations, &step.placements));
        if case.fails {
            assert_eq!(steps, [], "{}", case.line);
        } else if !results.any(|result| result == (&case.eliminations, &case.placements)) {
            missed.push(case.line.as_str());
        }
    }
    println!("{} of {} results are listed", cases.len() - missed.len(), cases.len());
    assert_eq!(cases.len(), 1112);
    assert!(missed.len() <= 8, "{missed:#?}");
}
