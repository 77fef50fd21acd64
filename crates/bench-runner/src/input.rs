//! The input files of a command, and how to read them.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kakutei::Input;
use kakutei_formats::{Encoding, Format, ReadOptions, Reader};

use crate::exit::say;
use crate::identity::Identity;

/// Whether an argument names an input that can be read only once, such as a pipe.
pub fn is_stream(argument: &Path) -> bool {
    argument == Path::new("-") || argument.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// The input files, and how to read them.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct InputArgs {
    /// Files in any common format, or puzzles; none, or `-`, is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// The input's format: text, lines, csv, json, xml, parquet, numpy or excel [default: by content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub format: Option<Format>,

    /// The column or key that holds the puzzle: a name, or a number from 1 [default: by content]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub column: Option<String>,

    /// The input's encoding, such as windows-1252, shift_jis or utf-16le [default: by content]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub encoding: Option<Encoding>,
}

impl InputArgs {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions::default()
            .with_format(self.format)
            .with_column(self.column.as_deref())
            .with_encoding(self.encoding)
    }

    /// The inputs, with `-` for standard input.
    pub fn arguments(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Looks at the start of every input, so that a missing or unreadable one fails the run at once.
    pub fn open(&self) -> Result<Input> {
        self.open_with(&self.read_options())
    }

    pub fn open_with(&self, options: &ReadOptions) -> Result<Input> {
        let arguments = self.arguments();
        let stdin_uses = arguments.iter().filter(|&argument| argument == Path::new("-")).count();
        ensure!(stdin_uses <= 1, "standard input can be read only once");
        if stdin_uses == 1 && io::stdin().is_terminal() {
            say("reading puzzles from the terminal; end with Ctrl-D");
        }

        Ok(Input::open_with(arguments, options, Reader::from_argument)?)
    }

    /// Adds the options that decide what is read.
    pub fn describe(&self, identity: Identity) -> Identity {
        identity
            .with_optional("--format", self.format)
            .with_optional("--column", self.column.as_ref())
            .with_optional("--encoding", self.encoding)
    }
}
