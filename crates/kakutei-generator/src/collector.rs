//! The step that must see the puzzles in order: dropping repeats, and knowing when none is left.

use std::collections::HashSet;

use kakutei_core::{Puzzle, Size};
use kakutei_techniques::{GradeScale, TechniqueSet, minlex};

use crate::{Layout, Spec, Symmetry};

/// The repeats in a row that end a run, for each puzzle seen. A class as likely as the others is then
/// overlooked about once in `e^20` runs.
const REPEATS_PER_PUZZLE: u64 = 20;

/// Turns the puzzles numbered 0, 1, 2 and so on into a run with no two equivalent.
///
/// ```
/// use kakutei_core::{Size, Stop};
/// use kakutei_generator::{Generator, Spec};
///
/// let spec = Spec::default().with_size(Size::Four).with_clues(16..=16);
/// let mut generator = Generator::new(&spec, 1)?;
/// let mut collector = generator.collector();
/// let mut grids = generator.run(0..100, Stop::NEVER);
/// grids.retain(|grid| collector.accept(grid.fingerprint));
/// assert_eq!(grids.len(), 2);
/// # Ok::<(), kakutei_generator::SpecError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collector {
    seen: HashSet<u64>,
    /// The repeats since the last new puzzle.
    repeats: u64,
    least_repeats: u64,
    patience: u64,
}

impl Collector {
    pub(crate) fn new(spec: &Spec) -> Self {
        // Small boards are cheap to draw, and some of their classes are very rare.
        let least_repeats = match spec.size {
            Size::Four | Size::Six => 10_000,
            _ => 100,
        };
        let patience = spec.patience.get().into();
        Self { seen: HashSet::new(), repeats: 0, least_repeats, patience }
    }

    /// Whether to keep the next puzzle, given its [`fingerprint`](crate::Generated::fingerprint).
    pub fn accept(&mut self, fingerprint: Option<u64>) -> bool {
        if self.is_exhausted() {
            return false;
        }
        let is_new = fingerprint.is_none_or(|fingerprint| self.seen.insert(fingerprint));
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }

    /// Whether so many repeats have come in a row that the run is over. Nothing more is kept.
    pub fn is_exhausted(&self) -> bool {
        let limit = self.least_repeats + REPEATS_PER_PUZZLE * self.seen.len() as u64;
        self.repeats >= limit.saturating_mul(self.patience)
    }
}

/// Whether a run could ever meet a class twice.
///
/// Digging a 9x9 grid reaches over 10^25 classes, none of them often, and each standard grade has
/// a fair share of them.
fn can_repeat(spec: &Spec) -> bool {
    let is_dug_freely = spec.size == Size::Nine
        && spec.layout == Layout::Free
        && spec.clues.is_none()
        && (spec.symmetry == Symmetry::None || spec.symmetry == Symmetry::Rot180 && !spec.minimal);
    let is_common = spec.rating.is_none()
        && (spec.grades.is_empty() || spec.grade_scale == GradeScale::default())
        && spec.hardest & spec.techniques == TechniqueSet::ALL
        && spec.score.is_none()
        && (spec.levels.is_empty() && spec.uses.is_empty() && spec.needs.is_empty());
    !(is_dug_freely && is_common && spec.relatives.get() == 1)
}

/// A hash that the puzzles share which this spec counts as repeats, unless it can have none.
///
/// It is FNV-1a over the minlex form. 16x16 has none, but there each search starts from its own grid
/// among some 10^70 classes, so the clues themselves will do.
pub(crate) fn fingerprint(spec: &Spec, puzzle: &Puzzle) -> Option<u64> {
    if !can_repeat(spec) || puzzle.size() != spec.size {
        return None;
    }
    let form = if spec.allow_equivalent { None } else { minlex(puzzle).ok() };
    let mix = |hash: u64, &value: &u8| (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01B3);
    Some(form.as_ref().unwrap_or(puzzle).values().iter().fold(0xCBF2_9CE4_8422_2325, mix))
}
