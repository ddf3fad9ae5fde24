//! Compares a run with a stored one.

use crate::statistics::{quantile, sorted};
use crate::{Measurement, Report, Slowdown};

/// Two quiet runs differ by a few percent, however narrow their intervals.
const TOLERANCE: f64 = 1.08;

/// The baseline's result for the same work.
pub(crate) fn counterpart<'a>(baseline: &'a Report, now: &Measurement) -> Option<&'a Measurement> {
    baseline.results.iter().find(|then| then.key() == now.key() && then.ns_per_puzzle.is_some())
}

/// The slowdown, if there is one beyond the noise. `best` is each repeat's best time in this run.
///
/// A repeat takes the same puzzles in both runs, so repeats compare in pairs, which cancels the
/// luck of the draw. Noise only adds time. Retiming takes it out of `best`, but it stays in the
/// baseline, where it lowers a ratio: so the truest ratios are the highest.
pub(crate) fn slowdown(baseline: &Report, now: &Measurement, best: &[f64]) -> Option<Slowdown> {
    let then = counterpart(baseline, now).filter(|then| !then.repeats_ns.is_empty())?;
    // It is 1 unless somebody has set the baseline's figure by hand.
    let scale = then.ns_per_puzzle? / quantile(&sorted(then.repeats_ns.iter().copied()), 0.5);
    let ratios = sorted(best.iter().zip(&then.repeats_ns).map(|(now, then)| now / (then * scale)));
    // The highest of all may be a repeat that was disturbed every time.
    let &ratio = ratios.get(ratios.len().saturating_sub(2))?;
    (now.ns_per_puzzle.is_some() && ratio > TOLERANCE).then(|| Slowdown {
        solver: now.solver.clone(),
        corpus: now.corpus.clone(),
        mode: now.mode,
        threads: now.threads,
        ratio,
    })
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
    for corpus in &now.corpora {
        match baseline.corpora.iter().find(|then| then.name == corpus.name) {
            None => warnings.push(format!("the baseline has no corpus {}", corpus.name)),
            Some(then) if then != corpus => {
                warnings.push(format!(
                    "the baseline's corpus {} differs: it held other puzzles",
                    corpus.name
                ));
            }
            Some(_) => {}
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

    /// Times that are `factor` times as slow, with 5% of jitter and one stalled repeat.
    fn rerun(then: &Measurement, factor: f64, rng: &mut Rng) -> Vec<f64> {
        let jittered = |ns: &f64| ns * factor * (0.95 + rng.below(100) as f64 / 1000.0);
        let mut times: Vec<f64> = then.repeats_ns.iter().map(jittered).collect();
        times[rng.below(then.repeats_ns.len())] *= 3.0;
        times
    }

    #[test]
    fn a_fifth_slower_is_caught_and_noise_is_not() {
        let (quiet, mut busy, mut rng) = (stored(), stored(), Rng::new(1));
        let then = &quiet.results[0];
        busy.results[0].repeats_ns.iter_mut().skip(3).for_each(|ns| *ns *= 1.4);
        busy.results[0].ns_per_puzzle =
            Some(quantile(&sorted(busy.results[0].repeats_ns.clone()), 0.5));
        for baseline in [&quiet, &busy].repeat(50) {
            assert!(slowdown(baseline, then, &rerun(then, 1.2, &mut rng)).is_some());
            assert_eq!(slowdown(baseline, then, &rerun(then, 1.0, &mut rng)), None);
            assert_eq!(slowdown(baseline, then, &rerun(then, 0.5, &mut rng)), None);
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
