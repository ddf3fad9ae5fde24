//! The benchmark, and solvers that are other programs.

use std::error::Error;
use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use ninefold::bench::{
    Bench, Corpus, CorpusInfo, External, Fault, Latency, Machine, Measurement, Mode, OpenError,
    Report, Slowdown, SpecError,
};
use ninefold::{Limits, Solver};

use crate::solvers::Plain;
use crate::{SMALL, grid, implements};

pub fn run() {
    implements!([Clone + Debug + PartialEq + Send]: Latency, Measurement, Report, Slowdown);
    implements!([Clone + Debug + Eq]: CorpusInfo, Fault, Machine, Mode);
    implements!([Copy + Ord]: Mode);
    implements!([Error + Send + Sync]: Fault, OpenError, SpecError);
    implements!([Clone + Debug + Solver + FromStr<Err = SpecError>]: External);
    implements!([Clone + Default]: Bench<'static>);

    let mut corpus = Corpus::new("small", []);
    assert!(corpus.is_empty());
    corpus.extend([grid(SMALL[0])]);
    let bench = Bench::new().solver(&Plain).budget(Duration::from_millis(5));
    let bench = bench.threads(NonZeroUsize::MIN).seed(3);
    let report: Report = bench.clone().run(&[corpus.clone()]);
    assert!(report.is_clean());
    let views = [report.to_string(), report.to_markdown(), report.to_html(), report.to_svg()];
    assert!(views.iter().all(|view| view.contains("plain")));
    let stored = Report::from_json(&serde_json::to_string(&report).unwrap()).unwrap();
    assert!(matches!(Report::from_json("{"), Err(OpenError::Malformed(String { .. }))));
    assert!(matches!(Report::from_json(r#"{"version": 99}"#), Err(OpenError::TooNew(99u32))));

    let (absent, mut done) = (absent(), 0.0);
    let again = bench.external(&absent).baseline(&stored);
    assert!(!again.run_with_progress(&[corpus], |share: f64| done = share).is_clean());
    assert!(done > 0.0);
    fields(report);
}

fn absent() -> External {
    let external: External = "absent=no-such-program".parse().unwrap();
    let external = external.with_zeros(true).with_patience(Duration::from_secs(1));
    external.solve(&grid(SMALL[0]), &Limits::UNIQUE);
    assert!(matches!(external.fault(), Some(Fault::NotStarted(String { .. }))));
    let nonsense = Fault::Nonsense { line: String::new(), puzzle: String::new() };
    let others = [Fault::Hung(Duration::ZERO), Fault::Crashed(String::new()), Fault::Flooded("")];
    assert!(!others.contains(&nonsense));
    external
}

fn fields(mut report: Report) {
    assert_eq!((report.version, report.seed), (1u32, 3u64));
    let Machine { cpu, cores, instruction_set, system, compiler, ninefold, commit, .. } =
        report.machine;
    let _: ([String; 5], usize, Option<String>, Vec<String>) =
        ([cpu, instruction_set, system, compiler, ninefold], cores, commit, report.warnings);
    let CorpusInfo { name, puzzles, sha256, .. } = report.corpora.remove(0);
    assert_eq!((&name[..], puzzles, sha256.len()), ("small", 1u64, 64));
    for Slowdown { solver, corpus, mode, threads, ratio, .. } in report.slowdowns {
        let _: ([String; 2], Mode, usize, f64) = ([solver, corpus], mode, threads, ratio);
    }
    let it: Measurement = report.results.remove(0);
    assert!([Mode::First, Mode::Unique].map(Mode::name).contains(&it.mode.name()));
    let _: ([String; 2], [usize; 2], u64) =
        ([it.solver, it.corpus], [it.threads, it.batch], it.puzzles);
    let _: [Option<f64>; 4] =
        [it.ns_per_puzzle, it.solved_share, it.guesses_per_puzzle, it.startup_ns];
    let _: (Option<[f64; 2]>, [Vec<f64>; 2], Option<String>) =
        (it.interval_ns, [it.repeats_ns, it.yardstick_ns], it.error);
    if let Some(Latency { puzzles, median_ns, worst_ns, quantiles_ns, by_difficulty, .. }) =
        it.latency
    {
        let _: (u64, [f64; 2], Vec<f64>) = (puzzles, [median_ns, worst_ns], quantiles_ns);
        let _: Vec<(u64, f64)> = by_difficulty;
    }
}
