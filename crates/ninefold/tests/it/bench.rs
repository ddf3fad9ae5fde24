//! `bench`, and external solvers that misbehave.

use std::fs;

use crate::common::{Run, ninefold};
use serde_json::Value;

const PUZZLES: &str = "12..3412.1434321\n1..4..1..3..4..3\n";

fn bench(arguments: &[&str]) -> Run {
    let quick = ["bench", "-", "--solver", "bitmask", "--budget", "0.02", "-j", "2", "--json"];
    ninefold(&[&quick, arguments].concat(), PUZZLES)
}

fn results<'a>(report: &'a Value, solver: &str) -> Vec<&'a Value> {
    report["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|result| result["solver"] == solver)
        .collect()
}

#[test]
fn each_mode_and_thread_count_gets_a_figure() {
    let run = bench(&[]);
    let report = run.json();
    let rows = results(&report, "bitmask");
    let keys: Vec<_> = rows
        .iter()
        .map(|r| (r["mode"].as_str().unwrap(), r["threads"].as_u64().unwrap()))
        .collect();
    assert_eq!(
        (run.status, keys),
        (0, vec![("first", 1), ("first", 2), ("unique", 1), ("unique", 2)])
    );
    assert!(
        rows.iter().all(|row| row["ns_per_puzzle"].as_f64() > Some(0.0) && row["puzzles"] == 2)
    );
}

#[test]
fn a_baseline_is_matched_by_content_and_fails_if_nothing_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("then.json").display().to_string();
    let mut then: Value = serde_json::from_str(&bench(&[]).out.replace("input", "old")).unwrap();
    for (time, status) in [(1e-3, 1), (1e12, 0)] {
        let rows = then["results"].as_array_mut().unwrap();
        rows.iter_mut().for_each(|row| row["ns_per_puzzle"] = time.into());
        fs::write(&path, then.to_string()).unwrap();
        let run = bench(&["--baseline", &path]);
        let compared = run.json()["comparisons"].as_array().unwrap().clone();
        assert_eq!((run.status, compared.len()), (status, 4), "{run:?}");
        assert!(compared.iter().all(|it| it["before_ns"] == time && it["corpus"] == "input"));
    }
    let plain = ["bench", "-", "--solver", "bitmask", "--budget", "0.02", "--baseline", &path];
    assert!(ninefold(&plain, PUZZLES).out.contains("1000 s before"));
    let other = ninefold(&plain, "1..4..1..3..4..3");
    assert!(other.status == 1 && other.out.contains("Nothing was compared"), "{other:?}");
    fs::write(&path, r#"{"version": 99}"#).unwrap();
    assert!(bench(&["--baseline", &path]).err.contains("newer Ninefold"));
}

#[test]
fn names_stay_text_in_every_view() {
    let folder = tempfile::tempdir().unwrap();
    let spec = format!("<img onload>|a='{}' solve", env!("CARGO_BIN_EXE_ninefold"));
    let paths =
        ["r.html", "r.svg", "r.md"].map(|name| folder.path().join(name).display().to_string());
    let run = bench(&[
        "--external",
        &spec,
        "--report",
        &paths[0],
        "--report",
        &paths[1],
        "--report",
        &paths[2],
    ]);
    assert_eq!(run.status, 0, "{run:?}");
    for text in paths.map(|path| fs::read_to_string(path).unwrap()) {
        assert!(text.contains("a (external)"), "{text}");
        assert!(text.contains("img onload") && !text.contains("<img onload>"), "{text}");
    }
}

#[test]
fn the_page_leaves_out_a_plot_that_would_be_empty() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html").display().to_string();
    let arguments = ["bench", "-", "--solver", "human", "--budget", "0.02", "--report", &path];
    // It gives up on this, and every such puzzle is as difficult as the next.
    assert_eq!(ninefold(&arguments, "12343412.1.3.3.1").status, 0);
    assert_eq!(fs::read_to_string(path).unwrap().matches("<svg").count(), 1);
}

#[cfg(unix)]
mod misbehaving {
    use super::*;

    #[test]
    fn each_fault_is_named_and_gets_no_figure() {
        let faults = [
            ("no-such-program", "could not be started"),
            ("sleep 60", "hung"),
            ("sh -c 'echo oops >&2; exit 3'", "oops"),
            ("yes none", "flooded"),
            ("cat /dev/zero", "flooded"),
            ("sed s/.*/hello/", "nonsense"),
            ("sed s/.*/1234341221434321/", "is wrong"),
            ("sed s/.*/none/", "is wrong"),
            ("sed s/.*/2/", "is wrong"),
        ];
        for (command, words) in faults {
            let spec = format!("bad={command}");
            let run = bench(&["--external", &spec, "--timeout", "1"]);
            let report = run.json();
            let failed = |r: &&Value| {
                r["ns_per_puzzle"].is_null() && r["error"].as_str().unwrap().contains(words)
            };
            let rows = results(&report, "bad");
            assert!(run.status == 1 && !rows.is_empty() && rows.iter().all(failed), "{run:?}");
            assert!(results(&report, "bitmask").iter().all(|row| row["error"].is_null()));
            assert_eq!(
                ninefold(&["cross-check", "--external", &spec, "--timeout", "1"], PUZZLES).status,
                1
            );
        }
    }

    #[test]
    fn a_solver_that_gives_up_shows_its_share() {
        let report = bench(&["--external", "shy=sed s/.*/unknown/"]).json();
        assert_eq!(results(&report, "shy")[0]["solved_share"], 0.0);
    }

    #[test]
    fn a_claim_of_uniqueness_is_probed() {
        let program = env!("CARGO_BIN_EXE_ninefold");
        let bluffer = format!(r#"bluffer=sh -c "'{program}' solve --first | sed 's/.*/&:1:&/'""#);
        let counter = format!("counter='{program}' count --limit 2");
        let run = bench(&["--external", &bluffer, "--external", &counter]);
        let report = run.json();
        let error = results(&report, "bluffer")[0]["error"].as_str().unwrap();
        assert!(
            run.status == 1 && error.contains("one solution where there are several"),
            "{error}"
        );
        let honest = results(&report, "counter")[0];
        assert!(honest["mode"] == "unique" && honest["solved_share"] == 1.0, "{honest}");
        assert!(honest["command"] == counter[8..] && report["pipe_floor_ns"].is_number());
    }

    #[test]
    fn children_end_with_their_program() {
        let folder = tempfile::tempdir().unwrap();
        let fifo = folder.path().join("fifo");
        assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let spec = format!("parent=sh -c 'sleep 1000 >{} & wait'", fifo.display());
        // The pipe reaches its end only when the child that holds it has died.
        let reader = std::thread::spawn(move || fs::read(fifo));
        assert!(
            ninefold(&["cross-check", "--external", &spec, "--timeout", "1"], PUZZLES)
                .out
                .contains("hung")
        );
        assert!(reader.join().unwrap().unwrap().is_empty());
    }

    #[test]
    fn the_command_is_not_run_by_a_shell() {
        let run = ninefold(
            &["cross-check", "--external", "e=printf '%s\\n' $HOME $HOME"],
            "1..4..1..3..4..3",
        );
        assert!(run.out.contains(r#"nonsense: "$HOME""#), "{run:?}");
    }
}
