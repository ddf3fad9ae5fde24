//! What a chain that branches assumes.

use super::graph::{Claim, Graph, Vertex};

/// The assumptions of a chain.
#[derive(Clone, Copy)]
pub enum Source {
    Contradiction(Claim),
    /// A vertex ON, and OFF.
    Double(Vertex),
    /// Each vertex of a slot ON.
    Slot(u16),
}

impl Source {
    /// The assumptions, of which there are nine at most.
    pub fn assumptions(self, graph: &Graph) -> impl Iterator<Item = Claim> + Clone {
        let (claims, slot) = match self {
            Source::Contradiction(claim) => ([Some(claim), None], None),
            Source::Double(vertex) => ([Claim::on(vertex), Claim::off(vertex)].map(Some), None),
            Source::Slot(slot) => ([None, None], Some(slot)),
        };
        let members = slot.into_iter().flat_map(|slot| graph.members(slot));
        claims.into_iter().flatten().chain(members.map(Claim::on))
    }
}
