//! The options that choose how the hardware is used. None of them changes a result.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

use kakutei_core::simd::Backend;
use kakutei_techniques::RateOptions;

/// Far more than any machine has cores; beyond it a typing slip would exhaust the system.
pub const MAX_THREADS: i64 = 4096;

/// `--threads` and `--backend`.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineArgs {
    /// Threads to work on [default: all cores]
    #[arg(short = 'j', long, value_name = "N", env = "KAKUTEI_THREADS")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,

    /// SIMD instructions to use: auto, portable, avx2 or avx512 [default: auto]
    #[arg(long, value_name = "NAME", env = "KAKUTEI_BACKEND")]
    pub backend: Option<Backend>,
}

impl MachineArgs {
    /// The number of threads to work on.
    pub fn threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or_else(|| *CORES, usize::from)
    }

    /// The instruction set to use.
    pub fn backend(&self) -> Backend {
        self.backend.unwrap_or_default()
    }

    /// The options, made to use the backend, and any idle threads of the current rayon pool.
    pub fn equip(&self, mut options: RateOptions) -> RateOptions {
        options.backend = self.backend();
        options.parallel = self.threads() > 1;
        options
    }
}
