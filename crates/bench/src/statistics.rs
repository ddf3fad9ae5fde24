//! Order statistics, which one stalled repeat cannot move.

/// The value at `share` of the way through `sorted`, which is not empty.
pub(crate) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    low + (high - low) * place.fract()
}

/// The narrowest pair of order statistics that holds the true median with 95% confidence,
/// whatever the distribution. Below six values it is their whole range, and less sure.
pub(crate) fn median_interval(sorted: &[f64]) -> [f64; 2] {
    let count = sorted.len();
    // The chance that exactly `dropped` values fall below the median, and that at most so many do.
    let (mut dropped, mut exactly) = (0, 0.5f64.powi(count as i32));
    let mut at_most = exactly;
    loop {
        exactly *= (count - dropped) as f64 / (dropped + 1) as f64;
        at_most += exactly;
        if at_most > 0.025 {
            return [sorted[dropped], sorted[count - 1 - dropped]];
        }
        dropped += 1;
    }
}

pub(crate) fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_sign_test_tables() {
        let ranks = |count: u32| median_interval(&sorted((1..=count).map(f64::from)));
        assert_eq!(
            [1, 6, 9, 12, 20].map(ranks),
            [[1., 1.], [1., 6.], [2., 8.], [3., 10.], [6., 15.]]
        );
    }

    #[test]
    fn quantiles_interpolate() {
        assert_eq!([0.0, 0.5, 1.0].map(|share| quantile(&[1., 2., 4., 8.], share)), [1., 3., 8.]);
    }
}
