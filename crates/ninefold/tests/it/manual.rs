//! The manual's examples run, and print what it says.

use std::fs;

use crate::common::{ninefold, root};

/// Each `$ command` in a page's console blocks, with the output under it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let commands = blocks.flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ "));
    commands.map(|example| example.split_once('\n').unwrap_or((example, ""))).collect()
}

/// Runs `ninefold` commands joined by pipes.
fn run(command: &str) -> String {
    let words = shlex::split(command).unwrap();
    words.split(|word| word == "|").fold(String::new(), |input, words| {
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["ninefold", ref arguments @ ..] => ninefold(arguments, input).out,
            _ => panic!("{command} is not a command that this test can run"),
        }
    })
}

#[test]
fn every_example_prints_what_is_shown() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let page = fs::read_to_string(&path).unwrap().replace('\r', "");
        for (command, shown) in examples(&page) {
            assert_eq!(
                run(command).trim_end(),
                shown.trim_end(),
                "{command} in {}",
                path.display()
            );
            count += 1;
        }
    }
    assert!(count > 20, "only {count} examples were found");
}

#[test]
fn every_command_has_an_example_and_a_man_page() {
    let help = ninefold(&["--help"], "").out;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let completions = ninefold(&["completions", "bash"], "").out;
    for name in names.filter(|&name| name != "help") {
        assert!(ninefold(&[name, "--help"], "").out.contains("Example"), "{name}");
        assert!(
            ninefold(&["man", name], "").out.contains(".TH") && completions.contains(name),
            "{name}"
        );
    }
}

/// This also pins what a seed gives, from release to release.
#[test]
fn the_benchmark_data_starts_as_its_commands_do() {
    let folder = root().join("bench-data");
    let readme = fs::read_to_string(folder.join("README.md")).unwrap();
    let rows = readme.lines().map(|row| row.split('`').collect::<Vec<_>>());
    // A puzzle rated 9 takes too long to find again here.
    let made: Vec<_> = rows
        .filter(|row| row.len() > 3 && row[3].starts_with("ninefold") && row[1] != "rated-9.txt")
        .collect();
    assert_eq!(made.len(), 6);
    for row in made {
        let flags = row[3].splitn(5, ' ').last().unwrap();
        let (start, stored) = (
            run(&format!("ninefold generate -n 2 {flags}")),
            fs::read_to_string(folder.join(row[1])).unwrap(),
        );
        assert!(start.lines().count() == 2 && stored.starts_with(&start), "{}", row[1]);
    }
}
