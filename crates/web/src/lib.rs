//! The engine as the browser game sees it. The game itself is in `site/`.
//!
//! Each function answers in JSON, whose types `site/js/types.d.ts` describes, or fails with a
//! sentence for the player. A grid is 81 characters, and a cell is its index from 0 to 80.

mod explanation;
mod paste;
mod puzzle;

use serde::Serialize;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::explanation::Explanation;
use crate::puzzle::Puzzle;

/// Makes a puzzle of a level.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn generate(level: &str, seed: u64) -> Result<String, String> {
    json(&Puzzle::generate(level, seed)?)
}

/// Finds the grid in pasted text, proper or not.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn read(text: &str) -> Result<String, String> {
    json(&paste::read(text)?.to_string())
}

/// Finds the puzzle in pasted text, proves it proper, and rates it.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn open(text: &str) -> Result<String, String> {
    json(&Puzzle::prove(&paste::read(text)?)?)
}

/// The player's first mistake or else the next step, or `null` if no technique applies.
///
/// Bit `d - 1` of a cell's notes stands for digit `d`. A cell with no notes may hold anything.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn explain(givens: &str, values: &str, notes: &[u16]) -> Result<String, String> {
    json(&Explanation::next(&paste::read(givens)?, &paste::read(values)?, notes)?)
}

fn json(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}
