//! Chains that branch: Nishio, cell and region chains, and dynamic chains of every level.

use ninefold_core::{Cell, Digit, Limits};

use super::finds::{Find, Finds, Kind, Origin, Rank};
use super::graph::{Claim, Graph, Vertex};
use super::inference::{InnerSearch, Recall, Restart};
use super::propagate::Propagator;
use super::record::{Claims, Record};
use super::row::{Row, Stopped};
use super::source::Source;
use crate::classic::*;
use crate::{Branch, ChainKind, Technique};

#[derive(Default)]
pub struct Forcing {
    propagator: Propagator,
    /// By assumption.
    records: Vec<Record>,
    scratch: Vec<Vertex>,
    inner_chains: Vec<(u64, u32)>,
}

impl Forcing {
    /// Slots that are not `hopeful` are known to be the source of no chain.
    pub fn search(
        &mut self,
        graph: &Graph,
        row: Row,
        hopeful: &[bool; SLOTS],
        inner: &mut dyn InnerSearch,
        limits: &Limits<'_>,
        finds: &mut Finds,
    ) -> Result<(), Stopped> {
        if self.records.len() < 2 * graph.len() {
            self.records.resize_with(2 * graph.len(), Record::default);
        }
        let mut search = Search { memory: self, graph, row, hopeful, inner, finds };
        for vertex in graph.vertices() {
            if matches!(row, Row::Dynamic(1..)) && limits.stopped() {
                return Err(Stopped);
            }
            search.visit(vertex, limits)?;
        }
        Ok(())
    }

    pub fn explain(
        &self,
        graph: &Graph,
        source: Source,
        end: Claim,
        recall: &mut Recall<'_>,
    ) -> (ChainKind, Vec<Branch>) {
        let branches = source.assumptions(graph).map(|assumption| {
            let record = &self.records[assumption.index()];
            let clash = record.clash.filter(|_| matches!(source, Source::Contradiction(_)));
            record.explain(graph, clash.map_or(end, |clash| clash.claim).vertex, clash, recall)
        });
        let kind = match source {
            Source::Contradiction(_) => ChainKind::Contradiction,
            Source::Double(_) => ChainKind::Double,
            Source::Slot(slot) => match usize::from(slot) {
                slot @ CELL_SLOTS.. => ChainKind::Cell(Cell::new(slot - CELL_SLOTS)),
                slot => ChainKind::Region(to_house(slot / 9), Digit::from_index(slot % 9)),
            },
        };
        (kind, branches.collect())
    }
}

struct Search<'a> {
    memory: &'a mut Forcing,
    graph: &'a Graph,
    row: Row,
    hopeful: &'a [bool; SLOTS],
    inner: &'a mut dyn InnerSearch,
    finds: &'a mut Finds,
}

