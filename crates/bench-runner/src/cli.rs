//! The top of the command line.

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  kakutei rate puzzles.txt -o ratings.csv
  kakutei solve puzzles.txt
  kakutei generate -n 100 --grade hard --seed 1

Exit status: 0 all fine, 1 some rows were bad, 2 the run itself failed.";

/// Rates, solves and generates Sudoku by the million, with Sudoku Explainer's exact ratings.
#[derive(Debug, clap::Parser)]
#[command(name = "kakutei", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_definition_is_sound_and_every_help_has_an_example() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("kakutei {}", command.get_name())), "{examples}");
        }
    }
}
