//! A chain in words, a line for each link.

use ninefold_core::Shape;

use super::phrases::list;
use crate::{Branch, Chain, ChainKind, Node, Reason};

/// Where to look, and the argument.
pub fn describe(shape: Shape, chain: &Chain) -> (String, String) {
    let mut lines = Vec::new();
    chain.branches.iter().for_each(|branch| Writer { shape, branch }.write(chain.kind, &mut lines));
    let Some(branch) = chain.branches.first().filter(|branch| !branch.nodes.is_empty()) else {
        return Default::default();
    };
    let (start, end) = (&branch.nodes[0], &branch.nodes[branch.nodes.len() - 1]);
    let writer = Writer { shape, branch };
    let look = match chain.kind {
        ChainKind::Cell(cell) => {
            format!("what follows from each candidate of {}", shape.cell_name(cell))
        }
        ChainKind::Region(house, digit) => {
            format!("what follows from each place for {digit} in {house}")
        }
        ChainKind::Double => format!("what follows whether or not {}", writer.claim(start)),
        _ => format!("what follows if {}", writer.claim(start)),
    };
    lines.push(match chain.kind {
        ChainKind::Cycle => "The cycle closes, so either all that it places is right or all that \
                             it rules out is. A cell that sees one of each loses their digit."
            .to_owned(),
        ChainKind::Contradiction => format!(
            "{} cannot both be and not be {}: the assumption is wrong.",
            writer.cell(end),
            end.candidate.digit
        ),
        _ => format!("One of these holds, and in each case {}.", writer.claim(end)),
    });
    (look, lines.join("\n"))
}

struct Writer<'a> {
    shape: Shape,
    branch: &'a Branch,
}

impl Writer<'_> {
    fn cell(&self, node: &Node) -> String {
        self.shape.cell_name(node.candidate.cell)
    }

    fn claim(&self, node: &Node) -> String {
        let not = if node.on { "" } else { "not " };
        format!("{} is {not}{}", self.cell(node), node.candidate.digit)
    }

    /// Why some nodes hold. Those that one placement excludes are named together.
    fn grounds(&self, indexes: &[usize]) -> String {
        let nodes = &self.branch.nodes;
        let mut groups: Vec<(Option<usize>, Vec<&Node>)> = Vec::new();
        for node in indexes.iter().map(|&index| &nodes[index]) {
            let source = node.parents.first().copied().filter(|_| node.reason == Reason::Excluded);
            match groups.iter_mut().find(|(own, _)| *own == source) {
                Some((_, group)) => group.push(node),
                None => groups.push((source, vec![node])),
            }
        }
        let phrases = groups.into_iter().map(|(source, group)| match source {
            Some(source) => {
                let name = |node: &Node| format!("{} in {}", node.candidate.digit, self.cell(node));
                format!(
                    "{} rules out {}",
                    name(&nodes[source]),
                    list(group.into_iter().map(name), "and")
                )
            }
            None => list(group.into_iter().map(|node| self.claim(node)), "and"),
        });
        phrases.collect::<Vec<_>>().join("; ")
    }

    fn write(&self, kind: ChainKind, lines: &mut Vec<String>) {
        let nodes = &self.branch.nodes;
        let end = nodes.last().map(|node| node.candidate);
        for (index, node) in nodes.iter().enumerate() {
            let (grounds, claim) = (self.grounds(&node.parents), self.claim(node));
            let concludes = index + 1 == nodes.len()
                || kind == ChainKind::Contradiction && Some(node.candidate) == end;
            lines.push(match node.reason {
                Reason::Assumed => format!("Suppose that {claim}."),
                Reason::Excluded if concludes => format!("  {}.", self.grounds(&[index])),
                // The line that rests on it names it.
                Reason::Excluded => continue,
                Reason::LastDigit => format!("  {grounds}, so {claim} (its last candidate)."),
                Reason::LastPlace(house) => {
                    format!("  {grounds}, so {claim} (last place in {house}).")
                }
                Reason::Technique(technique) => {
                    format!("  {grounds}, so {claim} (by {technique}).")
                }
            });
        }
    }
}
