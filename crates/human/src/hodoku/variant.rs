//! The forms of a technique that have names of their own.

use std::fmt;
use std::str::FromStr;

use super::technique::{Technique, plain};
use crate::ParseError;

macro_rules! variants {
    ($($variant:ident $name:literal $title:literal $of:pat,)*) => {
        /// A form of a technique. It scores as the technique does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $(#[doc = concat!($title, ": `", $name, "`.")] $variant,)*
        }

        impl Variant {
            /// Every variant.
            pub const ALL: &'static [Variant] = &[$(Variant::$variant),*];

            /// The name in flags and JSON, such as `continuous-nice-loop`.
            pub const fn name(self) -> &'static str {
                match self { $(Variant::$variant => $name,)* }
            }

            /// The name that HoDoKu shows, such as `Continuous Nice Loop`.
            pub const fn title(self) -> &'static str {
                match self { $(Variant::$variant => $title,)* }
            }

            fn is_form_of(self, technique: Technique) -> bool {
                use Technique::*;
                match self { $(Variant::$variant => matches!(technique, $of),)* }
            }
        }
    };
}

variants! {
    DualTwoStringKite "dual-two-string-kite" "Dual 2-String Kite" TwoStringKite,
    DualEmptyRectangle "dual-empty-rectangle" "Dual Empty Rectangle" EmptyRectangle,
    Siamese "siamese" "Siamese" FinnedXWing | SashimiXWing | FinnedSwordfish | SashimiSwordfish
        | FinnedJellyfish | SashimiJellyfish | FinnedFrankenXWing | FinnedFrankenSwordfish
        | FinnedFrankenJellyfish | FinnedMutantXWing | FinnedMutantSwordfish
        | FinnedMutantJellyfish,
    Trap "simple-colors-trap" "Simple Colors Trap" SimpleColors,
    Wrap "simple-colors-wrap" "Simple Colors Wrap" SimpleColors,
    MultiColors1 "multi-colors-1" "Multi Colors 1" MultiColors,
    MultiColors2 "multi-colors-2" "Multi Colors 2" MultiColors,
    ContinuousLoop "continuous-nice-loop" "Continuous Nice Loop" NiceLoop,
    DiscontinuousLoop "discontinuous-nice-loop" "Discontinuous Nice Loop" NiceLoop,
    Aic "aic" "AIC" NiceLoop,
    GroupedContinuousLoop "grouped-continuous-nice-loop" "Grouped Continuous Nice Loop" GroupedNiceLoop,
    GroupedDiscontinuousLoop "grouped-discontinuous-nice-loop" "Grouped Discontinuous Nice Loop" GroupedNiceLoop,
    GroupedAic "grouped-aic" "Grouped AIC" GroupedNiceLoop,
}

/// The steps to look for: those of a technique, or of one variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A technique in all its forms.
    Technique(Technique),
    /// One form alone.
    Variant(Variant),
}

impl Kind {
    /// Whether a search for this technique can find such steps.
    pub(super) fn involves(self, technique: Technique) -> bool {
        match self {
            Kind::Technique(own) => own == technique,
            Kind::Variant(variant) => variant.is_form_of(technique),
        }
    }
}

impl From<Technique> for Kind {
    fn from(technique: Technique) -> Kind {
        Kind::Technique(technique)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kind::Technique(technique) => technique.name(),
            Kind::Variant(variant) => variant.name(),
        })
    }
}

/// Reads the name or title of either.
impl FromStr for Kind {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Kind, ParseError> {
        let is_meant = |own: &&Variant| [own.name(), own.title()].map(plain).contains(&plain(text));
        match Variant::ALL.iter().find(is_meant) {
            Some(&variant) => Ok(Kind::Variant(variant)),
            None => text.parse().map(Kind::Technique),
        }
    }
}
