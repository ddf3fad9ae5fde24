//! Compares a run with a stored one.

use crate::series::Repeat;
use crate::statistics::{quantile, sorted};
use crate::{Comparison, CorpusInfo, Measurement, Report, Slowdown};

/// Two quiet runs differ by a few percent, however narrow their intervals.
const TOLERANCE: f64 = 1.08;

/// The baseline's results on the puzzles of `corpora`, under the names that those have now.
pub(crate) fn on_corpora(baseline: &Report, corpora: &[CorpusInfo]) -> Report {
    let mut results = Vec::new();
    for now in corpora {
        let same = baseline.corpora.iter().filter(|then| then.sha256 == now.sha256);
        let Some(then) = same.max_by_key(|then| then.name == now.name) else { continue };
        let own = baseline.results.iter().filter(|result| result.corpus == then.name);
        results.extend(own.map(|it| Measurement { corpus: now.name.clone(), ..it.clone() }));
    }
    Report { results, ..baseline.clone() }
}

/// Each timed result that the baseline has too.
pub(crate) fn comparisons(baseline: &Report, results: &[Measurement]) -> Vec<Comparison> {
    let compare = |now: &Measurement| {
        let (before_ns, after_ns) =
            (counterpart(baseline, now)?.ns_per_puzzle?, now.ns_per_puzzle?);
        let Measurement { solver, corpus, mode, threads, .. } = now.clone();
        Some(Comparison { solver, corpus, mode, threads, before_ns, after_ns })
    };
    results.iter().filter_map(compare).collect()
}

/// The baseline's result for the same work.
pub(crate) fn counterpart<'a>(baseline: &'a Report, now: &Measurement) -> Option<&'a Measurement> {
    baseline.results.iter().find(|then| then.key() == now.key() && then.ns_per_puzzle.is_some())
}

/// A result that looks slower than its baseline.
pub(crate) struct Suspect {
    slowdown: Slowdown,
    /// How many times slower the machine itself looks.
    machine: f64,
}

impl Suspect {
    /// Compares `best`, each repeat's best time in this run, with the baseline.
    ///
    /// A repeat takes the same puzzles in both runs, so repeats compare in pairs, which cancels the
    /// luck of the draw. Noise only adds time. Retiming takes it out of `best`, but it stays in the
    /// baseline, where it lowers a ratio: so the truest ratios are the highest.
    pub(crate) fn find(baseline: &Report, now: &Measurement, best: &[Repeat]) -> Option<Suspect> {
        let then = counterpart(baseline, now).filter(|then| !then.repeats_ns.is_empty())?;
        // It is 1 unless somebody has set the baseline's figure by hand.
        let scale = then.ns_per_puzzle? / quantile(&sorted(then.repeats_ns.iter().copied()), 0.5);
        let pairs = best.iter().zip(&then.repeats_ns);
        let ratio = second_highest(pairs.map(|(now, then)| now.puzzle / (then * scale)))?;
        let pairs = best.iter().zip(&then.yardstick_ns);
        let machine = second_highest(pairs.map(|(now, then)| now.yardstick / then)).unwrap_or(1.0);
        let Measurement { solver, corpus, mode, threads, .. } = now.clone();
        let slowdown = Slowdown { solver, corpus, mode, threads, ratio };
        (now.ns_per_puzzle.is_some() && ratio > TOLERANCE).then_some(Suspect { slowdown, machine })
    }

    /// The slowdown, or a warning if the machine explains it.
    pub(crate) fn verdict(self) -> Result<Slowdown, String> {
        let Suspect { slowdown, machine } = self;
        if slowdown.ratio > TOLERANCE * machine {
            return Ok(slowdown);
        }
        let Slowdown { solver, corpus, ratio, .. } = slowdown;
        Err(format!(
            "{solver} takes {ratio:.2} times as long on {corpus}, but the machine itself takes \
             {machine:.2} times as long; run again when it is quiet"
        ))
    }
}

/// The highest of all may belong to a repeat that was disturbed every time.
fn second_highest(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let ratios = sorted(ratios);
    ratios.get(ratios.len().saturating_sub(2)).copied()
}

