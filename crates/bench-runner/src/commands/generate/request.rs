//! The options that decide which puzzles come out, and their record in checkpoints and shards.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use kakutei_core::Size;
use kakutei_generator::{Layout, Pattern, Spec, Symmetry, parse_clues, parse_ratings};
use kakutei_techniques::{Grade, GradeScale, Rating, TechniqueSet};

use crate::identity::Identity;
use crate::machine::MachineArgs;
use crate::output::OutputArgs;

/// Far above any drawing of one grid.
const LONGEST_PATTERN: u64 = 1 << 16;
/// How an [`Identity`] records an option that takes no value.
const FLAG_SET: &str = "set";

/// The puzzles to generate.
#[derive(Clone, Debug, Parser)]
#[command(no_binary_name = true, about = None)]
pub struct Request {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    pub count: u64,

    /// The same seed and options give the same puzzles [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Leave out the rating, and its columns
    #[arg(long)]
    no_rate: bool,

    /// The side of the board: 4, 6, 9 or 16 [default: the pattern's, or 9]
    #[arg(long, value_name = "N", value_parser = parse_size, help_heading = "Look")]
    size: Option<Size>,

    /// The number of clues, such as 24 or 22..26 [default: as few as the rest allows]
    #[arg(long, value_name = "RANGE", value_parser = parse_clues, help_heading = "Look")]
    clues: Option<RangeInclusive<usize>>,

    /// none, rot180, rot90, mirror, flip, diagonal, anti-diagonal or full
    #[arg(long, value_name = "NAME", default_value_t, help_heading = "Look")]
    symmetry: Symmetry,

    /// Every single clue must be needed, whatever the symmetry and clue count
    #[arg(long, help_heading = "Look")]
    minimal: bool,

    /// The clue cells, as a line or a file: `.` or `0` for a blank, `x` or a digit for a clue
    #[arg(long, value_name = "MASK", value_parser = parse_pattern, help_heading = "Look")]
    #[arg(allow_hyphen_values = true)]
    pattern: Option<Mask>,

    /// free, or stride: clue i stands in cell (h + i*m) mod 81
    #[arg(long, value_name = "NAME", help_heading = "Look")]
    layout: Option<Layout>,

    /// The rating (ER), such as 4.2, 4.0..5.0 or 9..
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings, help_heading = "Difficulty")]
    rating: Option<RangeInclusive<Rating>>,

    /// easy, medium, hard, diabolical or extreme; or a list of them
    #[arg(long, value_name = "GRADE", value_delimiter = ',', help_heading = "Difficulty")]
    grade: Vec<Grade>,

    /// The ratings at which medium, hard, diabolical and extreme begin
    #[arg(long, value_name = "RATINGS", default_value_t, help_heading = "Difficulty")]
    grade_cutoffs: GradeScale,

    /// The hardest technique required, such as x-wing; or a family or list of them
    #[arg(long, value_name = "NAME", help_heading = "Difficulty")]
    technique: Option<TechniqueSet>,

    /// The puzzle must yield to these techniques alone, such as kakutei or singles,x-wing
    #[arg(long, value_name = "LIST", help_heading = "Difficulty")]
    techniques: Option<TechniqueSet>,

    /// Keep N puzzles from each search: faster for rare targets, but they may be near-copies
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Search")]
    relatives: NonZeroU32,

    /// Puzzles need only differ as written; small boards have few that are not equivalent
    #[arg(long, help_heading = "Search")]
    allow_equivalent: bool,

    /// Search N times as long before giving up
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Search")]
    patience: NonZeroU32,
}

/// A pattern, and the file that it was read from.
#[derive(Clone, Debug)]
struct Mask {
    pattern: Pattern,
    file: Option<PathBuf>,
}

impl Request {
    /// The files that the request was read from.
    pub fn inputs(&self) -> &[PathBuf] {
        self.pattern.as_ref().map_or(&[], |mask| mask.file.as_slice())
    }

