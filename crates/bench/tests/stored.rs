//! Reports stored by earlier releases open whole.

use ninefold_bench::Report;
use serde_json::Value;

#[test]
fn version_1_opens_whole() {
    let text = include_str!("fixtures/report-v1.json");
    let report = Report::from_json(text).unwrap();
    assert_eq!(
        serde_json::to_value(&report).unwrap(),
        serde_json::from_str::<Value>(text).unwrap()
    );
    for view in [report.to_string(), report.to_markdown(), report.to_html(), report.to_svg()] {
        assert!(view.contains("bitmask") && view.contains("two.txt"), "{view}");
    }
}
