//! Orders on HoDoKu's scale, and puzzles that need a technique once.

use ninefold_core::{Grid, Limits, Shape};
use ninefold_generate::{Request, Symmetry};
use ninefold_human::hodoku::{Level, Rating, Technique, Technique::*};
use ninefold_human::{RateOptions, Technique as Se};
use ninefold_solve::{prove_and_rate, prove_and_rate_hodoku};

use crate::orders::make;

fn rating(puzzle: &Grid) -> Rating {
    prove_and_rate_hodoku(puzzle, &Limits::UNIQUE).unwrap().unwrap()
}

#[test]
fn the_technique_is_the_hardest() {
    for technique in
        [FullHouse, NakedSingle, HiddenSingle, LockedPair, Skyscraper, WWing, SueDeCoq, NiceLoop]
    {
        for puzzle in make(Request::new().hodoku_technique(technique), 2) {
            assert_eq!(rating(&puzzle).hardest, Some(technique), "{puzzle}");
            assert!(Symmetry::default().holds_for(&puzzle));
        }
    }
}

#[test]
fn the_level_and_the_score_are_met() {
    for level in Level::ALL {
        assert_eq!(rating(&make(Request::new().hodoku_level(level), 1)[0]).level, level);
    }
    let request = Request::new().hodoku_score(900..=950).hodoku_technique(WWing).clues(26..=26);
    for puzzle in make(request, 2) {
        assert!((900..=950).contains(&rating(&puzzle).score) && puzzle.clue_count() == 26);
    }
}

#[test]
fn once_leaves_only_singles() {
    for technique in [NakedSingle, HiddenSingle, LockedCandidates1, Skyscraper, XyChain] {
        for puzzle in make(Request::new().hodoku_technique(technique).once(true), 2) {
            let rating = rating(&puzzle);
            let steps = rating.techniques.iter().filter(|&(own, _)| own >= technique);
            assert_eq!(steps.collect::<Vec<_>>(), [(technique, 1)], "{puzzle}");
        }
    }
}

#[test]
fn triples_cannot_stand_in_for_the_x_wing() {
    for (technique, count) in [(Se::HiddenSingle, 1), (Se::Pointing, 1), (Se::XWing, 6)] {
        for puzzle in make(Request::new().technique(technique).once(true), count) {
            let rating = prove_and_rate(&puzzle, &RateOptions::default()).unwrap();
            let steps =
                rating.techniques.iter().filter(|&(own, _)| own == technique || !own.is_single());
            assert_eq!(steps.collect::<Vec<_>>(), [(technique, 1)], "{puzzle}");
            assert_eq!(rating.level == ninefold_human::Level::Expert, technique == Se::XWing);
        }
    }
}

#[test]
fn impossible_orders_name_their_cause() {
    let of = |technique: Technique| Request::new().hodoku_technique(technique);
    let cases = [
        (Request::new().once(true), "only if one is named"),
        (of(FullHouse).once(true), "several full houses"),
        (of(Whale), "a smaller fish"),
        (of(XWing).technique(Se::XWing), "one scale"),
        (of(XWing).shape(Shape::of_side(6).unwrap()), "only 9x9"),
        (of(XWing).hodoku_level(Level::Medium), "at least hard"),
        (of(XWing).hodoku_score(10..=100), "scores 140"),
        (Request::new().hodoku_level(Level::Easy).hodoku_score(900..=999), "beyond easy"),
    ];
    for (request, cause) in cases {
        let refusal = request.generator(1).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
