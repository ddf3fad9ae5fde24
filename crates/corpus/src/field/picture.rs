//! What one line of a drawn grid shows.

use super::contents::Wanted;
use super::games;
use super::symbols::{fields, is_blank, is_cell, is_rule, number, offset, words};

pub(super) enum Picture {
    Gap,
    Rule,
    Row(Strip),
    /// Cells, but of the wrong number or with a stranger among them.
    Spoilt(String),
    Title,
}

impl Picture {
    pub fn row(self) -> Option<Strip> {
        if let Picture::Row(strip) = self { Some(strip) } else { None }
    }
}

/// A row's cells, a word each. One that is shown by a space is an empty word.
#[derive(Clone, Default)]
pub(super) struct Strip {
    pub cells: Vec<String>,
    pub marks: bool,
    /// How many cells stand together between bars or spaces.
    pub group: usize,
    /// Whether something parts each cell from the next.
    pub spaced: bool,
}

impl Strip {
    /// `""` or `"-"`, if the row has nothing else, and so might be no row at all.
    pub fn void(&self) -> Option<&'static str> {
        ["", "-"].into_iter().find(|blank| self.cells.iter().all(|cell| cell == blank))
    }

    /// Whether the cells count up from `first`, as the labels of columns do.
    pub fn counts_from(&self, first: char) -> bool {
        let (letters, numbers) = (first.., first as i64 - '0' as i64..);
        let counts = |(cell, (letter, value)): (&String, (char, i64))| {
            number(cell) == Some(value) || cell.chars().eq([letter])
        };
        self.cells.iter().zip(letters.zip(numbers)).all(counts)
    }
}

/// What is known of the grid that a line may belong to.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub wanted: Wanted,
    /// The side of the grid that is being read, or else of the last one.
    pub side: usize,
    pub in_grid: bool,
}

impl Context {
    fn fits(self, count: usize) -> bool {
        self.wanted.of_side(count).is_some() && (!self.in_grid || count == self.side)
    }

    pub fn picture(self, text: &str) -> Picture {
        let text = text.split_once(" #").map_or(text, |(before, _)| before);
        // A row of a program's nested list has the rest of a statement around it.
        let listed = text
            .rsplit_once('[')
            .filter(|_| text.matches(']').count() <= 3 && !text.contains("]["));
        let listed =
            listed.filter(|(before, _)| !before.contains(']')).and_then(|it| it.1.split_once(']'));
        let text = listed.map(|it| it.0).filter(|it| it.len() > 6).unwrap_or(text);
        let parts: Vec<&str> =
            words(text).flat_map(|it| it.split('!')).filter(|it| !it.is_empty()).collect();
        let boxes = || text.split(['|', '!']).filter(|it| !it.trim().is_empty());
        let row = |cells: Vec<String>, marks| {
            let group = match boxes().count() {
                1 if parts.len() < cells.len() && parts.concat().len() == cells.len() => {
                    cells.len() / parts.len().max(1)
                }
                count => cells.len() / count.max(1),
            };
            Picture::Row(Strip { spaced: parts.len() == cells.len(), cells, marks, group })
        };
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let count = parts.len();
        let small =
            |side: usize| move |word: &&str| number(word).is_some_and(|it| it <= side as i64);
        if let Some(cells) = fields(text, |count| self.fits(count)).filter(|it| {
            it.iter().all(small(it.len())) || self.in_grid && !games::are_marks(it, it.len())
        }) {
            // Four boxes of a 16×16 row, with a digit at most in each, are not a 4×4 row.
            if !text.contains("     ") || !text.contains('|') || self.framed(text).is_none() {
                return row(owned(&cells), false);
            }
        }
        if let Some(strip) = self.framed(text) {
            return Picture::Row(strip);
        }
        if text.trim().is_empty() {
            return Picture::Gap;
        }
        let symbols: Vec<char> = parts.concat().chars().collect();
        let width = symbols.len();
        let dashes = self.fits(width) && symbols.iter().all(|&it| it == '-');
        let ruled = text.contains("--") && !text.contains(char::is_alphanumeric);
        if !dashes && (ruled || parts.iter().all(|word| is_rule(word))) {
            return Picture::Rule;
        }
        if self.fits(count)
            && games::are_marks(&parts, count)
            && (count == 9 || self.in_grid || text.contains('|') || count == 4 && width > 5)
        {
            return row(owned(&parts), true);
        }
        if count.abs_diff(self.side) == 1
            && text.contains('|')
            && games::are_marks(&parts, self.side)
            && width > 2 * count
        {
            // A row of marks with one too many or too few keeps the grid's form, and fails with it.
            let mut cells: Vec<String> = owned(&parts[..self.side - 1]);
            cells.push(format!(" {}", parts[self.side - 1..].join(" ")));
            return row(cells, true);
        }
        if self.fits(count)
            && parts.iter().all(small(count))
            && !parts.contains(&"--") | (count > 9)
        {
            return row(owned(&parts), false);
        }
        // Past 9×9 any letter may be a digit, but a row repeats none, and a title soon does.
        let lettered = |at: usize| {
            width > 9
                && symbols[at].is_ascii_alphanumeric()
                && (self.in_grid || !symbols[..at].contains(&symbols[at]))
        };
        let dashed = !symbols.iter().any(|&it| is_blank(it) && (it != '0' || width <= 9));
        let usable = |at: usize| {
            let small = symbols[at].to_digit(10).is_some_and(|value| value as usize <= width);
            is_blank(symbols[at]) || small || lettered(at) || dashed && symbols[at] == '-'
        };
        let even = parts.iter().all(|word| word.len() == parts[0].len());
        if self.fits(width) && (even || width <= 9) && (0..width).all(usable) {
            return row(symbols.into_iter().map(String::from).collect(), false);
        }
        self.spoilt(&parts, &symbols).map_or(Picture::Title, Picture::Spoilt)
    }

