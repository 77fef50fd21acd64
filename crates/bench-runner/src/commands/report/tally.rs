//! What a report keeps of its rows. Its size is bounded, however many there are.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use kakutei::internal::{
    Difficulty, Piece, RatedColumns, RatingColumns, Record, Source, StatusColumns,
};
use kakutei::{Assessment, Grade, GradeScale, Puzzle, Rating, Scale, Size, Status, Technique};

use super::comparison::Comparison;
use super::times::Times;

/// Far more than the kinds of message that kakutei writes.
const MOST_CAUSES: usize = 200;
/// How many of the user's own columns, and how much of any text, a page shows.
const MOST_NOTES: usize = 4;
const LONGEST_TEXT: usize = 200;

/// Where an input has what the page shows.
pub struct Columns {
    ours: RatedColumns,
    /// Those of the page's scale, and then of the scales that it is compared with.
    ratings: Vec<RatingColumns>,
}

impl Columns {
    pub fn of(source: &Source, scales: &[Scale]) -> Self {
        let ratings = scales.iter().map(|&scale| RatingColumns::of(source, scale)).collect();
        Self { ours: RatedColumns::of(source), ratings }
    }

    pub fn has_status(&self) -> bool {
        self.ours.has_status()
    }

    pub fn has_ratings(&self) -> bool {
        self.ratings[0].place().is_some()
    }
}

/// A row's status, or `None` if the row itself cannot be read.
pub type Verdict = Option<Status>;

#[derive(Default)]
pub struct Tally {
    pub bytes_read: u64,
    pub verdicts: BTreeMap<Verdict, u64>,
    pub ratings: BTreeMap<Rated, u64>,
    /// `None` stands for a name that is missing, or not the scale's.
    pub techniques: BTreeMap<Option<Technique>, Usage>,
    /// Hardest first; among equals, in input order.
    pub hardest: Vec<Specimen>,
    /// Rows with a problem, by verdict and the [gist] of their reason.
    pub causes: BTreeMap<(Verdict, String), Cause>,
    pub times: Times,
    /// Of the page's scale with each other one, by its place.
    pub comparisons: BTreeMap<usize, Comparison>,
}

/// What the plots tell puzzles apart by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated {
    pub difficulty: Difficulty,
    /// On a scale with levels, the grade in the same place.
    pub grade: Grade,
    pub size: Size,
    pub clues: usize,
}

/// The puzzles whose hardest step has one technique.
#[derive(Clone, Copy)]
pub struct Usage {
    /// How many have each grade, in the order of [`Grade::ALL`].
    pub counts: [u64; Grade::ALL.len()],
    pub lowest: Difficulty,
    pub highest: Difficulty,
    pub microseconds: f64,
    /// How many of them have a time.
    pub timed: u64,
}

impl Usage {
    pub fn count(&self) -> u64 {
        self.counts.iter().sum()
    }
}

/// One of the hardest puzzles.
pub struct Specimen {
    pub puzzle: Puzzle,
    pub difficulty: Difficulty,
    /// EP and ED.
    pub opening: [Option<Rating>; 2],
    pub grade: Grade,
    pub technique: String,
    /// The user's own columns, as names and values.
    pub notes: Vec<(String, String)>,
}

/// Rows with the same kind of problem, and the first of them.
pub struct Cause {
    pub count: u64,
    pub place: String,
    pub reason: String,
}

