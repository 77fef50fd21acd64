//! `kakutei select`.

use anyhow::Result;
use kakutei::{GradeScale, Scale, Select, SortKey};

use crate::exit::{Exit, say};
use crate::files::Files;
use crate::filter::FilterArgs;
use crate::identity::Identity;
use crate::numbers::draw_seed;
use crate::rows::{self, Command, RunArgs};
use crate::{interrupt, scale};

const EXAMPLES: &str = "\
Examples:
  kakutei select ratings.csv --sort er,ep,ed --top 100
  kakutei select ratings.csv --grade hard --clues ..24 --sample 50 --seed 1
  kakutei select forum.txt --rating 11.. --sort clues:asc";

/// Pick rows from a rated file, without rating it again
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Sort by these columns, highest first; `clues:asc` puts the lowest first
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    sort: Vec<SortKey>,

    /// Keep only the first N rows, after any sorting
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Keep a random sample of N rows, before any sorting
    #[arg(long, value_name = "N")]
    sample: Option<usize>,

    /// The same seed and input give the same sample [default: drawn, and printed]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,

    /// The scale to which the filters refer [default: the input's first]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = scale::parser())]
    scale: Option<Scale>,

    /// The ratings at which medium, hard, diabolical and extreme begin [default: the grades in the
    /// input, or else 1.5,2.5,5.0,9.0]
    #[arg(long, value_name = "RATINGS")]
    grade_cutoffs: Option<GradeScale>,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        self.run.files()
    }
}

pub fn run(mut args: Args) -> Result<Exit> {
    // Forum lines have no other ratings to select by.
    args.run.published = true;
    let input = args.run.open()?;
    let seed = args.sample.map(|_| args.seed.unwrap_or_else(draw_seed));
    if let (Some(seed), None) = (seed, args.seed) {
        say(format_args!("seed {seed}"));
    }
    let select = Select::default().with_scale(args.scale);
    let scale = select.scale_in(&input);
    let identity = Identity::new("select")
        .with_scales(&[scale])
        .with_list("--sort", &args.sort)
        .with_optional("--top", args.top)
        .with_optional("--sample", args.sample)
        .with_optional("--seed", seed)
        .with_optional("--grade-cutoffs", args.grade_cutoffs);
    let (filter, identity) = args.filter.on(scale, identity)?;
    let (task, chosen) = select
        .with_filter(filter)
        .with_grade_scale(args.grade_cutoffs)
        .with_sort(args.sort)
        .with_top(args.top)
        .with_sample(args.sample, seed.unwrap_or(0))
        .choose(input, args.run.machine.interruptible())?;
    interrupt::check()?;
    rows::run_on(chosen, &args.run, Command::new(identity, &task))
}
