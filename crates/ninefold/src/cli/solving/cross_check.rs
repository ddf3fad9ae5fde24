//! `cross-check`.

use std::io::{self, Write};
use std::time::Duration;

use ninefold_core::{Grid, Shape, Solver};
use ninefold_corpus::Batch;
use ninefold_harness::Pipeline;
use ninefold_harness::cross_check::{CrossCheck, Report, random_case};

use super::lineup::Lineup;
use crate::cli::Status;
use crate::cli::bulk::{Bulk, Progress, stream};
use crate::cli::flags::Timeout;
use crate::cli::lines::Lines;

/// Shrinking takes hundreds of solves, so only the first few disagreements get it.
const SHRUNK: usize = 3;

/// A program starts afresh for each batch, so its batches are long.
const EXTERNAL_BATCH_TIME: Duration = Duration::from_secs(1);

/// Check the solvers and the equivalence checker against each other
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold cross-check puzzles.txt\n  \
ninefold cross-check --random 10000 --external 'mine=python3 solver.py'")]
pub(in crate::cli) struct Args {
    /// Check this many made-up hard cases instead of files
    #[arg(long, value_name = "N", conflicts_with = "files")]
    random: Option<u64>,
    /// The seed for transformations and made-up cases
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    lineup: Lineup,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    bulk: Bulk,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut output = self.bulk.output.create(&self.bulk.input.everything())?;
        let externals = self.lineup.externals(self.timeout.timeout)?;
        let mut solvers: Vec<&dyn Solver> = self.lineup.built_in();
        solvers.extend(externals.iter().map(|external| external as &dyn Solver));
        let flags = self.lineup.flags();
        let check = CrossCheck::new(&solvers, self.seed)
            .with_timeout(self.timeout.timeout)
            .with_flags(&flags);
        let mut pipeline = self.bulk.threads.pipeline();
        if !externals.is_empty() {
            pipeline = pipeline.with_batch_time(EXTERNAL_BATCH_TIME);
        }

        let mut report = check.empty_report();
        let status = match self.random {
            Some(count) => self.check_random(pipeline, &check, count, &mut report)?,
            None => self.check_files(pipeline, &check, &mut report)?,
        };
        for (record, external) in report.solvers.iter_mut().rev().zip(externals.iter().rev()) {
            record.fault = external.fault().map(ToString::to_string);
        }
        report.disagreements.iter_mut().take(SHRUNK).for_each(|found| check.shrink(found));

        if self.bulk.output.json {
            output.write_json(&report)?;
        } else if report.puzzles > 0 || status == Status::Fine {
            write!(output, "{report}")?;
        }
        output.finish(status.max(Status::of(report.is_clean())))
    }

    fn check_files(
        &self,
        pipeline: Pipeline,
        check: &CrossCheck<'_>,
        report: &mut Report,
    ) -> anyhow::Result<Status> {
        let work = |batch: Batch| {
            let (mut numbers, mut lines) = (Vec::new(), Lines::new());
            for row in batch.rows() {
                match row.puzzle {
                    Ok(_) => numbers.push(row.line),
                    Err(problem) => lines.complain(&batch, row, problem),
                }
            }
            let mut own =
                check.run(batch.puzzles(), |at| format!("{}:{}", batch.source(), numbers[at]));
            own.unreadable = (batch.len() - numbers.len()) as u64;
            (own, lines)
        };
        let (sources, options) = (self.bulk.input.sources(), self.bulk.input.reading.options());
        stream(pipeline, &sources, &options, work, |(own, lines)| {
            report.merge(own);
            Ok(lines.write_to(&mut io::sink())?)
        })
    }

    fn check_random(
        &self,
        pipeline: Pipeline,
        check: &CrossCheck<'_>,
        count: u64,
        report: &mut Report,
    ) -> io::Result<Status> {
        let shape = self.bulk.input.reading.size.unwrap_or(Shape::CLASSIC);
        let (mut next, mut progress) = (0, Progress::new(Some(count)));
        pipeline.run(
            |rows| {
                let range = next..count.min(next + rows as u64);
                next = range.end;
                (!range.is_empty()).then_some(range)
            },
            |range| {
                let cases: Vec<Grid> =
                    range.clone().map(|at| random_case(shape, self.seed, at)).collect();
                check.run(&cases, |at| format!("case {}", range.start + at as u64 + 1))
            },
            |own| {
                progress.advance(own.puzzles as usize, report.puzzles + own.puzzles);
                report.merge(own);
                io::Result::Ok(())
            },
        )?;
        Ok(Status::Fine)
    }
}
