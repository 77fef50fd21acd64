//! The `kakutei` program. Its interface is the command line; for Rust code, the libraries are
//! `kakutei-core`, `kakutei-techniques`, `kakutei-generator` and `kakutei-formats`.

#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports)]

mod checksum;
mod cli;
mod colour;
mod commands;
mod exit;
mod input;
mod interrupt;
mod machine;
mod output;
mod pipeline;
mod progress;
mod rated;
mod rows;

use std::process::ExitCode;

use clap::Parser;

/// Runs the program on the arguments of the process.
pub fn main() -> ExitCode {
    exit::conclude(cli::Cli::parse().command.run())
}
