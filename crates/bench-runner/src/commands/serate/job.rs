//! The workers' part of `serate`: from lines to lines.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use kakutei_core::{Solutions, Stop};
use kakutei_techniques::RateOptions;

use super::format::{LineFormat, Values};
use super::lines::Line;
use super::verdict::Judge;
use crate::pipeline::{Batch, Job, Piece};

pub struct Serating {
    pub options: RateOptions,
    pub format: LineFormat,
}

pub struct Solved {
    lines: Vec<Line>,
    solutions: Vec<Solutions>,
}

impl Batch for Solved {
    fn items(&self) -> usize {
        self.lines.len()
    }
}

#[derive(Default)]
pub struct Printed {
    pub text: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Piece for Printed {
    fn weight(&self) -> usize {
        self.text.weight() + self.warnings.weight()
    }

    fn clear(&mut self) {
        self.text.clear();
        self.warnings.clear();
    }
}

impl Job for Serating {
    type Chunk = Vec<Line>;
    type Batch = Solved;
    type Worker = Judge;
    type Piece = Printed;

    fn worker(&self) -> Judge {
        Judge::new(self.options)
    }

    fn prepare(&self, judge: &mut Judge, lines: Vec<Line>) -> Solved {
        let grids: Vec<_> = lines.iter().map(|line| line.grid).collect();
        Solved { solutions: judge.solve(&grids), lines }
    }

    fn process(
        &self,
        judge: &mut Judge,
        batch: &Solved,
        items: Range<usize>,
        printed: &mut Printed,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        for (line, solutions) in batch.lines[items.clone()].iter().zip(&batch.solutions[items]) {
            let began = Instant::now();
            let verdict = judge.rate(&line.grid, solutions, stop);
            if stop.is_requested() {
                return ControlFlow::Break(());
            }
            let Line { text, number, .. } = line;
            let values = Values {
                ratings: verdict.ratings,
                line: text,
                number: *number,
                time: began.elapsed(),
            };
            self.format.write(&values, &mut printed.text);
            printed
                .warnings
                .extend(verdict.warning.map(|warning| format!("puzzle {number}: {warning}")));
        }
        ControlFlow::Continue(())
    }
}
