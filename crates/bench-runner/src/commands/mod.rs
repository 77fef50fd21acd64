//! The subcommands. Each module has its arguments, `Args`, and `run`.

mod bench;
mod canon;
mod dedupe;
mod explain;
mod generate;
mod manual;
mod merge;
mod print;
mod rate;
mod report;
mod serate;
mod solve;

use anyhow::Result;

use crate::exit::Exit;

/// A subcommand with its arguments. Its description is that of its `Args`.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    Rate(rate::Args),
    Solve(solve::Args),
    Generate(generate::Args),
    Explain(explain::Args),
    Report(report::Args),
    Print(print::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Merge(merge::Args),
    Serate(serate::Args),
    Bench(bench::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Rate(args) => rate::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Report(args) => report::run(args),
            Self::Print(args) => print::run(args),
            Self::Completions(args) => manual::completions(args),
            Self::Man(args) => manual::man(args),
            Self::Canon(args) => canon::run(args),
            Self::Dedupe(args) => dedupe::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Serate(args) => serate::run(args),
            Self::Bench(args) => bench::run(args),
        }
    }
}
