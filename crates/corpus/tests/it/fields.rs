//! One grid in a piece of text or an array, however it is spelt.

use ninefold_core::{Cell, Grid, Marks, Rng, Shape};
use ninefold_corpus::{ArrayForm, Contents, Options, Role, parse};

use crate::common::{fill, pair, read};

fn puzzle(text: &str) -> Contents {
    parse(text, None, Role::Puzzle)
}

/// Each row, with `blank` for its blanks, by a pattern that has a `c` for each cell and an `n` and an
/// `L` for the row's number and letter.
fn rows(grid: &Grid, blank: &str, pattern: &str) -> Vec<String> {
    let row = |(values, index): (&[u8], u8)| {
        let mut cells =
            values.iter().map(|&it| if it == 0 { blank.into() } else { it.to_string() });
        let spell = |symbol| match symbol {
            'c' => cells.next().unwrap(),
            'n' => (index + 1).to_string(),
            'z' => index.to_string(),
            'L' => char::from(b'A' + index).to_string(),
            other => other.to_string(),
        };
        pattern.chars().map(spell).collect::<String>() + "\n"
    };
    grid.values().chunks(grid.shape().side()).zip(0..).map(row).collect()
}

/// Grids with empty rows in each place, which dashes, spaces and spreadsheets make hard to see.
fn sparse_grids() -> impl Iterator<Item = Grid> {
    (0..30).map(|seed| {
        let (mut values, mut rng) = (pair(9, seed).0.values().to_vec(), Rng::new(seed));
        for row in [seed as usize % 12, rng.below(30)].into_iter().filter(|&row| row < 9) {
            values[9 * row..][..9].fill(0);
        }
        Grid::from_values(Shape::CLASSIC, &values).unwrap()
    })
}