    pub fn spec(&self, machine: &MachineArgs) -> Result<Spec> {
        let mut spec = Spec::default();
        spec.layout = self.layout.clone().unwrap_or_default();
        if let Some(Mask { pattern, .. }) = &self.pattern {
            ensure!(
                spec.layout == Layout::Free,
                "--pattern and --layout stride both fix the clue cells; give only one"
            );
            (spec.layout, spec.size) = (Layout::Pattern(pattern.clone()), pattern.size());
        }
        spec.size = self.size.unwrap_or(spec.size);
        spec.clues.clone_from(&self.clues);
        spec.symmetry = self.symmetry;
        spec.minimal = self.minimal;
        spec.rating.clone_from(&self.rating);
        spec.grades.clone_from(&self.grade);
        spec.grade_scale = self.grade_cutoffs;
        spec.hardest = self.technique.unwrap_or(TechniqueSet::ALL);
        spec.techniques = self.techniques.unwrap_or(TechniqueSet::ALL);
        spec.rate = !self.no_rate;
        spec.relatives = self.relatives;
        spec.allow_equivalent = self.allow_equivalent;
        spec.patience = self.patience;
        spec.parallel = machine.threads() > 1;
        spec.backend = machine.backend();
        Ok(spec)
    }

    pub fn identity(&self, seed: u64) -> Identity {
        let grades = Vec::from_iter(self.grade.iter().map(|grade| grade.name())).join(",");
        let is_stride = self.layout == Some(Layout::Stride);
        Identity::new(super::COMMAND)
            .with("--count", self.count)
            .with("--seed", seed)
            .with_optional("--no-rate", self.no_rate.then_some(FLAG_SET))
            .with_optional("--size", self.size.map(Size::side))
            .with_optional("--clues", self.clues.as_ref().map(range_text))
            .with("--symmetry", self.symmetry)
            .with_optional("--minimal", self.minimal.then_some(FLAG_SET))
            .with_optional("--pattern", self.pattern.as_ref().map(|mask| &mask.pattern))
            .with_optional("--layout", is_stride.then_some("stride"))
            .with_optional("--rating", self.rating.as_ref().map(range_text))
            .with_optional("--grade", (!grades.is_empty()).then_some(grades))
            .with("--grade-cutoffs", self.grade_cutoffs)
            .with_optional("--technique", self.technique)
            .with_optional("--techniques", self.techniques)
            .with("--relatives", self.relatives)
            .with_optional("--allow-equivalent", self.allow_equivalent.then_some(FLAG_SET))
            .with("--patience", self.patience)
    }

    /// The inverse of [`identity`](Self::identity). Options of the output are passed over.
    pub fn from_identity(identity: &Identity) -> Result<Self> {
        let of_output = OutputArgs::default().describe(Identity::new(super::COMMAND)).options;
        let options = identity.options.iter().filter(|(name, _)| !of_output.contains_key(*name));
        let arguments = options.map(|(name, value)| match value.as_str() {
            FLAG_SET => name.clone(),
            value => format!("{name}={value}"),
        });
        Self::try_parse_from(arguments).map_err(|_| anyhow!("the recorded options are damaged"))
    }
}

fn range_text(range: &RangeInclusive<impl Display>) -> String {
    format!("{}..{}", range.start(), range.end())
}

/// Reads `6` or `6x6`.
fn parse_size(text: &str) -> Result<Size> {
    let is_meant =
        |size: &&Size| [size.side().to_string(), size.to_string()].contains(&text.into());
    Size::ALL.iter().find(is_meant).copied().context("the sizes are 4, 6, 9 and 16")
}

/// Reads the file of this name if there is one, and otherwise the text itself.
fn parse_pattern(argument: &str) -> Result<Mask> {
    if !Path::new(argument).exists() {
        let pattern =
            argument.parse().map_err(|fault| anyhow!("no such file, and as a mask {fault}"))?;
        return Ok(Mask { pattern, file: None });
    }
    let mut bytes = Vec::new();
    File::open(argument)?.take(LONGEST_PATTERN).read_to_end(&mut bytes)?;
    ensure!((bytes.len() as u64) < LONGEST_PATTERN, "the file is far too long for one pattern");
    Ok(Mask { pattern: String::from_utf8_lossy(&bytes).parse()?, file: Some(argument.into()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_record_holds_every_option() {
        let shared = "-n 7 --seed 3 --no-rate --size 4 --clues 5.. --symmetry flip --minimal \
            --rating ..4.2 --grade easy,hard --grade-cutoffs 2,3,4,5 --technique fish \
            --techniques kakutei,dynamic --relatives 2 --allow-equivalent --patience 3";
        for layout in ["--layout=stride", "--pattern=-xx-x--xx--x-xx-"] {
            let request = Request::parse_from(shared.split_whitespace().chain([layout]));
            let recorded = Request::from_identity(&request.identity(3)).unwrap();
            assert_eq!(format!("{recorded:?}"), format!("{request:?}"));
        }
    }
}
