//! The puzzles to measure: read or generated, sound, and perhaps permuted.

use std::io::{self, BufRead, IsTerminal};
use std::num::NonZero;

use anyhow::{Context, Result, ensure};
use kakutei_core::{Puzzle, Random, Stop, Transform, with_shape};
use kakutei_generator::{Generator, Spec};

use super::Method;
use super::memory::Stopwatch;
use crate::exit::say;
use crate::input::InputArgs;
use crate::numbers::counted;

const GENERATED: usize = 10_000;

/// Each puzzle takes some 400 bytes, with its solution and its times.
const MOST_PUZZLES: usize = 10_000_000;

#[derive(Debug, clap::Args)]
pub struct CollectionArgs {
    #[command(flatten)]
    pub input: InputArgs,

    /// Take only the first N puzzles; all are held in memory
    #[arg(long, value_name = "N", default_value = "1000000", help_heading = "Input")]
    limit: NonZero<usize>,

    /// Rearrange and relabel each puzzle at random, so that no program gains by its orientation
    #[arg(long, help_heading = "Input")]
    permute: bool,

    /// Take each puzzle N times, permuted anew with --permute
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Input")]
    copies: NonZero<usize>,

    /// The seed for --permute and for generated puzzles
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Input")]
    seed: u64,
}

/// Puzzles that have one solution each.
pub struct Collection {
    pub puzzles: Vec<Puzzle>,
    pub solutions: Vec<Puzzle>,
    /// Where they came from.
    pub description: String,
}

impl Collection {
    pub fn gather(args: &CollectionArgs, method: &Method) -> Result<Self> {
        let has_input = !args.input.files.is_empty() || stdin_has_text()?;
        let (records, mut description) = if has_input { args.read()? } else { args.generate()? };
        let originals: Vec<_> = records.iter().flatten().collect();
        let copies = args.copies.get();
        ensure!(
            originals.len().saturating_mul(copies) <= MOST_PUZZLES,
            "that is more than {MOST_PUZZLES} puzzles; lower --limit or --copies"
        );
        let mut random = Random::new(args.seed, 0);
        let copy = |puzzle: &Puzzle| match args.permute {
            true => permuted(puzzle, &mut random),
            false => Ok(puzzle.clone()),
        };
        let all = originals.iter().copied().cycle().take(originals.len() * copies).map(copy);
        let all = all.collect::<Result<Vec<_>>>()?;

        let solutions = Stopwatch { puzzles: &all, method }.solutions()?;
        let sound = all.into_iter().zip(solutions).filter_map(|(puzzle, s)| Some((puzzle, s?)));
        let (puzzles, solutions): (Vec<_>, Vec<_>) = sound.unzip();
        ensure!(!puzzles.is_empty(), "{description} has no puzzle with exactly one solution");
        if let left_out @ 1.. = records.len() - puzzles.len() / copies {
            let rows = counted(left_out as u64, "row");
            say(format_args!(
                "left out {rows} with no one solution to find; `kakutei solve` says why"
            ));
        }

        if copies > 1 {
            description += &format!(", {copies} copies");
        }
        if args.permute {
            description += &format!(", permuted with seed {}", args.seed);
        }
        Ok(Self { puzzles, solutions, description })
    }
}

impl CollectionArgs {
    /// Each record, as a puzzle if it is one, and the names of the inputs.
    fn read(&self) -> Result<(Vec<Option<Puzzle>>, String)> {
        let mut input = self.input.open()?;
        let (mut records, limit) = (Vec::new(), self.limit.get());
        for chunk in input.chunks() {
            records.extend(chunk?.iter().map(|record| record.puzzle().ok()));
            if records.len() > limit {
                say(format_args!("taking the first {}; see --limit", counted(limit as u64, "row")));
                records.truncate(limit);
                break;
            }
        }
        Ok((
            records,
            Vec::from_iter(input.sources().iter().map(|source| &source.name[..])).join(", "),
        ))
    }

    fn generate(&self) -> Result<(Vec<Option<Puzzle>>, String)> {
        let spec = Spec::default().with_rate(false);
        let found = Generator::new(&spec, self.seed)?.puzzles(Stop::NEVER);
        let puzzles = found.take(GENERATED.min(self.limit.get())).map(|found| Some(found.puzzle));
        Ok((puzzles.collect(), format!("random minimal puzzles of seed {}", self.seed)))
    }
}

fn stdin_has_text() -> Result<bool> {
    let mut stdin = io::stdin().lock();
    Ok(!stdin.is_terminal() && !stdin.fill_buf().context("cannot read standard input")?.is_empty())
}

fn permuted(puzzle: &Puzzle, random: &mut Random) -> Result<Puzzle> {
    ensure!(puzzle.marks().is_none(), "--permute is not offered for pencil marks");
    with_shape!(puzzle.size(), S => {
        let grid = puzzle.grid::<S>().expect("the shape was chosen by the puzzle's size");
        Ok(Transform::random(random).apply(&grid).into())
    })
}
