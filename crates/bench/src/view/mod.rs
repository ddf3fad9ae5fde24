//! A report for people: as a terminal table, Markdown, a plot, or a page.

mod html;
mod plots;
mod table;
mod text;

/// A duration in nanoseconds, to three figures.
fn duration(nanoseconds: f64) -> String {
    scaled(nanoseconds, [" ns", " µs", " ms", " s"])
}

/// A count, to three figures: `1.23 M`.
fn count(count: f64) -> String {
    scaled(count, ["", " k", " M", " G"])
}

fn scaled(value: f64, units: [&str; 4]) -> String {
    let step = (0..3).find(|&step| value < 999.5 * 1000f64.powi(step)).unwrap_or(3);
    let value = value / 1000f64.powi(step);
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$}{}", units[step as usize])
}

#[cfg(test)]
mod tests {
    #[test]
    fn durations_have_three_figures() {
        let shown = [7.0, 84.26, 999.6, 12_340.0, 2.5e12].map(super::duration);
        assert_eq!(shown, ["7.00 ns", "84.3 ns", "1.00 µs", "12.3 µs", "2500 s"]);
    }
}
