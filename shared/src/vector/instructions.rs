//! Asking the processor what it can run.

#![allow(unsafe_code)]

/// What a kernel may use. A solver makes the same search with either.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    /// Those that every processor of the target has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Instructions {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Self::Avx2(Avx2(()));
        }
        Self::Portable
    }
}

impl Default for Instructions {
    fn default() -> Self {
        Self::best()
    }
}

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(pub(super) ());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// Runs `work`. As much of it as is inlined is compiled for these instructions.
    #[inline(always)]
    pub fn accelerate<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves the features.
        unsafe { with_features(work) }
    }
}
