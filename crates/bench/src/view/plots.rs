//! The plots, as SVG that reads on a light and on a dark page.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{count, duration};
use crate::{Latency, Measurement, Mode, Report};

const WIDTH: u32 = 880;
const INK: RGBColor = RGBColor(125, 133, 144);
const WHISKER: RGBColor = RGBColor(90, 98, 110);

/// The first eight are after Okabe and Ito, and stay apart for colour-blind readers.
const COLOURS: [RGBColor; 12] = [
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(190, 175, 40),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(140, 140, 140),
    RGBColor(130, 70, 200),
    RGBColor(140, 86, 60),
    RGBColor(220, 30, 90),
    RGBColor(120, 220, 120),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

/// One solver's rate on a corpus, and its 95% interval.
#[derive(Clone, Copy)]
struct Bar {
    rate: f64,
    interval: [f64; 2],
    colour: RGBColor,
}

/// One solver's points in a line plot.
struct Line {
    solver: String,
    colour: RGBColor,
    points: Vec<(f64, f64)>,
}

fn font() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    draw(&area).and_then(|()| Ok(area.present()?)).expect("drawing into memory succeeds");
    drop(area);
    text
}

/// The powers of ten around some values.
fn decades(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let low = values.clone().reduce(f64::min).unwrap_or(1.0).max(1e-3).log10().floor();
    let high = values.reduce(f64::max).unwrap_or(1.0).log10().ceil().max(low + 1.0);
    10f64.powf(low)..10f64.powf(high)
}

/// An axis label without its trailing zeros.
fn round(label: &str) -> String {
    label.replace(".00", "").replace(".0", "")
}

impl Report {
    fn colour(&self, solver: &str) -> RGBColor {
        let mut solvers: Vec<&str> = Vec::new();
        for result in self.results.iter().take_while(|result| result.solver != solver) {
            if !solvers.contains(&result.solver.as_str()) {
                solvers.push(&result.solver);
            }
        }
        // Past those, the golden angle keeps each new hue away from the earlier ones.
        let hue = (solvers.len() as f64 * 0.382 + 0.7).fract();
        let (red, green, blue) = HSLColor(hue, 0.6, 0.42).to_backend_color().rgb;
        COLOURS.get(solvers.len()).copied().unwrap_or(RGBColor(red, green, blue))
    }

    /// For each solver, its one-thread result on a corpus, proving uniqueness if it does that.
    fn headline<'a>(&'a self, corpus: &'a str) -> impl Iterator<Item = &'a Measurement> + Clone {
        let own = self.results.iter().filter(move |r| r.corpus == corpus && r.threads == 1);
        let proves = own.clone().filter(|result| result.mode == Mode::Unique);
        own.filter(move |r| r.mode == Mode::Unique || proves.clone().all(|p| p.solver != r.solver))
    }

    /// From the top: each corpus's name, then its solvers, fastest first.
    fn bars(&self) -> Vec<(String, Option<Bar>)> {
        let mut rows = Vec::new();
        for corpus in &self.corpora {
            let complete = self.headline(&corpus.name).filter(|r| r.solved_share == Some(1.0));
            let mut timed: Vec<_> = complete.filter_map(|r| Some((r.ns_per_puzzle?, r))).collect();
            timed.sort_by(|a, b| a.0.total_cmp(&b.0));
            rows.extend(timed.first().map(|_| (corpus.name.replace(char::is_control, " "), None)));
            rows.extend(timed.into_iter().map(|(time, result)| {
                let mode = if result.mode == Mode::First { " (first solution)" } else { "" };
                let [fast, slow] = result.interval_ns.unwrap_or([time; 2]);
                let (interval, colour) = ([1e9 / slow, 1e9 / fast], self.colour(&result.solver));
                (result.label() + mode, Some(Bar { rate: 1e9 / time, interval, colour }))
            }));
        }
        rows
    }

    pub(super) fn has_bars(&self) -> bool {
        !self.bars().is_empty()
    }

