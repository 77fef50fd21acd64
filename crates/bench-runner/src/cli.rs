//! The top of the command line.

use std::env;

use clap::{CommandFactory, FromArgMatches};

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  kakutei rate puzzles.txt -o ratings.csv
  kakutei solve puzzles.txt
  kakutei generate -n 100 --grade hard --seed 1

Ratings: ER is the rating of a puzzle's hardest step, EP that of the hardest step up to its first
placement, and ED that of its first step.

Exit status: 0 all fine, 1 some rows were bad, 2 the run itself failed.";

/// Rates, solves and generates Sudoku by the million, with Sudoku Explainer's exact ratings.
#[derive(Debug, clap::Parser)]
#[command(name = "kakutei", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Reads the arguments of the process, or exits with help or an error.
    ///
    /// Only the chosen subcommand's options are defined: defining them all takes as long as solving
    /// hundreds of puzzles.
    pub fn from_process() -> Self {
        let mut program = Self::command();
        if env::args_os().nth(1).is_none_or(|name| program.find_subcommand(name).is_none()) {
            // The overview shows every subcommand's description.
            program.build();
        }
        Self::from_arg_matches_mut(&mut program.get_matches()).unwrap_or_else(|error| error.exit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_sound_and_every_help_has_an_example() {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        for command in program.get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("kakutei {}", command.get_name())), "{examples}");
        }
    }
}
