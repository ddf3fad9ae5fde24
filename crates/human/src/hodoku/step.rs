//! A deduction, as data.

use std::collections::BTreeSet;

use ninefold_core::{Cell, DigitSet, House};

use super::{Evidence, Set, Technique, Variant};
use crate::{Candidate, Chain, ChainKind, Reason};

/// One deduction: the pattern that justifies it, and what it changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The kind of deduction.
    pub technique: Technique,
    /// Its form, if that has a name.
    pub variant: Option<Variant>,
    /// The digits that the step places.
    pub placements: Vec<Candidate>,
    /// The candidates that it removes, apart from those that a placement rules out.
    pub eliminations: Vec<Candidate>,
    /// The pattern.
    pub evidence: Evidence,
}

impl Step {
    /// The cells of the pattern, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        self.extent().cells.into_iter().collect()
    }

    /// The digits of the pattern.
    pub fn digits(&self) -> DigitSet {
        self.extent().digits
    }

    /// The houses in which the pattern lies.
    pub fn houses(&self) -> Vec<House> {
        self.extent().houses
    }

    /// The argument, if it is one chain.
    pub fn chain(&self) -> Option<&Chain> {
        match &self.evidence {
            Evidence::Chain(chain) => Some(chain),
            _ => None,
        }
    }

    fn extent(&self) -> Extent {
        let mut extent = Extent::default();
        self.placements.iter().for_each(|put| extent.add([put.cell], DigitSet::only(put.digit)));
        extent.add_evidence(&self.evidence);
        extent
    }
}

#[derive(Default)]
struct Extent {
    cells: BTreeSet<Cell>,
    digits: DigitSet,
    houses: Vec<House>,
}

impl Extent {
    fn add(&mut self, cells: impl IntoIterator<Item = Cell>, digits: DigitSet) {
        self.cells.extend(cells);
        self.digits |= digits;
    }

    fn add_sets<'a>(&mut self, sets: impl IntoIterator<Item = &'a Set>) {
        sets.into_iter().for_each(|set| self.add(set.cells.iter().copied(), set.digits));
    }

    fn add_houses<'a>(&mut self, houses: impl IntoIterator<Item = &'a House>) {
        for house in houses {
            if !self.houses.contains(house) {
                self.houses.push(*house);
            }
        }
    }

    fn add_evidence(&mut self, evidence: &Evidence) {
        let only = |digit: &_| DigitSet::only(*digit);
        match evidence {
            Evidence::Single { house } => self.add_houses(house),
            Evidence::Subset { set, houses } => {
                self.add_sets([set]);
                self.add_houses(houses);
            }
            Evidence::Fish { digit, base, cells, .. } => {
                self.add(cells.iter().copied(), only(digit));
                self.add_houses(base);
            }
            Evidence::Wing { pivot, pincers: [a, b], digit } => {
                self.add([*pivot, *a, *b], only(digit))
            }
            Evidence::Rectangle { corners, partners, houses, .. } => {
                self.add_sets(partners.iter().chain([corners]));
                self.add_houses(houses);
            }
            Evidence::Grave { cell, digit } => self.add([*cell], only(digit)),
            Evidence::SueDeCoq { core, wings: [(line, in_line), (block, in_block)] } => {
                self.add_sets([core, in_line, in_block]);
                self.add_houses([line, block]);
            }
            Evidence::Colours { digit, clusters } => {
                self.add(clusters.iter().flatten().flatten().copied(), only(digit))
            }
            Evidence::Chain(chain) => {
                if let ChainKind::Region(house, _) = &chain.kind {
                    self.add_houses([house]);
                }
                for node in chain.branches.iter().flat_map(|branch| &branch.nodes) {
                    let set = node.support.iter().flat_map(|support| &support.cells);
                    self.add(node.cells().chain(set.copied()), only(&node.candidate.digit));
                    if let Reason::LastPlace(house) = &node.reason {
                        self.add_houses([house]);
                    }
                }
            }
            Evidence::Sets { sets, .. } => self.add_sets(sets),
            Evidence::Blossom { stem, petals } => {
                self.cells.insert(*stem);
                self.add_sets(petals.iter().map(|(_, set)| set));
            }
            Evidence::Templates { digit, cells } => self.add(cells.iter().copied(), only(digit)),
            Evidence::Twins(twins) => twins.iter().for_each(|twin| self.add_evidence(twin)),
            Evidence::Solution => {}
        }
    }
}
