//! Where bytes go: standard output, or a file that is replaced only once its successor is whole.

mod compress;
mod staged;
mod table;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

pub use self::compress::decompressed;
use self::compress::{Codec, Compressor};
use self::staged::StagedFile;
pub use self::staged::{PART_SUFFIX, with_suffix};
pub use self::table::{OutputFormat, Row, Table};
use crate::checksum::Checksum;
use crate::identity::Identity;
use crate::interrupt;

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
        let by_name = || {
            let path = self.output.as_deref()?;
            let plain = if Codec::of(path).is_some() { path.file_stem()?.as_ref() } else { path };
            OutputFormat::with_extension(plain.extension()?.to_str()?)
        };
        self.output_format.or_else(by_name).unwrap_or_default()
    }

    /// Adds the options that shape the rows.
    pub fn describe(&self, identity: Identity) -> Identity {
        identity
            .with("--output-format", self.format())
            .with("--no-formula-guard", self.no_formula_guard)
    }

    /// The table with these columns. As bare lines it shows column number `bare` alone.
    pub fn table(&self, names: &[impl AsRef<str>], bare: usize) -> Table {
        Table::new(self.format(), names, bare, !self.no_formula_guard)
    }
}

/// Refuses a name that promises another format, before hours of work go into the file.
fn report_path() -> impl TypedValueParser<Value = PathBuf> {
    const NOT_WRITTEN: [&str; 9] =
        ["tsv", "xlsx", "xls", "ods", "parquet", "zip", "7z", "xz", "bz2"];
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default();
        match NOT_WRITTEN.iter().find(|name| extension.eq_ignore_ascii_case(name)) {
            Some(name) => Err(format!(
                ".{name} is not written; use .csv or .jsonl, and .gz or .zst to compress"
            )),
            None => Ok(path),
        }
    })
}

/// The regular file that `-o` names, with links resolved; `None` for standard output or a device.
pub fn regular_target(path: Option<&Path>) -> Option<PathBuf> {
    let path = path.filter(|&path| path != Path::new("-"))?;
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|prefix| path.starts_with(prefix));
    if is_descriptor || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return None;
    }
    Some(if path.is_symlink() { fs::canonicalize(path).ok()? } else { path.to_owned() })
}

/// Refuses an output that would take the place of one of the inputs.
pub fn protect_inputs(output: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    let Some(target) = regular_target(output) else { return Ok(()) };
    for written in [with_suffix(&target, PART_SUFFIX), target] {
        let Ok(written) = fs::canonicalize(written) else { continue };
        for input in inputs {
            // The shell may have opened a file as standard input.
            let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
            ensure!(
                !fs::canonicalize(input).is_ok_and(|input| input == written),
                "{} is an input, and would be overwritten; give -o another name",
                input.display()
            );
        }
    }
    Ok(())
}

/// How far an output has got: enough to carry on from there.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// The bytes in the unfinished file.
    pub written: Checksum,
    /// Text still waiting to be compressed.
    pub pending: Vec<u8>,
}

/// An unbuffered output. Dropped before [`finish`](Self::finish), it leaves the target untouched.
pub struct Output {
    name: String,
    destination: Destination,
    compressor: Option<Compressor>,
}

enum Destination {
    Stream(Box<dyn Write + Send>),
    Staged(StagedFile),
}

impl Destination {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Staged(file) => file,
        }
    }
}

impl Output {
    /// Starts a file, compressed if its name says so; with no path or `-`, standard output.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        Self::resume(path, Mark::default())
    }

    /// Writes an output that is already complete in memory.
    pub fn write_whole(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
        let mut output = Self::create(path)?;
        output.write(bytes)?;
        output.finish()
    }

    /// Writes straight to a file, which loses what it held; with no path or `-`, standard output.
    pub fn overwrite(path: Option<&Path>) -> Result<Self> {
        let Some(target) = regular_target(path) else { return Self::create(path) };
        interrupt::survive_file_size_limit();
        let name = target.display().to_string();
        let file = File::create(target).with_context(|| cannot_write(&name))?;
        Ok(Self { name, destination: Destination::Stream(Box::new(file)), compressor: None })
    }

    /// Carries on a file from a mark that an earlier run took.
    pub fn resume(path: Option<&Path>, mark: Mark) -> Result<Self> {
        interrupt::survive_file_size_limit();
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            let destination = Destination::Stream(Box::new(io::stdout()));
            return Ok(Self { name: "standard output".into(), destination, compressor: None });
        };
        let name = path.display().to_string();
        let open = || -> Result<Destination> {
            Ok(match regular_target(Some(path)) {
                Some(target) => Destination::Staged(StagedFile::open(&target, mark.written)?),
                None => {
                    let file = File::options().append(true).create(true).open(path)?;
                    Destination::Stream(Box::new(file))
                }
            })
        };
        let destination = open().with_context(|| cannot_write(&name))?;
        let compressor = Codec::of(path).map(|codec| Compressor::new(codec, mark.pending));
        Ok(Self { name, destination, compressor })
    }

    /// Writes all the bytes. After an error the output is good for nothing more.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let out = self.destination.writer();
        let written = match &mut self.compressor {
            Some(compressor) => compressor.write(bytes, out),
            None => out.write_all(bytes),
        };
        written.with_context(|| cannot_write(&self.name))
    }

    /// The present state, if this is a file. From now on the unfinished file outlives a failure.
    pub fn mark(&mut self) -> Option<Mark> {
        let Destination::Staged(file) = &mut self.destination else { return None };
        file.keep();
        let pending = self.compressor.as_ref().map_or(&[][..], Compressor::pending);
        Some(Mark { written: file.written(), pending: pending.to_owned() })
    }

    /// Waits until what was written is on the disk.
    pub fn sync(&self) -> Result<()> {
        let Destination::Staged(file) = &self.destination else { return Ok(()) };
        file.sync().with_context(|| cannot_write(&self.name))
    }

    /// Completes the output and puts it in place.
    pub fn finish(self) -> Result<()> {
        self.finish_with(false)
    }

    /// Like [`finish`](Self::finish); if `sync` is set, the file is on the disk before it is in place.
    pub fn finish_with(self, sync: bool) -> Result<()> {
        let Self { name, mut destination, compressor } = self;
        let complete = || {
            if let Some(mut compressor) = compressor {
                compressor.write_block(destination.writer())?;
            }
            match destination {
                Destination::Stream(mut stream) => stream.flush(),
                Destination::Staged(file) if sync => file.sync().and_then(|()| file.commit()),
                Destination::Staged(file) => file.commit(),
            }
        };
        complete().with_context(|| cannot_write(&name))
    }
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}
