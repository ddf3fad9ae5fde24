//! The audit finds the problems that were planted in a dataset, and no others.

use crate::seeded::{proper, solved};
use ninefold::audit::{Findings, Kind, Options, Split, audit, deal, join};
use ninefold::bulk::Bulk;
use ninefold::equiv::Transformation;
use ninefold::read::{Batch, Problem, Rows};
use ninefold::{Cell, Digit, Grid, Rng, Shape};

type Row = (Result<Grid, Problem>, Option<Grid>);

fn rows_of<'a>(name: &'a str, rows: &'a [Row]) -> Rows<'a> {
    Rows::from_fn(rows.len(), move |range| {
        let mut batch = Batch::new(name);
        for (index, (puzzle, solution)) in rows[range.clone()].iter().cloned().enumerate() {
            batch.push((range.start + index) as u64, puzzle);
            solution.into_iter().for_each(|solution| batch.set_solution(index, Ok(solution)));
        }
        batch
    })
}

fn findings(rows: &Rows<'_>, against: &[Rows<'_>], options: &Options) -> Findings {
    audit(rows, against, options, &Bulk::new(), |error| panic!("{error}")).unwrap()
}

fn run(rows: &[Row], against: &[Row], options: &Options) -> Findings {
    let against = (!against.is_empty()).then(|| rows_of("train", against));
    findings(&rows_of("test", rows), against.as_slice(), options)
}

fn sound_rows(count: usize, rng: &mut Rng) -> Vec<Row> {
    let row = |_| {
        let solution = solved(rng);
        (Ok(proper(&solution, 30, rng)), Some(solution))
    };
    (0..count).map(row).collect()
}

fn disguised((puzzle, solution): &Row, rng: &mut Rng) -> Row {
    let puzzle = puzzle.as_ref().unwrap();
    let disguise = Transformation::random(puzzle.shape(), rng);
    (Ok(disguise.apply(puzzle)), solution.as_ref().map(|it| disguise.apply(it)))
}

fn planted() -> (Vec<Row>, Vec<Row>) {
    let rng = &mut Rng::new(1);
    let (mut rows, mut train) = (sound_rows(400, rng), sound_rows(300, rng));
    rows[10].0 = Err(Problem::new("<b>torn</b>"));
    // A wrong digit in a blank cell leaves a proper puzzle with no solution.
    let (puzzle, solution) = (rows[20].0.clone().unwrap(), rows[20].1.clone().unwrap());
    let blank = Shape::CLASSIC.cells().find(|&cell| puzzle.get(cell).is_none()).unwrap();
    let wrong = solution.get(blank).map(|digit| Digit::from_index((digit.index() + 1) % 9));
    rows[20].0.as_mut().unwrap().set(blank, wrong);
    rows[30].0.iter_mut().for_each(|it| (0..27).for_each(|at| it.set(Cell::new(at), None)));
    rows[40].1 = rows[41].1.clone();
    rows[150] = rows[50].clone();
    rows[160] = disguised(&rows[60], rng);
    rows[260] = rows[160].clone();
    rows[300] = rows[30].clone();
    train[7] = rows[70].clone();
    train[8] = disguised(&rows[80], rng);
    train[9] = disguised(&rows[40], rng);
    train[200] = disguised(&(Ok(proper(rows[90].1.as_ref().unwrap(), 45, rng)), None), rng);
    train[201] = train[202].clone();
    (rows, train)
}

#[test]
fn each_planted_problem_is_found_and_nothing_else() {
    let (rows, train) = planted();
    for threads in [1, 3] {
        let (bulk, against) =
            (Bulk::new().with_threads(threads.try_into().ok()), [rows_of("train", &train)]);
        let findings =
            audit(&rows_of("test", &rows), &against, &Options::default(), &bulk, drop).unwrap();
        let found = findings
            .select(|_| true)
            .map(|it| (it.location.line, it.kind, it.matches.map(|it| it.to_string())));
        let row = |name: &str| Some(name.to_owned());
        let expected = [
            (10, Kind::Unreadable, None),
            (20, Kind::NoSolution, None),
            (30, Kind::MultipleSolutions, None),
            (40, Kind::WrongSolution, None),
            (40, Kind::Leaked, row("train:9")),
            (70, Kind::Leaked, row("train:7")),
            (80, Kind::Leaked, row("train:8")),
            (150, Kind::Duplicate, row("test:50")),
            (160, Kind::Equivalent, row("test:60")),
            (260, Kind::Duplicate, row("test:160")),
            (300, Kind::MultipleSolutions, None),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected);
        let report = findings.report();
        assert_eq!((report.rows, report.ok, report.shared_solutions), (400, 390, 4));
        assert_eq!(findings.kept().filter(|kept| !kept).count(), 10);
    }
}

