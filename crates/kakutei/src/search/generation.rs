//! One generation of a search. Workers find and rate the puzzles; they are kept in order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use kakutei_core::{Class, Puzzle, Stop};
use kakutei_generator::derive::Part;
use kakutei_techniques::Screening;

use super::beam::hardness;
use super::{Consumer, Search, SearchState};
use crate::layout::Layout;
use crate::pipeline::{Batch, Piece};
use crate::sink::Rows;
use crate::task::{Subject, Tools};
use crate::{Derived, Error, Finding, Task};

/// The parts that one thread takes at a time, unless their puzzles are slow to rate.
const PARTS_PER_CHUNK: usize = 8;

/// Siblings share many neighbours, so a rating that took this long is kept for them.
const WORTH_KEEPING: Duration = Duration::from_millis(1);
const MOST_RATINGS_KEPT: usize = 100_000;

/// What a worker hands over.
enum Found {
    Puzzle(Class, Box<Finding>),
    /// A parent, and how many of its parts are finished with this one.
    EndOfPart(usize, u64),
}

impl Search<'_> {
    /// Returns false if it was stopped.
    pub(super) fn search_around(
        &self,
        parents: &[Puzzle],
        layout: &Layout,
        state: &mut SearchState,
        consume: Consumer<'_>,
    ) -> Result<bool, Error> {
        let ((first, parts_done), number) = (state.done, state.parents.len() as u32 + 1);
        let mut parts = (first..parents.len()).flat_map(|parent| {
            let numbered = (1..).zip(self.neighbourhood.parts(&parents[parent]));
            let skipped = if parent == first { parts_done as usize } else { 0 };
            numbered.skip(skipped).map(move |(count, part)| (parent, count, part))
        });
        let chunks = std::iter::from_fn(|| {
            Some(Vec::from_iter(parts.by_ref().take(PARTS_PER_CHUNK)))
                .filter(|chunk| !chunk.is_empty())
                .map(Ok)
        });

        let ratings = &Mutex::default();
        let prepare = |_: &mut Tools, chunk: Vec<(usize, u64, Part)>| {
            Batch::new(
                chunk.len(),
                move |tools: &mut Tools, items, found: &mut Vec<Found>, stop| {
                    for (parent, count, part) in &chunk[items] {
                        for (puzzle, solution) in tools.deriver.neighbours(part, stop) {
                            let examined = self.examine(&puzzle, &solution, tools, ratings, stop);
                            if stop.is_requested() {
                                return ControlFlow::Break(());
                            }
                            found.extend(examined.map(|(class, mut finding)| {
                                let derived =
                                    finding.derived.insert(Derived::new(puzzle, &parents[*parent]));
                                derived.generation = Some(number);
                                Found::Puzzle(class, Box::new(finding))
                            }));
                        }
                        if stop.is_requested() {
                            return ControlFlow::Break(());
                        }
                        found.push(Found::EndOfPart(*parent, *count));
                    }
                    ControlFlow::Continue(())
                },
            )
        };

        let mut rows = Rows::default();
        self.workers.run(
            chunks,
            || Tools::new(&self.rate, self.workers),
            &prepare,
            |found| {
                rows.clear();
                for found in found.drain(..) {
                    match found {
                        Found::Puzzle(class, finding) => {
                            self.keep(class, &finding, layout, state, &mut rows)
                        }
                        Found::EndOfPart(parent, count) => state.done = (parent, count),
                    }
                }
                state.totals.add(&rows.totals);
                consume(&mut rows, state).map(ControlFlow::Continue)
            },
        )
    }

    /// `None` for a puzzle that is known not to be wanted.
    fn examine(
        &self,
        puzzle: &Puzzle,
        solution: &Puzzle,
        tools: &mut Tools,
        ratings: &Mutex<HashMap<Puzzle, Finding>>,
        stop: Stop<'_>,
    ) -> Option<(Class, Finding)> {
        if !self.rate.filter().accepts_clues(Some(puzzle))
            || (self.minimal && tools.deriver.minimize(puzzle, solution, stop).ok()? != *puzzle)
        {
            return None;
        }
        let class = Some(Class::of_any(puzzle))
            .filter(|class| !self.seen.read().is_ok_and(|seen| seen.contains(class)))?;
        if !self.rates() {
            return Some((class, Finding::default()));
        }
        // Equivalent puzzles can rate differently, so ratings are kept by the puzzle as it is written.
        let known = ratings.lock().ok()?.get(puzzle).cloned();
        let finding = known.unwrap_or_else(|| {
            let began = Instant::now();
            let finding = self.rate.examine(
                Subject { record: None, puzzle, screening: &Screening::default(), stop },
                tools,
            );
            if let Some(Ok(mut ratings)) = (began.elapsed() > WORTH_KEEPING).then(|| ratings.lock())
            {
                if ratings.len() == MOST_RATINGS_KEPT {
                    ratings.clear();
                }
                ratings.insert(puzzle.clone(), finding.clone());
            }
            finding
        });
        Some((class, finding))
    }

    fn keep(
        &self,
        class: Class,
        finding: &Finding,
        layout: &Layout,
        state: &mut SearchState,
        rows: &mut Rows,
    ) {
        let mut seen = self.seen.write().expect("nothing panics under the lock");
        let Some(Derived { puzzle, .. }) =
            finding.derived.as_deref().filter(|_| !seen.contains(&class))
        else {
            return;
        };
        if let Some(rated) = finding.rating(0).filter(|_| self.generations > 1) {
            state.beam.offer(self.beam, hardness(rated), puzzle, class);
        }
        if self.rate.keeps(Some(puzzle), finding) {
            seen.insert(class);
            layout.push(rows, None, &Ok(puzzle.clone()), finding, true);
        }
    }
}
