//! The strong links of a board, and the shortest chains of them.

use std::collections::HashMap;
use std::ops::Range;

use super::almost_locked;
use super::links::{Bond, Link, Node};
use crate::classic::*;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON};

/// The links within cells that have two candidates.
pub fn cell_links(board: &Board) -> impl Iterator<Item = Link> {
    cells(board.bivalue()).map(|cell| {
        let pair = board.digits(cell);
        Link::in_cell(cell, lowest(pair), pair.ilog2() as usize)
    })
}

/// The links within houses that have two places for a digit.
pub fn house_links(board: &Board, digit: usize) -> impl Iterator<Item = Link> {
    board.conjugates(digit).map(move |(house, ends)| Link::in_house(house, digit, ends))
}

/// The links within houses whose places for a digit fall in two groups. A group is the places where
/// a line meets a box, or a single place.
pub fn group_links(board: &Board, digit: usize) -> Vec<Link> {
    let mut links = Vec::new();
    for house in (0..27).filter(|&house| count(board.marks.places(house, digit)) > 2) {
        let places = board.places(house, digit);
        let is_group = |part: Cells| part != 0 && houses_around(part).count_ones() > 1;
        for other in (0..27).filter(|&other| other != house) {
            let (inside, outside) = (places & HOUSES[other], places & !HOUSES[other]);
            if inside.count_ones() > 1 && is_group(inside) && is_group(outside) {
                let [from, to] = [inside, outside].map(|cells| Node { cells, digit });
                links.push(Link { from, to, bond: Bond::House(house) });
            }
        }
    }
    links
}

/// The links between each two digits of an almost locked set.
pub fn set_links(board: &Board) -> Vec<Link> {
    let mut links = Vec::new();
    for set in almost_locked::list(board).iter().filter(|set| set.cells.count_ones() > 1) {
        let useful = bits(set.digits).filter(|&digit| set.seen[digit] != 0);
        let nodes: Vec<Node> =
            useful.map(|digit| Node { cells: set.places[digit], digit }).collect();
        for (nth, &from) in nodes.iter().enumerate() {
            links.extend(nodes[..nth].iter().map(|&to| Link {
                from,
                to,
                bond: Bond::Set(set.cells),
            }));
        }
    }
    links
}

pub struct Vertex {
    pub node: Node,
    /// The candidates of its digit that see all its cells.
    pub seen: Cells,
    /// Its strong links.
    edges: Range<usize>,
    /// Its part of [`Graph::weak`].
    weak: Range<usize>,
}

/// A strong link in one direction.
#[derive(Clone, Copy)]
struct Edge {
    from: u16,
    to: u16,
    link: u32,
    /// Whether it has a group or an almost locked set.
    grouped: bool,
}

/// A vertex that is true if the start of a search is false.
#[derive(Clone, Copy)]
pub struct Reached {
    pub vertex: usize,
    /// The strong links on the way.
    pub length: i32,
    /// Whether the way has a grouped link, if the search tells such ways apart.
    grouped: bool,
    edge: usize,
    /// The entry of the search that it follows from.
    before: usize,
}

pub struct Graph {
    links: Vec<Link>,
    pub vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    /// For each vertex in turn, those that it is weakly linked to.
    weak: Vec<u16>,
}

impl Graph {
    pub fn new(board: &Board, links: impl Iterator<Item = Link>) -> Graph {
        Graph::with_nodes(board, std::iter::empty(), links)
    }

    /// A graph whose first vertices are these nodes, linked or not.
    pub fn with_nodes(
        board: &Board,
        nodes: impl Iterator<Item = Node>,
        links: impl Iterator<Item = Link>,
    ) -> Graph {
        let links: Vec<Link> = links.collect();
        let (mut vertices, mut edges) = (Vec::new(), Vec::with_capacity(2 * links.len()));
        let (mut singles, mut groups) = ([None; 729], HashMap::new());
        let mut by_digit: [Vec<u16>; 9] = Default::default();
        let mut number = |node: Node| {
            let known = match node.cell() {
                Some(cell) => &mut singles[cell * 9 + node.digit],
                None => groups.entry(node).or_default(),
            };
            *known.get_or_insert_with(|| {
                let seen = common_peers(node.cells) & board.holders[node.digit];
                by_digit[node.digit].push(vertices.len() as u16);
                vertices.push(Vertex { node, seen, edges: 0..0, weak: 0..0 });
                vertices.len() as u16 - 1
            })
        };
        nodes.for_each(|node| _ = number(node));
        for (link, index) in links.iter().zip(0..) {
            let [from, to] = [link.from, link.to].map(&mut number);
            let edge = Edge { from, to, link: index, grouped: !link.is_plain() };
            edges.extend([edge, Edge { from: to, to: from, ..edge }]);
        }
        edges.sort_unstable_by_key(|edge| (edge.from, edge.link));
        let (mut weak, mut next_edge) = (Vec::with_capacity(4 * vertices.len()), 0);
        for index in 0..vertices.len() {
            let (Vertex { node, seen, .. }, first) = (&vertices[index], weak.len());
            let is_seen = |&&other: &&u16| vertices[usize::from(other)].node.cells & !seen == 0;
            weak.extend(by_digit[node.digit].iter().filter(is_seen));
            if let Some(cell) = node.cell() {
                let others = bits(board.digits(cell) & !(1 << node.digit));
                weak.extend(others.filter_map(|digit| singles[cell * 9 + digit]));
            }
            let own = edges[next_edge..].iter().take_while(|edge| usize::from(edge.from) == index);
            let own = next_edge..next_edge + own.count();
            next_edge = own.end;
            (vertices[index].edges, vertices[index].weak) = (own, first..weak.len());
        }
        Graph { links, vertices, edges, weak }
    }

