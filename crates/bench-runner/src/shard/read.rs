//! Checks shards' files, and reads their rows in the order of the whole report.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{POSITION_MARK, TRAILER_MARK, Trailer};
use crate::checksum::Checksum;
use crate::identity::read_stored;
use crate::interrupt;
use crate::output::{OutputFormat, decompressed};

/// Far above the longest row that the readers' limits allow.
const LONGEST_LINE: u64 = 32 << 20;
/// The missing shards that a message lists.
const MISSING_LISTED: usize = 20;

/// A shard's file that is known to be whole.
pub struct ShardFile {
    path: PathBuf,
    pub trailer: Trailer,
}

impl ShardFile {
    /// Reads every file through, and refuses unless they are all the shards of one job, once each.
    pub fn verify_all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let verify = |path: &PathBuf| {
            let trailer = read_trailer(path).with_context(|| path.display().to_string())?;
            Ok(Self { path: path.clone(), trailer })
        };
        let mut files = paths.iter().map(verify).collect::<Result<Vec<_>>>()?;
        files.sort_by_key(|file| file.trailer.shard.number());
        for pair in files.windows(2) {
            if let Some(conflict) = pair[0].conflict_with(&pair[1]) {
                bail!("{} and {} {conflict}", pair[0].path.display(), pair[1].path.display());
            }
        }

        let count = files.first().context("there are no shards")?.trailer.shard.count();
        let is_missing = |number: &u64| {
            files.binary_search_by_key(number, |file| file.trailer.shard.number()).is_err()
        };
        let listed = (1..=count).filter(is_missing).take(MISSING_LISTED);
        let listed: Vec<_> = listed.map(|number| format!("{number}/{count}")).collect();
        match count - files.len() as u64 {
            0 => Ok(files),
            1 => bail!("shard {} is missing", listed[0]),
            missing => {
                let more = if missing > listed.len() as u64 { ", ..." } else { "" };
                bail!("{missing} shards are missing: {}{more}", listed.join(", "))
            }
        }
    }

    fn conflict_with(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (&self.trailer, &other.trailer);
        if ours.shard.count() != theirs.shard.count() {
            Some(format!("do not match: they are shards {} and {}", ours.shard, theirs.shard))
        } else if let Some(difference) = ours.job.identity.difference(&theirs.job.identity) {
            Some(format!("do not match: they differ in {difference}"))
        } else if ours.job.input != theirs.job.input {
            Some("do not match: they were made from different inputs".to_owned())
        } else {
            (ours.shard == theirs.shard).then(|| format!("repeat shard {}", ours.shard))
        }
    }
}

fn read_trailer(path: &Path) -> Result<Trailer> {
    let mut text = open(path)?;
    let (mut body, mut last, mut line) = (Checksum::default(), Vec::new(), Vec::new());
    while append_line(&mut text, &mut line)? {
        body.update(&last);
        mem::swap(&mut last, &mut line);
        line.clear();
    }
    let json = last.strip_prefix(TRAILER_MARK.as_bytes()).context(
        "its last line is no shard record: the run did not finish, or did not have --shard; \
         to join plain reports, use `kakutei dedupe FILES`",
    )?;
    let trailer: Trailer = read_stored(json, "its shard record is cut off or damaged")?;
    ensure!(trailer.body == body, "its rows have changed since the shard was written");
    Ok(trailer)
}

/// The rows of verified shards, by position.
pub struct Interleaved {
    shards: Vec<Rows>,
    /// The position of each unfinished shard's next row, and the shard's index.
    turns: BinaryHeap<Reverse<(u64, usize)>>,
    header: Vec<u8>,
}

impl Interleaved {
    pub fn new(files: &[ShardFile]) -> Result<Self> {
        let mut rows = Self { shards: Vec::new(), turns: BinaryHeap::new(), header: Vec::new() };
        for (index, file) in files.iter().enumerate() {
            let shard = Rows::open(file, &mut rows.header);
            rows.shards.push(shard.with_context(|| file.path.display().to_string())?);
            rows.advance(index)?;
        }
        Ok(rows)
    }

    /// What comes before the first row.
    pub fn header(&self) -> &[u8] {
        &self.header
    }

    /// Appends the next row with its line end, and gives its position; `None` after the last.
    pub fn append_row(&mut self, out: &mut Vec<u8>) -> Result<Option<u64>> {
        let Some(Reverse((position, index))) = self.turns.pop() else { return Ok(None) };
        out.extend_from_slice(&self.shards[index].row);
        self.advance(index)?;
        Ok(Some(position))
    }

    fn advance(&mut self, index: usize) -> Result<()> {
        let shard = &mut self.shards[index];
        let position = shard.read_row().with_context(|| shard.path.display().to_string())?;
        self.turns.extend(position.map(|position| Reverse((position, index))));
        Ok(())
    }
}

/// One shard's rows.
struct Rows {
    path: PathBuf,
    text: Box<dyn BufRead>,
    is_csv: bool,
    step: u64,
    next_position: u64,
    row: Vec<u8>,
}

impl Rows {
    fn open(file: &ShardFile, header: &mut Vec<u8>) -> Result<Self> {
        let mut rows = Self {
            path: file.path.clone(),
            text: open(&file.path)?,
            is_csv: file.trailer.job.output_format == OutputFormat::Csv,
            step: file.trailer.shard.count(),
            next_position: file.trailer.shard.first_from(0),
            row: Vec::new(),
        };
        if rows.is_csv {
            rows.read_record()?;
            header.clone_from(&rows.row);
        }
        Ok(rows)
    }

    /// Reads the next row, and gives its position.
    fn read_row(&mut self) -> Result<Option<u64>> {
        loop {
            self.read_record()?;
            if self.row.starts_with(TRAILER_MARK.as_bytes()) {
                return Ok(None);
            }
            let Some(position) = self.row.strip_prefix(POSITION_MARK.as_bytes()) else {
                let following = self.next_position.saturating_add(self.step);
                return Ok(Some(mem::replace(&mut self.next_position, following)));
            };
            self.next_position = str::from_utf8(position)?.trim_end().parse()?;
        }
    }

    /// Reads a line, or in CSV as many as it takes to close a quoted field.
    fn read_record(&mut self) -> Result<()> {
        self.row.clear();
        let mut is_quoted = false;
        loop {
            let start = self.row.len();
            ensure!(append_line(&mut self.text, &mut self.row)?, "it changed during the merge");
            is_quoted ^= self.row[start..].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
            if !is_quoted || !self.is_csv || self.row.starts_with(b"#") {
                return Ok(());
            }
        }
    }
}

fn append_line(text: &mut impl BufRead, out: &mut Vec<u8>) -> Result<bool> {
    interrupt::check()?;
    let length = text.take(LONGEST_LINE).read_until(b'\n', out)?;
    ensure!((length as u64) < LONGEST_LINE, "it is no shard: a line is far too long");
    Ok(length > 0)
}

fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    ensure!(
        fs::metadata(path)?.is_file(),
        "a shard must be a regular file, which can be read twice"
    );
    let file = ClosedFile { path: path.to_owned(), offset: 0 };
    Ok(decompressed(BufReader::with_capacity(1 << 15, file))?)
}

/// A file that is open only during a read: there may be more shards than a process can hold open.
struct ClosedFile {
    path: PathBuf,
    offset: u64,
}

impl Read for ClosedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}
