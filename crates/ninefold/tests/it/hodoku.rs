//! `rate`, `explain` and `generate` on HoDoKu's scale, as a user runs them.

use std::fs;

use serde_json::{Value, json};

use crate::common::ninefold;

/// It takes a skyscraper, and otherwise singles.
fn puzzle() -> String {
    let flags =
        ["generate", "--scale", "hodoku", "--technique", "Skyscraper", "--once", "--seed", "3"];
    ninefold(&flags, "").out.trim().to_owned()
}

fn explain(flags: &[&str], input: &str) -> Value {
    ninefold(&[&["explain", "--scale", "hodoku", "--json"], flags].concat(), input).json()
}

fn steps(account: &Value) -> &Vec<Value> {
    account["steps"].as_array().unwrap()
}

#[test]
fn the_steps_add_up_to_the_score() {
    let puzzle = puzzle();
    let (account, rating) =
        (explain(&[], &puzzle), ninefold(&["rate", "--scale", "hodoku", "--json"], &puzzle).json());
    let score: u64 = steps(&account).iter().map(|step| step["score"].as_u64().unwrap()).sum();
    assert_eq!(
        [&rating["score"], &rating["level"], &rating["hardest"]],
        [&json!(score), &json!("hard"), &json!("skyscraper")]
    );
    assert_eq!(
        (&rating["techniques"]["skyscraper"], &account["status"]),
        (&json!(1), &json!("solved"))
    );
    let summary = ninefold(&["rate", "--scale", "hodoku", "--summary", "--json"], &puzzle).json();
    assert_eq!((&summary["rated"], &summary["levels"]), (&json!(1), &json!({"hard": 1})));
}

#[test]
fn a_list_takes_no_step_and_a_hint_takes_one() {
    let mut marks = puzzle();
    let hint = loop {
        let hint = explain(&["--next"], &marks);
        if hint["steps"][0]["technique"] == "skyscraper" {
            break hint;
        }
        marks = hint["marks"].as_str().unwrap().to_owned();
    };
    assert!(hint["steps"][0]["eureka"].as_str().unwrap().contains("=> r"));
    let (all, kind) = (
        explain(&["--next", "--all"], &marks),
        explain(&["--all", "--technique", "skyscraper"], &marks),
    );
    assert!(
        all["marks"] == marks && hint["marks"] != marks && steps(&kind).contains(&hint["steps"][0])
    );
    let of_kind = steps(&all).iter().filter(|step| step["technique"] == "skyscraper");
    assert!(of_kind.eq(steps(&kind)) && steps(&all).len() > steps(&kind).len());
    let none = explain(&["--next", "--technique", "naked-single"], &marks);
    assert_eq!((&none["status"], steps(&none).len()), (&json!("stuck"), 0));

    // The other scale takes the same pattern for an X-chain, and says so.
    let other = ninefold(&["explain", "--json", &puzzle()], "").json();
    assert!(
        steps(&other)
            .iter()
            .all(|step| step["technique"] != "x-chain" || step["variant"].is_string())
    );
}

#[test]
fn a_page_shows_a_chain_a_branch_at_a_time() {
    let flags = ["generate", "--technique", "region-chain", "--seed", "1"];
    let (puzzle, folder) = (ninefold(&flags, "").out, tempfile::tempdir().unwrap());
    let page = folder.path().join("steps.html");
    let account =
        ninefold(&["explain", "--json", "--report", page.to_str().unwrap()], puzzle).json();
    let step = steps(&account).iter().find(|step| step["technique"] == "region-chain").unwrap();
    let (house, page) = (step["houses"][0].as_str().unwrap(), fs::read_to_string(page).unwrap());
    assert!(step["why"].as_str().unwrap().starts_with(&format!("In {house}, ")));
    let branches = step["chain"]["branches"].as_array().unwrap().len();
    assert!((1..=branches).all(|nth| page.contains(&format!("<h4>Branch {nth} of {branches}"))));
}

#[test]
fn other_sizes_and_wrong_flags_say_so() {
    let small = "1..4..1..3..4..3";
    assert_eq!(ninefold(&["rate", "--scale", "hodoku", small], "").out, format!("{small} - - -\n"));
    assert!(explain(&[], small)["message"].as_str().unwrap().contains("9x9"));
    for (flags, cause) in [
        (&["explain", "--all", small][..], "--scale hodoku"),
        (&["explain", "--scale", "hodoku", "--technique", "nishio", small], "skyscraper"),
        (&["rate", "--scale", "other", small], "se or hodoku"),
        (&["generate", "--technique", "skyscraper"], "scale hodoku"),
        (&["generate", "--scale", "hodoku", "--level", "expert"], "unfair"),
        (&["generate", "--once"], "--technique"),
    ] {
        let run = ninefold(flags, "");
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
}
