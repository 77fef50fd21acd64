//! The `kakutei` program. Its interface is the command line; for Rust code, the libraries are
//! `kakutei-core`, `kakutei-techniques`, `kakutei-generator` and `kakutei-formats`.

#![forbid(unsafe_code)]

mod checkpoint;
mod checksum;
mod cli;
mod colour;
mod commands;
mod exit;
mod identity;
mod input;
mod interrupt;
mod machine;
mod numbers;
mod output;
mod pipeline;
mod progress;
mod rated;
mod rows;
mod shard;
mod summary;

use std::process::ExitCode;

/// Runs the program on the arguments of the process.
pub fn main() -> ExitCode {
    exit::conclude(cli::Cli::from_process().command.run())
}
