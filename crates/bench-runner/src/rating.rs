//! The options that say how to rate, and which rows to keep.

use std::time::Duration;

use anyhow::Result;
use kakutei::internal::parse_seconds;
use kakutei::{Extra, GradeScale, Rate, Rating, Scale};

use crate::filter::FilterArgs;
use crate::identity::Identity;
use crate::rows::extra_parser;
use crate::scale;

#[derive(Debug, clap::Args)]
pub struct RatingArgs {
    /// The scales to rate on, separated by commas; limits and filters refer to the first [default: se]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = scale::parser())]
    pub scale: Vec<Scale>,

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
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// Stop work on a puzzle once it is known to be harder: status `above-limit`
    #[arg(long, value_name = "RATING")]
    max_rating: Option<Rating>,

    /// On the trial scale, the highest B or BxB to search for: `above-limit` past it [default: 20]
    #[arg(long, value_name = "LENGTH")]
    max_braid: Option<u8>,

    /// Use only these techniques, families or sets (see `kakutei techniques`): `above-limit` if they get stuck
    #[arg(long, value_name = "LIST")]
    techniques: Option<String>,

    /// Stop work on a puzzle after this long: status `timeout`, with a lower bound of its rating
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

impl RatingArgs {
    fn scales(&self) -> &[Scale] {
        if self.scale.is_empty() { &[Scale::SE] } else { &self.scale }
    }

    /// The task, and the identity with its options added.
    pub fn task(&self, identity: Identity) -> Result<(Rate, Identity)> {
        let (Limits { max_rating, max_braid, techniques, timeout }, first) =
            (&self.limits, self.scales()[0]);
        let techniques = scale::techniques(first, "--techniques", techniques.as_deref())?;
        let identity = identity
            .with_scales(self.scales())
            .with("--grade-cutoffs", self.grade_cutoffs)
            .with_optional("--max-rating", *max_rating)
            .with_optional("--max-braid", *max_braid)
            .with_techniques("--techniques", first, techniques)
            .with_optional("--timeout", timeout.map(|timeout| timeout.as_secs_f64()));
        let (filter, identity) = self.filter.on(first, identity)?;
        let task = Rate::default()
            .with_scales(self.scales().to_owned())
            .with_grade_scale(self.grade_cutoffs)
            .with_max_rating(*max_rating)
            .with_max_braid(*max_braid)
            .with_techniques(techniques)
            .with_timeout(*timeout)
            .with_extras(self.with.clone())
            .with_filter(filter);
        Ok((task, identity))
    }
}
