//! `--output`, and the options for the form of its rows.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use kakutei::Value;
use kakutei::internal::{Encoding, TextEncoder};

use super::compress::Codec;
use super::{Output, OutputFormat, regular_target};
use crate::exit::say;
use crate::identity::Identity;

/// `--output` and the options for the form of its rows.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to FILE, replacing it only once the run is complete; .gz and .zst are compressed
    #[arg(short, long, value_name = "FILE", value_parser = report_path())]
    pub output: Option<PathBuf>,

    /// The form of the rows [default: by FILE's extension, or else csv]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub output_format: Option<OutputFormat>,

    /// Put no apostrophe before text that a spreadsheet would run as a formula
    #[arg(long)]
    pub no_formula_guard: bool,

    /// Show no progress bar and no summary; bad rows and errors are still reported
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputArgs {
    /// The format asked for, by the option or by the file name.
    pub fn format(&self) -> OutputFormat {
        self.output_format.or_else(|| promised_format(self.output.as_deref())).unwrap_or_default()
    }

    pub fn encoding(&self) -> Encoding {
        let text = |format| Encoding::Text { format, guards_formulas: !self.no_formula_guard };
        self.format().of_rows().map_or(Encoding::Arrow, text)
    }

    /// Refuses, before any work, what the format cannot do.
    pub fn check(&self, resumes: bool, is_shard: bool) -> Result<()> {
        if self.format() != OutputFormat::Parquet {
            return Ok(());
        }
        ensure!(cfg!(feature = "parquet"), "this build writes no Parquet; use .csv or .jsonl");
        ensure!(
            !resumes,
            "--resume cannot carry on a Parquet file, which is unreadable until it is whole; write .csv.zst, or use kakutei.dask"
        );
        ensure!(
            !is_shard,
            "--shard cannot write Parquet, since `merge` joins lines of text; write .csv.zst, or use kakutei.dask"
        );
        ensure!(
            self.output.as_deref().and_then(Codec::of).is_none(),
            "Parquet is compressed already; leave out .gz or .zst"
        );
        let is_on_screen =
            regular_target(self.output.as_deref()).is_none() && io::stdout().is_terminal();
        ensure!(!is_on_screen, "Parquet is no text for a terminal; give -o FILE");
        Ok(())
    }

    /// Says that a `.json` file holds JSON Lines, unless that was asked for.
    pub fn note_format(&self) {
        let is_json = self.output.as_deref().and_then(extension).is_some_and(|name| name == "json");
        if is_json && self.output_format.is_none() && !self.quiet {
            say(
                "note: the file holds JSON Lines, an object on each line; --output-format json writes one array",
            );
        }
    }

    /// Adds the options that shape the rows.
    pub fn describe(&self, identity: Identity) -> Identity {
        identity
            .with("--output-format", self.format())
            .with("--no-formula-guard", self.no_formula_guard)
    }

    /// Writes a small table, and completes the output.
    pub fn write_table<'a>(
        &self,
        mut output: Output,
        names: &[&str],
        rows: impl Iterator<Item = Vec<Value<'a>>>,
    ) -> Result<()> {
        let names = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
        let format = self.format().of_rows().context("this table is written as csv or jsonl")?;
        let encoder = TextEncoder::new(format, &names, !self.no_formula_guard);
        let mut text = encoder.header().to_owned();
        rows.for_each(|row| _ = encoder.write(&mut text, row.into_iter()));
        output.set_format(self.format());
        output.write(&text)?;
        self.note_format();
        output.finish()
    }
}

/// The format that a file's name stands for, if any.
pub fn promised_format(path: Option<&Path>) -> Option<OutputFormat> {
    OutputFormat::with_extension(&extension(path?)?)
}

/// The extension before that of any compression, in lower case.
fn extension(path: &Path) -> Option<String> {
    let plain = if Codec::of(path).is_some() { path.file_stem()?.as_ref() } else { path };
    Some(plain.extension()?.to_str()?.to_ascii_lowercase())
}

/// Refuses a name that promises another format, before hours of work go into the file.
pub fn report_path() -> impl TypedValueParser<Value = PathBuf> {
    const NOT_WRITTEN: [&str; 12] =
        ["tsv", "xlsx", "xls", "ods", "npy", "npz", "arrow", "feather", "zip", "7z", "xz", "bz2"];
    PathBufValueParser::new().try_map(|path| {
        match extension(&path).filter(|name| NOT_WRITTEN.contains(&name.as_str())) {
            Some(name) => Err(format!(
                ".{name} is not written; use .csv, .jsonl or .parquet, and .gz or .zst to compress text"
            )),
            None => Ok(path),
        }
    })
}
