//! The arguments of fish, colours and sets, in words.

use ninefold_core::{Cell, Digit, DigitSet, House};

use super::picture::letter;
use super::{Set, Variant};
use crate::Position;
use crate::explain::phrases::{braced, compact, house_list, list, names, with_marks};

pub fn and(digits: DigitSet) -> String {
    list(digits.iter(), "and")
}

pub fn or(digits: DigitSet) -> String {
    list(digits.iter(), "or")
}

/// Writes `r1c23 {2,5,7}`.
fn spell(set: &Set) -> String {
    format!("{} {}", compact(&set.cells), braced(set.digits))
}

pub fn fish(
    digit: Digit,
    base: &[House],
    cover: &[House],
    cells: &[Cell],
    fins: &[Cell],
    endo_fins: &[Cell],
) -> String {
    let (bases, covers) = (house_list(base, "and"), house_list(cover, "and"));
    if base.len() == 1 {
        return format!(
            "In {bases}, {digit} must go in {}, so it goes nowhere else in {covers}.",
            names(cells, "or")
        );
    }
    let sets = format!("The base is {bases}, and the cover is {covers}.");
    let rule =
        format!("the base, which needs one {digit} in each house, uses up {digit} in the cover");
    let kinds =
        [("fin", fins), ("endo fin", endo_fins)].into_iter().filter(|(_, cells)| !cells.is_empty());
    let kinds: Vec<String> = kinds
        .map(|(kind, cells)| {
            format!("the {kind}{} {}", if cells.len() > 1 { "s" } else { "" }, names(cells, "and"))
        })
        .collect();
    let once = if endo_fins.is_empty() { "" } else { ", and in only one house of the base" };
    match kinds.is_empty() {
        true => format!("{sets} Every place for {digit} in the base lies in the cover, so {rule}."),
        false => format!(
            "{sets} But for {}, every place for {digit} in the base lies in the cover{once}. \
             Either a fin is {digit}, or {rule}. What the fish would remove, and \
             sees every fin, is false both ways.",
            list(kinds, "and")
        ),
    }
}

pub fn sue_de_coq(core: &Set, [(line, in_line), (block, in_block)]: &[(House, Set); 2]) -> String {
    let size = core.cells.len() + in_line.cells.len() + in_block.cells.len();
    let own = core.digits - in_line.digits - in_block.digits;
    let both = format!(" Only the core can hold {}, so that counts for both houses.", and(own));
    format!(
        "The core {} lies in both {line} and {block}. The line's set is {}, and the box's set is \
         {}. Among these {size} cells, {} can each go once in the line and {} once in the box. That \
         is just enough to fill them, so each is used there, and goes nowhere else in its house.{}",
        spell(core),
        spell(in_line),
        spell(in_block),
        and(in_line.digits | (core.digits - in_block.digits)),
        and(in_block.digits),
        if own.is_empty() { "" } else { &both },
    )
}

pub fn colours(variant: Option<Variant>, digit: Digit, clusters: &[[Vec<Cell>; 2]]) -> String {
    let mut lines = vec![format!(
        "Where a house has two places for {digit}, colour them differently. In each cluster, \
             one colour is all true and the other all false."
    )];
    for ([first, second], [a, b]) in clusters.iter().zip([['A', 'B'], ['C', 'D']]) {
        lines.push(format!(
            "  Colour {a} is {}; colour {b} is {}.",
            names(first, "and"),
            names(second, "and")
        ));
    }
    lines.push(match variant {
        Some(Variant::Wrap) => "Two cells of colour A see each other, so A is false.".to_owned(),
        Some(Variant::MultiColors2) => "Colour A sees both C and D, so A is false.".to_owned(),
        Some(Variant::MultiColors1) => format!(
            "Colour A sees colour C, so B or D is true, and a cell that sees both cannot be \
                 {digit}. The same goes for any other two colours that see each other."
        ),
        _ => format!("A cell that sees both colours cannot be {digit}."),
    });
    lines.join("\n")
}

pub fn sets(removed: DigitSet, sets: &[Set], links: &[DigitSet]) -> String {
    let named =
        sets.iter().enumerate().map(|(at, set)| format!("{} is {}", letter(at), spell(set)));
    let mut lines =
        vec![format!("An almost locked set lacks just one of its digits. {}.", list(named, "and"))];
    for (at, &digits) in links.iter().enumerate() {
        let (own, next, digits) = (letter(at), letter(at + 1), and(digits));
        lines.push(format!("  {own} and {next} are restricted by {digits}: the places see each other, so only one set can hold each."));
    }
    let (last, lost) = (letter(sets.len() - 1), or(removed));
    lines.push(match links {
            [double] if double.len() > 1 => "Each set lacks one of those and holds the other, with all its \
                 remaining digits. A cell that sees every place of one of these digits loses it.".to_owned(),
            _ => {
                let hops = links.iter().enumerate().map(|(at, &digits)| {
                    format!("it holds {}; then {} lacks that, so ", and(digits), letter(at + 1))
                });
                format!(
                    "If A lacks {lost}, {}it holds {lost}. A cell that sees every {lost} of A and {last} loses it.",
                    hops.collect::<String>()
                )
            }
        });
    lines.join("\n")
}

pub fn blossom(
    position: &Position,
    removed: DigitSet,
    stem: Cell,
    petals: &[(Digit, Set)],
) -> String {
    let opening = format!(
        "The stem is {}. Each petal is an almost locked set, which lacks just one of its digits.",
        with_marks(position, &[stem])
    );
    let held = and(removed);
    let cases = petals.iter().map(|(digit, set)| {
        format!(
            "\n  If the stem is {digit}, the petal {} lacks {digit}, and so holds {held}.",
            spell(set)
        )
    });
    let lost = or(removed);
    format!(
        "{opening}{}\nA cell that sees every {lost} of every petal loses it.",
        cases.collect::<String>()
    )
}
