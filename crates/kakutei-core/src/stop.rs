//! How a caller ends a long search early.

/// A stop condition, which long searches poll every few milliseconds.
///
/// The libraries read no clock and catch no signal; deadlines and Ctrl-C both arrive this way.
/// Once it is true it must stay true.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let overdue = || Instant::now() > deadline;
/// assert!(!kakutei_core::Stop::when(&overdue).is_requested());
/// ```
#[derive(Clone, Copy)]
pub struct Stop<'a>(&'a (dyn Fn() -> bool + Sync));

impl<'a> Stop<'a> {
    /// Lets the search run to its end.
    pub const NEVER: Stop<'static> = Stop(&|| false);

    /// Ends the search once `requested` returns true.
    pub fn when(requested: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self(requested)
    }

    /// Whether the search should end now.
    #[inline]
    pub fn is_requested(self) -> bool {
        (self.0)()
    }
}

impl std::fmt::Debug for Stop<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stop").finish_non_exhaustive()
    }
}
