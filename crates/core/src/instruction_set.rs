//! Which vector instructions to use.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::x86;

/// A family of vector instructions. They are ordered by width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Plain Rust, for any CPU: 128 lanes.
    Portable,
    /// Arm NEON: 128 lanes.
    Neon,
    /// x86 AVX2: 256 lanes.
    Avx2,
    /// x86 AVX-512 (F, BW and VL): 512 lanes, or 256 where that is faster.
    Avx512,
}

impl InstructionSet {
    const ALL: [InstructionSet; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// The name that `NINEFOLD_SIMD` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The sets that this CPU has, narrowest first.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        Self::ALL.into_iter().filter(|&set| set.is_available())
    }

    /// Whether this CPU has the set, and the bit-counting instructions of its generation.
    #[inline]
    #[doc(hidden)]
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Neon => {
                cfg!(all(
                    target_arch = "aarch64",
                    target_endian = "little",
                    target_feature = "neon"
                ))
            }
            Self::Avx2 => x86::has_avx2(),
            Self::Avx512 => x86::has_avx512(),
        }
    }

    /// The cap in the environment variable `NINEFOLD_SIMD`, if it is set and not empty.
    pub fn cap_from_env() -> Result<Option<InstructionSet>, UnknownInstructionSet> {
        let cap = std::env::var_os("NINEFOLD_SIMD").filter(|cap| !cap.is_empty());
        cap.map(|cap| cap.to_string_lossy().parse()).transpose()
    }

    /// The widest set that this CPU has and `NINEFOLD_SIMD` allows. An unknown name caps nothing;
    /// [`cap_from_env`](Self::cap_from_env) reports it.
    #[inline]
    pub fn preferred() -> InstructionSet {
        static PREFERRED: OnceLock<InstructionSet> = OnceLock::new();
        *PREFERRED.get_or_init(|| {
            Self::best_up_to(Self::cap_from_env().ok().flatten().unwrap_or(Self::Avx512))
        })
    }

    /// The widest set that this CPU has, up to `cap`.
    #[doc(hidden)]
    pub fn best_up_to(cap: InstructionSet) -> InstructionSet {
        Self::available().filter(|&set| set <= cap).last().unwrap_or(Self::Portable)
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InstructionSet {
    type Err = UnknownInstructionSet;

    fn from_str(name: &str) -> Result<InstructionSet, UnknownInstructionSet> {
        let named = Self::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| UnknownInstructionSet(name.to_owned()))
    }
}

/// A name that is no [`InstructionSet`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownInstructionSet(String);

impl fmt::Display for UnknownInstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not an instruction set; use avx512, avx2, neon or portable", self.0)
    }
}

impl std::error::Error for UnknownInstructionSet {}
