//! One of several runs that share a job, and the file that it leaves for `merge`.
//!
//! A shard's file is the report of its own rows, with two kinds of comment line. Every row has a
//! *position* in the whole report; the rows of shard I/N are taken to be at I-1, I-1+N and so on,
//! and a line `#kakutei-at P` corrects that after a gap. The last line is the [`Trailer`].

mod read;

use anyhow::Result;
use kakutei::Totals;
use kakutei::internal::{Rows, Shard};
use serde::{Deserialize, Serialize};

pub use self::read::{Interleaved, ShardFile};
use crate::checksum::Checksum;
use crate::identity::{FORMAT_VERSION, Identity};
use crate::output::OutputFormat;

const POSITION_MARK: &str = "#kakutei-at ";
const TRAILER_MARK: &str = "#kakutei-shard ";

/// What all the shards of one job have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedJob {
    #[serde(flatten)]
    pub identity: Identity,
    pub output_format: OutputFormat,
    /// A fingerprint of the whole input, other shards' records included.
    pub input: String,
}

/// The last line of a shard's file, and the proof that the file is whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trailer {
    format_version: u32,
    pub shard: Shard,
    pub job: SharedJob,
    pub totals: Totals,
    /// Of all the lines before this one.
    body: Checksum,
}

/// Frames a shard's header and rows. It can be saved in a checkpoint.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardWriter {
    shard: Shard,
    next_position: u64,
    body: Checksum,
}

impl ShardWriter {
    /// A writer for a file that starts with this header, which the caller writes.
    pub fn new(shard: Shard, header: &[u8]) -> Self {
        Self { shard, next_position: shard.first_from(0), body: Checksum::of(header) }
    }

    /// The text of the rows, with a line before each that follows a gap.
    pub fn frame<'a>(&mut self, rows: &Rows, out: &'a mut Vec<u8>) -> &'a [u8] {
        out.clear();
        let mut start = 0;
        for &(position, end) in &rows.positions {
            if position != self.next_position {
                out.extend_from_slice(format!("{POSITION_MARK}{position}\n").as_bytes());
            }
            out.extend_from_slice(&rows.text[std::mem::replace(&mut start, end)..end]);
            self.next_position = position + self.shard.count();
        }
        self.body.update(out);
        out
    }

    /// The line that completes the file.
    pub fn trailer(self, job: SharedJob, totals: Totals) -> Result<Vec<u8>> {
        let Self { shard, body, .. } = self;
        let trailer = Trailer { format_version: FORMAT_VERSION, shard, job, totals, body };
        Ok(format!("{TRAILER_MARK}{}\n", serde_json::to_string(&trailer)?).into_bytes())
    }
}
