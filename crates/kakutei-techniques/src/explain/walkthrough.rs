//! A puzzle of any size, taken as far as logic goes.

use std::ops::ControlFlow;

use kakutei_core::{Board, Puzzle, Shape, Stop, with_shape};

use super::{Contradiction, Ending, Explanation, Position};
use crate::{Assessment, Examiner, Outcome, RateOptions, Rater, Scale, Status, Step, Technique};

/// Unique loops and BUGs presume one solution. Nested chains take hours to find nothing.
const NOT_FOR_IMPROPER_PUZZLES: [&str; 5] =
    ["unique rectangle", "avoidable rectangle", "unique loop", "bug", "nested chain"];

/// How far to explain. The default is the whole solution, with every technique.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The options of the rating whose steps are told. On 16x16 there is always a budget.
    pub rating: RateOptions,
    /// Whether to stop after one step. A position with no solution gets no hint: it is still
    /// followed to its contradiction.
    pub hint: bool,
}

/// The steps that a rating takes, and how they end.
///
/// A puzzle with no solution or several has no rating, but is still followed as far as it can be,
/// without nested chains and without the techniques that presume one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The puzzle as given.
    pub puzzle: Puzzle,
    /// The scale whose steps these are.
    pub scale: Scale,
    /// The status that rating the puzzle gives. With a hint, a proper puzzle is [`Status::Ok`].
    pub status: Status,
    /// The steps in order.
    pub steps: Vec<Explanation>,
    /// Why there are no more steps.
    pub ending: Ending,
    /// The position after the last step.
    pub end: Position,
    /// The rating, if the steps solve the puzzle.
    pub assessment: Option<Assessment>,
    /// What the solver found wrong with the puzzle.
    pub(super) flaw: Option<String>,
}

impl Walkthrough {
    /// Explains a puzzle.
    pub fn new(puzzle: &Puzzle, options: &ExplainOptions, stop: Stop<'_>) -> Self {
        Self::observed(puzzle, options, stop, &mut |_| ControlFlow::Continue(()))
    }

    /// Also hands each step to `observer` as soon as it is found. Breaking acts like `stop`.
    pub fn observed(
        puzzle: &Puzzle,
        options: &ExplainOptions,
        stop: Stop<'_>,
        observer: &mut dyn FnMut(&Explanation) -> ControlFlow<()>,
    ) -> Self {
        with_shape!(puzzle.size(), S => Self::of::<S>(puzzle, options, stop, observer))
    }

    /// The hardest step, and its number from 1: the first with the highest cost among those of the
    /// rating's technique, or among all if there is no rating.
    pub fn hardest(&self) -> Option<(usize, &Explanation)> {
        let named = self.assessment.as_ref().and_then(|found| found.technique);
        let rank = |step: &Explanation| (named == Some(step.technique), step.level, step.cost);
        (1..).zip(&self.steps).min_by_key(|(_, step)| std::cmp::Reverse(rank(step)))
    }

    fn of<S: Shape>(
        puzzle: &Puzzle,
        options: &ExplainOptions,
        stop: Stop<'_>,
        observer: &mut dyn FnMut(&Explanation) -> ControlFlow<()>,
    ) -> Self {
        let start: Board<S> = puzzle.board().expect("the shape is the puzzle's");
        let examination = Examiner::new(options.rating).solve(puzzle, stop);
        let status = examination.status;
        let mut walk = Walk {
            scale: options.rating.scale,
            board: start,
            steps: Vec::new(),
            ending: ending_at_the_start(&start, status),
            is_hint: options.hint && status != Status::NoSolution,
            observer,
        };
        let assessment = walk.ending.is_none().then(|| {
            let rating = options.rating.bounded_for(S::SIZE);
            let is_proper = examination.solution.is_some();
            let rating = if is_proper { rating } else { for_improper_puzzles(rating) };
            Rater::<S>::new(rating).explain(&start, stop, |before, step| walk.take(before, step))
        });
        let outcome = assessment.as_ref().map_or(Outcome::Stopped, |found| found.outcome);
        let ending = walk.ending.unwrap_or_else(|| Ending::after(outcome));
        Self {
            puzzle: puzzle.clone(),
            scale: walk.scale,
            status: if status == Status::Ok { ending.status() } else { status },
            steps: walk.steps,
            end: (&walk.board).into(),
            assessment: assessment.filter(|_| ending == Ending::Solved),
            ending,
            flaw: examination.reason,
        }
    }
}

/// Why not even one step can be taken, if so.
fn ending_at_the_start<S: Shape>(board: &Board<S>, status: Status) -> Option<Ending> {
    match status {
        Status::Solved => Some(Ending::Solved),
        Status::Timeout => Some(Ending::Stopped),
        Status::OutOfBudget => Some(Ending::OutOfBudget),
        _ => Contradiction::among_clues(board)
            .or_else(|| Contradiction::among_candidates(board))
            .map(Ending::Contradiction),
    }
}

fn for_improper_puzzles(options: RateOptions) -> RateOptions {
    let suits = |technique: &Technique| !NOT_FOR_IMPROPER_PUZZLES.contains(&technique.family());
    RateOptions {
        techniques: options.scale.allowed(options.techniques).iter().filter(suits).collect(),
        ..options
    }
}

/// A rating under way.
struct Walk<'a, S: Shape> {
    scale: Scale,
    board: Board<S>,
    steps: Vec<Explanation>,
    /// Set when the walk, rather than the rating, calls a halt.
    ending: Option<Ending>,
    is_hint: bool,
    observer: &'a mut dyn FnMut(&Explanation) -> ControlFlow<()>,
}

impl<S: Shape> Walk<'_, S> {
    fn take(&mut self, before: &Board<S>, step: &Step<S>) -> ControlFlow<()> {
        let name = self.scale.step_name(step).full().to_owned();
        let level = self.scale.entry(step.technique).and_then(|entry| entry.level);
        let explanation = Explanation { name, level, ..Explanation::new(before, step) };
        let observed = (self.observer)(&explanation);
        self.steps.push(explanation);
        step.effect.apply(&mut self.board);
        self.ending = (Contradiction::among_candidates(&self.board).map(Ending::Contradiction))
            .or(self.is_hint.then_some(Ending::Hint))
            .or(observed.is_break().then_some(Ending::Stopped));
        if self.ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
