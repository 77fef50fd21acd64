//! Why a run fails as a whole. A bad puzzle is no error: it gets a row.

use std::fmt::Display;
use std::io;

use kakutei_formats::ReadError;
use kakutei_generator::SpecError;

/// A failure of a whole run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input cannot be read any further.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output cannot be written, or threads cannot be started.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// No puzzle can meet a request.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// An option has a wrong value.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Option {
        /// The option, in snake case.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Anything else, such as the failure of a caller's own closure.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn option(name: &str, cause: impl Display) -> Self {
        Self::Option { name: name.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn other(cause: &str) -> Self {
        Self::Other(cause.into())
    }
}
