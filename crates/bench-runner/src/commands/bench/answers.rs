//! Finding a peer's answers in whatever it prints, and checking them.

use std::collections::HashMap;

use kakutei::internal::Difficulty;
use kakutei::{Level, Puzzle, Rating, Scale};

use super::Job;
use super::collection::Collection;
use super::lap::Rated;

/// The symbols of the smallest grid.
const SHORTEST_GRID: usize = 16;

/// How a peer's answers compare with ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub equal: usize,
    pub different: usize,
}

/// The answers in a peer's output, each with the puzzle that was printed before it, if any.
#[derive(Debug, Default)]
pub struct Answers {
    solutions: Vec<(Option<Puzzle>, Puzzle)>,
    ratings: Vec<(Option<Puzzle>, Difficulty)>,
}

impl Answers {
    pub fn read(output: &str, scale: Scale) -> Self {
        let (mut answers, mut echo) = (Self::default(), None);
        for line in output.lines() {
            let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
            let grids = words.clone().filter(|word| word.len() >= SHORTEST_GRID);
            let (solutions, puzzles): (Vec<Puzzle>, _) = grids
                .filter_map(|word| word.parse().ok())
                .partition(|grid: &Puzzle| !grid.values().contains(&0));
            // A number amid prose, as in "took 1.5 s", is no rating.
            let first_field = line.split([',', ';', '\t', '/']).next().and_then(rating);
            let triple =
                line.split([' ', '=']).find(|word| word.split('/').filter_map(rating).count() == 3);
            let er = triple.and_then(|triple| triple.split('/').find_map(rating)).or(first_field);
            let er = er.or_else(|| puzzles.first().and(words.clone().find_map(rating)));

            let er = if scale.has_levels() {
                score_after_level(words)
            } else {
                er.map(Difficulty::Rating)
            };
            echo = puzzles.into_iter().next().or(echo);
            let is_answer = er.is_some() || !solutions.is_empty();
            answers.ratings.extend(er.map(|er| (echo.clone(), er)));
            answers
                .solutions
                .extend(solutions.into_iter().take(1).map(|grid| (echo.clone(), grid)));
            echo = echo.filter(|_| !is_answer);
        }
        answers
    }

    /// The job that the answers are for. A rater may print solutions too.
    pub fn job(&self) -> Job {
        if self.ratings.len() * 2 > self.solutions.len() { Job::Rate } else { Job::Solve }
    }

    pub fn len(&self) -> usize {
        self.solutions.len() + self.ratings.len()
    }

    /// The score, if there are any answers for this job.
    pub fn score(&self, job: Job, collection: &Collection, ratings: &[Rated]) -> Option<Score> {
        let Collection { puzzles, solutions, .. } = collection;
        let score = match job {
            Job::Solve => {
                // A solution tells its puzzle, so a puzzle that was passed over spoils no other.
                let places = places(solutions);
                let place = |solution: &Puzzle, next| {
                    let places = places.get(solution).map_or(&[][..], Vec::as_slice);
                    places.get(places.partition_point(|&place| place < next)).copied()
                };
                score(&self.solutions, puzzles, place, |index, found| solutions[index] == *found)
            }
            Job::Rate => {
                let agrees =
                    |index: usize, found: &_| ratings[index].is_some_and(|(er, _)| er == *found);
                score(&self.ratings, puzzles, |_, _| None, agrees)
            }
        };
        (score != Score::default()).then_some(score)
    }
}

/// A rating as raters print it: with one decimal.
fn rating(word: &str) -> Option<Rating> {
    let (_, decimals) = word.trim().split_once('.')?;
    word.trim().parse().ok().filter(|_| decimals.len() == 1)
}

/// A score as HoDoKu prints it: `Hard (1234)`.
fn score_after_level<'a>(words: impl Iterator<Item = &'a str>) -> Option<Difficulty> {
    let mut rest =
        words.filter(|word| !word.is_empty()).skip_while(|word| word.parse::<Level>().is_err());
    rest.nth(1)?.parse().ok().map(Difficulty::Score)
}

/// The indexes at which each grid stands.
fn places(grids: &[Puzzle]) -> HashMap<&Puzzle, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    grids.iter().enumerate().for_each(|(index, grid)| places.entry(grid).or_default().push(index));
    places
}

