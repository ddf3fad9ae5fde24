//! The words and figures that every view shows.

use super::{count, duration};
use crate::{CorpusInfo, Measurement, Report};

/// The headings. The first two columns hold words, and the rest figures.
pub(super) const HEADINGS: [&str; 11] = [
    "solver",
    "mode",
    "puzzles/s",
    "a puzzle",
    "95% interval",
    "solved",
    "guesses",
    "alone",
    "p99",
    "worst",
    "threads",
];

pub(super) const LEGEND: &str = "Figures are for batches on one thread. \"alone\", \"p99\" and \"worst\" \
time one puzzle at a time. \"threads\" is the speed-up on that many.";

/// One corpus's part of the report.
pub(super) struct Section<'a> {
    pub(super) corpus: &'a CorpusInfo,
    pub(super) rows: Vec<[String; 11]>,
    pub(super) notes: Vec<String>,
}

impl Measurement {
    /// The solver's name, marked if it is a program.
    pub(super) fn label(&self) -> String {
        format!(
            "{}{}",
            self.solver.replace(char::is_control, " "),
            if self.command.is_some() { " (external)" } else { "" }
        )
    }
}

impl Report {
    pub(super) fn sections(&self) -> Vec<Section<'_>> {
        self.corpora.iter().map(|corpus| self.section(corpus)).collect()
    }

    fn section<'a>(&self, corpus: &'a CorpusInfo) -> Section<'a> {
        let mut results: Vec<&Measurement> =
            self.results.iter().filter(|r| r.corpus == corpus.name && r.threads == 1).collect();
        // Those that solve everything come first, the fastest at the top.
        let rank = |r: &Measurement| {
            (r.mode, r.solved_share != Some(1.0), r.ns_per_puzzle.map(f64::to_bits))
        };
        results.sort_by_key(|result| rank(result));
        let note = |result: &&Measurement| match (&result.error, result.startup_ns) {
            (Some(error), _) => Some(format!("{} {error}", result.solver)),
            (_, Some(startup)) => {
                Some(format!("{} takes {} more to start", result.solver, duration(startup)))
            }
            _ => None,
        };
        let mut notes: Vec<String> = results.iter().filter_map(note).collect();
        notes.sort();
        notes.dedup();
        Section { corpus, rows: results.iter().map(|result| self.row(result)).collect(), notes }
    }

    fn row(&self, result: &Measurement) -> [String; 11] {
        let (time, latency) = (result.ns_per_puzzle, result.latency.as_ref());
        let speed_up = |other: &Measurement| {
            let same = (&other.solver, &other.corpus, other.mode)
                == (&result.solver, &result.corpus, result.mode);
            let ratio = time? / other.ns_per_puzzle?;
            (same && other.threads > 1).then(|| format!("{ratio:.2}x on {}", other.threads))
        };
        // Rounded down, so that only everything reads as 100%.
        let percent = |share: f64| format!("{}%", (share * 1000.0).floor() / 10.0);
        [
            Some(result.label()),
            Some(result.mode.name().to_owned()),
            time.map(|time| count(1e9 / time))
                .or(result.error.as_ref().map(|_| "failed".to_owned())),
            time.map(duration),
            result
                .interval_ns
                .map(|[low, high]| format!("{} to {}", duration(low), duration(high))),
            result.solved_share.map(percent),
            result.guesses_per_puzzle.map(|guesses| format!("{guesses:.1}")),
            latency.map(|latency| duration(latency.median_ns)),
            latency.map(|latency| duration(latency.p99_ns)),
            latency.map(|latency| duration(latency.worst_ns)),
            self.results.iter().filter_map(speed_up).next_back(),
        ]
        .map(|cell| cell.unwrap_or_else(|| "-".to_owned()))
    }

    /// The machine and the build, in a line.
    pub(super) fn setting(&self) -> String {
        let machine = &self.machine;
        let commit =
            machine.commit.as_ref().map(|commit| format!(" at {commit}")).unwrap_or_default();
        format!(
            "{}, {} cores, {}, {}; Ninefold {}{commit}, {}; seed {}",
            machine.cpu,
            machine.cores,
            machine.instruction_set,
            machine.system,
            machine.ninefold,
            machine.compiler,
            self.seed,
        )
    }

    /// What each program is, and what being one costs.
    pub(super) fn externals(&self) -> Vec<String> {
        let command =
            |it: &Measurement| Some(format!("{} is: {}", it.label(), it.command.as_ref()?));
        let mut lines: Vec<String> = self.results.iter().filter_map(command).collect();
        lines.sort();
        lines.dedup();
        lines.extend(self.pipe_floor_ns.map(|floor| {
            format!(
                "An external also reads and writes text, which the others do not. The pipe alone takes {} a puzzle.",
                duration(floor)
            )
        }));
        lines
    }

    /// A line for each result that the baseline has too.
    pub(super) fn changes(&self) -> Vec<String> {
        let changes = self.comparisons.iter().flatten().map(|it| {
            let ([before, after], mode) =
                ([it.before_ns, it.after_ns].map(duration), it.mode.name());
            let percent = (it.after_ns / it.before_ns - 1.0) * 100.0;
            format!(
                "{} on {} ({mode}, threads: {}): {before} before, {after} now ({percent:+.0}%)",
                it.solver, it.corpus, it.threads
            )
        });
        changes.collect()
    }

    /// A line for each way in which the run fails its baseline.
    pub(super) fn verdicts(&self) -> Vec<String> {
        let verdicts = self.slowdowns.iter().map(|slow| {
            let (percent, mode) = ((slow.ratio - 1.0) * 100.0, slow.mode.name());
            format!(
                "{} is {percent:.0}% slower than the baseline on {} ({mode}, threads: {})",
                slow.solver, slow.corpus, slow.threads,
            )
        });
        let unmatched = self.comparisons.as_ref().filter(|all| all.is_empty());
        let nothing =
            "Nothing was compared: the baseline has none of these solvers on these puzzles.";
        verdicts.chain(unmatched.map(|_| nothing.to_owned())).collect()
    }
}
