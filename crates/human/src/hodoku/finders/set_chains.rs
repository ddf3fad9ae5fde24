//! Almost locked sets in a row, each joined to the next by a restricted common digit.
//!
//! If the first set lacks a digit z, it holds the digit that joins it to the second. The second
//! then lacks that, and holds the next, and so on: the last set holds z. So a cell that sees every z
//! of both ends loses it.

use ninefold_core::DigitSet;

use super::almost_locked::{self, Als};
use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search, chain_rank};

/// The fewest sets in a chain, which is also the most on a solving path, and the most in a list.
const SHORTEST: usize = 4;
const LONGEST: usize = 6;

struct Sets<'a> {
    board: &'a Board,
    sets: Vec<Als>,
    /// For each set, the others that it is joined to, with the restricted common digits.
    joints: Vec<Vec<(usize, u16)>>,
}

impl Sets<'_> {
    /// Sets may share cells, but a solving path uses none that do.
    fn new(board: &Board, overlap: bool) -> Sets<'_> {
        let sets = almost_locked::list(board);
        let mut joints = vec![Vec::new(); sets.len()];
        for (a, first) in sets.iter().enumerate() {
            let reach = first.seen.iter().fold(0, |all, seen| all | seen);
            for (b, second) in sets.iter().enumerate().skip(a + 1) {
                if reach & second.cells != 0 && (overlap || first.cells & second.cells == 0) {
                    let digits = first.restricted(second);
                    if digits != 0 {
                        joints[a].push((b, digits));
                        joints[b].push((a, digits));
                    }
                }
            }
        }
        Sets { board, sets, joints }
    }

    fn evidence(&self, sets: &[usize], links: &[u16]) -> Evidence {
        Evidence::Sets {
            sets: sets.iter().map(|&set| self.board.set(self.sets[set].cells)).collect(),
            links: links.iter().map(|&digits| DigitSet::from_bits(digits.into())).collect(),
        }
    }

    /// A list shows the smallest pattern for each result, and a path takes the first.
    fn offer(
        &self,
        search: &mut Search<'_>,
        removals: Removals,
        sets: &[usize],
        links: &[u16],
    ) -> Flow {
        if !removals.is_empty() {
            let size = sets.iter().map(|&set| self.sets[set].cells.count_ones() as i32).sum();
            search.weigh(None, removals, [size, 0, 0], || Some(self.evidence(sets, links)));
        }
        search.enough()
    }
}

/// Two sets. If two digits join them, each holds one of those and all its other digits.
pub fn xz(board: &Board, search: &mut Search<'_>) -> Flow {
    let all = Sets::new(board, search.all);
    for (a, first) in all.sets.iter().enumerate() {
        for &(b, joint) in all.joints[a].iter().filter(|&&(b, _)| b > a) {
            let second = &all.sets[b];
            let removals = match count(joint) {
                1 => first.pinch(second, !joint),
                _ => {
                    first.pinch(second, joint)
                        | first.pinch(first, !joint)
                        | second.pinch(second, !joint)
                }
            };
            all.offer(search, removals, &[a, b], &[joint])?;
        }
    }
    GO_ON
}

/// Three sets.
pub fn xy_wing(board: &Board, search: &mut Search<'_>) -> Flow {
    let all = Sets::new(board, search.all);
    for (pivot, joints) in all.joints.iter().enumerate() {
        search.heed()?;
        for (nth, &(a, left)) in joints.iter().enumerate() {
            for &(b, right) in &joints[nth + 1..] {
                let (first, last) = (&all.sets[a], &all.sets[b]);
                if !first.pinches(last, ALL) || !search.all && first.cells & last.cells != 0 {
                    continue;
                }
                for (x, y) in
                    bits(left).flat_map(|x| bits(right & !(1 << x)).map(move |y| (1 << x, 1 << y)))
                {
                    all.offer(search, first.pinch(last, !(x | y)), &[a, pivot, b], &[x, y])?;
                }
            }
        }
    }
    GO_ON
}

/// A set that lacks a digit, because the set of an earlier entry holds it.
#[derive(Clone, Copy)]
struct Reached {
    set: usize,
    lacking: u16,
    from: usize,
}

/// Four sets or more, by a breadth-first search from each set and digit.
pub fn chain(board: &Board, search: &mut Search<'_>) -> Flow {
    let all = Sets::new(board, search.all);
    let (mut queue, mut passed) = (Vec::new(), Vec::new());
    for (start, first) in all.sets.iter().enumerate() {
        search.heed()?;
        for held in bits(first.digits).map(|digit| 1 << digit) {
            let spared = first.digits & !held;
            if !first.pinches(first, spared) {
                continue;
            }
            // For each set, the digits that it has been found to lack, and to hold.
            passed.clear();
            passed.resize(all.sets.len(), (0u16, 0u16));
            passed[start] = (ALL, 0);
            queue.clear();
            queue.push(Reached { set: start, lacking: spared, from: 0 });
            let mut level = 0..1;
            for length in 2..=if search.all { LONGEST } else { SHORTEST } {
                // What too short a chain has reached, a longer one may reach again.
                if search.all && length <= SHORTEST {
                    passed.fill((0, 0));
                    passed[start].0 = ALL;
                }
                for from in level.clone() {
                    let Reached { set, lacking, .. } = queue[from];
                    let holds = all.sets[set].digits & !lacking & !passed[set].1;
                    passed[set].1 |= holds;
                    for &(next, joint) in all.joints[set].iter().take_while(|_| holds != 0) {
                        let news = joint & holds & !passed[next].0;
                        passed[next].0 |= news;
                        queue.extend(bits(news).map(|d| Reached {
                            set: next,
                            lacking: 1 << d,
                            from,
                        }));
                    }
                }
                level = level.end..queue.len();
                for end in level.clone().filter(|_| length >= SHORTEST) {
                    let (last, digits) = (&all.sets[queue[end].set], spared & !queue[end].lacking);
                    if first.pinches(last, digits) {
                        let removals = first.pinch(last, digits);
                        let rank = chain_rank(&removals, length as i32);
                        search.weigh(None, removals, rank, || trace(&all, &queue, end));
                    }
                }
            }
        }
    }
    GO_ON
}

/// The chain that leads to an entry, unless it has a set twice.
fn trace(all: &Sets<'_>, queue: &[Reached], end: usize) -> Option<Evidence> {
    let back = std::iter::successors(Some(end), |&at| (at != 0).then(|| queue[at].from));
    let (mut sets, mut links): (Vec<_>, Vec<_>) =
        back.map(|at| (queue[at].set, queue[at].lacking)).unzip();
    sets.reverse();
    links.reverse();
    let is_simple = (1..sets.len()).all(|at| !sets[..at].contains(&sets[at]));
    is_simple.then(|| all.evidence(&sets, &links[1..]))
}
