//! What the readers of all formats have in common.

use super::collector::Collector;
use super::error::Failure;
use super::source::Input;

/// Finds the records of one format.
pub trait Scanner: Send {
    /// Reads a little, and waits for input only if what has arrived is not enough for that.
    /// Returns false at the end of the input, once every record is in `out`.
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure>;
}

/// The columns that an input's records carry.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub names: Vec<String>,
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
}
