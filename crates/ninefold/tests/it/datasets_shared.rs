//! The dataset commands on public files.

use std::fs;

use crate::common::{ninefold, shared};

#[test]
#[ignore = "needs ../shared"]
fn judge_matches_every_expected_output() {
    for name in ["derived-sample", "derived-1", "derived-2", "blocks-sample", "blocks-1"] {
        let read = |end| fs::read_to_string(shared(&format!("equivalence/{name}.{end}"))).unwrap();
        for input in [read("in"), read("in").replace('\n', "\r\n")] {
            let run = ninefold(&["judge", name.split('-').next().unwrap()], input);
            assert_eq!((run.status, run.out), (0, read("out")), "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn verify_finds_the_known_faults_of_public_datasets() {
    let verify = |name: &str| ninefold(&["verify", "--json", &shared(name)], "").json();
    assert_eq!(verify("corpora/ml/d1-4x4-test.csv")["problems"]["multiple_solutions"], 124);
    assert_eq!(verify("corpora/bench/unsolvable.txt")["problems"]["no_solution"], 696);
    assert_eq!(verify("corpora/bench/17-clue.txt")["ok"], 49_158);
}