    /// A row between bars whose blanks are spaces, so that only a cell's place tells which it is.
    fn framed(self, text: &str) -> Option<Strip> {
        if !text.contains('|') || !text.contains(' ') || text.contains(['.', '-']) {
            return None;
        }
        let boxes: Vec<&str> = text.trim_end_matches([' ', '\t']).split('|').collect();
        let closed = match &boxes[..] {
            [before, inner @ .., ""] if before.trim().is_empty() => self.placed(inner, false),
            _ => None,
        };
        closed.or_else(|| self.placed(&boxes, true))
    }

    /// The cells of boxes that have one width. With no frame around them, the outer two may be cut.
    fn placed(self, boxes: &[&str], open: bool) -> Option<Strip> {
        let width =
            boxes.get(1).filter(|_| boxes.concat().is_ascii() && (!open || boxes.len() > 2))?.len();
        let last = boxes.len() - 1;
        let aligned = |(at, it): (usize, &&str)| {
            it.len() == width || open && it.len() < width && (at == 0 || at == last)
        };
        // A cell's characters, the spaces between two cells, and the spaces before the first.
        let styles = [(1, 1, 1), (1, 2, 1), (1, 1, 0), (1, 0, 0), (2, 1, 1), (1, 3, 1)];
        let strips = styles
            .into_iter()
            .filter(|_| boxes.iter().enumerate().all(aligned))
            .filter_map(|(size, gap, margin)| {
                let inner = (width + gap).checked_sub(2 * margin)?;
                let group = inner / (size + gap);
                let mut cells = Vec::new();
                for (at, own) in boxes
                    .iter()
                    .enumerate()
                    .filter(|_| inner % (size + gap) == 0 && self.fits(group * boxes.len()))
                {
                    let own =
                        if at == 0 { format!("{own:>width$}") } else { format!("{own:width$}") };
                    cells.extend(
                        (0..group)
                            .map(|it| own[margin + it * (size + gap)..][..size].trim().to_owned()),
                    );
                }
                let all_there = cells.concat() == boxes.concat().replace(' ', "");
                let is_digit = |it: &String| {
                    it.chars()
                        .all(|it| it.is_ascii_digit() || cells.len() > 9 && it.is_ascii_uppercase())
                };
                let sound =
                    all_there && cells.iter().all(is_digit) && cells.iter().any(String::is_empty);
                sound.then_some(Strip { cells, group, ..Strip::default() })
            });
        strips.min_by_key(|strip| strip.cells.len() != self.side && strip.group != boxes.len())
    }

    fn spoilt(self, parts: &[&str], symbols: &[char]) -> Option<String> {
        let Context { side, in_grid, .. } = self;
        let numbers = parts.len() > side / 2 && parts.iter().all(|word| number(word).is_some());
        let width = if numbers { parts.len() } else { symbols.len() };
        let known =
            |it: char| is_cell(it) || in_grid && it == '-' || side > 9 && it.is_ascii_uppercase();
        let mut strangers = symbols.iter().filter(|&&it| !numbers && !known(it));
        let (stranger, others) = (strangers.next(), strangers.count());
        let near = width == side || width.abs_diff(side) <= 2 && stranger.is_none();
        if others > usize::from(in_grid) || !(near || in_grid && width > 2) {
            return None;
        }
        Some(match stranger {
            Some(symbol) => format!("has {symbol:?}, which is neither a digit nor a blank"),
            None if width == side && symbols.contains(&'-') => {
                "has dashes among other blanks".to_owned()
            }
            None if width == side => format!("has a digit too large for a {side}x{side} grid"),
            None => format!("has {width} cells, not {side}"),
        })
    }

    /// The row beside the label of the row at `index`, which stands before it, after it or both.
    pub fn labelled(self, text: &str, index: usize) -> Option<Strip> {
        let mut labels = words(text).filter(|word| !word.eq_ignore_ascii_case("row"));
        let is_label = |word: &&str| self.is_label(word, index);
        let start = labels.next().filter(is_label).and_then(|label| {
            let (before, rest) =
                (&text[..offset(text, label)], &text[offset(text, label) + label.len()..]);
            let apart = !before.contains('|') || rest.trim_start().starts_with('|');
            apart.then(|| rest.strip_prefix([':', ',', ';', '\t', ')']).unwrap_or(rest))
        });
        let last = labels.next_back().filter(is_label);
        let without_last = |text| {
            Some(str::trim_end(text).strip_suffix(last?)?.trim_end()).filter(|it| it.ends_with('|'))
        };
        let rests = [start, start.and_then(without_last), without_last(text)];
        rests.into_iter().flatten().find_map(|rest| self.picture(rest).row())
    }

    /// For the third row of nine: `C`, `3`, `r3`, `2` from 0, `7` from the foot, or the mark of a list
    /// or of a quotation.
    fn is_label(self, word: &str, index: usize) -> bool {
        let name = word.trim_matches(['.', '*']).to_ascii_lowercase();
        match (
            name.trim_start_matches("row").trim_start_matches('r').parse::<usize>(),
            name.as_bytes(),
        ) {
            (Ok(number), _) => {
                number == index || number == index + 1 || number + index == self.side
            }
            // Lettered rows often skip I.
            (_, &[letter @ b'a'..=b'z']) => {
                [index, index + usize::from(index > 7)].contains(&usize::from(letter - b'a'))
            }
            _ => matches!(word, "-" | ">"),
        }
    }
}