fn spellings(grid: &Grid) -> Vec<String> {
    let (line, frame) = (grid.to_string(), "+-------+-------+-------+\n");
    let plain = |blank, pattern| rows(grid, blank, pattern).concat();
    let banded = |blank, pattern, rule| {
        rows(grid, blank, pattern).chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(rule)
    };
    let framed = |blank, pattern| format!("{frame}{}{frame}", banded(blank, pattern, frame));
    let table = "| c | c | c | c | c | c | c | c | c |";
    let rule = "|---".repeat(9) + "|\n";
    vec![
        format!("\u{feff}{line}\n"),
        line.replace('.', "-"),
        format!("https://example.org/9/#p={}", line.replace('.', "0")),
        format!("Can you solve **{line}** for me?"),
        format!("Please solve this one: {line}."),
        format!("Puzzle 12, 3 May\n\n{grid:#}"),
        format!("Solve this.\n```\n{}```\nUse 1 to 9.", plain("_", "c c c c c c c c c")),
        format!("Grid: {}, please.", plain("0", "ccccccccc").trim().replace('\n', " ")),
        format!("Fill in <grid>{}</grid> now", plain(".", "ccccccccc").trim()),
        format!("grid = np.array([{}])", plain("0", "[c, c, c, c, c, c, c, c, c],").trim()),
        format!("grid = [{}]", plain("", "['c','c','c','c','c','c','c','c','c'],")),
        format!("grid = \"\"\"{}\"\"\"", plain(".", "ccccccccc").trim()),
        format!("Puzzle 7: [{}].", plain("0", "[c,c,c,c,c,c,c,c,c], ").replace('\n', "")),
        plain("0", "ccccccccc.").replace('\n', ""),
        plain("", "c,c,c,c,c,c,c,c,c").trim_end_matches('\n').replace('\n', ","),
        plain("-", "c c c c c c c c c").replace('\n', " "),
        plain("-", "ccccccccc"),
        plain("-", "c c c c c c c c c"),
        plain("x", "c c c c c c c c c"),
        plain("", "c\tc\tc\tc\tc\tc\tc\tc\tc"),
        plain("", "c;c;c;c;c;c;c;c;c"),
        plain("0", "Row n: c c c c c c c c c"),
        plain("_", "- c c c c c c c c c"),
        plain(".", "| c c c | c c c | c c c | L"),
        format!(
            "https://example.org/?g={}",
            plain("0", "c%2Cc%2Cc%2Cc%2Cc%2Cc%2Cc%2Cc%2Cc%2C").replace('\n', "")
        ),
        format!("I am stuck on {line}, can anyone help?\nThanks"),
        banded(".", "ccc|ccc|ccc", "---|---|---\n"),
        banded("-", "c c c | c c c | c c c", "------+-------+------\n"),
        banded(" ", "c c c | c c c | c c c", "------+-------+------\n"),
        framed(" ", "| c c c | c c c | c c c |"),
        framed(" ", "|ccc|ccc|ccc|"),
        format!("    1 2 3   4 5 6   7 8 9\n{}", framed(" ", "L | c c c | c c c | c c c |")),
        format!("    A B C   D E F   G H I\n{}", framed(".", "n | c c c | c c c | c c c | n")),
        format!("  1 2 3 4 5 6 7 8 9\n{}", plain(".", "n c c c c c c c c c")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", plain("0", "z,c,c,c,c,c,c,c,c,c")),
        format!("0,1,2,3,4,5,6,7,8\n{}", plain("0", "c,c,c,c,c,c,c,c,c")),
        format!("{}|\n{rule}{}", "|   ".repeat(9), plain(" ", table)),
        format!("| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{rule}{}", plain(" ", table)),
        plain(".", table).replacen('\n', &format!("\n{rule}"), 1),
    ]
}

#[test]
fn every_spelling_gives_the_same_grid_as_text_and_as_a_file() {
    let mut wrong = Vec::new();
    for grid in sparse_grids() {
        for (index, text) in spellings(&grid).iter().enumerate() {
            let (typed, filed) = (puzzle(text).grid, read(text, &Options::default()));
            let right = typed.as_ref() == Ok(&grid)
                && filed.as_ref().is_ok_and(|it| *it == [grid.to_string()]);
            if !right && wrong.iter().all(|(known, _)| *known != index) {
                wrong.push((index, format!("{text}\n{typed:?}\n{filed:?}\n")));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.into_iter().map(|it| it.1).collect::<String>());
}

#[test]
fn text_that_is_not_one_grid_is_refused_with_the_cause() {
    let line = fill("<p>");
    for (text, cause) in [
        (String::new(), "empty"),
        (line[1..].to_owned(), "80 cells"),
        (format!("{line}1"), "82 cells"),
        (fill("<p>\n<q>"), "2 puzzles"),
        (fill("Either <p> or <q>"), "2 puzzles"),
        (format!("Monday\n{}l", &line[1..]), "'l' at position 81"),
        (format!("Solve {} to get {}", &line[1..], fill("<s>")), "80 cells"),
        (line.repeat(20_000), "limit"),
    ] {
        let problem = puzzle(&text).grid.unwrap_err().to_string();
        assert!(problem.contains(cause), "{text:.200}: {problem}");
    }
    let wrapped = [&line[..40], &line[40..]].join("\n");
    assert_eq!(puzzle(&wrapped).grid.unwrap().to_string(), line);
}

#[test]
fn an_example_and_a_solution_are_not_the_puzzle() {
    let prompt = fill("For example:\n<rows q>\nThe answer is:\n<rows t>\nNow solve:\n<rows p>\n");
    assert_eq!(puzzle(&prompt).grid.unwrap(), pair(9, 1).0);
    let reply = fill("Given <p>, I first tried\n<t>\nbut it is\n<rows s>\nDone.");
    assert_eq!(parse(&reply, None, Role::Solution).grid.unwrap(), pair(9, 1).1);
}

#[test]
fn a_drawing_shows_its_own_boxes() {
    let shape = |text: &str| puzzle(text).grid.unwrap().shape();
    let grid = pair(6, 1).0;
    assert_eq!(shape(&rows(&grid, ".", "c c | c c | c c").concat()), Shape::new(3, 2).unwrap());
    assert_eq!(shape(&rows(&grid, ".", "c c c | c c c").concat()), grid.shape());
    assert_eq!(shape(&rows(&grid, ".", "c c c c c c").concat()), grid.shape());
}

#[test]
fn numbers_from_zero_keep_their_look_in_puzzle_and_solution() {
    let (grid, solution) = pair(16, 1);
    let spell = |grid: &Grid| rows(grid, ".", &"c ".repeat(16)).concat().replace("16", "0");
    let found = puzzle(&format!("{}\nSolution\n{}", spell(&grid), spell(&solution)));
    assert_eq!((found.grid, found.solution), (Ok(grid), Some(Ok(solution))));
}

#[test]
fn a_game_in_progress_keeps_givens_entries_and_marks_apart() {
    let (givens, solution) = pair(9, 1);
    let blanks: Vec<usize> = (0..81).filter(|&at| givens.values()[at] == 0).collect();
    let (entered, noted) = (blanks[0], blanks[1]);
    let mut entries = givens.clone();
    entries.set(Cell::new(entered), solution.get(Cell::new(entered)));
    let digit = solution.values()[noted];
    let spell = |given: &dyn Fn(u8) -> String,
                 entry: &dyn Fn(u8) -> String,
                 notes: &dyn Fn(u32) -> String| {
        let cell = |at: usize| match entries.values()[at] {
            0 => notes(u32::from(at == noted) << (digit - 1)),
            value if at == entered => entry(value),
            value => given(value),
        };
        (0..81).map(cell).collect::<String>()
    };
    let base36 = |value: u32| {
        [value / 36, value % 36].map(|it| char::from_digit(it, 36).unwrap()).iter().collect()
    };
    let others = (1..=9).filter(|&it| it != digit);
    let deleted: Vec<_> =
        others.map(|it| format!("{it}{}{}", noted / 9 + 1, noted % 9 + 1)).collect();
    let notes = (0..81).map(|at| if at == noted { digit.to_string() } else { String::new() });
    let notes: Vec<String> = notes.collect::<Vec<_>>().chunks(9).map(|row| row.join(",")).collect();
    let drawn = |grid| rows(grid, ".", "ccccccccc").concat();
    for text in [
        format!(
            ":0000:x:{}:{}::",
            spell(&|it| it.to_string(), &|it| format!("+{it}"), &|_| ".".into()),
            deleted.join(" ")
        ),
        format!(
            "version: 3\n{}",
            spell(&|it| format!("{it}|0|0|"), &|it| format!("{it}|0|1|"), &|it| format!(
                "0|{it}|1|"
            ))
        ),
        format!(
            "https://example.org/s.htm?bd=S9B{}",
            spell(&|it| base36(it.into()), &|it| base36(u32::from(it) + 9), &|it| base36(
                if it == 0 { 0 } else { it + 18 }
            ))
        ),
        format!(
            "[Puzzle]\n{}[State]\n{}[PencilMarks]\n{}\n",
            drawn(&givens),
            drawn(&entries),
            notes.join("\n")
        ),
    ] {
        let found = puzzle(&text);
        assert_eq!(
            (found.grid.as_ref(), found.entries.as_ref()),
            (Ok(&givens), Some(&entries)),
            "{text}"
        );
        assert_eq!(found.marks.unwrap().get(Cell::new(noted)).bits(), 1 << (digit - 1), "{text}");
    }
}

#[test]
fn marks_of_any_size_are_marks_and_never_a_puzzle() {
    for side in [4, 6, 9, 16] {
        let (grid, solution) = pair(side, 2);
        let digits = |cell| {
            [
                solution.get(cell),
                grid.get(cell).or(solution.get(Cell::new(0))),
                grid.get(cell).or(solution.get(Cell::new(1))),
            ]
        };
        let marks =
            Marks::from_fn(grid.shape(), |cell| digits(cell).into_iter().flatten().collect());
        let groups = marks.to_string().replace(['+', '-', '|', '\n'], " ");
        for text in [marks.to_line(), marks.to_string(), groups] {
            let found = puzzle(&text);
            assert_eq!(found.marks.as_ref(), Some(&marks), "{text}");
            assert!(found.grid.unwrap_err().is_pencil_marks());
            let filed = crate::common::snapshot(&text).reader(&Options::default());
            let batch = filed.unwrap().next_batch(9).unwrap().unwrap();
            assert_eq!(
                batch.rows().map(|it| it.marks).collect::<Vec<_>>(),
                [Some(&marks)],
                "{text}"
            );
        }
    }
}

#[test]
fn an_array_is_one_grid_or_many_by_its_values() {
    let cells: Vec<i64> = pair(9, 1).0.values().iter().map(|&it| it.into()).collect();
    let hot: Vec<i64> =
        cells.iter().flat_map(|&cell| (1..=9).map(move |it| (it == cell).into())).collect();
    let form = |axes: &[usize], values: &[i64]| {
        ArrayForm::of(axes, values, None, false).map(|it| (it.single, it.depth))
    };
    assert_eq!(form(&[9, 9, 9], &hot), Ok((true, 9)));
    assert_eq!(form(&[9, 9, 9], &cells.repeat(9)), Ok((false, 0)));
    assert_eq!(form(&[16, 16], &[9; 256]), Ok((true, 0)));
    assert_eq!(form(&[16, 16], &[4; 256]), Ok((false, 0)));
    assert!(form(&[5, 80], &cells).is_err());
}
