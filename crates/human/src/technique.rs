//! The names and ratings of the techniques.

use std::fmt;
use std::str::FromStr;

use crate::{ParseError, Score};

macro_rules! techniques {
    ($($variant:ident $name:literal $title:literal $tenths:literal,)*) => {
        /// A kind of deduction. The order is the one in which the scale tries them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ": `", $name, "`.")] $variant,)*
        }

        impl Technique {
            /// Every technique, in order.
            pub const ALL: &'static [Technique] = &[$(Technique::$variant),*];

            /// The name in flags and JSON, such as `x-wing`.
            pub const fn name(self) -> &'static str {
                match self { $(Technique::$variant => $name,)* }
            }

            /// The name at the head of an explanation, such as `X-Wing`.
            pub const fn title(self) -> &'static str {
                match self { $(Technique::$variant => $title,)* }
            }

            /// The lowest rating of a step of this kind. Larger patterns and longer chains add to it.
            pub const fn lowest_rating(self) -> Score {
                Score::from_tenths(match self { $(Technique::$variant => $tenths,)* })
            }
        }
    };
}

techniques! {
    FullHouse "full-house" "Full house" 10,
    HiddenSingle "hidden-single" "Hidden single" 12,
    DirectPointing "direct-pointing" "Direct pointing" 17,
    DirectClaiming "direct-claiming" "Direct claiming" 19,
    DirectHiddenPair "direct-hidden-pair" "Direct hidden pair" 20,
    NakedSingle "naked-single" "Naked single" 23,
    DirectHiddenTriple "direct-hidden-triple" "Direct hidden triple" 25,
    Pointing "pointing" "Pointing" 26,
    Claiming "claiming" "Claiming" 28,
    NakedPair "naked-pair" "Naked pair" 30,
    XWing "x-wing" "X-Wing" 32,
    HiddenPair "hidden-pair" "Hidden pair" 34,
    NakedTriple "naked-triple" "Naked triple" 36,
    Swordfish "swordfish" "Swordfish" 38,
    HiddenTriple "hidden-triple" "Hidden triple" 40,
    XyWing "xy-wing" "XY-Wing" 42,
    XyzWing "xyz-wing" "XYZ-Wing" 44,
    UniqueRectangle "unique-rectangle" "Unique rectangle" 45,
    UniqueLoop "unique-loop" "Unique loop" 46,
    NakedQuad "naked-quad" "Naked quad" 50,
    Jellyfish "jellyfish" "Jellyfish" 52,
    HiddenQuad "hidden-quad" "Hidden quad" 54,
    Bug "bug" "Bivalue universal grave" 56,
    AlignedPair "aligned-pair" "Aligned pair exclusion" 62,
    XCycle "x-cycle" "X-cycle" 65,
    YCycle "y-cycle" "Y-cycle" 65,
    XChain "x-chain" "X-chain" 66,
    MixedCycle "mixed-cycle" "Mixed cycle" 70,
    ForcingChain "forcing-chain" "Forcing chain" 70,
    AlignedTriple "aligned-triple" "Aligned triple exclusion" 75,
    Nishio "nishio" "Nishio" 75,
    CellChain "cell-chain" "Cell chain" 80,
    RegionChain "region-chain" "Region chain" 80,
    DynamicChain "dynamic-chain" "Dynamic chain" 85,
    DynamicChainPlus "dynamic-chain-plus" "Dynamic chain plus" 90,
    NestedChain "nested-chain" "Nested chain" 95,
}

impl Technique {
    /// Whether it is a full house, a hidden single or a naked single.
    pub const fn is_single(self) -> bool {
        matches!(self, Technique::FullHouse | Technique::HiddenSingle | Technique::NakedSingle)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case, with or without its hyphens.
impl FromStr for Technique {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Technique, ParseError> {
        let plain = |name: &str| {
            name.to_ascii_lowercase().replace(['-', '_', ' '], "").replace("triplet", "triple")
        };
        let (wanted, all) = (plain(text), Technique::ALL.iter().copied());
        all.clone().find(|technique| plain(technique.name()) == wanted).ok_or_else(|| {
            let names: Vec<&str> = all.map(Technique::name).collect();
            ParseError::new(text, format!("a technique: {}", names.join(", ")))
        })
    }
}

/// How many steps of each technique a solving path took.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TechniqueCounts([u16; Technique::ALL.len()]);

impl TechniqueCounts {
    pub(crate) fn add(&mut self, technique: Technique) {
        self.0[technique as usize] += 1;
    }

    /// The steps of one technique.
    pub fn get(&self, technique: Technique) -> usize {
        self.0[technique as usize].into()
    }

    /// The techniques used, in order, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Technique, usize)> + Clone {
        let counts = Technique::ALL.iter().map(|&technique| (technique, self.get(technique)));
        counts.filter(|&(_, count)| count > 0)
    }
}

impl Default for TechniqueCounts {
    fn default() -> Self {
        TechniqueCounts([0; _])
    }
}

impl fmt::Debug for TechniqueCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
