//! Singles, pointing, claiming, pairs and triples on a grid of any shape.
//!
//! This is also the plain reference for the 9×9 board.

use ninefold_core::{Cell, Digit, DigitSet, Grid, House, HouseKind, Shape};

use crate::classic::bits;
use crate::reach::Basics;
use crate::{Candidate, Step, Technique};

/// The order in which houses are searched, and numbered.
const KINDS: [HouseKind; 3] = [HouseKind::Box, HouseKind::Column, HouseKind::Row];

/// A grid with its candidates, kept both by cell and by house.
#[derive(Clone)]
pub(crate) struct Board {
    grid: Grid,
    side: usize,
    candidates: Vec<DigitSet>,
    /// For each house and digit, a bit for each place in the house.
    places: Vec<u32>,
    /// For each house and place, the cell.
    cells: Vec<Cell>,
    /// For each cell, its three houses and its place in each.
    homes: Vec<[(u8, u8); 3]>,
}

impl Board {
    /// The board with every candidate that the givens allow, unless they clash.
    pub fn new(puzzle: &Grid) -> Option<Board> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let houses = (0..3 * side).map(|house| House::new(KINDS[house / side], house % side));
        let cells: Vec<Cell> = houses.flat_map(|house| shape.cells_of(house)).collect();
        let mut homes = vec![[(0, 0); 3]; side * side];
        let mut unused = vec![shape.all_digits(); 3 * side];
        for (house, members) in cells.chunks(side).enumerate() {
            for (place, &cell) in members.iter().enumerate() {
                homes[cell.index()][house / side] = (house as u8, place as u8);
                match puzzle.get(cell) {
                    Some(digit) if !unused[house].contains(digit) => return None,
                    Some(digit) => unused[house].remove(digit),
                    None => {}
                }
            }
        }
        let mut candidates = vec![DigitSet::EMPTY; side * side];
        let mut places = vec![0; 3 * side * side];
        for cell in shape.cells().filter(|&cell| puzzle.get(cell).is_none()) {
            let homes = homes[cell.index()];
            let [a, b, c] = homes.map(|(house, _)| unused[usize::from(house)]);
            candidates[cell.index()] = a & b & c;
            for digit in (a & b & c).iter() {
                for (house, place) in homes {
                    places[usize::from(house) * side + digit.index()] |= 1 << place;
                }
            }
        }
        Some(Board { grid: puzzle.clone(), side, candidates, places, cells, homes })
    }

    fn shape(&self) -> Shape {
        self.grid.shape()
    }

    fn house(&self, house: usize) -> House {
        House::new(KINDS[house / self.side], house % self.side)
    }

    fn members(&self, house: usize) -> &[Cell] {
        &self.cells[house * self.side..][..self.side]
    }

    fn places(&self, house: usize, digit: Digit) -> u32 {
        self.places[house * self.side + digit.index()]
    }

    fn cells_at(&self, house: usize, places: u32) -> impl Iterator<Item = Cell> + Clone {
        bits(places).map(move |place| self.members(house)[place])
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell.index()].remove(digit);
        for (house, place) in self.homes[cell.index()] {
            self.places[usize::from(house) * self.side + digit.index()] &= !(1 << place);
        }
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.grid.set(cell, Some(digit));
        for digit in self.candidates[cell.index()].iter() {
            self.remove(Candidate { cell, digit });
        }
        for house in self.homes[cell.index()].map(|(house, _)| usize::from(house)) {
            for place in bits(self.places(house, digit)) {
                self.remove(Candidate { cell: self.members(house)[place], digit });
            }
        }
    }

    pub fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.remove(candidate));
        step.placements.iter().for_each(|&candidate| self.place(candidate));
    }

    /// The easiest step.
    pub fn next_step(&self) -> Option<Step> {
        self.single().or_else(|| self.elimination())
    }

    fn hidden_single(&self, slot: usize) -> Option<Candidate> {
        let places = Some(self.places[slot]).filter(|places| places.is_power_of_two())?;
        let cell = self.members(slot / self.side)[places.trailing_zeros() as usize];
        Some(Candidate { cell, digit: Digit::from_index(slot % self.side) })
    }

    fn naked_single(&self, cell: Cell) -> Option<Candidate> {
        Some(Candidate { cell, digit: self.candidates[cell.index()].single()? })
    }

    fn single(&self) -> Option<Step> {
        let step = |technique, house: Option<usize>, single: Candidate| Step {
            cells: vec![single.cell],
            digits: DigitSet::only(single.digit),
            houses: house.map(|house| self.house(house)).into_iter().collect(),
            placements: vec![single],
            ..Step::new(self.shape(), technique)
        };
        let mut hidden = (0..self.places.len())
            .filter_map(|slot| Some((slot / self.side, self.hidden_single(slot)?)));
        let blanks = |house| self.members(house).iter().filter(|&&c| self.grid.get(c).is_none());
        if let Some((house, single)) = hidden.clone().find(|&(house, _)| blanks(house).count() == 1)
        {
            return Some(step(Technique::FullHouse, Some(house), single));
        }
        if let Some((house, single)) = hidden.next() {
            return Some(step(Technique::HiddenSingle, Some(house), single));
        }
        let single = self.shape().cells().find_map(|cell| self.naked_single(cell))?;
        Some(step(Technique::NakedSingle, None, single))
    }

    fn elimination(&self) -> Option<Step> {
        let houses = || 0..3 * self.side;
        let mut locked = houses().flat_map(|base| self.shape().digits().map(move |d| (base, d)));
        let sets = [
            (2, Technique::NakedPair, Technique::HiddenPair),
            (3, Technique::NakedTriple, Technique::HiddenTriple),
        ];
        locked.find_map(|(base, digit)| self.locked(base, digit)).or_else(|| {
            sets.into_iter().find_map(|(size, naked, hidden)| {
                (houses().find_map(|house| self.naked_set(naked, size, house)))
                    .or_else(|| houses().find_map(|house| self.hidden_set(hidden, size, house)))
            })
        })
    }

    /// If a digit's places in one house all lie in another, the rest of that other loses it.
    fn locked(&self, base: usize, digit: Digit) -> Option<Step> {
        let places = self.places(base, digit);
        let cells = self.cells_at(base, places);
        let homes = self.homes[cells.clone().next()?.index()];
        (0..3).find_map(|kind| {
            let cover = homes[kind].0;
            let inside = cells.clone().try_fold(0, |inside, cell| {
                let (house, place) = self.homes[cell.index()][kind];
                (house == cover).then_some(inside | 1 << place)
            })?;
            let cover = usize::from(cover);
            let targets = self.places(cover, digit) & !inside;
            let technique =
                if base < self.side { Technique::Pointing } else { Technique::Claiming };
            (targets != 0).then(|| Step {
                cells: cells.clone().collect(),
                digits: DigitSet::only(digit),
                houses: vec![self.house(base)],
                covers: vec![self.house(cover)],
                eliminations: (self.cells_at(cover, targets).map(|cell| Candidate { cell, digit }))
                    .collect(),
                ..Step::new(self.shape(), technique)
            })
        })
    }

    fn naked_set(&self, technique: Technique, size: usize, house: usize) -> Option<Step> {
        let masks = self.members(house).iter().map(|cell| self.candidates[cell.index()].bits());
        find_set(masks, size, |places, digits| self.set_step(technique, house, places, digits))
    }

    fn hidden_set(&self, technique: Technique, size: usize, house: usize) -> Option<Step> {
        let masks = self.shape().digits().map(|digit| self.places(house, digit));
        find_set(masks, size, |digits, places| self.set_step(technique, house, places, digits))
    }

    /// Some cells of a house take exactly some digits: no other digit goes in them, and the
    /// digits go nowhere else.
    fn set_step(&self, technique: Technique, house: usize, at: u32, digits: u32) -> Option<Step> {
        let digits = DigitSet::from_bits(digits);
        let lost = self.members(house).iter().enumerate().flat_map(|(place, &cell)| {
            let held = self.candidates[cell.index()];
            let lost = if at >> place & 1 == 1 { held - digits } else { held & digits };
            lost.iter().map(move |digit| Candidate { cell, digit })
        });
        let eliminations: Vec<Candidate> = lost.collect();
        (!eliminations.is_empty()).then(|| Step {
            cells: self.cells_at(house, at).collect(),
            digits,
            houses: vec![self.house(house)],
            eliminations,
            ..Step::new(self.shape(), technique)
        })
    }
}

