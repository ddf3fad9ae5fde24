//! Each technique on a position built to hold it, and on one that just misses.

use ninefold_core::{Digit, DigitSet, Grid, House, HouseKind, Shape};
use ninefold_human::{Candidate, Position, RateOptions, Score, Step, Technique, rate};

use crate::common;

/// An empty grid, narrowed by rules: `r1c2=35` leaves a cell two digits, `r1c2!3` fills it, and
/// `b1:5=12` leaves a digit two places in a row, column or box. The near miss also allows what
/// is in brackets, and skips a rule that begins with `?`.
fn build(rules: &str, near_miss: bool) -> Position {
    let shape = Shape::CLASSIC;
    let mut position = Position::new(&Grid::empty(shape));
    for rule in rules.split(' ').filter(|rule| !(near_miss && rule.starts_with('?'))) {
        let rule = rule.trim_start_matches('?');
        let rule = if near_miss { rule } else { rule.split('(').next().unwrap() };
        let numbers: Vec<usize> =
            rule.chars().filter_map(|symbol| Some(symbol.to_digit(10)? as usize - 1)).collect();
        let (cell, rest) = (shape.cell(numbers[0], numbers[1]), &numbers[2..]);
        if rule.contains('!') {
            position.place(Candidate { cell, digit: Digit::from_index(rest[0]) });
        } else if rule.contains(':') {
            let kind = HouseKind::ALL["rcb".find(&rule[..1]).unwrap()];
            let cells = shape.cells_of(House::new(kind, numbers[0])).enumerate();
            for (_, cell) in cells.filter(|(place, _)| !rest.contains(place)) {
                position.remove(Candidate { cell, digit: Digit::from_index(numbers[1]) });
            }
        } else {
            position.restrict(cell, rest.iter().map(|&index| Digit::from_index(index)).collect());
        }
    }
    position
}

fn first(position: &Position, technique: Technique, ceiling: Score) -> Option<Step> {
    let options = RateOptions::default().with_deep(true).with_ceiling(ceiling);
    position.steps(&options).find(|step| step.technique == technique)
}

