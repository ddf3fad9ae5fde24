//! The x86 features behind each instruction set. One list serves the check of the CPU and the
//! code that relies on that check, so that the two cannot drift apart.

macro_rules! features {
    ($check:ident, $enable:ident: $($feature:tt),+) => {
        /// Whether this CPU has every feature of the set.
        #[inline]
        pub(crate) fn $check() -> bool {
            #[cfg(target_arch = "x86_64")]
            return $(std::arch::is_x86_feature_detected!($feature))&&+;
            #[cfg(not(target_arch = "x86_64"))]
            false
        }

        /// Compiles a function with every feature of the set.
        #[macro_export]
        macro_rules! $enable {
            ($function:item) => {
                $(#[target_feature(enable = $feature)])+
                $function
            };
        }
    };
}

features!(has_avx2, with_avx2: "avx2", "bmi1", "bmi2", "popcnt");
features!(has_avx512, with_avx512: "avx512f", "avx512bw", "avx512vl", "avx2", "bmi1", "bmi2", "popcnt");

/// An x86 CPU's family and model, numbered as Linux does.
pub fn model() -> Option<(u32, u32)> {
    #[cfg(target_arch = "x86_64")]
    {
        let version = std::arch::x86_64::__cpuid(1).eax;
        let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        Some((family, version >> 12 & 0xf0 | version >> 4 & 0xf))
    }
    #[cfg(not(target_arch = "x86_64"))]
    None
}