/// How the two runs differ in anything but speed.
pub(crate) fn differences(baseline: &Report, now: &Report) -> Vec<String> {
    let (a, b) = (&baseline.machine, &now.machine);
    let facts = [
        ("CPU", a.cpu.clone(), b.cpu.clone()),
        ("number of cores", a.cores.to_string(), b.cores.to_string()),
        ("instruction set", a.instruction_set.clone(), b.instruction_set.clone()),
        ("system", a.system.clone(), b.system.clone()),
        ("compiler", a.compiler.clone(), b.compiler.clone()),
        ("seed", baseline.seed.to_string(), now.seed.to_string()),
    ];
    let mut warnings: Vec<String> = (facts.into_iter())
        .filter(|(_, then, now)| then != now)
        .map(|(what, then, now)| format!("the baseline's {what} differs: {then} then, {now} now"))
        .collect();
    let is_new = |now: &&CorpusInfo| baseline.corpora.iter().all(|then| then.sha256 != now.sha256);
    for corpus in now.corpora.iter().filter(is_new) {
        match baseline.corpora.iter().find(|then| then.name == corpus.name) {
            None => warnings.push(format!("the baseline has no corpus {}", corpus.name)),
            Some(_) => {
                warnings.push(format!(
                    "the baseline's corpus {} differs: it held other puzzles",
                    corpus.name
                ));
            }
        }
    }
    let timed = now.results.iter().filter(|result| result.ns_per_puzzle.is_some());
    let unmatched = timed.filter(|result| counterpart(baseline, result).is_none()).count();
    if unmatched > 0 {
        warnings
            .push(format!("the baseline has nothing to compare with {unmatched} of the results"));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use ninefold_core::Rng;

    use super::*;

    fn stored() -> Report {
        Report::from_json(include_str!("../tests/fixtures/report-v1.json")).unwrap()
    }

    /// Whether a run is blamed whose solver and machine are so many times as slow as the stored
    /// ones, with 5% of jitter and one stalled repeat. None if it is not even suspected.
    fn blamed(baseline: &Report, solver: f64, machine: f64, rng: &mut Rng) -> Option<bool> {
        let then = &stored().results[0];
        let repeat = |(ns, yardstick): (&f64, &f64)| Repeat {
            puzzle: ns * solver * machine * (0.95 + rng.below(100) as f64 / 1000.0),
            yardstick: yardstick * machine,
        };
        let mut best: Vec<_> = then.repeats_ns.iter().zip(&then.yardstick_ns).map(repeat).collect();
        best[rng.below(then.repeats_ns.len())].puzzle *= 3.0;
        Suspect::find(baseline, then, &best).map(|suspect| suspect.verdict().is_ok())
    }

    #[test]
    fn a_fifth_slower_is_caught_and_noise_is_not() {
        let (quiet, mut busy, mut rng) = (stored(), stored(), Rng::new(1));
        busy.results[0].repeats_ns.iter_mut().skip(3).for_each(|ns| *ns *= 1.4);
        busy.results[0].ns_per_puzzle =
            Some(quantile(&sorted(busy.results[0].repeats_ns.clone()), 0.5));
        for baseline in [&quiet, &busy].repeat(50) {
            assert_eq!(blamed(baseline, 1.2, 1.0, &mut rng), Some(true));
            assert_eq!(blamed(baseline, 1.0, 1.0, &mut rng), None);
            assert_eq!(blamed(baseline, 0.5, 1.0, &mut rng), None);
            assert_eq!(blamed(baseline, 1.0, 1.3, &mut rng), Some(false));
            assert_eq!(blamed(baseline, 1.2, 1.3, &mut rng), Some(true));
        }
    }

    #[test]
    fn another_machine_or_corpus_draws_a_warning() {
        let mut now = stored();
        assert!(differences(&stored(), &now).is_empty());
        now.machine.cpu = "abacus".to_owned();
        now.corpora[0].sha256.replace_range(..2, "zz");
        let warnings = differences(&stored(), &now);
        assert!(
            matches!(&warnings[..], [cpu, corpus] if cpu.contains("abacus") && corpus.contains("other puzzles"))
        );
    }
}
