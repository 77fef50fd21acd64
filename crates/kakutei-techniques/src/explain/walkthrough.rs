//! A puzzle of any size, taken as far as logic goes.

use std::ops::ControlFlow;

use kakutei_core::{Board, Puzzle, Shape, Solver, Stop, with_shape};

use super::{
    Contradiction, Depth, Ending, Explanation, Mistake, PlayerPosition, Position, mistake,
};
use crate::scale::listing::Listing;
use crate::{
    Assessment, Examination, Examiner, Outcome, RateOptions, Rater, Scale, Status, Step, Technique,
    TechniqueSet, Total, is_compiled,
};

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
    /// Whether a hint goes on to list the other steps that are available in the same position.
    pub all: bool,
    /// How much of its steps a hint is to show.
    pub depth: Depth,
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
    /// What the player has got wrong. With any, there are no steps.
    pub mistakes: Vec<Mistake>,
    /// The steps in order; with [`all`](ExplainOptions::all), the alternatives in the scale's order.
    pub steps: Vec<Explanation>,
    /// How much of the steps is to be shown.
    pub depth: Depth,
    /// Why there are no more steps.
    pub ending: Ending,
    /// The position after the last step. A hint that lists all steps, or only part of one, plays none.
    pub end: Position,
    /// The rating, if the steps solve the puzzle from its start.
    pub assessment: Option<Assessment>,
    /// What the solver found wrong with the puzzle.
    pub(super) flaw: Option<String>,
    pub(super) options: ExplainOptions,
    /// Whether a player has changed the starting position.
    pub(super) is_in_progress: bool,
}

/// Is shown each step as soon as it is found.
type Observer<'a> = &'a mut dyn FnMut(&Explanation) -> ControlFlow<()>;

impl Walkthrough {
    /// Explains a puzzle.
    pub fn new(puzzle: &Puzzle, options: &ExplainOptions, stop: Stop<'_>) -> Self {
        Self::from_position(&PlayerPosition::new(puzzle.clone()), options, stop)
    }

    /// Also hands each step to `observer` as soon as it is found. Breaking acts like `stop`.
    pub fn observed(
        puzzle: &Puzzle,
        options: &ExplainOptions,
        stop: Stop<'_>,
        observer: &mut dyn FnMut(&Explanation) -> ControlFlow<()>,
    ) -> Self {
        Self::observed_from(&PlayerPosition::new(puzzle.clone()), options, stop, observer)
    }

    /// Names a player's mistakes, or else carries on from the player's position.
    pub fn from_position(
        position: &PlayerPosition,
        options: &ExplainOptions,
        stop: Stop<'_>,
    ) -> Self {
        Self::observed_from(position, options, stop, &mut |_| ControlFlow::Continue(()))
    }

    /// Like [`from_position`](Self::from_position), with the observer of [`observed`](Self::observed).
    pub fn observed_from(
        position: &PlayerPosition,
        options: &ExplainOptions,
        stop: Stop<'_>,
        observer: &mut dyn FnMut(&Explanation) -> ControlFlow<()>,
    ) -> Self {
        with_shape!(position.puzzle().size(), S => Self::of::<S>(position, options, stop, observer))
    }

    /// The hardest step, and its number from 1: the first with the highest cost among those of the
    /// rating's technique, or among all if there is no rating.
    pub fn hardest(&self) -> Option<(usize, &Explanation)> {
        let named = self.assessment.as_ref().and_then(|found| found.technique);
        let rank = |step: &Explanation| (named == Some(step.technique), step.level, step.cost);
        (1..).zip(&self.steps).min_by_key(|(_, step)| std::cmp::Reverse(rank(step)))
    }

