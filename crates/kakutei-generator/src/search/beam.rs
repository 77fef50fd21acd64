//! The beam of a climb: the best drafts so far, whose neighbours it tries next.

use kakutei_core::{Random, Shape};

use super::draft::Draft;
use super::score::Score;

#[derive(Clone, Copy)]
pub struct BeamSettings {
    /// The drafts to keep.
    capacity: usize,
    /// How many of the best may be visited.
    reach: usize,
    /// The visits after which a draft makes room for the next best.
    visits: usize,
    /// The visits without a record after which the climb is over.
    longest_stall: usize,
}

impl BeamSettings {
    /// For exact ratings, which few moves change: a rare good draft is worth many visits.
    pub const EXACT: Self =
        Self { capacity: 16, reach: 16, visits: usize::MAX, longest_stall: 100 };
    /// For estimated hardness, which has many local maxima: dropping the best drafts leaves them.
    pub const ESTIMATED: Self = Self { capacity: 256, reach: 3, visits: 2, longest_stall: 800 };
}

pub struct Beam<S: Shape> {
    settings: BeamSettings,
    /// Best first.
    members: Vec<Member<S>>,
    record: Option<Score>,
    /// The visits since the last record or find.
    stalled: usize,
}

struct Member<S: Shape> {
    score: Score,
    draft: Draft<S>,
    visits: usize,
}

impl<S: Shape> Beam<S> {
    pub fn new(settings: BeamSettings) -> Self {
        Self { settings, members: Vec::new(), record: None, stalled: 0 }
    }

    pub fn offer(&mut self, score: Score, draft: Draft<S>) {
        // A newcomer goes before its equals, so that the beam keeps moving while scores stay level.
        let rank = self.members.partition_point(|member| member.score > score);
        self.members.insert(rank, Member { score, draft, visits: 0 });
        self.members.truncate(self.settings.capacity);
        if Some(score) > self.record {
            self.record = Some(score);
            self.note_progress();
        }
    }

    /// The score below which an offer changes nothing.
    pub fn floor(&self) -> Option<Score> {
        self.members.get(self.settings.capacity - 1).map(|member| member.score)
    }

    pub fn note_progress(&mut self) {
        self.stalled = 0;
    }

    /// Whether the last visit brought progress.
    pub fn is_rising(&self) -> bool {
        self.stalled == 0
    }

    /// A member whose neighbours to try, more likely a good one; `None` once the climb has stalled.
    pub fn visit(&mut self, random: &mut Random) -> Option<(Score, Draft<S>)> {
        if self.members.is_empty() || self.stalled == self.settings.longest_stall {
            return None;
        }
        self.stalled += 1;
        let reach = self.members.len().min(self.settings.reach);
        let rank = random.below(reach).min(random.below(reach));
        let member = &mut self.members[rank];
        member.visits += 1;
        let visited = (member.score, member.draft);
        if member.visits == self.settings.visits {
            self.members.remove(rank);
        }
        Some(visited)
    }
}
