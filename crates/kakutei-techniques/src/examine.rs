//! From any puzzle, sound or not, to its status, solution and rating.

use std::fmt;
use std::panic::AssertUnwindSafe;

use kakutei_core::{GaveUp, Grid, Nine, Puzzle, Size, Solutions, Stop, Work, with_shape};

use crate::opening::{self, Opening};
use crate::tools::{AnyTools, Tools, has_blanks};
use crate::{Assessment, Examination, Outcome, RateOptions, Rating, Scale, Status, Total};

/// Checks, solves and rates puzzles of every size. It owns its scratch memory, so keep one for
/// each thread.
///
/// Searches on 16x16 always have a work budget. A search that its [`Stop`] ends gives
/// [`Status::Timeout`].
///
/// ```
/// use kakutei_core::{Puzzle, Stop};
/// use kakutei_techniques::{Examiner, RateOptions, Status};
///
/// let mut examiner = Examiner::new(RateOptions::default());
/// let puzzle: Puzzle =
///     "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....".parse()?;
/// let rated = examiner.rate(&puzzle, Stop::NEVER).assessment.unwrap();
/// assert_eq!(rated.er.unwrap().to_string(), "2.0");
///
/// let clashing: Puzzle = "11..............".parse()?;
/// let found = examiner.solve(&clashing, Stop::NEVER);
/// assert_eq!(found.status, Status::Invalid);
/// assert_eq!(found.reason.unwrap(), "1 appears twice in row 1 (r1c1 and r1c2)");
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub struct Examiner {
    /// One or more, each for a scale.
    options: Vec<RateOptions>,
    nine: Tools<Nine>,
    other_sizes: AssertUnwindSafe<Vec<(Size, Box<dyn AnyTools>)>>,
    batch: Vec<Grid>,
    answers: Vec<Solutions>,
    /// For each grid of the batch, if only ratings are wanted.
    openings: Vec<opening::Played>,
}

/// What [`Examiner::screen`] found out about one puzzle. The default knows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Screening(Option<Solutions>, Option<Opening>);

impl Screening {
    /// Whether the search for solutions is already done.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.0.is_some()
    }

    /// The solution of the screened puzzle, if solving it is known to give [`Status::Ok`].
    #[inline]
    pub fn solution_if_ok(&self, puzzle: &Puzzle) -> Option<&Grid> {
        match &self.0 {
            Some(Solutions::Unique(solution)) if has_blanks(puzzle) => Some(solution),
            _ => None,
        }
    }
}

impl Examiner {
    /// An examiner that rates with these options, and solves on their backend.
    pub fn new(options: RateOptions) -> Self {
        Self::with_scales(options, &[])
    }

    /// An examiner for [`rate_all`](Self::rate_all). The `scales`, if any, replace that of the
    /// options. The techniques and the limits on ratings, levels, scores and gems apply to the first
    /// scale only, which is also the one that [`rate`](Self::rate) uses.
    pub fn with_scales(options: RateOptions, scales: &[Scale]) -> Self {
        let first = options.with_scale(scales.first().copied().unwrap_or(options.scale));
        let RateOptions { max_braid, count_steps, ratings_only, parallel, budget, backend, .. } =
            options;
        let whole = RateOptions {
            max_braid,
            count_steps,
            ratings_only,
            parallel,
            budget,
            backend,
            ..Default::default()
        };
        let others = scales.iter().skip(1).map(|&scale| whole.with_scale(scale));
        let options: Vec<_> = [first].into_iter().chain(others).collect();
        Self {
            nine: Tools::new(&options),
            options,
            other_sizes: AssertUnwindSafe(Vec::new()),
            batch: Vec::new(),
            answers: Vec::new(),
            openings: Vec::new(),
        }
    }

