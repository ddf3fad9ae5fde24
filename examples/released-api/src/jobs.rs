//! Generating, equivalence and reading.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ninefold::equiv::{
    Canonical, Derivation, Equivalence, Transformation, canonical, derive, equivalence,
};
use ninefold::generate::{Generated, Generator, Refusal, Request, Symmetry, minimize};
use ninefold::rating::{Level, Score, Technique};
use ninefold::read::{Batch, Error, Format, Options, Problem, Reader, Row};
use ninefold::{Digit, Grid, Limits, Rng, Shape, Verdict};

use crate::{SMALL, X_WING, grid, implements};

pub fn run() {
    implements!([Clone + Debug + Eq + Send + Sync]: Canonical, Derivation, Equivalence, Generated);
    implements!([Clone + Debug + Display + Eq + Hash]: Problem, Symmetry, Transformation);
    implements!([Clone + Debug + Send + Sync]: Batch, Generator, Options, Request);
    implements!([Copy + Debug]: Format, Row<'static>, Symmetry);
    implements!([Default]: Options, Request, Symmetry);
    implements!([std::error::Error + Send + Sync]: Error, Problem, Refusal);
    implements!([Clone + Eq + Display]: Format, Refusal);
    implements!([Send]: Reader);
    generating();
    equivalent();
    reading();
}

fn generating() {
    let first = |request: Request| -> Generated {
        let generator: Result<Generator, Refusal> = request.generator(1);
        generator.unwrap().puzzles().next().unwrap()
    };
    let Generated { puzzle, solution, .. } = first(Request::new().technique(Technique::XWing));
    assert!(puzzle == grid(X_WING) && solution.solves(&puzzle));
    let ratings = Score::from_tenths(20)..=Score::from_tenths(30);
    let request = Request::new().level(Level::Hard).rating(ratings).clues(22..=30).minimal(true);
    let made = first(request.symmetry(Symmetry::None)).puzzle;
    assert_eq!(
        made.to_string(),
        ".3....82.12.......69......5.....5........8.64.6...73..9...8.75...7.4.9......2.4.."
    );
    let minimal: Result<Grid, Verdict> = minimize(&made, &Limits::UNIQUE);
    assert_eq!(minimal, Ok(made));

    let (small, mask) = (grid(SMALL[0]), "x..x..x..x..x..x");
    assert_eq!(Request::new().shape(small.shape()).generator(1).unwrap().shape(), small.shape());
    assert_eq!(first(Request::new().pattern(small)), first(Request::new().mask(mask).unwrap()));
    use Symmetry::*;
    let all = [None, HalfTurn, QuarterTurn, Horizontal, Vertical, Diagonal, AntiDiagonal, Full];
    assert!(Symmetry::ALL.starts_with(&all) && HalfTurn.holds_for(&puzzle));
    assert_eq!(HalfTurn.name().parse().ok(), Some(HalfTurn));
}

fn equivalent() {
    let [puzzle, solution] = SMALL.map(grid);
    let change = Transformation::random(puzzle.shape(), &mut Rng::new(1));
    let parts: (bool, &[u8], &[u8], Digit) = (
        change.transposes(),
        change.rows(),
        change.columns(),
        change.relabel(Digit::from_index(0)),
    );
    assert_eq!(format!("{parts:?}"), "(true, [0, 1, 3, 2], [2, 3, 0, 1], Digit(4))");
    assert_eq!(change.then(&change.inverse()), Transformation::identity(change.shape()));

    let disguised = change.apply(&puzzle);
    let Canonical { form, automorphisms, transformation, .. } = canonical(&disguised).unwrap();
    assert_eq!((&form, automorphisms), (&transformation.apply(&disguised), 2u64));
    match equivalence(&puzzle, &form) {
        Equivalence::Equivalent(witness) => assert_eq!(witness.apply(&puzzle), form),
        Equivalence::Different | Equivalence::Unknown => panic!("they are equivalent"),
    }
    match derive(&solution, &disguised, &Limits::FIRST) {
        Derivation::Witness(witness) => assert!(witness.apply(&solution).solves(&disguised)),
        Derivation::NotDerivable | Derivation::GaveUp => panic!("it can be derived"),
    }
}

fn reading() {
    use Format::*;
    let all = [Line, Grid, Csv, Json, Jsonl, Sdk, Ss, Sdm, OpenSudoku, Parquet, Npy];
    assert!(Format::ALL.starts_with(&all) && Csv.is_writable() && Csv.holds_solutions());
    assert_eq!(Csv.name().parse::<Format>(), Ok::<_, String>(Csv));

    let mut options = Options::default();
    (options.format, options.shape, options.solutions) =
        (Some(Csv), Shape::of_side(4), None::<PathBuf>);
    (options.puzzle_column, options.solution_column) = (Some("q".into()), Some("a".into()));
    (options.keep_solutions, options.keep_originals) = (true, true);
    let text = format!("q,a\n{}\nnothing,\n", SMALL.join(","));
    let mut reader = Reader::new("text", std::io::Cursor::new(text.clone()), &options).unwrap();
    let batch: Batch = reader.next_batch(10).unwrap().unwrap();
    assert_eq!((reader.format(), reader.progress()), (Some(Csv), (text.len() as u64, None)));
    assert_eq!((batch.source(), batch.len(), batch.is_empty()), ("text", 2, false));
    assert_eq!((batch.rows().len(), batch.puzzles()), (2, &[grid(SMALL[0])][..]));
    let rows: Vec<Row<'_>> = batch.rows().collect();
    let Row { line, puzzle, solution, original, .. } = rows[0];
    assert_eq!((line, puzzle, solution), (2u64, Ok(0usize), Some(Ok(&grid(SMALL[1])))));
    assert!(original.starts_with(SMALL[0].as_bytes()));
    let problem: &Problem = rows[1].puzzle.unwrap_err();
    assert!(!problem.is_pencil_marks());

    let missing: Error = Reader::open(Path::new("no such file"), &options).err().unwrap();
    assert_eq!(missing.io_error().map(std::io::Error::kind), Some(ErrorKind::NotFound));
    assert!(!missing.is_bad_content());
}