    /// The plot of throughput by corpus, as SVG, with each figure's 95% interval. It leaves out a
    /// solver that gave up on any puzzle.
    pub fn to_svg(&self) -> String {
        let mut rows = self.bars();
        rows.extend(rows.is_empty().then(|| ("No solver solved a whole corpus.".to_owned(), None)));
        let rates = decades(rows.iter().filter_map(|row| row.1).flat_map(|bar| bar.interval));
        let margin =
            rows.iter().map(|row| 8 * row.0.chars().count() as i32).fold(190, i32::max).min(400);
        svg((WIDTH, 17 * rows.len() as u32 + 60), |area| {
            let mut chart = ChartBuilder::on(area)
                .margin(5)
                .margin_left(margin)
                .margin_right(50)
                .x_label_area_size(45)
                .build_cartesian_2d(rates.clone().log_scale(), 0.0..rows.len() as f64)?;
            (chart.configure_mesh().disable_y_mesh().disable_y_axis().max_light_lines(0))
                .bold_line_style(INK.mix(0.25))
                .axis_style(INK)
                .label_style(font())
                .x_label_formatter(&|&rate| round(&count(rate)))
                .x_desc("puzzles a second on one thread, uniqueness proved (log scale)")
                .draw()?;
            for ((label, bar), top) in rows.iter().zip((1..=rows.len()).rev().map(|top| top as f64))
            {
                let write = |text: &str, rate, shift, style: TextStyle<'_>, side| {
                    let (x, y) = chart.backend_coord(&(rate, top - 0.5));
                    area.draw_text(text, &style.pos(Pos::new(side, VPos::Center)), (x + shift, y))
                };
                let Some(Bar { rate, interval: [low, high], colour }) = *bar else {
                    let bold = ("sans-serif", 17, FontStyle::Bold).into_font().color(&INK);
                    write(label, rates.start, 5 - margin, bold, HPos::Left)?;
                    continue;
                };
                write(label, rates.start, -6, font(), HPos::Right)?;
                write(&count(rate), high, 6, font(), HPos::Left)?;
                let corners = [(rates.start, top - 0.85), (rate, top - 0.15)];
                chart.draw_series([Rectangle::new(corners, colour.filled())])?;
                let cap = |rate| vec![(rate, top - 0.75), (rate, top - 0.25)];
                let whisker = [cap(low), vec![(low, top - 0.5), (high, top - 0.5)], cap(high)];
                chart.draw_series(whisker.map(|line| PathElement::new(line, WHISKER)))?;
            }
            Ok(())
        })
    }

    fn lines<'a>(
        &'a self,
        corpus: &'a str,
        points: impl Fn(&Latency) -> Vec<(f64, f64)>,
    ) -> Vec<Line> {
        let line = |result: &'a Measurement| {
            let points = Some(points(result.latency.as_ref()?)).filter(|it| !it.is_empty())?;
            Some(Line { solver: result.label(), colour: self.colour(&result.solver), points })
        };
        self.headline(corpus).filter_map(line).collect()
    }

    /// The distribution of single puzzles' times on a corpus.
    pub(super) fn latency_plot(&self, corpus: &str) -> Option<String> {
        let points = |latency: &Latency| {
            latency
                .quantiles_ns
                .iter()
                .zip(0..)
                .map(|(&time, step)| (f64::from(5 * step), time))
                .collect()
        };
        line_plot(&self.lines(corpus, points), "percentile of puzzles", |x| format!("{x:.0}"))
    }

    /// Single puzzles' times against their difficulty.
    pub(super) fn difficulty_plot(&self, corpus: &str) -> Option<String> {
        let step = |guesses: u64| guesses.checked_ilog2().map_or(0.0, |bits| f64::from(bits + 1));
        let points = |latency: &Latency| {
            latency.by_difficulty.iter().map(|&(g, time)| (step(g), time)).collect()
        };
        let label = |x: f64| match x.fract() == 0.0 {
            true => format!("{}", (x - 1.0).exp2().floor()),
            false => String::new(),
        };
        line_plot(&self.lines(corpus, points), "difficulty: guesses by bitmask", label)
    }
}

/// Times on a log scale, with a legend below. None if there is no line to draw.
fn line_plot(lines: &[Line], x_title: &str, x_label: impl Fn(f64) -> String) -> Option<String> {
    lines.iter().find(|line| line.points.len() > 1)?;
    let points = lines.iter().flat_map(|line| &line.points);
    let (right, times) =
        (points.clone().fold(1.0, |x, p| p.0.max(x)), decades(points.map(|p| p.1)));
    let legend = 18 * lines.len().div_ceil(2) as u32;
    Some(svg((WIDTH / 2, 280 + legend), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(10)
            .margin_right(20)
            .margin_bottom(legend + 10)
            .x_label_area_size(42)
            .y_label_area_size(52)
            .build_cartesian_2d(0.0..right, times.log_scale())?;
        (chart.configure_mesh().max_light_lines(0).x_labels(7).y_labels(7))
            .bold_line_style(INK.mix(0.25))
            .axis_style(INK)
            .label_style(font())
            .x_label_formatter(&|&x| x_label(x))
            .y_label_formatter(&|&time| round(&duration(time)))
            .x_desc(x_title)
            .draw()?;
        for (Line { solver, colour, points }, row) in lines.iter().zip(0..) {
            chart.draw_series(
                LineSeries::new(points.clone(), colour.filled().stroke_width(2)).point_size(2),
            )?;
            let (x, y) = (62 + 190 * (row % 2), 286 + 18 * (row / 2));
            area.draw(&Circle::new((x, y), 4, colour.filled()))?;
            area.draw_text(solver, &font().pos(Pos::new(HPos::Left, VPos::Center)), (x + 8, y))?;
        }
        Ok(())
    }))
}
