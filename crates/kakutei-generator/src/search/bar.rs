//! Which drafts are worth an exact rating, on the way to a very high one.
//!
//! How much [`hardness`](crate::hardness) a rating takes depends on the clue count and the pattern,
//! so each trial learns it from its own ratings.

/// Hardly a puzzle that needs dynamic chains is below this.
const FLOOR: u32 = 100;

/// The hardness below which a draft is not rated.
#[derive(Clone, Copy)]
pub struct Bar {
    level: u32,
    has_been_met: bool,
}

impl Bar {
    pub fn new() -> Self {
        Self { level: FLOOR, has_been_met: false }
    }

    pub fn is_cleared_by(self, hardness: u32) -> bool {
        hardness >= self.level
    }

    /// Notes that a draft which cleared the bar was still too easy.
    pub fn note_miss(&mut self, hardness: u32) {
        if !self.has_been_met {
            // Only part of the way, as its equals may yet rate higher.
            self.level += (hardness - self.level) / 4;
        }
    }

    /// Notes that a draft had the wanted rating. Its neighbours may have it with less hardness.
    pub fn note_hit(&mut self, hardness: u32) {
        self.level = self.level.min(hardness - hardness / 4);
        self.has_been_met = true;
    }
}
