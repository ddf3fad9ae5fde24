//! Telling whether two grids are the same in disguise.
//!
//! ```
//! use ninefold::equiv::{Equivalence, equivalence};
//!
//! let (a, b) = ("1..4..1..3..4..3".parse()?, "..3.2..4.2..4..3".parse()?);
//! let Equivalence::Equivalent(witness) = equivalence(&a, &b) else { panic!("they differ") };
//! assert_eq!(witness.apply(&a), b);
//! # Ok::<(), ninefold::GridError>(())
//! ```

pub use ninefold_equiv::{
    Canonical, Derivation, Equivalence, Transformation, canonical, derive, equivalence,
};
