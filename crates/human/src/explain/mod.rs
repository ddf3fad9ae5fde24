//! Positions, and their steps in words and pictures. Rating uses none of this.

mod chain_words;
mod highlights;
mod marks;
mod mistake;
mod phrases;
mod picture;
mod position;
mod step_picture;
mod steps;
mod words;

pub use mistake::Mistake;
pub use ninefold_core::MarksError;
pub use position::Position;
pub use steps::Steps;
pub use words::Words;
