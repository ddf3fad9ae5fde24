//! The self-contained page.

use askama::Template;

use super::table::{HEADINGS, LEGEND};
use crate::Report;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    headings: &'a [&'a str],
    legend: &'a str,
}

impl Report {
    /// The report as one HTML page, with its plots, that loads nothing else.
    pub fn to_html(&self) -> String {
        Page { report: self, headings: &HEADINGS, legend: LEGEND }.to_string()
    }
}
