//! Pencil marks, and the words in which other programs keep a game in progress.

use ninefold_core::{Cell, Digit, DigitSet, Grid, Marks, Shape};

use super::contents::{Contents, Wanted};
use super::symbols::{is_cell, number};

/// Whether each word lists the candidates of a cell, and they are not just numbers.
pub(super) fn are_marks(words: &[&str], side: usize) -> bool {
    let several = words.iter().filter(|word| word.len() > 1);
    words.iter().all(|word| is_group(word, side))
        && several.clone().any(|word| number(word).is_none_or(|it| it > side as i64 + 1))
        && several.count() > words.iter().filter(|word| matches!(**word, "." | "0")).count()
}

/// Whether a word is some digits, none twice, or the sign for none.
pub(super) fn is_group(word: &str, side: usize) -> bool {
    let digit = |it: char| Digit::new(it.to_digit(side.clamp(1, 25) as u32 + 1)? as u8);
    let digits = word.chars().map(digit).collect::<Option<DigitSet>>();
    matches!(word, "." | "0") || digits.is_some_and(|digits| digits.len() == word.len())
}

pub(super) fn digits(word: &str) -> DigitSet {
    word.chars().filter_map(|it| Digit::new(it.to_digit(26)? as u8)).collect()
}

/// The digits that no peer of a cell holds.
fn allowed(grid: &Grid, cell: Cell) -> DigitSet {
    let taken: DigitSet = grid.shape().peers(cell).filter_map(|peer| grid.get(peer)).collect();
    DigitSet::from_bits(grid.shape().all_digits().bits() & !taken.bits())
}

/// A player's notes as marks, if there are any. A blank cell with no note keeps what the grid allows.
pub(super) fn noted(grid: &Grid, notes: &[DigitSet]) -> Option<Marks> {
    let marks = |cell: Cell| match (grid.get(cell), notes[cell.index()]) {
        (Some(digit), _) => DigitSet::only(digit),
        (None, DigitSet::EMPTY) => allowed(grid, cell),
        (None, notes) => notes,
    };
    let any = notes.len() == grid.values().len() && notes.iter().any(|it| !it.is_empty());
    any.then(|| Marks::from_fn(grid.shape(), marks))
}

/// A cell of a 9×9 game.
enum State {
    Given(u32),
    Entered(u32),
    /// Bit 0 stands for the digit 1.
    Notes(u32),
}

fn game(states: impl Iterator<Item = Option<State>>) -> Option<Contents> {
    let (mut givens, mut entries, mut notes, mut count) =
        ([0; 81], [0; 81], [DigitSet::EMPTY; 81], 0);
    for state in states {
        match state.filter(|_| count < 81)? {
            State::Given(value @ ..10) => {
                (givens[count], entries[count]) = (value as u8, value as u8)
            }
            State::Entered(value @ ..10) => entries[count] = value as u8,
            State::Notes(bits @ ..512) => notes[count] = DigitSet::from_bits(bits),
            _ => return None,
        }
        count += 1;
    }
    let (givens, entries) = (Grid::from_classic(givens)?, Grid::from_classic(entries)?);
    let marks = noted(&entries, &notes);
    (count == 81).then(|| match marks {
        Some(marks) if givens.clue_count() == 0 => Contents::of_marks(Ok(marks)),
        _ => {
            Contents { entries: (entries != givens).then_some(entries), marks, ..Ok(givens).into() }
        }
    })
}

/// A game or pencil marks in one word.
pub(super) fn in_word(word: &str, wanted: Wanted) -> Option<Contents> {
    if word.len() < 64 || wanted.of_count(word.len()).is_some() {
        return None;
    }
    let side = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == word.len());
    let tagged = word.starts_with(['c', 'g', 'v']) && word.matches(['c', 'g', 'v']).count() == 81;
    if tagged || side.is_some_and(|side| wanted.of_side(side).is_some()) {
        let marks = Contents::of_marks(word.parse());
        // Sixty-four characters are more often a 9×9 line cut short.
        let marked = word.len() > 64 || word.matches(['.', '0']).count() <= 48;
        return (word.len() == 729 || marks.is_readable() && marked).then_some(marks);
    }
    wanted.takes_classic().then(|| hodoku(word).or_else(|| sudokuwiki(word)))?
}

