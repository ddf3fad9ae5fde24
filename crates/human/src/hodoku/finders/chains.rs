//! Alternating chains and loops. One end of a chain is true, so whatever both ends rule out goes.

use super::graph::{self, Graph, Reached, Vertex};
use super::links::{Bond, Link, Node, to_chain};
use crate::classic::*;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search, chain_rank};
use crate::hodoku::{Technique, Variant};

/// A chain of one digit, with its strong links in houses.
pub fn x_chain(board: &Board, search: &mut Search<'_>) -> Flow {
    search.digits(board).try_for_each(|digit| {
        same_ends(board, search, &Graph::new(board, graph::house_links(board, digit)), 2)
    })
}

/// A chain with its strong links in cells.
pub fn xy_chain(board: &Board, search: &mut Search<'_>) -> Flow {
    same_ends(board, search, &Graph::new(board, graph::cell_links(board)), 3)
}

fn same_ends(board: &Board, search: &mut Search<'_>, graph: &Graph, shortest: i32) -> Flow {
    graph.explore(search.all, |start, reached| {
        for entry in reached.iter().filter(|entry| entry.length >= shortest) {
            let (end, digit) = (&graph.vertices[entry.vertex], start.node.digit);
            let losers = start.seen & end.seen;
            if end.node.digit == digit && losers != 0 && end.node != start.node {
                let removals = Removals::of_digit(digit, losers);
                search.weigh(None, removals, chain_rank(&removals, entry.length), || {
                    let links = graph.chain(reached, entry);
                    is_simple(&links).then(|| to_chain(board, &links, false))
                });
            }
        }
        GO_ON
    })
}

/// Whether a chain never comes back to a cell that it has left, but to end where it began.
/// Groups may overlap anything, and a chain with a set may go where it likes.
fn is_simple(links: &[Link]) -> bool {
    let mut stops: Vec<Cells> = links.iter().flat_map(|l| [l.from.cells, l.to.cells]).collect();
    if links.iter().any(|link| matches!(link.bond, Bond::Set(_))) {
        return true;
    }
    stops.retain(|stop| stop.is_power_of_two());
    stops.dedup();
    if stops.len() > 1 && stops.first() == stops.last() {
        stops.pop();
    }
    stops.iter().try_fold(0, |left, stop| (left & stop == 0).then_some(left | stop)).is_some()
}

/// Chains with strong links of any kind. A grouped one has a group or an almost locked set, though
/// a solving path uses no sets.
pub fn nice_loop(board: &Board, search: &mut Search<'_>) -> Flow {
    let grouped = search.technique == Technique::GroupedNiceLoop;
    let mut links: Vec<Link> = graph::cell_links(board).collect();
    links.extend((0..9).flat_map(|digit| graph::house_links(board, digit)));
    if grouped {
        links.extend((0..9).flat_map(|digit| graph::group_links(board, digit)));
    }
    loops(board, search, &Graph::new(board, links.iter().copied()))?;
    if grouped && search.all {
        loops(board, search, &Graph::new(board, links.into_iter().chain(graph::set_links(board))))?;
    }
    GO_ON
}

fn loops(board: &Board, search: &mut Search<'_>, graph: &Graph) -> Flow {
    graph.explore(search.all, |start, reached| {
        for entry in reached.iter().filter(|entry| entry.length > 1) {
            let end = &graph.vertices[entry.vertex];
            // Two ends that have nothing to do with each other are by far the commonest.
            let related = match start.node.digit == end.node.digit {
                true => (start.seen | start.node.cells) & (end.seen | end.node.cells) != 0,
                false => {
                    start.seen & end.node.cells | end.seen & start.node.cells != 0
                        || start.node.cells == end.node.cells
                }
            };
            if related {
                Ends { board, graph, reached, entry, start, end }.conclude(search);
            }
        }
        if search.all { search.heed() } else { GO_ON }
    })
}

