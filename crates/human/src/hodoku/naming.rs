//! The names that players have for some chains of Sudoku Explainer's scale.

use ninefold_core::{House, Limits};

use super::Technique::{self, *};
use super::finders::fish::{self, Family, Fins};
use super::finders::single_digit::{empty_rectangle, shape_of};
use super::path::board_of;
use super::search::Search;
use crate::classic::of_house;
use crate::{ChainKind, Node, Position, Reason};

/// The pattern that the chain of a step is.
pub(crate) fn pattern_of(position: &Position, step: &crate::Step) -> Option<Technique> {
    let chain = step.chain.as_ref().filter(|chain| chain.kind == ChainKind::Contradiction)?;
    let branch = chain.branches.first().filter(|_| step.placements.is_empty())?;
    match &branch.nodes[..] {
        [_, links @ .., _] if branch.is_line() => of_links(position, links.as_chunks().0),
        nodes if step.technique == crate::Technique::Nishio => of_net(position, step, nodes),
        _ => None,
    }
}

fn house_of(node: &Node) -> Option<House> {
    match node.reason {
        Reason::LastPlace(house) => Some(house),
        _ => None,
    }
}

/// Names some strong links, each a false node and a true one.
fn of_links(position: &Position, links: &[[Node; 2]]) -> Option<Technique> {
    let (start, end) = (links.first()?[0].candidate, links.last()?[1].candidate);
    let pair = position.candidates(start.cell);
    let has_pair = |link: &[Node; 2]| position.candidates(link[0].candidate.cell) == pair;
    let houses: Vec<Option<House>> = links.iter().map(|link| house_of(&link[1])).collect();
    match (links, &houses[..]) {
        _ if start.digit != end.digit => None,
        ([[_, near], [next, _]], &[Some(first), Some(second)]) => {
            let joint = 1 << near.candidate.cell.index() | 1 << next.candidate.cell.index();
            Some(shape_of([first, second].map(of_house), joint))
        }
        ([.., last], [None, Some(_), None]) if has_pair(last) => Some(WWing),
        _ if houses.iter().any(Option::is_some) => None,
        ([_, _, _], _) => Some(XyWing),
        _ if links.iter().all(has_pair) => Some(RemotePair),
        _ => Some(XyChain),
    }
}

/// A net of one digit is the pattern that removes the same candidate by way of the same houses.
fn of_net(position: &Position, step: &crate::Step, nodes: &[Node]) -> Option<Technique> {
    let houses: Vec<House> = nodes.iter().filter_map(house_of).collect();
    let is_same = |other: &super::Step| {
        let own = other.houses();
        step.eliminations.iter().all(|gone| other.eliminations.contains(gone))
            && own.iter().all(|house| houses.contains(house))
            && houses.iter().all(|house| own.contains(house))
    };
    // Calling these finders alone keeps the others out of a program that has no use for them.
    let board = board_of(position)?;
    let fish = |fins, size| Some((fins, size));
    let patterns = [
        (EmptyRectangle, None),
        (FinnedXWing, fish(Fins::Finned, 2)),
        (SashimiXWing, fish(Fins::Sashimi, 2)),
        (FinnedSwordfish, fish(Fins::Finned, 3)),
        (SashimiSwordfish, fish(Fins::Sashimi, 3)),
        (FinnedJellyfish, fish(Fins::Finned, 4)),
        (SashimiJellyfish, fish(Fins::Sashimi, 4)),
    ];
    patterns.into_iter().find_map(|(pattern, fish)| {
        let mut search = Search::new(pattern, true, &Limits::UNIQUE);
        let _ = match fish {
            Some((fins, size)) => fish::find(&board, &mut search, Family::Basic, fins, size),
            None => empty_rectangle(&board, &mut search),
        };
        search.finish().any(|own| is_same(&own)).then_some(pattern)
    })
}
