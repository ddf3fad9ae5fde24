//! Digits and sets of digits.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// One of the symbols that fill a grid: 1 to 25, written `1`–`9` and then `A`–`P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to 25.
    #[inline]
    pub const fn new(value: u8) -> Option<Digit> {
        match NonZeroU8::new(value) {
            Some(digit) if value <= 25 => Some(Digit(digit)),
            _ => None,
        }
    }

    /// The digit `index + 1`.
    ///
    /// # Panics
    /// If `index` is 25 or more.
    #[inline]
    pub const fn from_index(index: usize) -> Digit {
        assert!(index < 25, "a digit's index is below 25");
        Digit(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The value less one, for indexing tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The character for a cell's value.
#[inline]
pub(crate) fn symbol(value: u8) -> u8 {
    // Arithmetic, unlike a table, compiles to vector instructions.
    value + b'0' - 2 * u8::from(value == 0) + 7 * u8::from(value > 9)
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(symbol(self.get())).fmt(f)
    }
}

/// A set of digits. Bit `d - 1` stands for digit `d`; a 25×25 grid rules out `u16`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(u32);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: DigitSet = DigitSet(0);

    /// The set with digit `d` for each bit `d - 1`. Bits past the 25th are dropped.
    #[inline]
    pub const fn from_bits(bits: u32) -> DigitSet {
        DigitSet(bits & ((1 << 25) - 1))
    }

    /// The set that holds `digit` alone.
    #[inline]
    pub const fn only(digit: Digit) -> DigitSet {
        DigitSet(1 << digit.index())
    }

    /// The set as bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// How many digits the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `digit`.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 == 1
    }

    /// Adds `digit`.
    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        *self |= DigitSet::only(digit);
    }

    /// Takes `digit` out.
    #[inline]
    pub fn remove(&mut self, digit: Digit) {
        *self -= DigitSet::only(digit);
    }

    /// The lowest digit.
    #[inline]
    pub fn first(self) -> Option<Digit> {
        Digit::new(self.0.trailing_zeros() as u8 + 1)
    }

    /// The digit, if the set holds exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        self.first().filter(|_| self.0.is_power_of_two())
    }

    /// The digits, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Digit> + Clone {
        std::iter::from_fn(move || {
            let digit = self.first()?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign_op:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $op for DigitSet {
            type Output = DigitSet;
            #[inline]
            fn $method(self, other: DigitSet) -> DigitSet {
                let ($a, $b) = (self.0, other.0);
                DigitSet($bits)
            }
        }
        impl $assign_op for DigitSet {
            #[inline]
            fn $assign(&mut self, other: DigitSet) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> DigitSet {
        digits.into_iter().fold(DigitSet::EMPTY, |set, digit| set | DigitSet::only(digit))
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}
