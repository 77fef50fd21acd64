//! The options that choose rows by their puzzle and rating.

use std::ops::RangeInclusive;

use anyhow::Result;
use kakutei::{Filter, Grade, Level, Rating, Scale};
use kakutei_generator::{parse_clues, parse_ratings, parse_scores};

use crate::identity::Identity;
use crate::scale;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Keep only the puzzles rated in this inclusive range: 4.2, 4.0..5.0, 9.. or ..2.3
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Rating>>,

    /// Keep only the puzzles whose EP is in this range
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    ep: Option<RangeInclusive<Rating>>,

    /// Keep only the puzzles whose ED is in this range
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    ed: Option<RangeInclusive<Rating>>,

    /// Keep only these grades: easy, medium, hard, diabolical, extreme
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    grade: Vec<Grade>,

    /// Keep only these of HoDoKu's levels: easy, medium, hard, unfair, extreme
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    level: Vec<Level>,

    /// Keep only the puzzles whose HoDoKu score is in this range, such as 800..1200
    #[arg(long, value_name = "RANGE", value_parser = parse_scores)]
    score: Option<RangeInclusive<u32>>,

    /// Keep only the puzzles whose hardest technique is one of these, or in these families
    #[arg(long, value_name = "LIST")]
    technique: Option<String>,

    /// Keep only the puzzles with this many clues, such as 17 or 22..26
    #[arg(long, value_name = "RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
}

impl FilterArgs {
    /// The filter, and the identity with its options added.
    pub fn on(&self, scale: Scale, identity: Identity) -> Result<(Filter, Identity)> {
        let hardest = scale::techniques(scale, "--technique", self.technique.as_deref())?;
        let filter = Filter::default()
            .with_rating(self.rating.clone())
            .with_ep(self.ep.clone())
            .with_ed(self.ed.clone())
            .with_grades(self.grade.clone())
            .with_levels(self.level.clone())
            .with_score(self.score.clone())
            .with_hardest(hardest)
            .with_clues(self.clues.clone());
        let identity = identity
            .with_range("--rating", &self.rating)
            .with_range("--ep", &self.ep)
            .with_range("--ed", &self.ed)
            .with_list("--grade", Grade::ALL.iter().filter(|grade| self.grade.contains(grade)))
            .with_list("--level", Level::ALL.iter().filter(|level| self.level.contains(level)))
            .with_range("--score", &self.score)
            .with_techniques("--technique", scale, hardest)
            .with_range("--clues", &self.clues);
        Ok((filter, identity))
    }
}