/// An answer is for the puzzle printed with it; failing that, for the one that `place` finds from
/// the next index on; failing that, for the next. A puzzle is counted once.
fn score<T>(
    answers: &[(Option<Puzzle>, T)],
    puzzles: &[Puzzle],
    place: impl Fn(&T, usize) -> Option<usize>,
    agrees: impl Fn(usize, &T) -> bool,
) -> Score {
    let mut unanswered = places(puzzles);
    let (mut score, mut next) = (Score::default(), 0);
    for (echo, answer) in answers {
        let index = match echo.as_ref().and_then(|echo| unanswered.get_mut(echo)) {
            Some(copies) => copies.pop(),
            None => place(answer, next).or(Some(next)).filter(|&index| index < puzzles.len()),
        };
        let Some(index) = index else { continue };
        *if agrees(index, answer) { &mut score.equal } else { &mut score.different } += 1;
        next = index + 1;
    }
    score
}

#[cfg(test)]
mod tests {
    use kakutei_techniques::Technique;

    use super::*;

    const PUZZLES: [&str; 3] = [".234341221434321", ".134342112434312", ".214143221434321"];
    const SOLUTIONS: [&str; 3] = ["1234341221434321", "2134342112434312", "3214143221434321"];

    /// `P0` and `S0` in the output stand for the first puzzle and its solution.
    fn judge(output: &str) -> (Job, Option<(usize, usize)>) {
        let output = (0..3).fold(output.to_owned(), |output, i| {
            output.replace(&format!("P{i}"), PUZZLES[i]).replace(&format!("S{i}"), SOLUTIONS[i])
        });
        let [puzzles, solutions] =
            [PUZZLES, SOLUTIONS].map(|all| all.map(|grid| grid.parse().unwrap()).into());
        let collection = Collection { puzzles, solutions, description: String::new() };
        let ratings = [12, 71, 105]
            .map(|er| Some((Difficulty::Rating(Rating::from_tenths(er)), Technique::X_WING)));
        let answers = Answers::read(&output, Scale::SE);
        let score = answers.score(answers.job(), &collection, &ratings);
        (answers.job(), score.map(|score| (score.equal, score.different)))
    }

    #[test]
    fn solutions_are_found_in_order_or_by_their_puzzles() {
        for (output, score) in [
            ("3\nS0\r\nS1\r\nS2\r\ntook 1.5 s", (3, 0)),
            ("P2,S2\nP0,S0\nP1,S1", (3, 0)),
            ("P1\nS1\n\nP0\nS0", (2, 0)),
            ("S0\nno solution\nS2", (2, 0)),
            ("S0\nS0\nS2", (2, 1)),
            ("P0:S1\nP1:S0\nP2:S2", (1, 2)),
            ("P0 S0\nP0 S0\nP0 S0", (1, 0)),
        ] {
            assert_eq!(judge(output), (Job::Solve, Some(score)), "{output}");
        }
        assert_eq!(judge("P0\nP1\nsolved 3 puzzles in 0.2 s"), (Job::Solve, None));
    }

    #[test]
    fn a_score_follows_its_level() {
        let score = |line: &str| score_after_level(line.split([' ', ',', '(', ')']));
        assert_eq!(score("#12 Hard (1234)"), Some(Difficulty::Score(1234)));
        assert_eq!(score("ok,24,Easy,228,Naked Single"), Some(Difficulty::Score(228)));
        assert_eq!(score("200 puzzles in 35 ms"), None);
    }

    #[test]
    fn ratings_are_found_as_raters_print_them() {
        for (output, score) in [
            ("1.2/1.2/1.2\n7.1/1.2/1.2\n10.5/9.0/2.6", (3, 0)),
            ("P1 ED=7.2/1.2/1.2\nP0 ED=1.2/1.2/1.2", (1, 1)),
            ("puzzle,er,solution\nP0,1.2,S0\nP1,7.1,S1\nP2,10.4,S2", (2, 1)),
            ("1.2\n7.1\n10.5\n3.5 seconds", (3, 0)),
        ] {
            assert_eq!(judge(output), (Job::Rate, Some(score)), "{output}");
        }
    }
}
