//! Where bytes go: standard output, or a file that is replaced only once its successor is whole.

mod args;
mod compress;
mod format;
#[cfg(feature = "parquet")]
mod parquet;
mod staged;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use kakutei::Puzzle;
use kakutei::internal::{Rows, Schema};

pub use self::args::{OutputArgs, promised_format, report_path};
pub use self::compress::decompressed;
use self::compress::{Codec, Compressor};
use self::format::JsonArray;
pub use self::format::{OutputFormat, puzzle_in};
use self::staged::StagedFile;
pub use self::staged::{PART_SUFFIX, sync_folder_of, with_suffix};
use crate::checksum::Checksum;
use crate::interrupt;

/// A shorter run is cheaper to repeat after a power cut than to wait for the disk.
pub const WORTH_SYNCING: Duration = Duration::from_secs(10);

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
    array: Option<JsonArray>,
    #[cfg(feature = "parquet")]
    parquet: Option<parquet::Parquet>,
    started: Instant,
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
    fn new(name: String, destination: Destination, compressor: Option<Compressor>) -> Self {
        Self {
            name,
            destination,
            compressor,
            array: None,
            #[cfg(feature = "parquet")]
            parquet: None,
            started: Instant::now(),
        }
    }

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

    /// An output that can be read while it grows, and is never compressed. A file that holds
    /// something is still replaced only at the end.
    pub fn live(path: Option<&Path>) -> Result<Self> {
        let is_empty = |target: &PathBuf| !fs::metadata(target).is_ok_and(|data| data.len() > 0);
        let Some(target) = regular_target(path).filter(is_empty) else {
            return Ok(Self { compressor: None, ..Self::create(path)? });
        };
        interrupt::survive_file_size_limit();
        let name = target.display().to_string();
        let file = File::create(target).with_context(|| cannot_write(&name))?;
        Ok(Self::new(name, Destination::Stream(Box::new(file)), None))
    }

    /// Carries on a file from a mark that an earlier run took.
    pub fn resume(path: Option<&Path>, mark: Mark) -> Result<Self> {
        interrupt::survive_file_size_limit();
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            let destination = Destination::Stream(Box::new(io::stdout()));
            return Ok(Self::new("standard output".into(), destination, None));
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
        Ok(Self::new(name, destination, compressor))
    }

    /// Says what the text to come is. Rows of [`OutputFormat::Json`] then become one array.
    pub fn set_format(&mut self, format: OutputFormat) {
        let is_open = matches!(&self.destination, Destination::Staged(file) if file.written().bytes > 0)
            || !self.pending().is_empty();
        self.array = (format == OutputFormat::Json).then_some(JsonArray { is_open });
    }

    /// Starts a report, with its header if the format has one.
    pub fn begin(&mut self, schema: &Schema) -> Result<()> {
        #[cfg(feature = "parquet")]
        if !schema.is_text() {
            self.parquet = Some(parquet::Parquet::new(schema)?);
        }
        self.write(schema.header())
    }

    /// Takes the next rows of the report.
    pub fn write_rows(&mut self, rows: &mut Rows) -> Result<()> {
        #[cfg(feature = "parquet")]
        if let Some(parquet) = &mut self.parquet {
            rows.text = parquet.encode(rows)?;
        }
        self.write(&rows.text)
    }

    /// The file that it will replace, if it is no stream.
    pub fn target(&self) -> Option<&Path> {
        let Destination::Staged(file) = &self.destination else { return None };
        Some(&file.target)
    }

    /// Sets the threads that may compress at once.
    pub fn set_threads(&mut self, threads: usize) {
        self.compressor.iter_mut().for_each(|compressor| compressor.threads = threads);
    }

    fn pending(&self) -> &[u8] {
        self.compressor.as_ref().map_or(&[], Compressor::pending)
    }

    /// Shows `visit` the new puzzles that have been written to a file.
    pub fn read_puzzles_back(
        &self,
        format: OutputFormat,
        mut visit: impl FnMut(&Puzzle),
    ) -> Result<()> {
        let Destination::Staged(file) = &self.destination else {
            bail!("{} cannot be read back", self.name)
        };
        file.read_back(|bytes| {
            let text = decompressed(BufReader::new(bytes))?.chain(self.pending());
            let has_first_line = matches!(format, OutputFormat::Csv | OutputFormat::Json);
            for row in text.split(b'\n').skip(has_first_line.into()) {
                visit(&puzzle_in(&row?, format)?);
            }
            Ok(())
        })
    }

    /// Writes all the bytes. After an error the output is good for nothing more.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let elements = self.array.as_mut().map(|array| array.elements(bytes));
        let bytes = elements.as_deref().unwrap_or(bytes);
        let out = self.destination.writer();
        let written = match &mut self.compressor {
            Some(compressor) => compressor.write(bytes, out),
            None => out.write_all(bytes),
        };
        written.with_context(|| cannot_write(&self.name))
    }

    /// The present state, if this is a file. From now on the unfinished file outlives a failure.
    pub fn mark(&mut self) -> Result<Option<Mark>> {
        let Destination::Staged(file) = &mut self.destination else { return Ok(None) };
        file.keep();
        if let Some(compressor) = &mut self.compressor {
            compressor.write_full_blocks(file).with_context(|| cannot_write(&self.name))?;
        }
        Ok(Some(Mark { written: file.written(), pending: self.pending().to_owned() }))
    }

    /// Waits until what was written is on the disk.
    pub fn sync(&self) -> Result<()> {
        let Destination::Staged(file) = &self.destination else { return Ok(()) };
        file.sync().with_context(|| cannot_write(&self.name))
    }

    /// Completes the output and puts it in place, unless Ctrl-C has come.
    pub fn finish(self) -> Result<()> {
        interrupt::check()?;
        let sync = self.started.elapsed() >= WORTH_SYNCING;
        self.finish_with(sync)
    }

    /// Completes the output and puts it in place; with `sync`, so that it survives a power cut.
    pub fn finish_with(mut self, sync: bool) -> Result<()> {
        if let Some(array) = self.array.take() {
            self.write(array.end())?;
        }
        #[cfg(feature = "parquet")]
        if let Some(parquet) = self.parquet.take() {
            self.write(&parquet.end()?)?;
        }
        let Self { name, mut destination, compressor, .. } = self;
        let complete = || {
            if let Some(compressor) = compressor {
                compressor.finish(destination.writer())?;
            }
            match destination {
                Destination::Stream(mut stream) => stream.flush(),
                Destination::Staged(file) => file.commit(sync),
            }
        };
        complete().with_context(|| cannot_write(&name))
    }
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}
