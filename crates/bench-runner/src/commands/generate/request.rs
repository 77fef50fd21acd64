//! The options that decide which puzzles come out, and their record in checkpoints and shards.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use kakutei::internal::{Settings, parse_size, spec_from_settings};
use kakutei::{Generation, Grade, GradeScale, Level, Rating, Size};
use kakutei_generator::{Layout, Pattern, Symmetry, parse_clues, parse_ratings, parse_scores};

use crate::identity::Identity;
use crate::scale::{self, ScaleArg};

/// Far above any drawing of one grid.
const LONGEST_PATTERN: u64 = 1 << 16;
/// How an [`Identity`] records an option that takes no value.
const FLAG_SET: &str = "set";

/// The puzzles to generate.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None)]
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

    #[command(flatten, next_help_heading = "Difficulty")]
    scale: ScaleArg,

    /// The rating (ER), such as 4.2, 4.0..5.0 or 9..
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings, help_heading = "Difficulty")]
    rating: Option<RangeInclusive<Rating>>,

    /// easy, medium, hard, diabolical or extreme; or a list of them
    #[arg(long, value_name = "GRADE", value_delimiter = ',', help_heading = "Difficulty")]
    grade: Vec<Grade>,

    /// The ratings at which medium, hard, diabolical and extreme begin
    #[arg(long, value_name = "RATINGS", default_value_t, help_heading = "Difficulty")]
    grade_cutoffs: GradeScale,

    /// HoDoKu's level: easy, medium, hard, unfair or extreme; or a list of them
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', help_heading = "Difficulty")]
    level: Vec<Level>,

    /// HoDoKu's score, such as 800..1200
    #[arg(long, value_name = "RANGE", value_parser = parse_scores, help_heading = "Difficulty")]
    score: Option<RangeInclusive<u32>>,

    /// The hardest technique required, such as x-wing; or a family or list of them
    #[arg(long, value_name = "NAME", help_heading = "Difficulty")]
    technique: Option<String>,

    /// The puzzle must yield to these techniques alone, such as kakutei or singles,x-wing
    #[arg(long, value_name = "LIST", help_heading = "Difficulty")]
    techniques: Option<String>,

    /// One of these techniques must occur in the solve; repeat the option to ask for several
    #[arg(long, value_name = "LIST", help_heading = "Difficulty")]
    uses: Vec<String>,

    /// Without these, the allowed --techniques must get stuck; may be repeated
    #[arg(long, value_name = "LIST", help_heading = "Difficulty")]
    needs: Vec<String>,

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

    /// The options by name. Unlike an identity, they keep the order of the techniques as listed.
    pub fn settings(&self, seed: u64) -> Result<Settings> {
        let mut settings = settings_of(&self.identity(seed)?);
        settings.0.extend(self.technique.clone().map(|list| ("technique".into(), list)));
        Ok(settings)
    }

    /// The request as checkpoints and shards record it.
    pub fn identity(&self, seed: u64) -> Result<Identity> {
        let scale = self.scale.scale;
        let set = |option, list: Option<&String>| {
            scale::techniques(scale, option, list.map(String::as_str))
        };
        let sets = |option, lists: &[String]| -> Result<Option<String>> {
            let sets =
                lists.iter().map(|list| set(option, Some(list))).collect::<Result<Vec<_>>>()?;
            let texts = sets.into_iter().flatten().map(|set| scale.format_techniques(set));
            Ok(texts.reduce(|all, next| all + "; " + &next))
        };
        let is_stride = self.layout == Some(Layout::Stride);
        Ok(Identity::new(super::COMMAND)
            .with("--count", self.count)
            .with("--seed", seed)
            .with_scales(&[scale])
            .with_optional("--no-rate", self.no_rate.then_some(FLAG_SET))
            .with_optional("--size", self.size.map(Size::side))
            .with_range("--clues", &self.clues)
            .with("--symmetry", self.symmetry)
            .with_optional("--minimal", self.minimal.then_some(FLAG_SET))
            .with_optional("--pattern", self.pattern.as_ref().map(|mask| &mask.pattern))
            .with_optional("--layout", is_stride.then_some("stride"))
            .with_range("--rating", &self.rating)
            .with_list("--grade", &self.grade)
            .with("--grade-cutoffs", self.grade_cutoffs)
            .with_list("--level", &self.level)
            .with_range("--score", &self.score)
            .with_techniques("--technique", scale, set("--technique", self.technique.as_ref())?)
            .with_techniques("--techniques", scale, set("--techniques", self.techniques.as_ref())?)
            .with_optional("--uses", sets("--uses", &self.uses)?)
            .with_optional("--needs", sets("--needs", &self.needs)?)
            .with("--relatives", self.relatives)
            .with_optional("--allow-equivalent", self.allow_equivalent.then_some(FLAG_SET))
            .with("--patience", self.patience))
    }
}

/// The run that an identity records. A new run starts from its record too, so none can lack an option.
pub fn generation_of(identity: &Identity) -> Result<Generation<'static>> {
    let mut settings = settings_of(identity);
    let spec = spec_from_settings(&mut settings)?;
    let numbers = settings.take("seed")?.zip(settings.take("count")?);
    let (seed, count) = numbers.context("the recorded options are damaged")?;
    Ok(Generation::new(spec, seed, count)?)
}

fn settings_of(identity: &Identity) -> Settings {
    let setting = |(name, value): (&String, &String)| match (name.as_str(), value.as_str()) {
        ("--no-rate", _) => ("rate".to_owned(), false.to_string()),
        (name, FLAG_SET) => (name.trim_start_matches('-').replace('-', "_"), true.to_string()),
        (name, value) => (name.trim_start_matches('-').replace('-', "_"), value.to_owned()),
    };
    Settings(identity.options.iter().map(setting).collect())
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
