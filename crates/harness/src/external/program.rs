//! One run of a program: on a batch, or a puzzle at a time.

use std::time::{Duration, Instant};

use ninefold_core::{Grid, Limits, Outcome};

use super::fault::Fault;
use super::process::Process;
use super::reply;

#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) words: Vec<String>,
    pub(super) blank: u8,
    pub(super) patience: Duration,
}

/// A program's answers to a batch, and how long they took from its start.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Answers {
    /// One for each puzzle, up to the fault.
    pub outcomes: Vec<Outcome>,
    /// From the start of the process to its last answer.
    pub elapsed: Duration,
    /// What went wrong, if anything did.
    pub fault: Option<Fault>,
}

impl Program {
    /// Runs the program once. If `limits` stop it, there are fewer answers and no fault.
    pub(super) fn run(&self, puzzles: &[Grid], patience: Duration, limits: &Limits<'_>) -> Answers {
        let (mut process, read, elapsed) = match self.exchange(puzzles, patience, limits) {
            Ok(exchanged) => exchanged,
            Err(fault) => return Answers { fault: Some(fault), ..Answers::default() },
        };
        let (mut outcomes, nonsense) = reply::parse_all(process.output(), puzzles);
        // Nonsense says more than the crash or the flood that often comes with it.
        let whole = outcomes.len() == puzzles.len();
        let fault = nonsense
            .or(read.err())
            .or_else(|| whole.then(|| process.expect_no_more(puzzles.len()).err())?);
        if whole && fault.is_some() {
            // With a line too many, any answer may belong to another puzzle.
            outcomes.clear();
        }
        Answers { outcomes, elapsed, fault }
    }

    /// Sends the puzzles, and waits for a line for each.
    pub(super) fn exchange(
        &self,
        puzzles: &[Grid],
        patience: Duration,
        limits: &Limits<'_>,
    ) -> Result<(Process, Result<(), Fault>, Duration), Fault> {
        let (input, start) = (self.input(puzzles), Instant::now());
        let mut process = Process::start(&self.words)?;
        process.send(input);
        process.close_input();
        let read = process.read_lines(puzzles.len(), patience, limits);
        Ok((process, read, start.elapsed()))
    }

    /// Sends puzzles one at a time and times each answer, until `deadline`. Gives nothing if the
    /// program does not answer a first puzzle within `wait`, as it may hold answers back until
    /// its input ends.
    pub(super) fn converse(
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
            match process.read_lines(
                at + 1,
                if at == 0 { wait } else { self.patience },
                &Limits::UNIQUE,
            ) {
                Err(_) if at == 0 => return Ok(Vec::new()),
                answered => answered?,
            }
            times.push(start.elapsed());
            if at > 0 && Instant::now() >= deadline {
                break;
            }
        }
        let (outcomes, nonsense) = reply::parse_all(process.output(), &asked);
        nonsense.map_or_else(|| Ok(outcomes.into_iter().zip(times).skip(1).collect()), Err)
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
