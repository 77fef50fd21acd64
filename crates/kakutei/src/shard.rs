//! One of several runs that share a job by taking turns.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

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