impl Tally {
    pub fn rows(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// How many rows could not be read, with one of the causes.
    pub fn unreadable(&self) -> Option<(u64, &Cause)> {
        Some((*self.verdicts.get(&None)?, self.causes.values().next()?))
    }

    pub fn add(&mut self, record: Record<'_>, columns: &Columns, hardest: usize) {
        let microseconds = columns.ours.time.text(record).parse().ok();
        let microseconds = microseconds.filter(|time: &f64| time.is_finite() && *time >= 0.0);
        microseconds.into_iter().for_each(|time| self.times.add(time));
        let Some((puzzle, rated)) = self.add_status(record, columns) else { return };
        let Some(difficulty) = Difficulty::of(&rated) else { return };

        let given = || {
            columns
                .ours
                .grade
                .text(record)
                .parse()
                .ok()
                .filter(|_| columns.ratings[0].scale == Scale::SE)
        };
        let grade = match rated.er {
            Some(er) => given().unwrap_or_else(|| GradeScale::default().grade(er)),
            None => Grade::ALL[rated.level.map_or(0, |level| level as usize)],
        };
        let key = Rated { difficulty, grade, size: puzzle.size(), clues: puzzle.clue_count() };
        *self.ratings.entry(key).or_default() += 1;

        let (timed, microseconds) = microseconds.map_or((0, 0.0), |time| (1, time));
        let counts = Grade::ALL.map(|each| u64::from(each == grade));
        let usage = Usage { counts, lowest: difficulty, highest: difficulty, microseconds, timed };
        self.add_usage(rated.technique, usage);

        let name = |place: usize, rated: &Assessment| {
            rated.technique.map_or("", |technique| columns.ratings[place].scale.name_of(technique))
        };
        for (place, other) in columns.ratings.iter().enumerate().skip(1) {
            if let Ok(Some(other)) = other.read(record)
                && let Some(second) = Difficulty::of(&other)
            {
                let names = [name(0, &rated), name(place, &other)];
                self.comparisons.entry(place).or_default().add(
                    &puzzle,
                    [difficulty, second],
                    names,
                );
            }
        }

        if self.hardest.len() < hardest
            || self.hardest.last().is_some_and(|last| difficulty > last.difficulty)
        {
            let technique = shortened(columns.ratings[0].technique.text(record));
            let (opening, notes) = ([rated.ep, rated.ed], notes(record, columns));
            self.add_specimen(
                Specimen { puzzle, difficulty, opening, grade, technique, notes },
                hardest,
            );
        }
    }

    /// Counts a row's status and any problem, and gives its puzzle and rating if it has them.
    fn add_status(
        &mut self,
        record: Record<'_>,
        columns: &Columns,
    ) -> Option<(Puzzle, Assessment)> {
        let here = || format!("{}: line {}", file_name(&record.chunk.source.name), record.line());
        let interpret = || {
            let (status, verdict) = columns.ours.status(record)?;
            if status != Status::Ok {
                return Ok((status, verdict, None));
            }
            let puzzle = record.puzzle().map_err(|unreadable| unreadable.reason)?;
            Ok((status, verdict, columns.ratings[0].read(record)?.map(|rated| (puzzle, rated))))
        };
        let (status, verdict, rated) =
            interpret().inspect_err(|reason: &String| self.add_problem(None, reason, here)).ok()?;
        let reason = match verdict.reason.text(record) {
            "" if status == Status::Ok && rated.is_none() && columns.has_ratings() => {
                "the row has no rating"
            }
            reason => reason,
        };
        match (status, reason) {
            (Status::Ok | Status::Solved, "") => {
                *self.verdicts.entry(Some(status)).or_default() += 1
            }
            _ => self
                .add_problem(Some(status), reason, || place(record, verdict).unwrap_or_else(here)),
        }
        rated
    }

    /// Adds the tally of the rows that follow.
    pub fn absorb(&mut self, later: Self, hardest: usize) {
        self.bytes_read = self.bytes_read.max(later.bytes_read);
        add_counts(&mut self.verdicts, later.verdicts);
        add_counts(&mut self.ratings, later.ratings);
        later
            .techniques
            .into_iter()
            .for_each(|(technique, usage)| self.add_usage(technique, usage));
        later.hardest.into_iter().for_each(|specimen| self.add_specimen(specimen, hardest));
        later.causes.into_iter().for_each(|(kind, cause)| self.add_cause(kind, cause));
        self.times.absorb(later.times);
        for (place, more) in later.comparisons {
            self.comparisons.entry(place).or_default().absorb(more);
        }
    }

    fn add_usage(&mut self, technique: Option<Technique>, more: Usage) {
        let merge = |usage: &mut Usage| {
            usage.counts.iter_mut().zip(more.counts).for_each(|(count, more)| *count += more);
            usage.lowest = usage.lowest.min(more.lowest);
            usage.highest = usage.highest.max(more.highest);
            usage.microseconds += more.microseconds;
            usage.timed += more.timed;
        };
        self.techniques.entry(technique).and_modify(merge).or_insert(more);
    }

    fn add_specimen(&mut self, specimen: Specimen, hardest: usize) {
        if self.hardest.iter().all(|kept| kept.puzzle != specimen.puzzle) {
            self.hardest.push(specimen);
            self.hardest.sort_by_key(|specimen| Reverse(specimen.difficulty));
            self.hardest.truncate(hardest);
        }
    }

    fn add_problem(&mut self, verdict: Verdict, reason: &str, place: impl FnOnce() -> String) {
        *self.verdicts.entry(verdict).or_default() += 1;
        let reason = shortened(reason);
        self.add_cause((verdict, gist(&reason)), Cause { count: 1, place: place(), reason });
    }

    /// Which causes are kept depends on their keys alone, so that threads cannot change it.
    fn add_cause(&mut self, kind: (Verdict, String), more: Cause) {
        self.causes.entry(kind).and_modify(|cause| cause.count += more.count).or_insert(more);
        if self.causes.len() > MOST_CAUSES {
            self.causes.pop_last();
        }
    }
}

impl Piece for Tally {
    fn weight(&self) -> usize {
        // The other counts are few beside these.
        64 * self.ratings.len()
            + 512 * self.comparisons.values().map(|bins| bins.0.len()).sum::<usize>()
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}

fn add_counts<K: Ord>(counts: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
}

/// Where the row stood in the file that was rated.
fn place(record: Record<'_>, columns: &StatusColumns) -> Option<String> {
    Some(shortened(&match (columns.file.text(record), columns.line.text(record)) {
        (_, "") => return None,
        ("", line) => format!("line {line}"),
        (file, line) => format!("{}: line {line}", file_name(file)),
    }))
}

fn notes(record: Record<'_>, columns: &Columns) -> Vec<(String, String)> {
    let source = &record.chunk.source;
    let is_grid = |column| [source.puzzle_column, source.solution_column].contains(&Some(column));
    (source.columns.iter().zip(record.fields()).take(columns.ours.foreign).enumerate())
        .filter(|&(column, (_, text))| !is_grid(column) && !text.is_empty())
        .filter(|(_, (_, text))| text.parse::<Puzzle>().is_err())
        .map(|(_, (name, text))| (shortened(name), shortened(text)))
        .take(MOST_NOTES)
        .collect()
}

/// A reason without its particulars: numbers, quotations, parentheses and kinds of house.
fn gist(reason: &str) -> String {
    let unquoted: String = reason.split('`').step_by(2).collect();
    let general = unquoted.split(['(', ')']).step_by(2).flat_map(str::split_whitespace);
    let is_particular = |word: &str| {
        word.len() == 1
            || word.contains(char::is_numeric)
            || ["row", "column", "box"].contains(&word)
    };
    general.filter(|word| !is_particular(word)).collect::<Vec<_>>().join(" ")
}

/// A page is passed around, so it does not tell where its input was kept.
pub fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(OsStr::to_str).unwrap_or(path)
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasons_that_differ_only_in_particulars_share_a_gist() {
        let alike = [
            ["80 cells, 81 needed", "82 cells, 81 needed"],
            [
                "9 appears twice in row 1 (r1c2 and r1c3)",
                "A appears twice in box 12 (r9c13 and r10c14)",
            ],
            ["character 31 is `l`, which is no digit", "character 2 is `(`, which is no digit"],
            ["more than one solution (exactly 2)", "more than one solution (100 or more)"],
        ];
        let gists = alike.map(|[first, second]| {
            assert_eq!(gist(first), gist(second));
            gist(first)
        });
        assert_eq!(std::collections::BTreeSet::from(gists).len(), alike.len());
    }
}
