//! The workers' part of `dedupe`: from records to their classes.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{Examination, Status};

use super::class::{Class, classify};
use crate::input::Batch;
use crate::pipeline::{self, Job};

pub struct Classifying;

/// A record with its class. Whether it is a duplicate can only be told in input order.
pub struct Classified {
    pub batch: Arc<Batch>,
    pub index: usize,
    pub puzzle: Option<Puzzle>,
    /// A bad record has none.
    pub class: Option<Class>,
    pub examination: Examination,
}

impl Classified {
    pub fn line(&self) -> u64 {
        self.batch.chunk.record(self.index).line()
    }
}

impl pipeline::Batch for Arc<Batch> {
    fn items(&self) -> usize {
        self.chunk.len()
    }

    fn stride(&self) -> usize {
        32
    }
}

impl Job for Classifying {
    type Chunk = Batch;
    type Batch = Arc<Batch>;
    type Worker = ();
    type Piece = Vec<Classified>;

    fn worker(&self) {}

    fn prepare(&self, (): &mut (), batch: Batch) -> Arc<Batch> {
        Arc::new(batch)
    }

    fn process(
        &self,
        (): &mut (),
        batch: &Arc<Batch>,
        items: Range<usize>,
        piece: &mut Vec<Classified>,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        for index in items {
            if stop.is_requested() {
                return ControlFlow::Break(());
            }
            let puzzle = batch.chunk.record(index).puzzle();
            let (class, examination) = match &puzzle {
                Ok(puzzle) => classify(puzzle),
                Err(fault) => (None, Examination::new(Status::Invalid, fault)),
            };
            let batch = Arc::clone(batch);
            piece.push(Classified { batch, index, puzzle: puzzle.ok(), class, examination });
        }
        ControlFlow::Continue(())
    }
}
