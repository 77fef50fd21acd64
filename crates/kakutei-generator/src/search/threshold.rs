//! The estimated [`hardness`](crate::hardness) from which a draft is worth an exact rating.
//!
//! The hardness that goes with a rating depends on the clue count and the pattern, so each trial
//! adapts the threshold to its own ratings.

#[derive(Clone, Copy)]
pub struct Threshold {
    pub hardness: u32,
    has_had_hit: bool,
}

impl Threshold {
    /// Hardly a puzzle that needs dynamic chains is below this.
    pub const INITIAL: Self = Self { hardness: 100, has_had_hit: false };

    /// Notes that a draft above the threshold was still too easy.
    pub fn note_miss(&mut self, hardness: u32) {
        if !self.has_had_hit {
            // Only part of the way: other drafts of this hardness may rate higher.
            self.hardness += (hardness - self.hardness) / 4;
        }
    }

    /// Notes that a draft had the wanted rating. Its neighbours may have it with less hardness.
    pub fn note_hit(&mut self, hardness: u32) {
        self.hardness = self.hardness.min(hardness - hardness / 4);
        self.has_had_hit = true;
    }
}
