//! The library and the command line, used as their users would. One binary links once.

mod bench;
mod common;
mod datasets;
mod datasets_shared;
mod debugging;
mod explaining;
mod generating;
mod hodoku;
mod layout;
mod manual;
mod outputs;
mod planted;
mod rating;
mod release;
mod reported;
mod seeded;
mod shared_solving;
mod solving;
