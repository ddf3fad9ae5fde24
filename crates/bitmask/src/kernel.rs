//! Compiles plain code once for each instruction set, and picks among them at run time.

use ninefold_core::InstructionSet;

/// Runs `kernel` with the instructions of `set`, if this CPU has them. The kernel and all that it
/// calls must be `#[inline(always)]`, or they keep the instructions of any CPU.
#[inline(always)]
pub(crate) fn run_on<R>(set: InstructionSet, kernel: impl FnOnce() -> R) -> R {
    match set {
        // SAFETY: the guard checks the CPU for every feature that the function enables.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 if set.is_available() => unsafe { avx512(kernel) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 if set.is_available() => unsafe { avx2(kernel) },
        _ => kernel(),
    }
}

#[cfg(target_arch = "x86_64")]
ninefold_core::with_avx512! {
    fn avx512<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

#[cfg(target_arch = "x86_64")]
ninefold_core::with_avx2! {
    fn avx2<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}
