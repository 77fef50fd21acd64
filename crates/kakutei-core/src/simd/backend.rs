//! Detection of the CPU's instruction sets, and dispatch to code compiled for them.

use std::fmt;
use std::str::FromStr;

use super::Kernel;
use super::portable::Portable;

/// An instruction set that this CPU is known to have. Results never depend on it.
///
/// ```
/// use kakutei_core::simd::Backend;
///
/// assert_eq!("portable".parse(), Ok(Backend::PORTABLE));
/// assert!(Backend::available().any(|backend| backend == Backend::best()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backend(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Level {
    Portable,
    Avx2,
    Avx512,
    Simd128,
    #[cfg(test)]
    Model,
}

impl Level {
    const ALL: [Self; 4] = [Self::Portable, Self::Simd128, Self::Avx2, Self::Avx512];

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Simd128 => "simd128",
            #[cfg(test)]
            Self::Model => "model",
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn is_detected(self) -> bool {
        use std::arch::is_x86_feature_detected as has;
        match self {
            Self::Avx2 => {
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
            }
            Self::Avx512 => {
                Self::Avx2.is_detected() && has!("avx512f") && has!("avx512bw") && has!("avx512vl")
            }
            Self::Portable => true,
            Self::Simd128 => false,
            #[cfg(test)]
            Self::Model => true,
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn is_detected(self) -> bool {
        let has_simd128 = cfg!(all(target_arch = "wasm32", target_feature = "simd128"));
        self == Self::Portable || self == Self::Simd128 && has_simd128
    }
}

impl Backend {
    /// The backend that runs on any CPU.
    pub const PORTABLE: Self = Self(Level::Portable);

    /// The backends that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Level::ALL.into_iter().filter(|level| level.is_detected()).map(Self)
    }

    /// Those that are [available](Self::available), and one that stands in for AVX-512.
    #[cfg(test)]
    pub(crate) fn tested() -> impl Iterator<Item = Self> {
        Self::available().chain([Self(Level::Model)])
    }

    /// The fastest backend that this CPU can run.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// Runs plain Rust compiled for AVX2, BMI and POPCNT, if the backend includes them.
    ///
    /// Only what is inlined into `work` benefits, so mark it and its callees `#[inline(always)]`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn accelerate<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if matches!(self.0, Level::Avx2 | Level::Avx512) {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: a backend of these levels exists only once these features were detected.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    /// Runs the kernel on this backend's vectors.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: a backend of this level exists only once its features were detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { super::avx512::run(kernel) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { super::avx2::run(kernel) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            level if level == Level::Simd128 || cfg!(kakutei_small) => {
                kernel.run::<super::simd128::Simd128>()
            }
            #[cfg(test)]
            Level::Model => kernel.run::<super::model::Model>(),
            _ => kernel.run::<Portable>(),
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        let plain = name.replace('-', "");
        match Level::ALL.into_iter().find(|level| plain.eq_ignore_ascii_case(level.name())) {
            Some(level) if level.is_detected() => Ok(Self(level)),
            Some(level) => Err(BackendError::Unsupported(level.name())),
            None => Err(BackendError::Unknown(name.to_owned())),
        }
    }
}

/// Why a backend cannot be had by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// No backend has this name.
    #[error("unknown backend `{0}`; the backends are auto, portable, avx2, avx512 and simd128")]
    Unknown(String),
    /// The CPU lacks the instructions.
    #[error("this CPU cannot run the {0} backend")]
    Unsupported(&'static str),
}