#[test]
fn a_large_augmented_set_passes_once_that_is_allowed() {
    let rng = &mut Rng::new(2);
    let original = sound_rows(1, rng);
    let rows: Vec<Row> = (0..2500).map(|_| disguised(&original[0], rng)).collect();
    let mut options = Options::default();
    assert!(!run(&rows, &[], &options).report().passed);
    options.allow.push(Kind::Equivalent);
    let findings = run(&rows, &[], &options);
    let report = findings.report();
    assert_eq!((report.passed, report.ok, report.kept), (true, 1, 2500));
    assert_eq!((report.problems.get(Kind::Equivalent), report.findings_omitted), (2499, 1499));
}

#[test]
fn larger_grids_are_compared_exactly_and_the_report_says_so() {
    let mut grid = Grid::empty(Shape::of_side(16).unwrap());
    grid.set(Cell::new(3), Digit::new(16));
    let (row, mut options) = ((Ok(grid), None), Options::default());
    options.copies_only = true;
    let findings = run(&[row.clone(), disguised(&row, &mut Rng::new(3)), row], &[], &options);
    assert_eq!(findings.kept().collect::<Vec<_>>(), [true, true, false]);
    assert!(findings.report().to_string().contains("exact copies only"));
}

#[test]
fn the_page_keeps_text_as_text() {
    let findings = findings(&rows_of("<script>.csv", &planted().0), &[], &Options::default());
    let page = findings.report().to_html();
    assert!(page.contains("torn") && page.contains("script") && page.contains("<svg"));
    assert!(!page.contains("<b>") && !page.contains("<script") && !page.contains("http:"));
}

#[test]
fn the_json_keeps_its_first_version() {
    let row = |puzzle: &str| (puzzle.parse().map_err(Problem::new), None);
    let rows = [row("1..4..1..3..4..3"), row("2..4..2..3..4..3"), row("123")];
    let mut options = Options::default();
    options.levels = true;
    let report = serde_json::to_value(run(&rows, &rows[..1], &options).report()).unwrap();
    let fixture: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/verify-v1.json")).unwrap();
    crate::release::assert_keeps(&fixture, &report, "report");
}

#[test]
fn shards_find_what_one_audit_does() {
    let (rows, options, bulk) = (planted().0, Options::default(), Bulk::new());
    let train: Vec<Row> = rows.iter().step_by(3).cloned().collect();
    let whole = run(&rows, &train, &options);
    let dealt = [("test", &rows, Split::Audited), ("train", &train, Split::Against)]
        .map(|(name, rows, split)| deal(&rows_of(name, rows), split, 5, &options, &bulk).unwrap());
    let shard = |at: usize| join(dealt.iter().map(|it| &it[at][..]), &options, &bulk).unwrap();
    let shards: Vec<Findings> = (0..5).map(shard).collect();

    let mut found: Vec<_> = shards.iter().flat_map(|it| it.select(|_| true)).collect();
    found.sort_by_key(|it| it.location.line);
    assert_eq!(found, whole.select(|_| true).collect::<Vec<_>>());
    let counts = |it: &Findings| [it.report().rows, it.report().ok, it.report().shared_solutions];
    let total = |at: usize| shards.iter().map(|it| counts(it)[at]).sum::<u64>();
    assert_eq!([0, 1, 2].map(total), counts(&whole));
    assert!(total(2) > 0 && shards.iter().all(|it| it.report().rows > 0));
}

#[test]
fn a_stopped_audit_does_not_pass() {
    let (rows, stopped) = (planted().0, Bulk::new().with_stop(&|| true));
    let found = audit(&rows_of("test", &rows), &[], &Options::default(), &stopped, drop);
    assert_eq!(found.err().map(|error| error.kind()), Some(std::io::ErrorKind::Interrupted));
}
