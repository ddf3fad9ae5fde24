//! `cross-check` leads a solver's author to the puzzle that breaks it.
#![cfg(unix)]

use serde_json::Value;

use crate::common::{Run, ninefold};

/// Counts rightly, but does `accident` if any puzzle begins with 1 and 2. It answers only at the end
/// of its input, as a solver that buffers does.
fn planted(accident: &str) -> String {
    let count = format!(r#""{}" count --limit 2"#, env!("CARGO_BIN_EXE_ninefold"));
    format!(
        r#"mine=sh -c 'all=$(cat); echo "$all" | grep -q ^12 && {accident}; echo "$all" | {count}'"#
    )
}

fn check(spec: &str, flags: &str) -> Run {
    let flags = format!("cross-check --size 4 --solver bitmask --json {flags}");
    ninefold(&[flags.split(' ').collect(), vec!["--external", spec]].concat(), "")
}

fn repeat(command: &Value) -> Run {
    let words = shlex::split(command.as_str().unwrap()).unwrap();
    ninefold(&words[1..].iter().map(String::as_str).collect::<Vec<_>>(), "")
}

fn input(found: &Value) -> &str {
    found["input"].as_str().or(found["puzzle"].as_str()).unwrap()
}

#[test]
fn a_crash_is_traced_to_its_input_and_shrunk() {
    let run = check(&planted("kill -ABRT $$"), "--random 100");
    let report = run.json();
    let found = report["disagreements"].as_array().unwrap();
    assert!(run.status == 1 && found.iter().all(|it| input(it).starts_with("12")), "{run:?}");
    assert!(found.iter().any(|it| it["input"].is_string()), "none is a transformed copy");
    let on_originals = found.iter().filter(|it| it["input"].is_null()).count();
    assert_eq!(report["solvers"][1]["abstained"], on_originals, "every other case is answered");

    assert_eq!(
        (&found[0]["kind"], &found[0]["shrunk"]),
        (&"fault".into(), &"12..............".into())
    );
    let again = repeat(&found[0]["shrunk_repeat"]);
    assert!(again.status == 1 && again.out.contains("SIGABRT"), "{again:?}");
    assert!(again.out.ends_with("mine failed, 1 disagreement\n"), "{again:?}");
}

#[test]
fn a_slow_case_is_counted_and_the_rest_go_on() {
    let (spec, fine) = (planted("sleep 600"), "1..4..1..3..4..3\n".repeat(30));
    let arguments =
        ["cross-check", "--solver", "bitmask", "--json", "--timeout", "3", "--external", &spec];
    let run = ninefold(&arguments, format!("{fine}12..3412.1434321\n{fine}"));
    let (report, mine) = (run.json(), run.json()["solvers"][1].clone());
    assert_eq!(
        (run.status, &mine["timed_out"], &mine["unique"]),
        (0, &1.into(), &60.into()),
        "{run:?}"
    );
    let late = &report["timeouts"][0];
    assert_eq!((&late["place"], input(late)), (&"<stdin>:31".into(), "12..3412.1434321"));
    assert!(late["shrunk"].as_str().unwrap().matches('.').count() > 3, "{late}");
}

#[test]
fn a_program_that_cannot_start_fails_the_check_and_keeps_its_path() {
    let run = ninefold(&["cross-check", "--random", "9", "--external", r"mine=C:\none\a.exe"], "");
    assert!(run.status == 1 && run.out.contains(r"C:\none\a.exe"), "{run:?}");
    assert!(run.out.ends_with("mine failed, so the check is incomplete\n"), "{run:?}");
}
