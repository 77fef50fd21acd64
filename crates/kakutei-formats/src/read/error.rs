//! What can be wrong with one record, or with a whole input.

use std::io;

/// Why a record holds no puzzle. The message gives the cause; the caller adds file and line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub(crate) Box<str>);

/// Why an input cannot be read any further. The message names the input, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct ReadError {
    pub(crate) name: String,
    pub(crate) cause: io::Error,
}

impl ReadError {
    /// The operating system's error, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        Some(&self.cause)
    }
}
