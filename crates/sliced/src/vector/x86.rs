//! AVX2 and AVX-512 vectors.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Piece, Vector};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

/// The two widths differ only in the names of their intrinsics.
macro_rules! vector {
    ($name:ident, $features:literal: $splat:ident, $and_not:ident, $left:ident, $right:ident,
     $zip_low:ident, $zip_high:ident) => {
        impl Vector for $name {
            #[inline(always)]
            fn enable<R>(stage: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                #[inline(never)]
                fn enabled<R>(stage: impl FnOnce() -> R) -> R {
                    stage()
                }
                // SAFETY: `dispatch` checked the CPU.
                unsafe { enabled(stage) }
            }

            #[inline(always)]
            fn splat(byte: u8) -> Self {
                // SAFETY: `dispatch` checked the CPU.
                $name(unsafe { $splat(byte as i8) })
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                // SAFETY: `dispatch` checked the CPU.
                $name(unsafe { $and_not(other.0, self.0) })
            }

            #[inline(always)]
            fn shift_left(self, bits: u8) -> Self {
                // SAFETY: `dispatch` checked the CPU.
                $name(unsafe { $left(self.0, _mm_cvtsi32_si128(bits.into())) })
            }

            #[inline(always)]
            fn shift_right(self, bits: u8) -> Self {
                // SAFETY: `dispatch` checked the CPU.
                $name(unsafe { $right(self.0, _mm_cvtsi32_si128(bits.into())) })
            }

            #[inline(always)]
            fn zip(self, other: Self) -> (Self, Self) {
                // SAFETY: `dispatch` checked the CPU.
                unsafe { ($name($zip_low(self.0, other.0)), $name($zip_high(self.0, other.0))) }
            }

            #[inline(always)]
            fn look_up(table: Piece, indices: Piece) -> Piece {
                // SAFETY: `dispatch` checked the CPU for AVX2, which includes SSSE3.
                cast(unsafe { _mm_shuffle_epi8(cast(table), cast(indices)) })
            }

            #[inline(always)]
            fn pack(bytes: Piece) -> u16 {
                // SAFETY: every x86-64 CPU has SSE2.
                unsafe { _mm_movemask_epi8(cast(bytes)) as u16 }
            }
        }
    };
}

register!(Avx2(__m256i): _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
vector!(Avx2, "avx2,bmi1,bmi2,popcnt":
    _mm256_set1_epi8, _mm256_andnot_si256, _mm256_sll_epi64, _mm256_srl_epi64,
    _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);

register!(Avx512(__m512i): _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);
vector!(Avx512, "avx512f,avx512bw,avx2,bmi1,bmi2,popcnt":
    _mm512_set1_epi8, _mm512_andnot_si512, _mm512_sll_epi64, _mm512_srl_epi64,
    _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
