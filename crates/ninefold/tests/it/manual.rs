//! The manual's examples run, and print what it says.

use std::fs;

use crate::common::{ninefold, root};

/// Each `$ command` in a page's console blocks, with the output under it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let commands = blocks.flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ "));
    commands.map(|example| example.split_once('\n').unwrap_or((example, ""))).collect()
}

/// Runs `ninefold` commands joined by pipes, and gives the output and the worst exit status.
fn run(command: &str) -> (String, i32) {
    let words = shlex::split(command).unwrap();
    words.split(|word| word == "|").fold(Default::default(), |(input, worst), words| {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let ["ninefold", arguments @ ..] = &words[..] else {
            panic!("{command} is not a command that this test can run");
        };
        let run = ninefold(arguments, input);
        (run.out, run.status.max(worst))
    })
}

#[test]
fn every_example_prints_and_exits_as_shown() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let page = fs::read_to_string(&path).unwrap().replace('\r', "");
        let mut examples = examples(&page).into_iter().peekable();
        while let Some((command, shown)) = examples.next() {
            // An example succeeds, unless the page goes on to show its status.
            let asked = examples.next_if(|&(next, _)| next == "echo $?");
            let status = asked.map_or(0, |(_, status)| status.trim().parse().unwrap());
            let (out, own) = run(command);
            assert_eq!((out.trim_end(), own), (shown.trim_end(), status), "{command} in {path:?}");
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
            run(&format!("ninefold generate -n 2 {flags}")).0,
            fs::read_to_string(folder.join(row[1])).unwrap(),
        );
        assert!(start.lines().count() == 2 && stored.starts_with(&start), "{}", row[1]);
    }
}