const CASES: &str = "
full-house | r1c1!1 r1c2!2 r1c3!3 r1c4!4 r1c5!5 r1c6!6 r1c7!7 ?r1c8!8 | Full house (1.0): place 9 in r1c9
hidden-single | b1:5=2(9) | Hidden single (1.2): place 5 in r1c2
hidden-single | r1:5=2(9) | Hidden single (1.5): place 5 in r1c2
direct-pointing | b1:5=12 b2:5=14(9) | Direct pointing (1.7): place 5 in r2c4
direct-hidden-pair | r1:1=14 r1:2=14 r1:3=17(9) | Direct hidden pair (2.0): place 3 in r1c7
naked-single | r1c1=5(6) | Naked single (2.3): place 5 in r1c1
direct-hidden-triple | r1:1=147 r1:2=147 r1:3=147 r1:4=19(5) | Direct hidden triple (2.5): place 4 in r1c9
pointing | b1:5=12(5) | Pointing (2.6): remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9
claiming | r1:5=12(9) | Claiming (2.8): remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3
naked-pair | r1c1=12 r1c5=12(3) | Naked pair (3.0): remove 1 and 2 from r1c2, r1c3, r1c4, r1c6,
x-wing | r1:5=15 r5:5=15(9) | X-Wing (3.2): remove 5 from r2c1, r2c5, r3c1,
hidden-pair | r1:1=15 r1:2=15(9) | Hidden pair (3.4): remove 3, 4, 5, 6, 7, 8 and 9 from r1c1 and r1c5
naked-triple | r1c1=12 r1c5=23 r1c9=13(4) | Naked triple (3.6): remove 1, 2 and 3 from r1c2,
swordfish | r1:5=14 r4:5=47 r7:5=17(9) | Swordfish (3.8): remove 5 from r2c1, r2c4, r2c7,
hidden-triple | r1:1=14 r1:2=47 r1:3=17(9) | Hidden triple (4.0): remove 4, 5, 6, 7, 8 and 9 from r1c1, r1c4 and r1c7
xy-wing | r1c1=12 r1c5=13 r5c1=23(4) | XY-Wing (4.2): remove 3 from r5c5
xyz-wing | r1c1=123 r1c5=13 r2c2=23(4) | XYZ-Wing (4.4): remove 3 from r1c2 and r1c3
unique-rectangle | r1c1=12 r1c4=12 r2c1=12(3) | Unique rectangle, type 1 (4.5): remove 1 and 2 from r2c4
unique-rectangle | r1c1=12 r2c1=12 r1c4=123 r2c4=123(4) | Unique rectangle, type 2 (4.5): remove 3 from r1c5,
unique-rectangle | r1c1=12 r2c1=12 r1c4=123 r2c4=124 r9c4=34(5) | Unique rectangle, type 3 (4.6): remove 3 and 4 from r3c4,
unique-rectangle | r1c1=12 r2c1=12 c4:1=12(9) | Unique rectangle, type 4 (4.5): remove 2 from r1c4 and r2c4
unique-loop | r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c1=12(3) | Unique loop, type 1 (4.6): remove 1 and 2 from r3c7
naked-quad | r1c1=12 r1c2=34 r1c5=23 r1c9=14(5) | Naked quad (5.0): remove 1, 2, 3 and 4 from r1c3,
jellyfish | r1:5=14 r4:5=24 r7:5=27 r5:5=17(9) | Jellyfish (5.2): remove 5 from r2c1, r2c2, r2c4, r2c7,
hidden-quad | r1:1=14 r1:2=24 r1:3=27 r1:4=17(9) | Hidden quad (5.4): remove 5, 6, 7, 8 and 9 from r1c1, r1c2, r1c4 and r1c7
aligned-pair | r1c2=123(5) r1c5=14 r1c8=24 r2c3=34 | Aligned pair exclusion (6.2): remove 4 from r1c1
x-cycle | r1:5=14 r5:5=47 r2:5=27(5) | X-cycle (6.5): remove 5 from
y-cycle | r1c1=12 r1c5=23 r5c5=34 r5c1=14(5) | Y-cycle (6.6): remove 1 from r2c1,
x-chain | r1:5=14 r5:5=15(9) | X-chain (6.6): remove 5 from r2c5
mixed-cycle | r1c1=12 c5:1=15 r5:2=15(9) | Mixed cycle (7.0): remove 1 from r1c2,
forcing-chain | r1c1=12 r5c5=12 r9:1=15(9) | Forcing chain (7.1): remove 2 from r1c5
aligned-triple | r1c2=12(6) r1c3=34 r1c5=135 r1c8=245 r2c1=145 r3c2=235 | Aligned triple exclusion (7.5): remove 5 from r1c1
nishio | r1:5=15 r5:5=1456(9) | Nishio (7.7): remove 5 from r4c5
cell-chain | r5c5=123(6) r5c1=14 r1c5=24 r9c5=35 r9c1=45 | Cell chain (8.3): remove 4 from r1c1
region-chain | r5:1=159(3) r1c1=14 r9c5=12 r9c2=24 r2c9=13 r2c5=34 | Region chain (8.4): remove 4 from r2c2
dynamic-chain | r1c5=14 r5c1=24 r5c5=123 r5c9=235 r1c9=45(6) | Dynamic chain (8.9): remove 4 from r1c1
dynamic-chain-plus | r1c5=124 r1c8=124 r1c9=123 r5c9=35 r5c1=45(6) | Dynamic chain plus (9.3): remove 4 from r1c1
nested-chain | r1c5=124 r1c2=234 r2c1=345 r5c1=145 r5c5=16 r5c9=67 r1c9=478 r1c3=489 r3c1=479 r9c1=478 r9c5=68(9) | Nested chain (10.3): remove 4 from r1c1
";

fn cases() -> impl Iterator<Item = (Technique, &'static str, &'static str)> {
    CASES.trim().lines().map(|line| {
        let fields: Vec<&str> = line.split(" | ").collect();
        (fields[0].parse().unwrap(), fields[1], fields[2])
    })
}