/// HoDoKu puts a plus before each digit that the player placed.
fn hodoku(word: &str) -> Option<Contents> {
    let before = std::iter::once(' ').chain(word.chars());
    let cells = word.chars().zip(before).filter(|&(symbol, _)| symbol != '+');
    game(cells.map(|(symbol, before)| match before {
        '+' => symbol.to_digit(10).map(State::Entered),
        _ => is_cell(symbol).then(|| State::Given(symbol.to_digit(10).unwrap_or(0))),
    }))
}

/// SudokuWiki packs each cell in two characters. After `S9B` they are in base 36: a given, an entry
/// plus 9, or the candidates' bits plus 18. With no prefix they are in base 32: the bits of the digit
/// or candidates, and below them a bit for a given.
fn sudokuwiki(word: &str) -> Option<Contents> {
    let (pairs, base) = word.strip_prefix("S9B").map_or((word, 32), |pairs| (pairs, 36));
    let state = |at: usize| {
        let value = u32::from_str_radix(pairs.get(2 * at..2 * at + 2)?, base).ok()?;
        let lone = (value >> 1).is_power_of_two().then(|| value.ilog2());
        match (base, value) {
            (36, ..10) => Some(State::Given(value)),
            (36, ..19) => Some(State::Entered(value - 9)),
            (36, _) => Some(State::Notes(value - 18)),
            _ if value & 1 == 1 => lone.map(State::Given),
            _ => Some(lone.map_or(State::Notes(value >> 1), State::Entered)),
        }
    };
    let packed = pairs.len() == 162 && (base == 36 || pairs.contains(char::is_alphabetic));
    packed.then(|| game((0..81).map(state)))?
}

/// A line of HoDoKu's library: `:technique:digits:grid:deleted candidates:` and more. A candidate is
/// its digit, row and column.
pub(super) fn library_line(text: &str) -> Option<Contents> {
    let mut fields = text.trim_start().strip_prefix(':')?.split(':').skip(2);
    let mut game = hodoku(fields.next()?)?;
    let grid = game.entries.as_ref().or(game.grid.as_ref().ok())?;
    let mut notes: Vec<DigitSet> = grid.shape().cells().map(|cell| allowed(grid, cell)).collect();
    let deleted: Vec<&str> = fields.next().unwrap_or_default().split_whitespace().collect();
    for word in &deleted {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            return Some(Contents::refused(format!(
                "{word:.20} is no candidate's digit, row and column"
            )));
        };
        let [digit, row, column] = [digit, row, column].map(|it| usize::from(it - b'1'));
        notes[9 * row + column].remove(Digit::from_index(digit));
    }
    let marks = |cell: Cell| grid.get(cell).map_or(notes[cell.index()], DigitSet::only);
    game.marks = (!deleted.is_empty()).then(|| Marks::from_fn(Shape::CLASSIC, marks));
    Some(game)
}

/// OpenSudoku's export: a version, and for each cell its digit, its notes, in later versions more,
/// and last whether the player may change it. Version 1 lists the notes, and the others give bits.
pub(super) fn opensudoku(text: &str) -> Option<Contents> {
    let (version, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells.trim().split('|').filter(|it| !it.is_empty()).collect();
    let state = |cell: &[&str]| match (cell[0].parse().ok()?, cell) {
        (0, [_, notes, _]) if version == "1" => Some(State::Notes(digits(notes).bits())),
        (0, [_, notes, _, ..]) => notes.parse().ok().map(State::Notes),
        (value, [_, _, .., "0"]) => Some(State::Given(value)),
        (value, [_, _, .., "1"]) => Some(State::Entered(value)),
        _ => None,
    };
    let found = game(fields.chunks((fields.len() / 81).max(1)).map(state));
    Some(found.unwrap_or_else(|| Contents::refused("this OpenSudoku game is damaged")))
}