    fn of<S: Shape>(
        position: &PlayerPosition,
        options: &ExplainOptions,
        stop: Stop<'_>,
        observer: Observer<'_>,
    ) -> Self {
        let (clues, start) = (position.start::<S>(), position.board::<S>());
        let is_in_progress = start != clues;
        let examination = Examiner::new(options.rating).solve(position.puzzle(), stop);
        let (status, mistakes) = match is_in_progress {
            true => review::<S>(position, &examination, &options.rating, stop),
            false => (examination.status, Vec::new()),
        };
        let is_hint = options.hint && status != Status::NoSolution;
        let rating = rating_options(options, examination.solution.is_some()).bounded_for(S::SIZE);
        let mut walk = Walk {
            scale: rating.scale,
            board: start,
            steps: Vec::new(),
            ending: match mistakes.is_empty() {
                true => ending_at_the_start(&start, status, rating.scale),
                false => Some(Ending::Mistakes),
            },
            is_hint,
            observer,
        };
        let (mut assessment, mut first) = (None, None);
        if const { !is_compiled(S::SIZE) } {
            walk.ending.get_or_insert(Ending::Unsupported);
        } else if walk.ending.is_none() {
            let mut rater = Rater::<S>::new(rating);
            assessment = Some(rater.explain_from(&clues, &start, stop, &mut |step| {
                first = (is_hint && options.all).then(|| step.clone());
                walk.take(step)
            }));
            if let Some(first) = first.filter(|_| walk.ending == Some(Ending::Hint)) {
                let mut listing = Listing::new(&start, first);
                let listed = rater.list(&clues, &start, stop, &mut listing);
                walk.board = start;
                let told = listing.steps[1..].iter().try_for_each(|step| walk.tell(step));
                let outcome = listed.err().or(told.break_value().map(|()| Outcome::Stopped));
                walk.ending = Some(outcome.map_or(Ending::Hint, Ending::after));
            }
        }
        let outcome = assessment.as_ref().map_or(Outcome::Stopped, |found| found.outcome);
        let ending = walk.ending.unwrap_or_else(|| Ending::after(outcome));
        let depth = if is_hint { options.depth } else { Depth::Step };
        Self {
            puzzle: position.puzzle().clone(),
            scale: walk.scale,
            status: if status == Status::Ok { ending.status() } else { status },
            mistakes,
            steps: walk.steps,
            depth,
            end: (if depth < Depth::Step { &start } else { &walk.board }).into(),
            assessment: assessment.filter(|_| ending == Ending::Solved && !is_in_progress),
            ending,
            flaw: examination.reason,
            options: ExplainOptions { all: options.all && is_hint, ..*options },
            is_in_progress,
        }
    }
}

/// The status of a game in progress, and its mistakes.
fn review<S: Shape>(
    position: &PlayerPosition,
    examination: &Examination,
    options: &RateOptions,
    stop: Stop<'_>,
) -> (Status, Vec<Mistake>) {
    let (status, board) = (examination.status, position.board::<S>());
    if let Some(solution) = examination.solution.as_ref().and_then(Puzzle::grid::<S>) {
        let status = if *board.grid() == solution { Status::Solved } else { Status::Ok };
        return (status, mistake::against_solution(position, &solution));
    }
    let solver = &mut Solver::with_backend(options.backend);
    if status != Status::MultipleSolutions || mistake::is_solvable(&board, solver, stop) {
        return (status, Vec::new());
    }
    // Entries that each suit some solution may still suit none together.
    let mistakes = mistake::against_every_solution(position, solver, stop);
    (if mistakes.is_empty() { Status::NoSolution } else { status }, mistakes)
}

/// Why not even one step can be taken, if so.
fn ending_at_the_start<S: Shape>(board: &Board<S>, status: Status, scale: Scale) -> Option<Ending> {
    match status {
        Status::Solved => Some(Ending::Solved),
        Status::Timeout => Some(Ending::Stopped),
        Status::OutOfBudget => Some(Ending::OutOfBudget),
        _ => Contradiction::among_clues(board)
            .or_else(|| Contradiction::among_candidates(board))
            .map(Ending::Contradiction)
            .or((scale.total() == Total::None).then_some(Ending::Unsupported)),
    }
}

fn rating_options(options: &ExplainOptions, is_proper: bool) -> RateOptions {
    let mut rating = options.rating;
    // A scale without steps has no hint of its own to give.
    if options.hint && rating.scale.total() == Total::None {
        rating = rating.with_scale(Scale::SE).with_techniques(TechniqueSet::ALL);
    }
    if !is_proper {
        let suits = |technique: &Technique| !NOT_FOR_IMPROPER_PUZZLES.contains(&technique.family());
        rating.techniques = rating.scale.allowed(rating.techniques).iter().filter(suits).collect();
    }
    rating
}

/// A rating under way.
struct Walk<'a, S: Shape> {
    scale: Scale,
    board: Board<S>,
    steps: Vec<Explanation>,
    /// Set when the walk, rather than the rating, calls a halt.
    ending: Option<Ending>,
    is_hint: bool,
    observer: Observer<'a>,
}

impl<S: Shape> Walk<'_, S> {
    /// Explains a step of the present board.
    fn tell(&mut self, step: &Step<S>) -> ControlFlow<()> {
        let name = self.scale.step_name(step).full().to_owned();
        let level = self.scale.entry(step.technique).and_then(|entry| entry.level);
        let explanation = Explanation { name, level, ..Explanation::new(&self.board, step) };
        let observed = (self.observer)(&explanation);
        self.steps.push(explanation);
        observed
    }

    /// Explains a step, and plays it.
    fn take(&mut self, step: &Step<S>) -> ControlFlow<()> {
        let observed = self.tell(step);
        step.effect.apply(&mut self.board);
        self.ending = (Contradiction::among_candidates(&self.board).map(Ending::Contradiction))
            .or(self.is_hint.then_some(Ending::Hint))
            .or(observed.is_break().then_some(Ending::Stopped));
        if self.ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
