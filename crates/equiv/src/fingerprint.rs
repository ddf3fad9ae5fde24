//! A cheap number that no transformation changes.
//!
//! Each clue starts with a colour. A round sums the colours in every row, column, band, stack, box
//! and digit, and gives each clue a new colour from the sums that it belongs to. Sums ignore order,
//! and rows and columns are treated alike, so equivalent grids end with the same colours.

use ninefold_core::{Grid, Shape};

/// A number that equivalent grids share, and other grids seldom do. It works at every size.
///
/// Equal fingerprints prove nothing: follow them with [`canonical`](crate::canonical()). The value
/// may change between releases, so do not store it.
pub fn fingerprint(grid: &Grid) -> u64 {
    match grid.as_classic() {
        Some(_) => refine::<81>(grid, Shape::CLASSIC),
        None => refine::<{ Shape::MAX_SIDE.pow(2) }>(grid, grid.shape()),
    }
}

/// The sums of one round share a table; a clue names the six that it belongs to.
const ROW: u8 = 0;
const COLUMN: u8 = 25;
const BAND: u8 = 50;
const STACK: u8 = 75;
const BOX: u8 = 100;
const DIGIT: u8 = 125;

/// Inlined so that the 9×9 call divides by constants.
#[inline(always)]
fn refine<const CELLS: usize>(grid: &Grid, shape: Shape) -> u64 {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let values = &grid.values()[..shape.cell_count()];
    let (mut cells, mut count) = ([0u16; CELLS], 0);
    for (cell, &value) in values.iter().enumerate() {
        cells[count] = cell as u16;
        count += usize::from(value != 0);
    }
    // In a grid that is nearly full all houses look alike, and rounds alone tell nothing apart.
    let dense = count * 4 > values.len() * 3 && grid.clash().is_none();
    let start = if dense { cycle_colours::<CELLS>(values, shape) } else { [0; CELLS] };
    let (mut members, mut colours) = ([[0u8; 6]; CELLS], [0; CELLS]);
    let (members, colours) = (&mut members[..count], &mut colours[..count]);
    for ((sums, colour), &cell) in members.iter_mut().zip(&mut *colours).zip(&cells) {
        let cell = usize::from(cell);
        let (row, column) = (cell / side, cell % side);
        let (band, stack) = (row / height, column / width);
        *sums = [
            ROW + row as u8,
            COLUMN + column as u8,
            BAND + band as u8,
            STACK + stack as u8,
            BOX + (band * height + stack) as u8,
            DIGIT + values[cell],
        ];
        *colour = mix(1 + u32::from(start[cell]));
    }
    // Few clues are slow to tell their neighbours apart, but their rounds are cheap.
    for _ in 0..if count * 3 < values.len() { 3 } else { 2 } {
        recolour(members, colours);
    }
    let squares = colours.iter().map(|&colour| u64::from(colour).pow(2));
    let total = squares.fold((height * 32 + width) as u64, u64::wrapping_add);
    (total ^ total >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn recolour(members: &[[u8; 6]], colours: &mut [u32]) {
    let mut sums = [0u32; 256];
    for (member, &colour) in members.iter().zip(&*colours) {
        for &sum in member {
            sums[usize::from(sum)] = sums[usize::from(sum)].wrapping_add(colour);
        }
    }
    for (member, colour) in members.iter().zip(colours) {
        let [row, column, band, stack, house, digit] = member.map(|sum| sums[usize::from(sum)]);
        let across = (row ^ band.rotate_left(7)) | 1;
        let down = (column ^ stack.rotate_left(7)) | 1;
        *colour = mix(across.wrapping_mul(down) ^ house.rotate_left(11) ^ digit ^ *colour >> 3);
    }
}

fn mix(colour: u32) -> u32 {
    let product = u64::from(colour ^ 0x5bd1_e995) * 0x9e37_79b1;
    (product ^ product >> 32) as u32
}

/// Two rows of a band map each digit to the one across from it, and so do two columns of a stack.
/// A cell's colour says which short cycles of those maps its digit lies on.
#[inline(always)]
fn cycle_colours<const CELLS: usize>(values: &[u8], shape: Shape) -> [u16; CELLS] {
    let side = shape.side();
    let mut colours = [0u16; CELLS];
    for (size, across, along) in [(shape.box_height(), side, 1), (shape.box_width(), 1, side)] {
        for first in 0..side {
            for second in first + 1..(first / size + 1) * size {
                let pairs = (0..side).map(|at| [first, second].map(|to| to * across + at * along));
                let mut next = [0u8; 32];
                for [from, to] in pairs.clone() {
                    next[usize::from(values[from] % 32)] = values[to];
                }
                // A blank ends a walk.
                next[0] = 0;
                for [from, to] in pairs {
                    let (digit, mut walker, mut colour) = (values[from], values[to], 0);
                    for weight in [1, 16, 256] {
                        walker = next[usize::from(walker % 32)];
                        colour += weight * u16::from((walker == digit) & (digit != 0));
                    }
                    colours[from] += colour;
                    colours[to] += colour;
                }
            }
        }
    }
    colours
}
