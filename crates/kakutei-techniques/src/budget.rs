//! What may cut a chain search short: the caller, or the work budget.

use kakutei_core::Stop;

use crate::Outcome;

/// Asking the caller may read a clock, so it is done once in this many assumptions.
const POLL_INTERVAL: u64 = 64;

/// Counts the assumptions that searches try.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    stop: Stop<'a>,
    limit: u64,
    spent: u64,
    next_poll: u64,
}

impl<'a> Budget<'a> {
    pub fn new(stop: Stop<'a>, limit: Option<u64>) -> Self {
        Self { stop, limit: limit.unwrap_or(u64::MAX), spent: 0, next_poll: 0 }
    }

    /// The same caller, and no budget.
    pub fn unlimited(self) -> Self {
        Self::new(self.stop, None)
    }

    pub fn is_unlimited(&self) -> bool {
        self.limit == u64::MAX
    }

    /// Counts some assumptions, and says why the search must end if it must.
    #[inline(always)]
    pub fn spend(&mut self, assumptions: usize) -> Result<(), Outcome> {
        self.spent += assumptions as u64;
        if self.spent > self.limit {
            return Err(Outcome::OutOfBudget);
        }
        if self.spent >= self.next_poll {
            self.next_poll = self.spent + POLL_INTERVAL;
            if self.stop.is_requested() {
                return Err(Outcome::Stopped);
            }
        }
        Ok(())
    }
}
