//! A chain as highlights: whole, or a part at a time.

use super::chain_words::{closing, lines, opening};
use super::highlights::{Arrow, Highlights, Hue};
use crate::{Branch, Candidate, Chain, ChainKind, Node, Position, Reason};

/// A chain with one branch and no more nodes than this is clear in one picture.
const SHORT: usize = 16;

/// A frame takes no further sentence once it has this many arrows.
const ARROWS: usize = 12;

/// A part of a long chain: a branch, or a stretch of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Which part it is, such as `Branch 2 of 3`.
    pub caption: String,
    /// Its lines of the argument.
    pub words: String,
    /// An SVG document with the arrows of those lines alone.
    pub picture: String,
}

impl Highlights {
    /// Adds a whole chain.
    pub(crate) fn add_chain(&mut self, chain: &Chain) {
        self.add_source(chain);
        for branch in &chain.branches {
            (0..branch.nodes.len()).for_each(|index| self.add_link(branch, index));
        }
    }

    fn add_source(&mut self, chain: &Chain) {
        let start = chain.branches.first().and_then(|branch| branch.nodes.first());
        if let ChainKind::Region(house, _) = chain.kind {
            self.houses.push((house, Hue::BLUE));
            self.name("one of these", Hue::BLUE);
        } else if chain.kind != ChainKind::Cycle {
            self.cells.extend(start.into_iter().flat_map(Node::cells).map(|c| (c, Hue::YELLOW)));
            self.name("start", Hue::YELLOW);
        }
    }

    fn add_node(&mut self, node: &Node) {
        let (name, hue) = if node.on { ("true", Hue::GREEN) } else { ("false", Hue::ORANGE) };
        let digit = node.candidate.digit;
        self.candidates.extend(node.cells().map(|cell| (Candidate { cell, digit }, hue)));
        self.name(name, hue);
        if !node.group.is_empty() {
            self.cells.extend(node.cells().map(|cell| (cell, Hue::PURPLE)));
            self.name("group", Hue::PURPLE);
        }
    }

    /// Adds a node, with the arrows and the pattern that lead to it.
    fn add_link(&mut self, branch: &Branch, index: usize) {
        let node = &branch.nodes[index];
        let (to, dashed) = (node.candidate, node.reason == Reason::Excluded);
        for parent in node.parents.iter().map(|&parent| &branch.nodes[parent]) {
            self.add_node(parent);
            if !self.arrows.iter().any(|drawn| (drawn.from, drawn.to) == (parent.candidate, to)) {
                self.arrows.push(Arrow { from: parent.candidate, to, dashed });
            }
        }
        self.add_node(node);
        if let Some(support) = node.support.as_ref().filter(|support| !support.cells.is_empty()) {
            self.cells.extend(support.cells.iter().map(|&cell| (cell, Hue::TEAL)));
            self.name(if node.on { "almost locked set" } else { "pattern" }, Hue::TEAL);
        }
    }
}

impl Position {
    /// The frames of a chain, unless it is clear without them.
    pub(crate) fn frames(&self, chain: &Chain, conclusion: &Highlights) -> Vec<Frame> {
        let is_nested = |node: &Node| node.support.as_ref().is_some_and(|own| own.chain.is_some());
        let mut film = Film { position: self, frames: Vec::new() };
        match &chain.branches[..] {
            [only] if only.nodes.len() <= SHORT && !only.nodes.iter().any(is_nested) => {}
            _ => film.chain(chain, "", &Highlights::default(), conclusion),
        }
        film.frames
    }
}

struct Film<'a> {
    position: &'a Position,
    frames: Vec<Frame>,
}

impl Film<'_> {
    /// Every frame has the `setting` in it, and the last of each branch the `conclusion`.
    fn chain(
        &mut self,
        chain: &Chain,
        prefix: &str,
        setting: &Highlights,
        conclusion: &Highlights,
    ) {
        for (nth, branch) in chain.branches.iter().enumerate() {
            let name = match chain.branches.len() {
                1 if prefix.is_empty() => "Chain".to_owned(),
                1 => format!("{prefix}Inner chain"),
                count => format!("{prefix}Branch {} of {count}", nth + 1),
            };
            let mut words: Vec<String> = opening(chain).into_iter().filter(|_| nth == 0).collect();
            let mut earlier = setting.clone();
            earlier.add_source(chain);
            let (mut shown, mut part) = (earlier.clone(), 0);
            let mut lines = lines(chain.kind, branch).into_iter().peekable();
            while let Some(line) = lines.next() {
                let node = &branch.nodes[line.node];
                // A sentence also tells how its grounds were ruled out.
                let is_told = |&&parent: &&usize| branch.nodes[parent].reason == Reason::Excluded;
                node.parents.iter().filter(is_told).for_each(|&told| shown.add_link(branch, told));
                shown.add_link(branch, line.node);
                earlier.add_node(node);
                words.push(line.text);
                let is_last = lines.peek().is_none();
                if !is_last && shown.arrows.len() < ARROWS && line.inner.is_none() {
                    continue;
                }
                if is_last {
                    shown.placements.clone_from(&conclusion.placements);
                    shown.eliminations.clone_from(&conclusion.eliminations);
                }
                part += 1;
                let caption = if is_last && part == 1 {
                    name.clone()
                } else {
                    format!("{name}, part {part}")
                };
                shown.label.clone_from(&caption);
                let picture = self.position.draw(&std::mem::replace(&mut shown, earlier.clone()));
                let words = std::mem::take(&mut words).join("\n");
                self.frames.push(Frame { caption: caption.clone(), words, picture });
                if let Some(inner) = line.inner {
                    let mut setting = setting.clone();
                    let gone = node.parents.iter().map(|&parent| branch.nodes[parent].candidate);
                    setting.candidates.extend(gone.map(|candidate| (candidate, Hue::GREY)));
                    setting.name("already gone", Hue::GREY);
                    let proved = Highlights::concluding(String::new(), &[], &[node.candidate]);
                    self.chain(inner, &format!("{caption} › "), &setting, &proved);
                }
            }
        }
        if let (Some(last), Some(closing)) = (self.frames.last_mut(), closing(chain)) {
            last.words += &format!("\n{closing}");
        }
    }
}