    /// Solves a puzzle and proves that there is no other solution, or says what is wrong with it.
    pub fn solve(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Examination {
        self.tools(puzzle.size()).solve(puzzle, stop)
    }

    /// Like [`solve`](Self::solve), and then rates the puzzle if it has one solution.
    pub fn rate(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Examination {
        self.rate_screened(puzzle, &Screening::default(), stop)
    }

    /// Does the work that is faster on many puzzles together, and gives one result for each.
    ///
    /// It takes microseconds a puzzle, whatever the puzzles: those that could be slow are left to
    /// [`solve_screened`](Self::solve_screened). Batches of a few hundred or more run fastest.
    pub fn screen<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a Puzzle> + Clone,
    ) -> impl Iterator<Item = Screening> {
        let is_classic = |puzzle: &Puzzle| puzzle.size() == Size::Nine && puzzle.marks().is_none();
        self.batch.clear();
        self.batch.extend(puzzles.clone().filter(|p| is_classic(p)).filter_map(Puzzle::grid));
        self.openings.clear();
        let RateOptions { ratings_only, count_steps, backend, .. } = self.options[0];
        if ratings_only && !count_steps {
            opening::play(&self.batch, backend, &mut self.openings);
            let mut openings = self.openings.iter();
            self.batch.retain(|_| openings.next().is_some_and(|played| played.solution.is_none()));
        }
        self.nine.solver().solve_batch(&self.batch, &mut self.answers);
        let (mut answers, mut openings) = (self.answers.iter().copied(), self.openings.iter());
        puzzles.map(move |puzzle| {
            if !is_classic(puzzle) {
                return Screening::default();
            }
            let played = openings.next();
            let solved = played.and_then(|played| played.solution).map(Solutions::Unique);
            Screening(solved.or_else(|| answers.next()), played.and_then(|played| played.opening))
        })
    }

    /// Like [`solve`](Self::solve), given the [screening](Self::screen) of this very puzzle.
    #[inline]
    pub fn solve_screened(
        &mut self,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Examination {
        match &screening.0 {
            Some(solutions) => self.nine.judge(puzzle, solutions),
            None => self.solve(puzzle, stop),
        }
    }

    /// Like [`rate`](Self::rate), given the [screening](Self::screen) of this very puzzle.
    pub fn rate_screened(
        &mut self,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Examination {
        let mut found = self.solve_screened(puzzle, screening, stop);
        if found.status == Status::Ok {
            let assessment = self.assess(puzzle, screening, None, stop);
            conclude(&mut found, assessment, &self.options[0], puzzle.size());
        }
        found
    }

    /// Like [`rate_screened`](Self::rate_screened), on each of the [scales](Self::with_scales) in
    /// turn as the iterator is advanced. Related scales share their searches.
    ///
    /// ```
    /// use kakutei_core::Stop;
    /// use kakutei_techniques::{Examiner, RateOptions, Scale, Screening};
    ///
    /// let puzzle = "4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7".parse()?;
    /// let mut examiner = Examiner::with_scales(RateOptions::default(), &[Scale::SE, Scale::SUKAKU]);
    /// let rated = examiner.rate_all(&puzzle, &Screening::default(), Stop::NEVER);
    /// let ratings: Vec<_> = rated.filter_map(|found| Some(found.assessment?.er?.to_string())).collect();
    /// assert_eq!(ratings, ["4.5", "4.0"]);
    /// # Ok::<(), kakutei_core::ParseError>(())
    /// ```
    pub fn rate_all<'a>(
        &'a mut self,
        puzzle: &'a Puzzle,
        screening: &Screening,
        stop: Stop<'a>,
    ) -> impl Iterator<Item = Examination> + use<'a> {
        let (solved, scales) = (self.solve_screened(puzzle, screening, stop), self.options.len());
        let screening = *screening;
        std::iter::repeat_n(solved, scales).enumerate().map(move |(index, mut found)| {
            if found.status == Status::Ok {
                let among_others = (scales > 1).then_some(index);
                let assessment = self.assess(puzzle, &screening, among_others, stop);
                conclude(&mut found, assessment, &self.options[index], puzzle.size());
            }
            found
        })
    }

    /// All the work of its searches for solutions so far.
    pub fn work(&self) -> Work {
        self.other_sizes.iter().fold(self.nine.work(), |work, (_, tools)| work + tools.work())
    }

    /// The number of ways to complete the puzzle's clues, or `limit` if there are more. Pencil
    /// marks are not considered.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64, stop: Stop<'_>) -> Result<u64, GaveUp> {
        self.tools(puzzle.size()).count(puzzle, limit, stop)
    }

