//! A solver that is another program: puzzles on standard input, one answer a line on standard
//! output. No shell is involved.

mod fault;
mod process;
mod program;
mod record;
mod reply;
mod words;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ninefold_core::{Grid, Limits, Mishap, Outcome, Shape, Solver};

pub use self::fault::Fault;
pub use self::process::end_all;
pub use self::program::Answers;
use self::program::Program;
use self::record::Record;

/// However short its patience, a program gets this long to start in the search for a hang's cause.
const START_UP: Duration = Duration::from_millis(500);

/// Why `NAME=COMMAND` does not name a program.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(&'static str);

/// An external solver.
///
/// As a [`Solver`] it runs one process for each batch. If that crashes or hangs, it finds the puzzle
/// to blame, gives up on that one with a [`mishap`](Solver::mishap), and starts the program again.
/// A program that keeps failing is given no more batches.
#[derive(Clone, Debug)]
pub struct External {
    name: String,
    command: String,
    program: Program,
    record: Arc<Record>,
}

/// Reads `NAME=COMMAND`. The command is split by shell quoting rules.
impl std::str::FromStr for External {
    type Err = SpecError;

    fn from_str(spec: &str) -> Result<External, SpecError> {
        let (name, command) = (spec.split_once('='))
            .filter(|(name, _)| !name.is_empty() && !name.contains(char::is_control))
            .ok_or(SpecError("write NAME=COMMAND, such as 'mine=python3 solver.py'"))?;
        let words = words::split(command, cfg!(windows))
            .ok_or(SpecError("the command has an unclosed quote"))?;
        if words.is_empty() {
            return Err(SpecError("the command is empty"));
        }
        let (name, command) = (name.to_owned(), command.to_owned());
        let program = Program { words, blank: b'.', patience: Duration::from_secs(10) };
        Ok(External { name, command, program, record: Arc::default() })
    }
}

impl External {
    /// Writes blanks as `0` instead of `.`.
    pub fn with_zeros(self, zeros: bool) -> External {
        let program = Program { blank: if zeros { b'0' } else { b'.' }, ..self.program };
        External { program, record: Arc::default(), ..self }
    }

    /// How long the program may go without an answer before it counts as hung: 10 s by default.
    pub fn with_patience(self, patience: Duration) -> External {
        External { program: Program { patience, ..self.program }, record: Arc::default(), ..self }
    }

    /// The command, as it was given.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// `NAME=COMMAND`, quoted for this system's shell.
    #[doc(hidden)]
    pub fn quoted(&self) -> String {
        let spec = format!("{}={}", self.name, self.command);
        match cfg!(windows) {
            true => format!("\"{}\"", spec.replace('"', "\\\"")),
            false => shlex::try_quote(&spec).map(String::from).unwrap_or_default(),
        }
    }

    /// The first thing that went wrong while it ran as a [`Solver`], if anything did. Timeouts count
    /// once there is more than one for twenty answers.
    pub fn fault(&self) -> Option<&Fault> {
        self.record.fault()
    }

    /// Runs the program once on `puzzles`.
    #[doc(hidden)]
    pub fn run(&self, puzzles: &[Grid]) -> Result<Answers, Fault> {
        let mut answers = self.program.run(puzzles, self.program.patience, &Limits::UNIQUE);
        answers.fault.take().map_or(Ok(answers), Err)
    }

    /// Sends puzzles one at a time and times each answer, until `deadline`. Gives nothing if the
    /// program does not answer a first puzzle within `wait`.
    #[doc(hidden)]
    pub fn converse(
        &self,
        puzzles: &[Grid],
        wait: Duration,
        deadline: Instant,
    ) -> Result<Vec<(Outcome, Duration)>, Fault> {
        self.program.converse(puzzles, wait, deadline)
    }

    /// How long these puzzles take through a program that only copies them, if there is one here.
    #[doc(hidden)]
    pub fn time_the_pipe(puzzles: &[Grid]) -> Option<Duration> {
        let copier: External = "copy=cat".parse().ok()?;
        let exchanged = copier.program.exchange(puzzles, copier.program.patience, &Limits::UNIQUE);
        exchanged.and_then(|(_, read, elapsed)| read.map(|()| elapsed)).ok()
    }

    /// Appends an outcome for each puzzle, up to the first that makes the program fail.
    ///
    /// A program that buffers its output loses the answers before that puzzle too. So the first
    /// unanswered one is tried alone, and then half of those still in doubt at a time.
    fn answer_to_a_failure(
        &self,
        puzzles: &[Grid],
        limits: &Limits<'_>,
        outcomes: &mut Vec<Outcome>,
    ) {
        let (mut doubtful, mut count) = (puzzles, puzzles.len());
        let (mut patience, mut first) = (self.program.patience, None::<Fault>);
        while !doubtful.is_empty() && !limits.stopped() {
            let answers = self.program.run(&doubtful[..count], patience, limits);
            let answered = answers.outcomes.len();
            self.record.answered(answered);
            outcomes.extend(answers.outcomes);
            match answers.fault {
                None => {
                    (doubtful, count) =
                        (&doubtful[answered..], (doubtful.len() - answered).div_ceil(2))
                }
                Some(fault @ Fault::NotStarted(_)) => return self.record.add(fault, None),
                Some(fault) if count == 1 => {
                    let fault = if let Fault::Hung(_) = fault {
                        Fault::Hung(self.program.patience)
                    } else {
                        fault
                    };
                    self.record.add(fault, doubtful.first());
                    return outcomes.push(Outcome::gave_up());
                }
                Some(fault) => {
                    if let Fault::Hung(_) = fault {
                        // It has had its time. What is left is only to find where that went.
                        patience = (self.program.patience / 8).max(START_UP).min(patience);
                    }
                    doubtful = &doubtful[answered..count];
                    count = if first.is_none() { 1 } else { doubtful.len().div_ceil(2) };
                    first.get_or_insert(fault);
                }
            }
        }
        // No puzzle fails alone: the program's state, or chance, is to blame.
        if let Some(fault) = first.filter(|_| doubtful.is_empty()) {
            self.record.add(fault, None);
        }
    }
}

impl Solver for External {
    fn name(&self) -> &str {
        &self.name
    }

    fn supports(&self, _: Shape) -> bool {
        true
    }

    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome {
        let mut outcomes = Vec::new();
        if self.record.on(puzzle).is_none() {
            self.answer_to_a_failure(std::slice::from_ref(puzzle), limits, &mut outcomes);
        }
        let outcome = outcomes.pop().unwrap_or_else(Outcome::gave_up);
        outcome.solution().into_iter().for_each(visit);
        outcome
    }

    /// A batch keeps to the program's patience with each puzzle, and not to the stop of `limits`.
    fn solve_batch(&self, puzzles: &[Grid], _: &Limits<'_>, outcomes: &mut Vec<Outcome>) {
        let (start, end) = (outcomes.len(), outcomes.len() + puzzles.len());
        while outcomes.len() < end && !self.record.is_hopeless() {
            self.answer_to_a_failure(&puzzles[outcomes.len() - start..], &Limits::UNIQUE, outcomes);
        }
        outcomes.resize_with(end, Outcome::gave_up);
    }

    fn mishap(&self, puzzle: &Grid) -> Option<Mishap> {
        self.record.on(puzzle).map(|fault| match fault {
            Fault::Hung(patience) => Mishap::TimedOut(patience),
            fault => Mishap::Failed(fault.to_string()),
        })
    }
}
