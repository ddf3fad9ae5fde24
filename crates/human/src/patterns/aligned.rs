//! Aligned pair and triple exclusion.
//!
//! Two or three cells cannot take digits that would leave an *excluder*, a small cell that sees
//! them all, with no candidate. A candidate that is in no permitted combination goes.

use crate::Technique;
use crate::classic::*;

pub fn pair(board: &Board) -> Option<Hint> {
    let small = board.cells_sized(|size| size == 2);
    pairs(board, small).find_map(|(first, second, excluders)| {
        exclude(board, Technique::AlignedPair, [first, second], excluders)
    })
}

pub fn triple(board: &Board) -> Option<Hint> {
    let small = board.cells_sized(|size| size == 2 || size == 3);
    pairs(board, small).find_map(|(first, second, excluders)| {
        // The third cell must see two of the excluders.
        let (_, twice) = cells(excluders)
            .fold((0, 0), |(once, twice), cell| (once | PEERS[cell], twice | once & PEERS[cell]));
        let thirds = small & twice & !(1 << first | 1 << second);
        let later = peers_in_order(second, thirds & !PEERS[first]);
        peers_in_order(first, thirds).chain(later).find_map(|third| {
            let excluders = excluders & PEERS[third];
            exclude(board, Technique::AlignedTriple, [first, second, third], excluders)
        })
    })
}

/// The pairs of empty cells that share at least two excluders, with those.
fn pairs(board: &Board, small: Cells) -> impl Iterator<Item = (usize, usize, Cells)> {
    let open = board.cells_sized(|size| size >= 2);
    cells(open).flat_map(move |second| {
        let (_, twice) = cells(small & PEERS[second])
            .fold((0, 0), |(once, twice), cell| (once | PEERS[cell], twice | once & PEERS[cell]));
        cells(open & twice & ((1 << second) - 1))
            .map(move |first| (first, second, small & PEERS[first] & PEERS[second]))
    })
}

fn exclude<const N: usize>(
    board: &Board,
    technique: Technique,
    group: [usize; N],
    excluders: Cells,
) -> Option<Hint> {
    let own = group.map(|cell| board.digits(cell));
    let all = own.iter().fold(0, |all, digits| all | digits);
    let (mut sets, mut len, mut spanned) = ([0; 20], 0, 0);
    for set in cells(excluders).map(|excluder| board.digits(excluder)) {
        let fits = set & !all == 0;
        sets[len] = set;
        len += usize::from(fits);
        spanned |= if fits { set } else { 0 };
    }
    // A cell with a digit that nothing could forbid is no help in excluding another's. If two
    // have one, what is left is a smaller exclusion or a naked set, which were tried earlier.
    let has_free_digit = |index: usize| {
        let rivals =
            (0..N).fold(0, |rivals, other| rivals | own[other] & SEEN[group[index]][group[other]]);
        own[index] & !spanned & !rivals != 0
    };
    if len == 0 || (0..N).map(|index| u8::from(has_free_digit(index))).sum::<u8>() > 1 {
        return None;
    }
    let permitted = permitted(group, own, &sets[..len]);
    if permitted == own {
        return None;
    }
    let mut removals = Removals::default();
    (0..N).for_each(|index| removals.add(group[index], own[index] & !permitted[index]));
    let set = group.into_iter().fold(0, |set, cell| set | 1 << cell);
    let partners = cells(excluders).filter(|&excluder| board.digits(excluder) & !all == 0);
    let partners = partners.fold(0, |set, cell| set | 1 << cell);
    Some(Hint { partners, removals, ..Hint::new(technique, set, all) })
}

/// For each cell, the digits that it has in some permitted combination.
#[inline]
fn permitted<const N: usize>(group: [usize; N], own: [u16; N], sets: &[u16]) -> [u16; N] {
    let sees = |a: usize, b: usize| SEEN[group[a]][group[b]];
    // The digits that are left for the last cell, once the others have taken `taken`.
    let left = |taken: u16, repeats: u16| {
        sets.iter().fold(own[N - 1] & !repeats, |left, set| match set & !taken {
            0 => 0,
            rest if is_single(rest) => left & !rest,
            _ => left,
        })
    };
    let mut permitted = [0; N];
    let (first_second, first_last) = (sees(0, 1), sees(0, N - 1));
    for first in bits(own[0]).map(|digit| 1 << digit) {
        if N == 2 {
            let last = left(first, first & first_last);
            permitted[0] |= if last != 0 { first } else { 0 };
            permitted[1] |= last;
            continue;
        }
        for second in bits(own[1] & !(first & first_second)).map(|digit| 1 << digit) {
            let last = left(first | second, first & first_last | second & sees(1, N - 1));
            if last != 0 {
                permitted[0] |= first;
                permitted[1] |= second;
                permitted[N - 1] |= last;
            }
        }
    }
    permitted
}
