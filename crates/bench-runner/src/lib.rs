//! The `kakutei` program. Its interface is the command line; for Rust code there is the library
//! `kakutei`.

#![forbid(unsafe_code)]

mod checkpoint;
mod checksum;
mod cli;
mod colour;
mod commands;
mod exit;
mod files;
mod filter;
mod identity;
mod input;
mod interrupt;
mod machine;
mod numbers;
mod output;
mod progress;
mod rating;
mod rows;
mod scale;
mod shard;

use std::process::ExitCode;

/// Runs the program on the arguments of the process.
pub fn main() -> ExitCode {
    exit::conclude(cli::Cli::from_process().command.run())
}
