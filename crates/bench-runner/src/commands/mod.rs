//! The subcommands. Each module has its arguments, `Args`, which name its `files`, and `run`.

mod bench;
mod canon;
mod dedupe;
mod explain;
mod generate;
mod manual;
mod merge;
mod minimize;
mod morph;
mod print;
mod rate;
mod report;
mod search;
mod select;
mod serate;
mod solve;
mod split;
mod techniques;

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
    Split(split::Args),
    Select(select::Args),
    Minimize(minimize::Args),
    Morph(morph::Args),
    Search(search::Args),
    Merge(merge::Args),
    Serate(serate::Args),
    Bench(bench::Args),
    Techniques(techniques::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Rate(args) => args.files().check().and_then(|()| rate::run(args)),
            Self::Solve(args) => args.files().check().and_then(|()| solve::run(args)),
            Self::Generate(args) => args.files().check().and_then(|()| generate::run(args)),
            Self::Explain(args) => args.files().check().and_then(|()| explain::run(args)),
            Self::Report(args) => args.files().check().and_then(|()| report::run(args)),
            Self::Print(args) => args.files().check().and_then(|()| print::run(args)),
            Self::Canon(args) => args.files().check().and_then(|()| canon::run(args)),
            Self::Dedupe(args) => args.files().check().and_then(|()| dedupe::run(args)),
            Self::Split(args) => args.files().check().and_then(|()| split::run(args)),
            Self::Select(args) => args.files().check().and_then(|()| select::run(args)),
            Self::Minimize(args) => args.files().check().and_then(|()| minimize::run(args)),
            Self::Morph(args) => args.files().check().and_then(|()| morph::run(args)),
            Self::Search(args) => args.files().check().and_then(|()| search::run(args)),
            Self::Merge(args) => args.files().check().and_then(|()| merge::run(args)),
            Self::Serate(args) => args.files().check().and_then(|()| serate::run(args)),
            Self::Bench(args) => args.files().check().and_then(|()| bench::run(args)),
            Self::Techniques(args) => techniques::run(args),
            Self::Completions(args) => manual::completions(args),
            Self::Man(args) => manual::man(args),
        }
    }
}