/// Shows `step` each choice of `size` masks with `size` bits between them, and those bits.
fn find_set(
    masks: impl Iterator<Item = u32>,
    size: usize,
    mut step: impl FnMut(u32, u32) -> Option<Step>,
) -> Option<Step> {
    let (mut table, mut usable) = ([0; Shape::MAX_SIDE], 0);
    for (index, mask) in masks.enumerate() {
        table[index] = mask;
        usable |= u32::from((2..=size).contains(&(mask.count_ones() as usize))) << index;
    }
    crate::classic::subsets(usable, size, |chosen| {
        let union = bits(chosen).fold(0, |union, index| union | table[index]);
        if union.count_ones() as usize == size { step(chosen, union) } else { None }
    })
}

impl Basics for Board {
    fn place_singles(&mut self) {
        let mut progress = true;
        while std::mem::take(&mut progress) {
            for slot in 0..self.places.len() + self.candidates.len() {
                let single = match slot.checked_sub(self.places.len()) {
                    Some(cell) => self.naked_single(Cell::new(cell)),
                    None => self.hidden_single(slot),
                };
                if let Some(single) = single {
                    self.place(single);
                    progress = true;
                }
            }
        }
    }

    fn eliminate(&mut self) -> bool {
        self.elimination().map(|step| self.apply(&step)).is_some()
    }

    fn is_full(&self) -> bool {
        self.grid.is_full()
    }

    fn is_broken(&self) -> bool {
        let options = |&cell: &Cell| match self.grid.get(cell) {
            Some(digit) => DigitSet::only(digit),
            None => self.candidates[cell.index()],
        };
        self.cells.chunks(self.side).any(|house| {
            let digits = house.iter().map(options).fold(DigitSet::EMPTY, |all, own| all | own);
            digits != self.shape().all_digits() || house.iter().map(options).any(DigitSet::is_empty)
        })
    }

    fn grid(&self) -> Grid {
        self.grid.clone()
    }
}
