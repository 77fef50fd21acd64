//! The serial part: taking the finds in order, dropping repeats, and knowing when to stop.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use kakutei_generator::{Collector, Generator};
use serde::{Deserialize, Serialize};

use super::job::{Find, Finds, Gap, Job};
use super::rows::puzzle_in;
use crate::progress::Progress;
use crate::shard::{Shard, ShardWriter};
use crate::summary::{Totals, counted, speed};
use crate::{interrupt, pipeline};

/// Puzzles that take a thread this long are too dear to drop for having been found out of turn.
const DEAR: Duration = Duration::from_secs(1);

/// How far a run has got. It is saved in checkpoints, and always ends with a puzzle that was kept.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    next_number: u64,
    pub kept: u64,
    pub totals: Totals,
    pub shard: Option<ShardWriter>,
}

/// Why a run has fewer puzzles than were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Interrupted,
    TimeLimit,
    GaveUp,
    OnlyRepeats,
}

pub struct Harvest {
    pub state: State,
    /// The puzzles that this run is to write.
    pub wanted: u64,
    /// Dear puzzles that were finished beyond the one at which the run was stopped.
    pub out_of_turn: Vec<Find>,
    /// The puzzles of the whole job.
    count: u64,
    /// A shard sees only some of the puzzles, so it leaves the repeats to `merge`.
    shard: Option<Shard>,
    generator: Generator,
    collector: Collector,
    /// The repeats since the last puzzle that was kept.
    repeats: u64,
    gap: Option<Gap>,
}

impl Harvest {
    pub fn new(generator: Generator, count: u64, shard: Option<Shard>, state: State) -> Self {
        let share = shard.unwrap_or(Shard::WHOLE);
        Self {
            state,
            wanted: count.saturating_sub(share.first_from(0)).div_ceil(share.count()),
            out_of_turn: Vec::new(),
            count,
            shard,
            collector: generator.collector(),
            generator,
            repeats: 0,
            gap: None,
        }
    }

    /// Takes note of a row that was written before the checkpoint.
    pub fn remember(&mut self, row: &[u8]) -> Result<()> {
        self.collector.accept(self.generator.fingerprint(&puzzle_in(row)?));
        Ok(())
    }

    /// Takes the next number's row from a shard, and tells whether to keep it.
    pub fn adopt(&mut self, number: u64, row: &[u8]) -> Result<bool> {
        let fingerprint = self.generator.fingerprint(&puzzle_in(row)?);
        Ok(self.accept(number, fingerprint))
    }

    /// Generates the puzzles still wanted, and passes their text to `write` with the state after it.
    pub fn gather(
        &mut self,
        job: &Job,
        threads: usize,
        progress: &Progress,
        mut write: impl FnMut(&[u8], &State) -> Result<()> + Send,
    ) -> Result<Option<Shortfall>> {
        let (started, kept_before) = (Instant::now(), self.state.kept);
        let mut text = Vec::new();
        while self.is_open() && !job.is_overdue() && !interrupt::is_requested() {
            let start = self.state.next_number + self.repeats;
            let end = match self.shard {
                Some(_) => self.count,
                None => start.saturating_add((self.wanted - self.state.kept).max(self.repeats)),
            };
            let lots = job.lots(start..end, self.shard.unwrap_or(Shard::WHOLE), threads);
            pipeline::run(threads, lots.map(Ok), job, |finds: &mut Finds| {
                self.take(finds, &mut text);
                if !text.is_empty() {
                    progress.suspend(|| write(&text, &self.state))?;
                    text.clear();
                }
                let fresh = self.state.kept - kept_before;
                progress.update(self.state.kept, || {
                    format!(
                        "{}/{}  {}  {}",
                        self.state.kept,
                        self.wanted,
                        speed(fresh, started.elapsed()),
                        effort(job, fresh)
                    )
                });
                let goes_on = self.is_open() || self.gap == Some(Gap::Stopped);
                Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            })?;
        }

        let finished = self.state.kept - kept_before + self.out_of_turn.len() as u64;
        if started.elapsed().mul_f64(threads as f64 / finished.max(1) as f64) < DEAR {
            self.out_of_turn.clear();
        }
        Ok((self.state.kept < self.wanted).then(|| match self.gap {
            Some(Gap::GaveUp) => Shortfall::GaveUp,
            _ if self.collector.is_exhausted() => Shortfall::OnlyRepeats,
            _ if interrupt::is_requested() => Shortfall::Interrupted,
            _ => Shortfall::TimeLimit,
        }))
    }

    /// Counts the puzzles found out of turn as kept, and gives their text.
    pub fn keep_out_of_turn(&mut self) -> Vec<u8> {
        let mut text = Vec::new();
        for find in std::mem::take(&mut self.out_of_turn) {
            self.keep_if_new(&find, &mut text);
        }
        text
    }

    fn is_open(&self) -> bool {
        self.state.kept < self.wanted && self.gap.is_none() && !self.collector.is_exhausted()
    }

    fn take(&mut self, finds: &mut Finds, text: &mut Vec<u8>) {
        for find in finds.0.drain(..) {
            match find {
                Ok(find) if self.gap == Some(Gap::Stopped) => self.out_of_turn.push(find),
                _ if !self.is_open() => {}
                Ok(find) => self.keep_if_new(&find, text),
                Err(gap) => self.gap = Some(gap),
            }
        }
    }

    fn keep_if_new(&mut self, find: &Find, text: &mut Vec<u8>) {
        if self.accept(find.number, find.fingerprint) {
            self.state.totals.count(find.tally);
            match &mut self.state.shard {
                Some(shard) => shard.rows([(find.number, &find.text[..])].into_iter(), text),
                None => text.extend_from_slice(&find.text),
            }
        }
    }

    fn accept(&mut self, number: u64, fingerprint: Option<u64>) -> bool {
        let has_room = self.state.kept < self.wanted;
        let is_new = has_room && (self.shard.is_some() || self.collector.accept(fingerprint));
        if is_new {
            (self.state.next_number, self.repeats) = (number + 1, 0);
            self.state.kept += 1;
        } else {
            self.repeats += 1;
        }
        is_new
    }
}

/// "5200 attempts, yield 1 in 52".
pub fn effort(job: &Job, puzzles: u64) -> String {
    let attempts = job.attempts.load(Relaxed);
    let tried = counted(attempts, "attempt");
    match puzzles {
        0 => tried,
        _ => format!("{tried}, yield 1 in {:.0}", attempts as f64 / puzzles as f64),
    }
}
