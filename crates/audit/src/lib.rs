//! The audit of a dataset: improper puzzles, wrong solutions, duplicates and leaks.
