//! Chains in Eureka notation: `(5)r1c1=(5)r1c5-(5=3)r2c4 => r2c1<>3`, where `=` is a strong link and
//! `-` a weak one.

use super::phrases::compact;
use crate::{Branch, Candidate, Chain, Node, Reason};

/// A line for each branch, and then the result. The notation has no form for a net.
pub(crate) fn eureka(
    chain: &Chain,
    placements: &[Candidate],
    eliminations: &[Candidate],
) -> Option<String> {
    let lines: Vec<String> = chain.branches.iter().map(line).collect::<Option<_>>()?;
    let mut results = Vec::new();
    for (candidates, sign) in [(placements, "="), (eliminations, "<>")] {
        for digit in ninefold_core::Shape::CLASSIC.digits() {
            let own = candidates.iter().filter(|candidate| candidate.digit == digit);
            let cells: Vec<_> = own.map(|candidate| candidate.cell).collect();
            results.extend(cells.first().map(|_| format!("{}{sign}{digit}", compact(&cells))));
        }
    }
    let gap = if lines.len() > 1 { '\n' } else { ' ' };
    Some(format!("{}{gap}=> {}", lines.join("\n"), results.join(", ")))
}

fn line(branch: &Branch) -> Option<String> {
    if !branch.is_line() {
        return None;
    }
    let sign = |node: &Node| if node.on { '=' } else { '-' };
    let is_inner = |node: &Node| matches!(node.reason, Reason::LastDigit | Reason::AlmostLockedSet);
    let (mut text, mut rest) = (String::new(), &branch.nodes[..]);
    while let [first, after @ ..] = rest {
        text.extend((!text.is_empty()).then(|| sign(first)));
        let cells: Vec<_> = first.cells().collect();
        // Two nodes of one cell or set share their brackets. A strong link has the first claim.
        let second = after.first().filter(|second| {
            is_inner(second)
                || second.cells().eq(first.cells()) && !after.get(1).is_some_and(is_inner)
        });
        let digit = first.candidate.digit;
        text += &match second {
            Some(second) => {
                let cells = second.support.as_ref().map_or(&cells, |set| &set.cells);
                format!("({digit}{}{}){}", sign(second), second.candidate.digit, compact(cells))
            }
            None => format!("({digit}){}", compact(&cells)),
        };
        rest = &after[usize::from(second.is_some())..];
    }
    Some(text)
}
