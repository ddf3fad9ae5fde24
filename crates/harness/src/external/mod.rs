//! A solver that is another program: puzzles on standard input, one answer a line on standard
//! output. No shell is involved.

mod fault;
mod process;
mod reply;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use ninefold_core::{Grid, Limits, Outcome, Shape, Solver};

pub use self::fault::Fault;
use self::process::Process;
pub use self::process::end_all;

/// Why `NAME=COMMAND` does not name a program.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(&'static str);

/// An external solver.
///
/// As a [`Solver`] it runs one process for each batch. After a [`fault`](External::fault) it is
/// not run again, and gives up on everything.
#[derive(Clone, Debug)]
pub struct External {
    name: String,
    command: String,
    words: Vec<String>,
    blank: u8,
    patience: Duration,
    fault: OnceLock<Fault>,
}

/// A program's answers to a batch, and how long they took from its start.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answers {
    /// One for each puzzle.
    pub outcomes: Vec<Outcome>,
    /// From the start of the process to its last answer.
    pub elapsed: Duration,
}

/// Reads `NAME=COMMAND`. The command is split by shell quoting rules.
impl std::str::FromStr for External {
    type Err = SpecError;

    fn from_str(spec: &str) -> Result<External, SpecError> {
        let (name, command) = (spec.split_once('='))
            .filter(|(name, _)| !name.is_empty() && !name.contains(char::is_control))
            .ok_or(SpecError("write NAME=COMMAND, such as 'mine=python3 solver.py'"))?;
        let words = shlex::split(command).ok_or(SpecError("the command has an unclosed quote"))?;
        if words.is_empty() {
            return Err(SpecError("the command is empty"));
        }
        let (name, command) = (name.to_owned(), command.to_owned());
        let patience = Duration::from_secs(10);
        Ok(External { name, command, words, blank: b'.', patience, fault: OnceLock::new() })
    }
}

impl External {
    /// Writes blanks as `0` instead of `.`.
    pub fn with_zeros(self, zeros: bool) -> External {
        External { blank: if zeros { b'0' } else { b'.' }, ..self }
    }

    /// How long the program may go without an answer before it counts as hung: 10 s by default.
    pub fn with_patience(self, patience: Duration) -> External {
        External { patience, ..self }
    }

    /// `NAME=COMMAND`, quoted for a shell.
    #[doc(hidden)]
    pub fn quoted(&self) -> String {
        let spec = format!("{}={}", self.name, self.command);
        shlex::try_quote(&spec).map(String::from).unwrap_or_default()
    }

    /// What went wrong while it ran as a [`Solver`], if anything did.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.get()
    }

    /// Runs the program once on `puzzles`.
    #[doc(hidden)]
    pub fn run(&self, puzzles: &[Grid]) -> Result<Answers, Fault> {
        let input = self.input(puzzles);
        let start = Instant::now();
        let mut process = Process::start(&self.words)?;
        process.send(input);
        process.close_input();
        let text = process.read_lines(puzzles.len(), self.patience);
        let elapsed = start.elapsed();
        // Nonsense says more than the crash or the flood that often comes with it.
        let outcomes = reply::parse_all(process.output(), puzzles)?;
        text.and_then(|()| process.expect_no_more(puzzles.len()))?;
        Ok(Answers { outcomes, elapsed })
    }

    /// Sends puzzles one at a time and times each answer, until `deadline`. Gives nothing if the
    /// program does not answer a first puzzle within `wait`, as it may hold answers back until
    /// its input ends.
    #[doc(hidden)]
    pub fn converse(
        &self,
        puzzles: &[Grid],
        wait: Duration,
        deadline: Instant,
    ) -> Result<Vec<(Outcome, Duration)>, Fault> {
        let mut process = Process::start(&self.words)?;
        let mut times = Vec::new();
        // The first puzzle goes twice, so that start-up falls outside the times.
        let asked: Vec<Grid> = puzzles.iter().take(1).chain(puzzles).cloned().collect();
        for (at, puzzle) in asked.chunks(1).enumerate() {
            let (input, start) = (self.input(puzzle), Instant::now());
            process.send(input);
            match process.read_lines(at + 1, if at == 0 { wait } else { self.patience }) {
                Err(_) if at == 0 => return Ok(Vec::new()),
                answered => answered?,
            }
            times.push(start.elapsed());
            if at > 0 && Instant::now() >= deadline {
                break;
            }
        }
        Ok(reply::parse_all(process.output(), &asked)?.into_iter().zip(times).skip(1).collect())
    }

    fn input(&self, puzzles: &[Grid]) -> Vec<u8> {
        let mut text = Vec::new();
        for puzzle in puzzles {
            puzzle.write_line(&mut text);
            text.push(b'\n');
        }
        text.iter_mut().for_each(|byte| *byte = if *byte == b'.' { self.blank } else { *byte });
        text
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
        self.solve_batch(std::slice::from_ref(puzzle), limits, &mut outcomes);
        let outcome = outcomes.pop().unwrap_or_else(Outcome::gave_up);
        outcome.solution().into_iter().for_each(visit);
        outcome
    }

    fn solve_batch(&self, puzzles: &[Grid], _: &Limits<'_>, outcomes: &mut Vec<Outcome>) {
        let end = outcomes.len() + puzzles.len();
        if self.fault().is_none() && !puzzles.is_empty() {
            match self.run(puzzles) {
                Ok(answers) => outcomes.extend(answers.outcomes),
                Err(fault) => drop(self.fault.set(fault)),
            }
        }
        outcomes.resize_with(end, Outcome::gave_up);
    }
}
