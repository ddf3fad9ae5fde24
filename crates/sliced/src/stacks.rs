//! The branches that each lane has yet to explore.

use crate::node::Node;

/// A stack of nodes for each lane.
///
/// Each pending node stands for a cell that its lane has since settled, so no stack grows past 81,
/// however many solutions there are.
pub(crate) struct Stacks {
    /// By depth and then lane, so that shallow searches touch little memory.
    depths: Vec<Box<[Node]>>,
    /// For each lane, the depths that hold its nodes. Theft raises the bottom.
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Default)]
struct Span {
    bottom: u8,
    top: u8,
}

impl Stacks {
    pub(crate) fn new(lanes: usize) -> Stacks {
        Stacks { depths: Vec::new(), spans: vec![Span::default(); lanes] }
    }

    /// Makes room for a node on a lane's stack.
    #[inline(always)]
    pub(crate) fn push(&mut self, lane: usize) -> &mut Node {
        let depth = usize::from(self.spans[lane].top);
        self.spans[lane].top += 1;
        if depth >= self.depths.len() {
            self.deepen();
        }
        &mut self.depths[depth][lane]
    }

    #[cold]
    fn deepen(&mut self) {
        self.depths.push(bytemuck::zeroed_slice_box(self.spans.len()));
    }

    /// Takes a lane's newest node.
    #[inline(always)]
    pub(crate) fn pop(&mut self, lane: usize) -> Option<&Node> {
        let Span { bottom, top } = self.spans[lane];
        (bottom < top).then(|| {
            self.spans[lane].top = top - 1;
            &self.depths[usize::from(top - 1)][lane]
        })
    }

    /// Takes a lane's oldest node, which has the most work under it.
    #[inline(always)]
    pub(crate) fn steal(&mut self, lane: usize) -> Option<&Node> {
        let Span { bottom, top } = self.spans[lane];
        (bottom < top).then(|| {
            self.spans[lane].bottom = bottom + 1;
            &self.depths[usize::from(bottom)][lane]
        })
    }

    /// Empties a lane's stack.
    #[inline(always)]
    pub(crate) fn clear(&mut self, lane: usize) {
        self.spans[lane] = Span::default();
    }
}
