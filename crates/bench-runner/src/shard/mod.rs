//! One of several runs that share a job, and the file that it leaves for `merge`.
//!
//! A shard's file is the report of its own rows, with two kinds of comment line. Every row has a
//! *position* in the whole report; the rows of shard I/N are taken to be at I-1, I-1+N and so on,
//! and a line `#kakutei-at P` corrects that after a gap. The last line is the [`Trailer`].

mod read;

use std::fmt;
use std::str::FromStr;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use self::read::{Interleaved, ShardFile};
use crate::checksum::Checksum;
use crate::identity::Identity;
use crate::output::OutputFormat;
use crate::summary::Totals;

const FORMAT_VERSION: u32 = 1;
const POSITION_MARK: &str = "#kakutei-at ";
const TRAILER_MARK: &str = "#kakutei-shard ";

/// Shard I of N, which takes every Nth position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The only shard of a job that is not shared.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// I, from 1.
    pub fn number(self) -> u64 {
        self.number.into()
    }

    /// N.
    pub fn count(self) -> u64 {
        self.count.into()
    }

    /// The shard's first position that is not below `position`.
    pub fn first_from(self, position: u64) -> u64 {
        position + (self.number() - 1 + self.count() - position % self.count()) % self.count()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        let shard = shard.filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("write I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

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

    /// Appends rows, each with its line end, at rising positions.
    pub fn rows<'a>(&mut self, rows: impl Iterator<Item = (u64, &'a [u8])>, out: &mut Vec<u8>) {
        let start = out.len();
        for (position, row) in rows {
            if position != self.next_position {
                out.extend_from_slice(format!("{POSITION_MARK}{position}\n").as_bytes());
            }
            out.extend_from_slice(row);
            self.next_position = position + self.shard.count();
        }
        self.body.update(&out[start..]);
    }

    /// The line that completes the file.
    pub fn trailer(self, job: SharedJob, totals: Totals) -> Result<Vec<u8>> {
        let Self { shard, body, .. } = self;
        let trailer = Trailer { format_version: FORMAT_VERSION, shard, job, totals, body };
        Ok(format!("{TRAILER_MARK}{}\n", serde_json::to_string(&trailer)?).into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_count_from_one_and_take_turns() {
        let shard: Shard = "2/3".parse().unwrap();
        assert_eq!([0, 1, 2, 3, 4, 5].map(|from| shard.first_from(from)), [1, 1, 4, 4, 4, 7]);
        for text in ["0/3", "4/3", "1/0", "3", "a/b", "-1/2", "1/2/3"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