    /// Shows `visit` each start, with all that is true if it is false, nearest first. A thorough
    /// search goes on to find other chains between the same ends, by keeping to each first link in
    /// turn and never coming back through its cell. It also keeps each last link, and a grouped
    /// chain beside a shorter plain one.
    pub fn explore(
        &self,
        thorough: bool,
        mut visit: impl FnMut(&Vertex, &[Reached]) -> Flow,
    ) -> Flow {
        let mut walk = Walk::new(self, thorough);
        for (start, vertex) in self.vertices.iter().enumerate() {
            visit(vertex, walk.run(start, vertex.edges.clone(), 0))?;
            for edge in vertex.edges.clone().filter(|_| thorough && vertex.node.cell().is_some()) {
                for _ in 0..2 {
                    walk.backwards = !walk.backwards;
                    visit(vertex, walk.run(start, edge..edge + 1, vertex.node.cells))?;
                }
            }
        }
        GO_ON
    }

    /// The vertices that are false if this one is true.
    #[inline]
    pub fn weak(&self, vertex: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.weak[self.vertices[vertex].weak.clone()].iter().map(|&off| off.into())
    }

    /// The links that lead to one entry of a search.
    pub fn chain(&self, reached: &[Reached], end: &Reached) -> Vec<Link> {
        let back = std::iter::successors(Some(end), |entry| reached.get(entry.before));
        let mut links: Vec<Link> =
            back.filter(|entry| entry.length > 0).map(|entry| self.link(entry.edge)).collect();
        links.reverse();
        links
    }

    fn link(&self, edge: usize) -> Link {
        let Edge { from, link, .. } = self.edges[edge];
        let link = self.links[link as usize];
        if link.from == self.vertices[usize::from(from)].node { link } else { link.reversed() }
    }
}

/// The memory of a breadth-first search.
pub struct Walk<'a> {
    graph: &'a Graph,
    thorough: bool,
    /// Whether the last of two chains of one length wins, and not the first.
    backwards: bool,
    /// For each vertex, whether it has been made false, and true: by a plain way, and a grouped one.
    states: Vec<[[bool; 2]; 2]>,
    reached: Vec<Reached>,
}

impl Walk<'_> {
    pub fn new(graph: &Graph, thorough: bool) -> Walk<'_> {
        let states = vec![[[false; 2]; 2]; graph.vertices.len()];
        Walk {
            graph,
            thorough,
            backwards: false,
            states,
            reached: Vec::with_capacity(graph.vertices.len()),
        }
    }

    /// Supposes `start` true.
    pub fn suppose(&mut self, start: usize) -> &[Reached] {
        self.states.fill([[false; 2]; 2]);
        self.states[start][1] = [true; 2];
        self.reached.clear();
        self.reached.push(Reached {
            vertex: start,
            length: 0,
            grouped: false,
            edge: 0,
            before: usize::MAX,
        });
        self.spread()
    }

    /// Supposes `start` false, and leaves it by some of its edges. No vertex in `barred` cells is
    /// made false after it.
    fn run(&mut self, start: usize, edges: Range<usize>, barred: Cells) -> &[Reached] {
        let graph = self.graph;
        self.states.fill([[false; 2]; 2]);
        if barred != 0 {
            (self.states.iter_mut().zip(&graph.vertices))
                .for_each(|(state, vertex)| state[0] = [vertex.node.cells & barred != 0; 2]);
        }
        self.states[start][0] = [true; 2];
        self.reached.clear();
        self.follow(edges, 1, false, usize::MAX);
        self.spread()
    }

    fn spread(&mut self) -> &[Reached] {
        let (graph, mut next) = (self.graph, 0);
        while let Some(&Reached { vertex, length, grouped, .. }) = self.reached.get(next) {
            let mut weak = graph.weak(vertex);
            while let Some(off) = if self.backwards { weak.next_back() } else { weak.next() } {
                if !std::mem::replace(&mut self.states[off][0][usize::from(grouped)], true) {
                    self.follow(graph.vertices[off].edges.clone(), length + 1, grouped, next);
                }
            }
            next += 1;
        }
        &self.reached
    }

    #[inline]
    fn follow(&mut self, edges: Range<usize>, length: i32, grouped: bool, before: usize) {
        for edge in edges {
            let vertex = usize::from(self.graph.edges[edge].to);
            let grouped = grouped || self.thorough && self.graph.edges[edge].grouped;
            let known = std::mem::replace(&mut self.states[vertex][1][usize::from(grouped)], true);
            if !known || self.thorough {
                self.reached.push(Reached { vertex, length, grouped, edge, before });
            }
        }
    }
}
