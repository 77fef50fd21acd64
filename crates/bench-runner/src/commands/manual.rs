//! `kakutei completions` and `kakutei man`, both made from the definition of the command line.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::Cli;
use crate::exit::Exit;
use crate::output::Output;

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  kakutei completions bash > ~/.local/share/bash-completion/completions/kakutei
  kakutei completions fish > ~/.config/fish/completions/kakutei.fish
  source <(kakutei completions zsh)";

const MAN_EXAMPLES: &str = "\
Examples:
  kakutei man | man -l -
  kakutei man rate | man -l -
  kakutei man --dir ~/.local/share/man/man1";

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

/// Print a man page, or install them all
#[derive(Debug, clap::Args)]
#[command(after_help = MAN_EXAMPLES)]
pub struct ManArgs {
    /// The command whose page to print [default: the overview]
    command: Option<String>,

    /// Write every page into DIR
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    dir: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs) -> Result<Exit> {
    // Into memory first, since clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "kakutei", &mut script);
    Output::write_whole(None, &script)?;
    Ok(Exit::Fine)
}

pub fn man(args: ManArgs) -> Result<Exit> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    if let Some(dir) = args.dir {
        fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        for command in [&program].into_iter().chain(program.get_subcommands()) {
            let path = dir.join(Man::new(command.clone()).get_filename());
            Output::write_whole(Some(&path), &page(command)?)?;
        }
    } else {
        let command = match &args.command {
            Some(name) => program
                .find_subcommand(name)
                .with_context(|| format!("there is no command `{name}`; see kakutei --help"))?,
            None => &program,
        };
        Output::write_whole(None, &page(command)?)?;
    }
    Ok(Exit::Fine)
}

fn page(command: &clap::Command) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    let source = concat!("kakutei ", env!("CARGO_PKG_VERSION"));
    Man::new(command.clone().after_help(None::<&str>)).source(source).render(&mut page)?;

    // clap_mangen would run the examples, and whatever follows them, together as one section.
    let closing = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut sections = Roff::new();
    for paragraph in closing.split("\n\n") {
        let (heading, body) = paragraph.split_once(':').unwrap_or(("Notes", paragraph));
        sections.control("SH", [heading.to_uppercase().as_str()]).control("nf", []);
        for line in body.trim().lines() {
            sections.text([roman(line.trim_start())]);
        }
        sections.control("fi", []);
    }
    sections.to_writer(&mut page)?;
    Ok(page)
}
