//! The options that Sukaku Explainer's serate adds to SE's.

use anyhow::{Result, bail, ensure};
use clap::Arg;
use kakutei_techniques::{Scale, TechniqueSet};

use super::format::{LineFormat, Place};
use super::printer::Printer;

const VARIANTS: &str = "variants are not supported";

/// Options that are taken only with their default values, and why.
const FIXED: [(Option<char>, &str, &str, &str); 15] = [
    (Some('B'), "batch", "0", "batch modes are not supported"),
    (Some('P'), "FCPlus", "0", "further patterns inside chains are not supported"),
    (
        Some('U'),
        "islkSudokuURUL",
        "1",
        "the older unique loops are not supported; --scale se has them",
    ),
    (Some('G'), "islkSudokuBUG", "1", "the older BUG is not supported; --scale se has it"),
    (None, "isBlocks", "1", VARIANTS),
    (None, "isX", "0", VARIANTS),
    (None, "isDG", "0", VARIANTS),
    (None, "isWindows", "0", VARIANTS),
    (None, "isGirandola", "0", VARIANTS),
    (None, "isAsterisk", "0", VARIANTS),
    (None, "isCD", "0", VARIANTS),
    (None, "isAntiKnight", "0", VARIANTS),
    (None, "isAntiKing", "0", VARIANTS),
    (None, "isToroidal", "0", VARIANTS),
    (None, "isNC", "0", VARIANTS),
];

fn fixed_options() -> [Arg; FIXED.len()] {
    FIXED.map(|(short, long, default, why)| {
        let check = move |value: &str| if value == default { Ok(()) } else { Err(why) };
        Arg::new(long).short(short).long(long).value_name("N").value_parser(check).hide(true)
    })
}

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "With --scale sukaku", args = fixed_options())]
pub struct SukakuArgs {
    /// The line before each puzzle
    #[arg(short, long, value_name = "FORMAT", allow_hyphen_values = true)]
    start: Option<String>,

    /// The line before each step
    #[arg(short, long, value_name = "FORMAT", allow_hyphen_values = true)]
    before: Option<String>,

    /// The line after each step
    #[arg(short, long, value_name = "FORMAT", allow_hyphen_values = true)]
    after: Option<String>,

    /// With 1, rate on the revised scale
    #[arg(short = 'N', long = "revisedRating", value_name = "0|1")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=1))]
    revised_rating: Option<u8>,

    /// Switch each rule on or off, by 46 characters that are 1 or 0
    #[arg(short = '~', long, value_name = "FLAGS")]
    techs: Option<String>,

    /// End with a line that gives the time of the whole run
    #[arg(short = 'T', long = "totalTime")]
    pub total_time: bool,

    #[arg(short = 'S', long = "showArguments", hide = true)]
    show_arguments: bool,
}

impl SukakuArgs {
    /// The scale to rate on, given `--scale`.
    pub fn scale(&self, asked: Scale) -> Result<Scale> {
        ensure!(!self.show_arguments, "--showArguments is not supported");
        if asked == Scale::SE {
            ensure!(
                *self == Self::default(),
                "--start, --before, --after, --revisedRating, --techs and --totalTime are Sukaku \
                 Explainer's: add --scale sukaku"
            );
        }
        Ok(match self.revised_rating {
            Some(1) if asked == Scale::SUKAKU => Scale::SUKAKU_REVISED,
            Some(revised) if (revised == 1) != (asked == Scale::SUKAKU_REVISED) => {
                bail!("--revisedRating={revised} contradicts --scale {asked}")
            }
            _ => asked,
        })
    }

    pub fn techniques(&self) -> Result<TechniqueSet> {
        Ok(self.techs.as_deref().map_or(Ok(TechniqueSet::ALL), TechniqueSet::from_sukaku_techs)?)
    }

    pub fn printer(&self, scale: Scale, format: &str) -> Result<Printer> {
        let optional = |format: &Option<String>, place| {
            LineFormat::new(format.as_deref().unwrap_or(""), place)
        };
        Ok(Printer {
            scale,
            start: optional(&self.start, Place::Start)?,
            before_step: optional(&self.before, Place::BeforeStep)?,
            after_step: optional(&self.after, Place::AfterStep)?,
            end: LineFormat::new(format, if scale == Scale::SE { Place::Se } else { Place::End })?,
        })
    }
}
