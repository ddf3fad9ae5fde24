//! A report for the terminal.

use std::fmt;

use super::report::{Report, SolverRecord};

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
        for found in self.disagreements.iter().take(SHOWN).chain(self.timeouts.iter().take(3)) {
            writeln!(f, "\n{}: {}", found.place, found.detail)?;
            writeln!(f, "  input:   {}", found.input.as_ref().unwrap_or(&found.puzzle))?;
            writeln!(f, "  repeat:  {}", found.repeat)?;
            found
                .shrunk_repeat
                .iter()
                .try_for_each(|command| writeln!(f, "  smaller: {command}"))?;
        }
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(f, "\n{}, seed {}: ", counted(self.puzzles, "puzzle"), self.seed)?;
        for SolverRecord { name, fault, timed_out, .. } in &self.solvers {
            match (fault, *timed_out) {
                (Some(_), _) => write!(f, "{name} failed, ")?,
                (None, 1..) => write!(f, "{name} timed out on {timed_out}, ")?,
                (None, 0) => {}
            }
        }
        match self.disagreement_count {
            0 if self.solvers.iter().any(|it| it.fault.is_some()) => {
                write!(f, "so the check is incomplete")?
            }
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
