//! `kakutei rate`.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::Result;
use kakutei_core::{Puzzle, Stop};
use kakutei_generator::parse_ratings;
use kakutei_techniques::{
    Examiner, Grade, GradeScale, RateOptions, Rating, Screening, TechniqueSet,
};

use crate::exit::Exit;
use crate::identity::Identity;
use crate::rows::{self, Column, Cost, Finding, Plan, RunArgs, ShardArgs, Task};

const EXAMPLES: &str = "\
Examples:
  kakutei rate puzzles.txt -o ratings.csv
  kakutei rate kaggle.csv.gz --with solution,steps --timeout 10 -o ratings.csv.gz
  kakutei rate puzzles.txt --max-rating 5.0 --technique fish --output-format lines";

/// Rate puzzles exactly as Sudoku Explainer does
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// More columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', ignore_case = true)]
    with: Vec<Extra>,

    /// The ratings at which medium, hard, diabolical and extreme begin
    #[arg(long, value_name = "RATINGS", default_value_t)]
    grade_cutoffs: GradeScale,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    filter: Filter,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    shard: ShardArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Extra {
    /// The solution
    Solution,
    /// The number of steps
    Steps,
    /// The number of steps of each technique, in a column each
    Counts,
    /// Microseconds spent on the puzzle
    Time,
    /// The line of every row, not only of those with a reason
    Line,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// Stop work on a puzzle once it is known to be harder: status `above-limit`
    #[arg(long, value_name = "RATING")]
    max_rating: Option<Rating>,

    /// Use only these techniques, families or sets (`kakutei`): `above-limit` if they get stuck
    #[arg(long, value_name = "LIST")]
    techniques: Option<TechniqueSet>,

    /// Stop work on a puzzle after this long: status `timeout`, with a lower bound of its rating
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filters")]
struct Filter {
    /// Keep only the puzzles rated in this inclusive range: 4.2, 4.0..5.0, 9.. or ..2.3
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Rating>>,

    /// Keep only these grades: easy, medium, hard, diabolical, extreme
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    grade: Vec<Grade>,

    /// Keep only the puzzles whose hardest technique is one of these, or in these families
    #[arg(long, value_name = "LIST")]
    technique: Option<TechniqueSet>,
}

/// Reads a positive number of seconds.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds above zero, such as 2.5")
}

pub fn run(args: Args) -> Result<Exit> {
    let plan = Plan::new(args.identity(), args.columns());
    rows::run(
        &args.run,
        &Plan { grades: args.grade_cutoffs, shard: args.shard.shard, ..plan },
        &args,
    )
}

impl Args {
    fn columns(&self) -> Vec<Column> {
        use Column::{Clues, Ed, Ep, Er, Grade, Puzzle, Status, Technique};
        let mut columns = vec![Puzzle, Status, Clues, Er, Ep, Ed, Technique, Grade];
        if self.limits.timeout.is_some() || self.limits.max_rating.is_some() {
            columns.push(Column::LowerBound);
        }
        let extra = |extra, column| self.with.contains(&extra).then_some(column);
        columns.extend(extra(Extra::Solution, Column::Solution));
        columns.extend(extra(Extra::Steps, Column::Steps));
        if self.with.contains(&Extra::Counts) {
            columns.extend(self.options().techniques.iter().map(Column::StepsOf));
        }
        columns.extend(extra(Extra::Time, Column::Time));
        columns.extend(extra(Extra::Line, Column::Line));
        columns
    }

    fn identity(&self) -> Identity {
        let Self { limits, filter, .. } = self;
        let grades = Grade::ALL.into_iter().filter(|grade| filter.grade.contains(grade));
        let grades = grades.map(|grade| grade.to_string()).reduce(|list, next| list + "," + &next);
        let range =
            filter.rating.as_ref().map(|range| format!("{}..{}", range.start(), range.end()));
        Identity::new("rate")
            .with("--grade-cutoffs", self.grade_cutoffs)
            .with_optional("--max-rating", limits.max_rating)
            .with_optional("--techniques", limits.techniques)
            .with_optional("--timeout", limits.timeout.map(|timeout| timeout.as_secs_f64()))
            .with_optional("--rating", range)
            .with_optional("--grade", grades)
            .with_optional("--technique", filter.technique)
    }
}

impl Task for Args {
    fn cost(&self) -> Cost {
        Cost::Searching
    }

    fn options(&self) -> RateOptions {
        let mut options = RateOptions::default();
        options.max_rating = self.limits.max_rating;
        options.techniques = self.limits.techniques.unwrap_or(TechniqueSet::ALL);
        options.count_steps = self.with.contains(&Extra::Counts);
        options
    }

    fn examine(
        &self,
        examiner: &mut Examiner,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Finding {
        let deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_over = || stop.is_requested() || deadline.is_some_and(|end| Instant::now() >= end);
        examiner.rate_screened(puzzle, screening, Stop::when(&is_over)).into()
    }

    fn keeps(&self, finding: &Finding) -> bool {
        let Filter { rating, grade, technique } = &self.filter;
        let assessment = finding.examination.assessment.as_ref();
        match assessment.and_then(|rated| rated.er.zip(rated.technique)) {
            Some((er, hardest)) => {
                rating.as_ref().is_none_or(|range| range.contains(&er))
                    && (grade.is_empty() || grade.contains(&self.grade_cutoffs.grade(er)))
                    && technique.is_none_or(|set| set.contains(hardest))
            }
            None => rating.is_none() && grade.is_empty() && technique.is_none(),
        }
    }
}
