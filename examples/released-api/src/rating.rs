//! Ratings, positions and steps.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::str::FromStr;

use ninefold::rating::{
    Branch, Candidate, Chain, ChainKind, Level, MarksError, Mistake, Node, ParseError, Position,
    RateOptions, Rating, Reason, Score, Step, Steps, Technique, TechniqueCounts, Words, level,
    prove_and_rate,
};
use ninefold::{Auto, Cell, DigitSet, House, Limits, Shape, Solver, Verdict};

use crate::{SMALL, X_WING, grid, implements};

/// It needs a forcing chain.
const CHAINED: &str =
    "....2.....7......2.4...3...6....74....3.8..1....9..3.5.3.6....41.9.......5...978.";

pub fn run() {
    implements!([Copy + Debug + Display + Ord + Hash + FromStr<Err = ParseError>]: Level, Score, Technique);
    implements!([Clone + Debug + Eq + Send + Sync]: Chain, Position, Rating, Step, Words);
    implements!([Clone + Debug + Eq + Hash]: Branch, Node, Candidate, ChainKind, Reason);
    implements!([Copy + Debug + Eq]: Candidate, ChainKind, Mistake, Reason, TechniqueCounts);
    implements!([Copy + Debug + Default]: RateOptions<'static>, Score, TechniqueCounts);
    implements!([Clone + Eq + Error + Send + Sync]: MarksError, ParseError);
    implements!([Display]: Position, Step);
    implements!([FusedIterator<Item = Step>]: Steps<'static>);
    ratings();
    positions();
    steps();
}

fn ratings() {
    use Technique::*;
    let released = [
        FullHouse,
        HiddenSingle,
        DirectPointing,
        DirectClaiming,
        DirectHiddenPair,
        NakedSingle,
        DirectHiddenTriple,
        Pointing,
        Claiming,
        NakedPair,
        XWing,
        HiddenPair,
        NakedTriple,
        Swordfish,
        HiddenTriple,
        XyWing,
        XyzWing,
        UniqueRectangle,
        UniqueLoop,
        NakedQuad,
        Jellyfish,
        HiddenQuad,
        Bug,
        AlignedPair,
        XCycle,
        YCycle,
        XChain,
        MixedCycle,
        ForcingChain,
        AlignedTriple,
        Nishio,
        CellChain,
        RegionChain,
        DynamicChain,
        DynamicChainPlus,
        NestedChain,
    ];
    assert_eq!(Technique::ALL, released);
    let facts: (&str, &str, Score) = (XWing.name(), XWing.title(), XWing.lowest_rating());
    assert_eq!(facts, ("x-wing", "X-Wing", Score::from_tenths(32)));
    assert_eq!((facts.2.tenths(), facts.2.as_f64(), XWing.is_single()), (32u8, 3.2, false));
    let [Level::Easy, Level::Medium, Level::Hard, Level::Expert] = Level::ALL else {
        panic!("the levels have moved");
    };

    let options = RateOptions::default().with_deep(true).with_limits(Limits::UNIQUE);
    let RateOptions { deep, limits, ceiling, .. } = options.with_ceiling(facts.2);
    assert_eq!((deep, limits.max_solutions(), ceiling), (true, 2, Some(facts.2)));
    let rated: Result<Rating, Verdict> = prove_and_rate(&grid(X_WING), &options);
    let Rating { rating, pearl, diamond, level: rated, hardest, techniques, complete, .. } =
        rated.unwrap();
    assert!(rating == Some(facts.2) && pearl <= rating && diamond <= pearl && complete);
    assert_eq!((rated, rated.name(), hardest), (level(&grid(X_WING)), "expert", Some(XWing)));
    assert!(techniques.iter().clone().any(|used| used == (XWing, techniques.get(XWing))));
}

fn positions() {
    let [puzzle, solution] = SMALL.map(grid);
    let mut position: Position = Position::new(&puzzle).within(&puzzle).unwrap();
    assert_eq!([position.givens(), position.grid()], [&puzzle; 2]);
    for text in [position.to_marks(), position.to_string()] {
        assert_eq!(text.parse::<Position>().unwrap().shape(), position.shape());
    }
    assert_eq!("1 2".parse::<Position>(), Err(MarksError::CellCount(2)));
    let stray = format!("x{}", " 1".repeat(15)).parse::<Position>();
    assert_eq!(stray, Err(MarksError::Symbol('x', "r1c1".to_owned())));

    let (cell, digit) = solution.clues().nth(1).unwrap();
    let right = Candidate { cell, digit };
    position.restrict(cell, DigitSet::only(digit));
    position.remove(right);
    assert_eq!(position.candidates(cell), DigitSet::EMPTY);
    let mistakes: Vec<Mistake> = position.mistakes(&solution);
    assert_eq!(mistakes, [Mistake::MissingCandidate(right)]);
    assert_eq!(
        (Mistake::WrongEntry(right).name(), mistakes[0].candidate()),
        ("wrong-entry", right)
    );
    let Words { look, why, .. } = position.describe_mistake(mistakes[0]);
    assert!(look.contains("r1c2") && why.contains("r1c2"));
    position.place(right);
    let pictures: [String; 2] = [position.picture(), position.picture_of_mistakes(&mistakes)];
    assert!(pictures.iter().all(|picture| picture.contains("<svg ")));
}

fn steps() {
    let (mut position, options) = (Position::new(&grid(CHAINED)), RateOptions::default());
    let steps: Steps<'_> = position.steps(&options);
    for step in steps.take_while(|step| step.chain.is_none()) {
        position.apply(&step);
    }
    let step: Step = position.next_step(&options).unwrap();
    let texts: [String; 4] =
        [step.title(), step.effect(), position.describe(&step).why, position.picture_of(&step)];
    assert!(texts.iter().all(|text| !text.is_empty()));

    let _: (Shape, Technique, Option<u8>, Option<Score>, DigitSet) =
        (step.shape, step.technique, step.variant, step.rating, step.digits);
    let _: ([Vec<Cell>; 2], [Vec<House>; 2]) =
        ([step.cells, step.partners], [step.houses, step.covers]);
    let solved = Auto.solve(&grid(CHAINED), &Limits::UNIQUE);
    let holds = |it: &Candidate| solved.solution().unwrap().get(it.cell) == Some(it.digit);
    assert!(step.placements.iter().all(holds) && !step.eliminations.iter().any(holds));

    let Chain { kind, mut branches, complexity, .. } = step.chain.unwrap();
    let Branch { mut nodes, .. } = branches.remove(0);
    let Node { candidate, on, reason, parents, .. } = nodes.remove(0);
    let _: (usize, bool, Vec<usize>) = (complexity, on, parents);
    chain_names(kind, reason, candidate);
}

fn chain_names(kind: ChainKind, reason: Reason, Candidate { cell, digit }: Candidate) {
    let (house, inner) =
        (Shape::CLASSIC.houses().next().unwrap(), ninefold::rating::Technique::XWing);
    use {ChainKind::*, Reason::*};
    let kinds = [Cycle, Contradiction, Double, Cell(cell), Region(house, digit)];
    assert!(kinds.map(ChainKind::name).contains(&kind.name()));
    let reasons = [Assumed, Excluded, LastDigit, LastPlace(house), Technique(inner)];
    assert_eq!(reasons.map(Reason::name)[0], reason.name());
}