impl Search<'_> {
    /// Assumes a vertex each way, and tries the sources that are complete with it.
    fn visit(&mut self, vertex: Vertex, limits: &Limits<'_>) -> Result<(), Stopped> {
        let (graph, row) = (self.graph, self.row);
        let (links, seats) = (graph.links(vertex), &SEATS[graph.candidate(vertex)]);
        if !seats.iter().any(|seat| self.hopeful[usize::from(seat.slot)]) {
            return Ok(());
        }
        self.assume(Claim::on(vertex), limits)?;
        // With no strong link, only an inference can make anything of a vertex that is OFF.
        let fertile =
            matches!(row, Row::Dynamic(1..)) || !links.strong(row != Row::Nishio, true).is_empty();
        if row != Row::Static && fertile {
            self.assume(Claim::off(vertex), limits)?;
            if row != Row::Nishio && !links.is_bivalue() {
                self.converge(Source::Double(vertex), Kind::Double, vertex.into());
            }
        }
        if row == Row::Nishio {
            return Ok(());
        }
        for (nth, &Seat { slot, bit }) in (0..).zip(seats) {
            let is_last = graph.board.slots[usize::from(slot)] < 2 * bit;
            if !(is_last && self.hopeful[usize::from(slot)]) {
                continue;
            }
            let first = graph.members(slot).next().unwrap_or(vertex);
            // The scale comes upon a slot at its first vertex, and skips bivalue cells in row 18.
            if first != vertex && !(row == Row::Static && graph.links(first).is_bivalue()) {
                let kind = if nth == 0 { Kind::Cell } else { Kind::Region };
                self.converge(Source::Slot(slot), kind, u32::from(first) * 4 + nth);
            }
        }
        Ok(())
    }

    fn assume(&mut self, assumption: Claim, limits: &Limits<'_>) -> Result<(), Stopped> {
        let (graph, row) = (self.graph, self.row);
        let Forcing { propagator, records, scratch, .. } = self.memory;
        let record = &mut records[assumption.index()];
        let max_depth = self.finds.bar().map_or(u16::MAX, |bar| bar.complexity.min(2000) as u16);
        let mut restart = Restart { inferences: &mut record.inferences, inner: self.inner, limits };
        record.clash = propagator.run(graph, row, assumption, max_depth, &mut restart)?;
        if row != Row::Nishio || record.clash.is_some() {
            record.fill(graph, propagator);
        }
        let Some(clash) = record.clash.filter(|_| row != Row::Static) else { return Ok(()) };

        let (vertex, conclusion) = (clash.claim.vertex, assumption.opposite());
        let order = conclusion.index() as u32;
        let rank = |size| Rank::new(row.lowest_rating(), size, Kind::Contradiction, order);
        if !self
            .finds
            .admits_for(conclusion, rank((clash.depth + record.fact(vertex).depth).into()))
        {
            return Ok(());
        }
        let size = record.size(graph, vertex, scratch)
            + record.size_by(graph, vertex, clash.cause, scratch);
        self.offer(Source::Contradiction(assumption), conclusion, size, rank);
        Ok(())
    }

    /// Offers each node that all the assumptions of a source reach.
    fn converge(&mut self, source: Source, kind: Kind, order: u32) {
        let (mut branches, mut len) = ([0; 9], 0);
        source.assumptions(self.graph).for_each(|assumption| {
            branches[len] = assumption.index();
            len += 1;
        });
        let (branches, words) = (&branches[..len], (2 * self.graph.len()).div_ceil(64));
        let mut common: Claims = [u64::MAX; _];
        for &branch in branches {
            let reached = &self.memory.records[branch].reached;
            common.iter_mut().zip(&reached[..words]).for_each(|(common, own)| *common &= own);
        }
        for (word, &claims) in common[..words].iter().enumerate() {
            for claim in bits(claims).map(|bit| Claim::from_index(word * 64 + bit)) {
                self.weigh(source, branches, claim, kind, order);
            }
        }
    }

    #[inline]
    fn weigh(&mut self, source: Source, branches: &[usize], claim: Claim, kind: Kind, order: u32) {
        let (graph, base, vertex) = (self.graph, self.row.lowest_rating(), claim.vertex);
        let Forcing { records, scratch, .. } = self.memory;
        let depth = |record: &Record| u32::from(record.fact(vertex).depth);
        let mut size: u32 = branches.iter().map(|&branch| depth(&records[branch])).sum();
        if self.finds.bar().is_some_and(|bar| size > bar.complexity) {
            return;
        }
        let found = records[branches[0]].fact(vertex).order;
        let order = order << 11 | u32::from(!claim.on) << 10 | u32::from(found);
        let rank = |size| Rank::new(base, size, kind, order);
        // Each branch's true size replaces its depth, for as long as the sum could still win.
        for &branch in branches {
            if !self.finds.admits_for(claim, rank(size)) {
                return;
            }
            size += records[branch].size(graph, vertex, scratch) - depth(&records[branch]);
        }
        self.offer(source, claim, size, rank);
    }

    fn offer(&mut self, source: Source, conclusion: Claim, size: u32, rank: impl Fn(u32) -> Rank) {
        if !self.finds.admits_for(conclusion, rank(size)) {
            return;
        }
        let rank = rank(size + self.inner_complexity(source, conclusion));
        let technique = match (self.row, source) {
            (Row::Nishio, _) => Technique::Nishio,
            (Row::Dynamic(0), _) => Technique::DynamicChain,
            (Row::Dynamic(1), _) => Technique::DynamicChainPlus,
            (Row::Dynamic(_), _) => Technique::NestedChain,
            (_, Source::Slot(slot)) if usize::from(slot) >= CELL_SLOTS => Technique::CellChain,
            _ => Technique::RegionChain,
        };
        if self.finds.admits_for(conclusion, rank) {
            self.finds.keep(Find { rank, technique, origin: Origin::Forcing(source, conclusion) });
        }
    }

    /// The summed complexity of the distinct inner chains that a chain rests on.
    fn inner_complexity(&mut self, source: Source, conclusion: Claim) -> u32 {
        if !matches!(self.row, Row::Dynamic(2..)) {
            return 0;
        }
        let Forcing { records, scratch, inner_chains, .. } = self.memory;
        inner_chains.clear();
        for assumption in source.assumptions(self.graph) {
            let record = &records[assumption.index()];
            let mut add = |node| record.inner_chains(self.graph, node, scratch, inner_chains);
            match (source, record.clash) {
                (Source::Contradiction(_), Some(clash)) => {
                    add((clash.claim.vertex, None));
                    add((clash.claim.vertex, Some(clash.cause)));
                }
                _ => add((conclusion.vertex, None)),
            }
        }
        inner_chains.sort_unstable();
        inner_chains.dedup();
        inner_chains.iter().map(|&(_, complexity)| complexity).sum()
    }
}