/// A chain, of which only the ends are known until it looks worth keeping.
struct Ends<'a> {
    board: &'a Board,
    graph: &'a Graph,
    reached: &'a [Reached],
    entry: &'a Reached,
    start: &'a Vertex,
    end: &'a Vertex,
}

impl Ends<'_> {
    fn conclude(&self, search: &mut Search<'_>) {
        use Variant::*;
        let (board, start, end) = (self.board, self.start.node, self.end.node);
        let grouped = search.technique == Technique::GroupedNiceLoop;
        let [continuous, discontinuous, aic] = match grouped {
            true => [GroupedContinuousLoop, GroupedDiscontinuousLoop, GroupedAic],
            false => [ContinuousLoop, DiscontinuousLoop, Aic],
        };
        let links = || self.graph.chain(self.reached, self.entry);
        let mut offer = |variant, removals: Removals, closing: i32, spared: Cells| {
            let rank = chain_rank(&removals, 2 * self.entry.length - 1 + closing);
            search.weigh(Some(variant), removals, rank, || {
                let links = links();
                let avoids = |link: &Link| (link.from.cells | link.to.cells) & spared == 0;
                let fits = is_simple(&links) && grouped != links.iter().all(Link::is_plain);
                (fits && links.iter().all(avoids))
                    .then(|| to_chain(board, &links, variant == continuous))
            });
        };
        if start == end {
            // If it is false it is true, so it is true.
            if start.cell().is_some() {
                offer(discontinuous, board.held(start.cells, !(1 << start.digit)), 0, 0);
            }
            return;
        }
        let same_cell = start.cells == end.cells && start.cell().is_some();
        if same_cell || start.digit == end.digit && end.cells & !self.start.seen == 0 {
            offer(continuous, loop_removals(board, &links()), 1, 0);
        }
        if same_cell {
            return;
        }
        let removals = excluded_by_both(board, start, end);
        if removals.len() > 1 && start.cell().is_some() && end.cell().is_some() {
            offer(aic, removals, 0, 0);
        }
        // One candidate that would make both ends false closes the loop with two weak links.
        for candidate in removals.candidates() {
            let (cell, digit): (Cells, _) = (1 << (candidate / 9), candidate % 9);
            offer(
                discontinuous,
                Removals::of_digit(digit, cell),
                2,
                cell & !start.cells & !end.cells,
            );
        }
    }
}

/// The candidates that are false if either of two nodes is true.
fn excluded_by_both(board: &Board, a: Node, b: Node) -> Removals {
    if a.digit == b.digit {
        return board.seeing(a.cells | b.cells, a.digit);
    }
    if a.cells == b.cells && a.cell().is_some() {
        return board.held(a.cells, !(1 << a.digit | 1 << b.digit));
    }
    let crossed = |own: Node, other: Node| {
        let losers = own.cell().map_or(0, |_| own.cells & common_peers(other.cells));
        Removals::of_digit(other.digit, losers & board.holders[other.digit])
    };
    crossed(a, b) | crossed(b, a)
}

/// In a closed loop, one end of each weak link is true as well. Each almost locked set lacks one of
/// its two linked digits, and so holds the others. A link between cells spares the loop's own cells,
/// as it does in HoDoKu.
fn loop_removals(board: &Board, links: &[Link]) -> Removals {
    let mut removals = Removals::default();
    let nodes = links.iter().flat_map(|link| [link.from, link.to]);
    let outside =
        nodes.filter(|node| node.cell().is_some()).fold(GRID, |rest, node| rest & !node.cells);
    for (link, next) in links.iter().zip(links.iter().cycle().skip(1)) {
        let mut excluded = excluded_by_both(board, link.to, next.from);
        if link.to.digit == next.from.digit {
            excluded.0[link.to.digit] &= outside;
        }
        removals = removals | excluded;
        if let Bond::Set(set) = link.bond {
            for digit in bits(board.digits_of(set) & !(1 << link.from.digit | 1 << link.to.digit)) {
                removals = removals | board.seeing(set & board.holders[digit], digit);
            }
        }
    }
    removals
}