    /// Like [`count`](Self::count), for a puzzle that has been [solved](Self::solve). Where there is
    /// no count, the examination is changed to say why.
    pub fn count_examined(
        &mut self,
        puzzle: &Puzzle,
        examination: &mut Examination,
        limit: u64,
        stop: Stop<'_>,
    ) -> Option<u64> {
        match examination.status {
            Status::Ok | Status::Solved => Some(1),
            Status::Invalid | Status::NoSolution => Some(0),
            Status::MultipleSolutions if puzzle.marks().is_some() => {
                let reason =
                    "more than one solution; counting them is not offered for pencil marks";
                examination.reason = Some(reason.into());
                None
            }
            Status::MultipleSolutions => self
                .count(puzzle, limit, stop)
                .map_err(|gave_up| *examination = gave_up.into())
                .ok(),
            _ => None,
        }
    }

    /// Rates a puzzle with one solution on the first scale, or `among_others` on that of an index.
    #[inline]
    fn assess(
        &mut self,
        puzzle: &Puzzle,
        screening: &Screening,
        among_others: Option<usize>,
        stop: Stop<'_>,
    ) -> Assessment {
        if let Screening(Some(Solutions::Unique(solution)), Some(opening)) = screening
            && let Some(assessment) = self.nine.resume((opening, solution), among_others, stop)
        {
            return assessment;
        }
        let tools = self.tools(puzzle.size());
        match among_others {
            Some(index) => tools.rate_among_others(puzzle, index, stop),
            None => tools.rate(puzzle, stop),
        }
    }

    fn tools(&mut self, size: Size) -> &mut dyn AnyTools {
        if size == Size::Nine {
            return &mut self.nine;
        }
        let others = &mut self.other_sizes;
        let at = others.iter().position(|(made, _)| *made == size).unwrap_or_else(|| {
            others.push((size, with_shape!(size, S => Box::new(Tools::<S>::new(&self.options)))));
            others.len() - 1
        });
        &mut *others[at].1
    }
}

impl fmt::Debug for Examiner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Examiner").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Only a complete rating is given as one; any other becomes a status, a reason and a bound.
/// A depth of trial and error is complete in itself, so it is kept past the limit on braids.
fn conclude(found: &mut Examination, assessment: Assessment, options: &RateOptions, size: Size) {
    if assessment.outcome == Outcome::Solved {
        return found.assessment = Some(assessment);
    }
    if let Some(reason) = crate::scale::trial::past_braid_limit(&assessment, options) {
        (found.status, found.reason) = (Status::AboveLimit, Some(reason));
        return found.assessment = Some(assessment);
    }
    let scale = options.scale;
    let has_ratings = scale.total() == Total::Maximum;
    let lowest = scale.entries().iter().map(|entry| *entry.ratings().start()).min();
    let mut bound = assessment.er.or(lowest).filter(|_| has_ratings);
    let so_far = bound.map_or(String::new(), |bound| format!("rated {bound} or more: "));
    let left = format!("with {} cells left", assessment.open_cells);
    let (status, reason) = match assessment.outcome {
        Outcome::AboveLimit => {
            let rating = options.max_rating.filter(|_| has_ratings);
            bound =
                bound.max(rating.map(|most| Rating::from_tenths(most.tenths().saturating_add(1))));
            let level = options.max_level.filter(|_| scale.has_levels());
            let score = options.max_score.filter(|_| scale.total() == Total::Sum);
            let limits = [
                rating.map(|rating| rating.to_string()),
                level.map(|level| format!("level {level}")),
                score.map(|score| format!("a score of {score}")),
            ];
            let limits: Vec<_> = limits.into_iter().flatten().collect();
            (Status::AboveLimit, format!("harder than {}", limits.join(" or ")))
        }
        Outcome::NoGem => (Status::AboveLimit, "harder than its opening".to_owned()),
        Outcome::OutOfBudget => {
            (Status::OutOfBudget, format!("{so_far}the work budget ran out {left}"))
        }
        Outcome::Stopped => (Status::Timeout, format!("{so_far}the time ran out {left}")),
        Outcome::Unsupported => {
            bound = None;
            match crate::is_compiled(size) {
                true => {
                    (Status::Unsupported, format!("the {scale} scale does not rate {size} puzzles"))
                }
                false => (Status::Unsupported, crate::NOT_COMPILED.into()),
            }
        }
        Outcome::Stuck | Outcome::Solved => {
            (Status::AboveLimit, format!("the allowed techniques get stuck {left}"))
        }
    };
    (found.status, found.reason, found.lower_bound) = (status, Some(reason), bound);
}

