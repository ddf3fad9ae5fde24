//! The reader and the writers, from outside.

mod binary;
mod common;
mod downloads;
mod fields;
mod layouts;
mod properties;
mod shared;
mod text;
