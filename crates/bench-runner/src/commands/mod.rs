//! The subcommands. Each module has its arguments, `Args`, and `run`.

mod solve;

use anyhow::Result;

use crate::exit::Exit;

/// A subcommand with its arguments. Its description is that of its `Args`.
#[derive(Debug, clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    Solve(solve::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Solve(args) => solve::run(args),
        }
    }
}
