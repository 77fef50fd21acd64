//! The lines for one puzzle.

use std::time::Instant;

use kakutei_core::{Board, Solutions, Stop};
use kakutei_techniques::Scale;

use super::format::{LineFormat, UNRATED, Values};
use super::lines::Line;
use super::verdict::{Judge, NO_STEP, Verdict};

/// A format for each place. SE has only the last.
pub struct Printer {
    pub scale: Scale,
    pub start: LineFormat,
    pub before_step: LineFormat,
    pub after_step: LineFormat,
    pub end: LineFormat,
}

impl Printer {
    /// Rates a line, given the solutions of its grid. Returns the text and any warning.
    pub fn rate(
        &self,
        judge: &mut Judge,
        Line { text, grid, marked, number }: &Line,
        solutions: &Solutions,
        stop: Stop<'_>,
    ) -> (Vec<u8>, Option<String>) {
        let began = Instant::now();
        let (board, solutions) = &match marked {
            Some(board) => (**board, judge.solve_marked(board)),
            None => (Board::new(grid), *solutions),
        };
        let verdict = judge.rate(board, solutions, stop);
        let Verdict { ratings, names, .. } = verdict;
        let values = Values {
            ratings,
            names,
            line: text,
            number: *number,
            time: began.elapsed(),
            board,
            step: "",
        };

        let mut printed = Vec::new();
        self.start.write(&values, &mut printed);
        let shows_steps = !(self.before_step.is_empty() && self.after_step.is_empty());
        let last = &match solutions {
            _ if !shows_steps && !self.end.shows_grid() => *board,
            Solutions::Unique(solution) if !shows_steps && ratings[0] != UNRATED => {
                Board::new(solution)
            }
            _ => self.steps(judge, &verdict, values, &mut printed, stop),
        };
        self.end.write(&Values { board: last, ..values }, &mut printed);
        (printed, verdict.warning.map(|warning| format!("puzzle {number}: {warning}")))
    }

    /// Prints the lines around each step, and returns the position after the last.
    fn steps(
        &self,
        judge: &mut Judge,
        verdict: &Verdict,
        values: Values<'_>,
        printed: &mut Vec<u8>,
        stop: Stop<'_>,
    ) -> Board {
        let (mut after, mut hardest, mut began) = (*values.board, (0.0, None), Instant::now());
        judge.replay(values.board, verdict, stop, |before, step| {
            let (time, name) = (began.elapsed(), self.scale.step_name(step));
            self.before_step.write(&Values { board: before, ..values }, printed);
            step.effect.apply(&mut after);
            let cost = self.scale.unrounded_cost(step);
            if cost > hardest.0 {
                hardest = (cost, Some(name));
            }
            let (ratings, names) = ([step.rating, NO_STEP, NO_STEP], [hardest.1, None, None]);
            let step = &format!("{name}: {}", step.effect);
            self.after_step
                .write(&Values { ratings, names, time, board: &after, step, ..values }, printed);
            began = Instant::now();
        });
        if verdict.is_stuck {
            self.before_step.write(&Values { board: &after, ..values }, printed);
        }
        after
    }
}
