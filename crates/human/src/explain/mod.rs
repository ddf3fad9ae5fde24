//! Positions, and their steps in words and pictures. Rating uses none of this.

pub(crate) mod chain_picture;
pub(crate) mod chain_words;
pub(crate) mod eureka;
pub(crate) mod highlights;
mod marks;
mod mistake;
pub(crate) mod phrases;
mod picture;
mod position;
mod step_picture;
mod steps;
mod words;

pub use chain_picture::Frame;
pub use mistake::Mistake;
pub use ninefold_core::MarksError;
pub use position::Position;
pub use steps::Steps;
pub use words::Words;
