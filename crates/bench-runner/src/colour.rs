//! Whether standard output gets colours.

use std::io;

use anstream::AutoStream;
use clap::ColorChoice;

/// `--color`.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ColourArgs {
    /// When to use colours; auto means in a terminal, unless NO_COLOR is set
    #[arg(long, alias = "colour", value_name = "WHEN", default_value_t)]
    color: ColorChoice,
}

impl ColourArgs {
    /// Whether even a file gets colours.
    pub fn is_forced(self) -> bool {
        self.color == ColorChoice::Always
    }

    pub fn is_on(self) -> bool {
        match self.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            // Making the stream also switches a Windows console to ANSI codes.
            ColorChoice::Auto => {
                AutoStream::auto(io::stdout()).current_choice() != anstream::ColorChoice::Never
            }
        }
    }
}