#[test]
fn each_technique_fires_on_its_pattern_and_not_on_a_near_miss() {
    let mut failures = Vec::new();
    for (technique, rules, expected) in cases() {
        let ceiling = technique.lowest_rating();
        let found = first(&build(rules, false), technique, ceiling).map(|step| step.to_string());
        if !found.as_ref().is_some_and(|found| found.starts_with(expected)) {
            failures.push(format!("{rules}: expected {expected}, found {found:?}"));
        }
        if let Some(step) = first(&build(rules, true), technique, ceiling) {
            failures.push(format!("{rules}: the near miss gives {step}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The rest of the band then makes a pointing, which the scale tries first.
#[test]
fn direct_claiming_is_always_found_as_direct_pointing() {
    let ceiling = Technique::DirectClaiming.lowest_rating();
    let step = |near_miss| {
        build("r1:5=12 r2:5=37(5)", near_miss)
            .next_step(&RateOptions::default().with_ceiling(ceiling))
    };
    assert_eq!(step(false).unwrap().to_string(), "Direct pointing (1.7): place 5 in r2c7");
    assert_eq!(step(true), None);
}

/// A grave needs a whole grid, so it comes from a puzzle.
#[test]
fn a_bug_needs_its_extra_candidate() {
    let puzzle = common::showing(Technique::Bug);
    let (mut position, options) = (Position::new(&puzzle), RateOptions::default());
    let mut steps = position.steps(&options);
    let bug = steps.find(|step| {
        step.technique == Technique::Bug || {
            position.apply(step);
            false
        }
    });
    let bug = bug.unwrap();
    assert_eq!((bug.variant, bug.eliminations.len()), (Some(1), 2));
    position.restrict(
        bug.cells[0],
        bug.eliminations.iter().map(|gone| gone.digit).collect::<DigitSet>(),
    );
    assert_eq!(first(&position, Technique::Bug, Score::from_tenths(62)), None);
}

#[test]
fn only_those_with_tests_of_their_own_lack_a_case() {
    let untested = |&&technique: &&Technique| cases().all(|case| case.0 != technique);
    assert_eq!(
        Technique::ALL.iter().filter(untested).collect::<Vec<_>>(),
        [&Technique::DirectClaiming, &Technique::Bug]
    );
}

#[test]
fn the_manual_shows_each_technique_with_a_puzzle_whose_path_takes_it() {
    let rows = common::documented_puzzles();
    let reachable = Technique::ALL.iter().filter(|&&own| own != Technique::DirectClaiming);
    assert_eq!(rows.len(), reachable.clone().count());
    for (&technique, (name, puzzle)) in reachable.zip(&rows) {
        assert_eq!(name, technique.name());
        let options = RateOptions::default().with_deep(true);
        let steps = common::checked_path(puzzle, &common::solution(puzzle).unwrap(), &options);
        assert!(steps.iter().any(|step| step.technique == technique), "{technique}");
        assert!(rate(puzzle, &options).complete, "{technique}");
    }
}

#[test]
fn a_chain_that_is_a_named_pattern_says_which() {
    use ninefold_human::hodoku::Technique::*;
    let cases = [
        ("r1:5=14 r5:5=15", Technique::XChain, Some(Skyscraper)),
        ("r1:5=27 c1:5=27", Technique::XChain, Some(TwoStringKite)),
        ("r1c1=12 r5c5=12 r9:1=15", Technique::ForcingChain, Some(WWing)),
        ("r1c1=12 r1c5=23 r5c5=34 r5c8=14", Technique::ForcingChain, Some(XyChain)),
        ("r1:5=15 r5:5=1456", Technique::Nishio, Some(FinnedXWing)),
        ("r1:5=14 r5:5=47 r2:5=27", Technique::XCycle, None),
    ];
    for (rules, technique, pattern) in cases {
        let step = first(&build(rules, false), technique, technique.lowest_rating());
        assert_eq!(step.expect(rules).pattern, pattern, "{rules}");
    }
}
