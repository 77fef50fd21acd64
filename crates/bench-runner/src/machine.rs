//! The options that choose how the hardware is used. None of them changes a result.

use kakutei::{Backend, Workers};

use crate::interrupt;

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
    pub fn workers(&self) -> Workers<'static> {
        let workers = Workers::default().with_backend(self.backend.unwrap_or_default());
        self.threads.map_or(workers, |threads| workers.with_threads(threads.into()))
    }

    /// Workers that Ctrl-C stops. From now on it no longer kills the process.
    pub fn interruptible(&self) -> Workers<'static> {
        self.workers().with_stop(interrupt::stop())
    }
}
