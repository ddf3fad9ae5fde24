//! What a cross-check found.

use std::fmt;

use ninefold_core::Grid;
use serde::{Deserialize, Serialize};

use super::claim::Claim;

/// A report lists this many disagreements at most, so that a broken solver cannot fill the memory.
const MAX_LISTED: usize = 1000;

/// The result of a cross-check. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format: 1.
    pub version: u32,
    /// The seed of the transformations.
    pub seed: u64,
    /// The puzzles checked.
    pub puzzles: u64,
    /// The rows that could not be read.
    pub unreadable: u64,
    /// The number of disagreements, listed or not.
    pub disagreement_count: u64,
    /// The first thousand disagreements, one for each puzzle at most.
    pub disagreements: Vec<Disagreement>,
    /// What each solver said about the puzzles as given.
    pub solvers: Vec<SolverRecord>,
}

/// How often a solver gave each answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SolverRecord {
    /// The solver.
    pub name: String,
    /// Exactly one solution.
    pub unique: u64,
    /// No solution.
    pub none: u64,
    /// Several solutions.
    pub multiple: u64,
    /// A solution, with no word on whether there are more.
    pub solvable: u64,
    /// It gave up, or does not take the size.
    pub abstained: u64,
    /// Why it stopped answering, if it is a program that hung, crashed or printed nonsense.
    pub fault: Option<String>,
}

/// The ways to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A solver showed a grid that does not solve the puzzle.
    InvalidSolution,
    /// The counts, capped at two, cannot all be right.
    Count,
    /// The checker missed a transformation, or gave one that does not work.
    MissedTransformation,
    /// The checker matched a puzzle that was made not to match.
    FalseMatch,
}

/// Something wrong, before it is tied to a place in the input.
pub(super) struct Finding {
    pub(super) kind: Kind,
    pub(super) parties: Vec<String>,
    pub(super) detail: String,
}

/// A puzzle on which somebody is wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// Where the puzzle came from, such as `file:line`.
    pub place: String,
    /// The puzzle.
    pub puzzle: String,
    /// What kind of thing went wrong.
    pub kind: Kind,
    /// The solvers that the evidence or the majority is against, or `equiv`.
    pub suspects: Vec<String>,
    /// What went wrong, in words.
    pub detail: String,
    /// A command that shows it again.
    pub repeat: String,
    /// A puzzle with fewer clues that shows the same, if one was sought.
    pub shrunk: Option<String>,
    /// The command for the shrunk puzzle.
    pub shrunk_repeat: Option<String>,
}

impl Disagreement {
    pub(super) fn new(finding: Finding, puzzle: &Grid, place: String, repeat: String) -> Self {
        let Finding { kind, parties: suspects, detail } = finding;
        let (puzzle, shrunk, shrunk_repeat) = (puzzle.to_string(), None, None);
        Disagreement { place, puzzle, kind, suspects, detail, repeat, shrunk, shrunk_repeat }
    }

    pub(super) fn is_like(&self, finding: &Finding) -> bool {
        self.kind == finding.kind && self.suspects == finding.parties
    }
}

impl Report {
    pub(super) fn new<'a>(seed: u64, names: impl Iterator<Item = &'a str>) -> Report {
        let record = |name: &str| SolverRecord { name: name.to_owned(), ..SolverRecord::default() };
        Report {
            version: 1,
            seed,
            puzzles: 0,
            unreadable: 0,
            disagreement_count: 0,
            disagreements: Vec::new(),
            solvers: names.map(record).collect(),
        }
    }

    pub(super) fn count(&mut self, claims: impl Iterator<Item = Claim>) {
        self.puzzles += 1;
        for (record, claim) in self.solvers.iter_mut().zip(claims) {
            *match claim {
                Claim::Unique => &mut record.unique,
                Claim::None => &mut record.none,
                Claim::Multiple => &mut record.multiple,
                Claim::Solvable => &mut record.solvable,
                Claim::Abstained => &mut record.abstained,
            } += 1;
        }
    }

    pub(super) fn add(&mut self, disagreement: Disagreement) {
        self.disagreement_count += 1;
        if self.disagreements.len() < MAX_LISTED {
            self.disagreements.push(disagreement);
        }
    }

    /// Adds the report of a later batch, by the same solvers.
    pub fn merge(&mut self, later: Report) {
        self.puzzles += later.puzzles;
        self.unreadable += later.unreadable;
        self.disagreement_count += later.disagreement_count;
        self.disagreements.extend(later.disagreements);
        self.disagreements.truncate(MAX_LISTED);
        for (own, more) in self.solvers.iter_mut().zip(later.solvers) {
            own.unique += more.unique;
            own.none += more.none;
            own.multiple += more.multiple;
            own.solvable += more.solvable;
            own.abstained += more.abstained;
        }
    }

    /// Whether every row was read and nobody was wrong.
    pub fn is_clean(&self) -> bool {
        self.disagreement_count == 0
            && self.unreadable == 0
            && self.solvers.iter().all(|solver| solver.fault.is_none())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        let width = self.solvers.iter().map(|solver| solver.name.len()).fold(6, usize::max);
        writeln!(f, "{:width$}     unique       none   multiple   solvable  abstained", "solver")?;
        for SolverRecord { name, unique, none, multiple, solvable, abstained, .. } in &self.solvers
        {
            writeln!(
                f,
                "{name:width$} {unique:10} {none:10} {multiple:10} {solvable:10} {abstained:10}"
            )?;
        }
        for solver in &self.solvers {
            solver.fault.iter().try_for_each(|fault| writeln!(f, "\n{} {fault}", solver.name))?;
        }
        for found in self.disagreements.iter().take(SHOWN) {
            writeln!(f, "\n{}: {}\n  repeat:  {}", found.place, found.detail, found.repeat)?;
            found
                .shrunk_repeat
                .iter()
                .try_for_each(|command| writeln!(f, "  smaller: {command}"))?;
        }
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(f, "\n{}, seed {}: ", counted(self.puzzles, "puzzle"), self.seed)?;
        match self.disagreement_count {
            0 => write!(f, "no disagreement")?,
            count => write!(f, "{}", counted(count, "disagreement"))?,
        }
        if self.disagreements.len() > SHOWN {
            write!(f, " (--json lists more)")?;
        }
        if self.unreadable > 0 {
            write!(f, ", {}", counted(self.unreadable, "unreadable row"))?;
        }
        writeln!(f)
    }
}
