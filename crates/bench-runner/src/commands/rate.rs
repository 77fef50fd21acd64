//! `kakutei rate`.

use std::time::Duration;

use anyhow::Result;
use kakutei::internal::parse_seconds;
use kakutei::{Extra, GradeScale, Rate, Rating, Scale};

use crate::exit::Exit;
use crate::files::Files;
use crate::filter::FilterArgs;
use crate::identity::Identity;
use crate::rows::{self, RunArgs, ShardArgs, extra_parser};
use crate::scale;

const EXAMPLES: &str = "\
Examples:
  kakutei rate puzzles.txt -o ratings.csv
  kakutei rate kaggle.csv.gz --with solution,steps --timeout 10 -o ratings.csv.gz
  kakutei rate puzzles.txt --max-rating 5.0 --technique fish --output-format lines
  kakutei rate puzzles.txt --scale hodoku,se --level hard,unfair

Columns: er is the rating of a puzzle's hardest step, ep that of the hardest step up to its first
placement, and ed that of its first step.";

/// Rate puzzles exactly as Sudoku Explainer does, or on other scales
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scales to rate on, separated by commas; limits and filters refer to the first
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "se")]
    #[arg(ignore_case = true, value_parser = scale::parser())]
    scale: Vec<Scale>,

    /// More columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = extra_parser(Rate::EXTRAS))]
    with: Vec<Extra>,

    /// The ratings at which medium, hard, diabolical and extreme begin
    #[arg(long, value_name = "RATINGS", default_value_t)]
    grade_cutoffs: GradeScale,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    shard: ShardArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// Stop work on a puzzle once it is known to be harder: status `above-limit`
    #[arg(long, value_name = "RATING")]
    max_rating: Option<Rating>,

    /// Use only these techniques, families or sets (`kakutei`): `above-limit` if they get stuck
    #[arg(long, value_name = "LIST")]
    techniques: Option<String>,

    /// Stop work on a puzzle after this long: status `timeout`, with a lower bound of its rating
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

impl Args {
    pub fn files(&self) -> Files {
        self.run.files()
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let (Limits { max_rating, techniques, timeout }, first) = (args.limits, args.scale[0]);
    let techniques = scale::techniques(first, "--techniques", techniques.as_deref())?;
    let identity = Identity::new("rate")
        .with_scales(&args.scale)
        .with("--grade-cutoffs", args.grade_cutoffs)
        .with_optional("--max-rating", max_rating)
        .with_techniques("--techniques", first, techniques)
        .with_optional("--timeout", timeout.map(|timeout| timeout.as_secs_f64()));
    let (filter, identity) = args.filter.on(first, identity)?;
    let task = Rate::default()
        .with_scales(args.scale)
        .with_grade_scale(args.grade_cutoffs)
        .with_max_rating(max_rating)
        .with_techniques(techniques)
        .with_timeout(timeout)
        .with_extras(args.with)
        .with_filter(filter);
    rows::run(&args.run, identity, args.shard.shard, &task)
}