#[cfg(test)]
mod tests {
    use kakutei_core::DigitSet;

    use super::*;
    use crate::TechniqueSet;

    const EASY: &str =
        "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....";
    const HARD: &str =
        "..2...6...4...5.1.3.......8.9...4.......3.......197.4.8.......3.5.7...9...6...2..";
    const AMBIGUOUS: &str =
        "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";

    fn rate(options: RateOptions, puzzle: &str, stop: Stop<'_>) -> Examination {
        Examiner::new(options).rate(&puzzle.parse().unwrap(), stop)
    }

    #[test]
    fn each_kind_of_puzzle_gets_its_status_and_reason() {
        for (puzzle, status, reason) in [
            (EASY, Status::Ok, None),
            ("1234341221434321", Status::Solved, None),
            ("1234341221434322", Status::Invalid, Some("2 appears twice in row 4 (r4c3 and r4c4)")),
            (
                "123....4........",
                Status::NoSolution,
                Some("no solution: r1c4 has no candidate left"),
            ),
            (
                &EASY.replacen("5.1", "581", 1),
                Status::NoSolution,
                Some("no solution, although no two clues clash"),
            ),
            (AMBIGUOUS, Status::MultipleSolutions, Some("more than one solution (exactly 26)")),
            (
                &format!("12{:.<79}", ""),
                Status::MultipleSolutions,
                Some("more than one solution (100 or more)"),
            ),
        ] {
            let found = rate(RateOptions::default(), puzzle, Stop::NEVER);
            assert_eq!((found.status, found.reason.as_deref()), (status, reason), "{puzzle}");
            assert_eq!(found.assessment.is_some(), status == Status::Ok);
        }
    }

    #[test]
    fn pencil_marks_with_an_empty_cell_name_it() {
        let mut marks = [DigitSet::full::<Nine>(); 81];
        marks[11] = DigitSet::EMPTY;
        let puzzle = Puzzle::from_marks(&marks).unwrap();
        let found = Examiner::new(RateOptions::default()).rate(&puzzle, Stop::NEVER);
        assert_eq!(
            found,
            Examination::new(Status::NoSolution, "no solution: r2c3 has no candidate left")
        );
    }

    #[test]
    fn a_rating_that_ends_early_gives_only_a_bound() {
        let plain = RateOptions::default();
        let limited = RateOptions { max_rating: "4.0".parse().ok(), ..plain };
        for (found, status, bound) in [
            (rate(limited, HARD, Stop::NEVER), Status::AboveLimit, 41),
            (
                rate(RateOptions { techniques: TechniqueSet::KAKUTEI, ..plain }, HARD, Stop::NEVER),
                Status::AboveLimit,
                10,
            ),
            (
                rate(RateOptions { budget: Some(1), ..plain }, HARD, Stop::NEVER),
                Status::OutOfBudget,
                10,
            ),
            (rate(plain, HARD, Stop::when(&|| true)), Status::Timeout, 10),
        ] {
            assert_eq!(
                (found.status, found.lower_bound),
                (status, Some(Rating::from_tenths(bound)))
            );
            assert!(found.assessment.is_none() && found.solution.is_some());
        }
    }

    #[test]
    fn screening_changes_no_result() {
        let texts = ["1234341221434321", AMBIGUOUS, "11..............", EASY, &"1".repeat(81)];
        let puzzles = texts.map(|text| text.parse::<Puzzle>().unwrap());
        let mut examiner = Examiner::new(RateOptions::default());
        let screenings: Vec<_> = examiner.screen(puzzles.iter()).collect();
        assert_eq!(screenings.iter().filter(|screening| screening.is_solved()).count(), 3);
        for (puzzle, screening) in puzzles.iter().zip(&screenings) {
            let alone = examiner.rate(puzzle, Stop::NEVER);
            assert_eq!(examiner.rate_screened(puzzle, screening, Stop::NEVER), alone);
            let solution = screening.solution_if_ok(puzzle).map(|&grid| Puzzle::from(grid));
            assert_eq!(solution, alone.solution.filter(|_| alone.status == Status::Ok));
        }
    }
}
