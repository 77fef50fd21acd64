//! The validated half of a [`Spec`] that says how many clues there are, and where.

use std::ops::RangeInclusive;

use kakutei_core::{Cell, CellSet, House, HouseKind, Random, Shape, Size};

use crate::error::require;
use crate::{Layout, Spec, SpecError, Symmetry};

const STRIDES: [usize; 10] = [47, 29, 52, 11, 31, 43, 23, 7, 13, 19];
/// The clues of the classic stride recipe on 9x9.
const CLASSIC_CLUES: usize = 28;

pub struct ClueConstraints<S: Shape> {
    pub symmetry: Symmetry,
    pub orbits: Vec<CellSet<S>>,
    /// The clue counts that the request allows and the symmetry can give, ascending; never empty.
    counts: Vec<usize>,
    /// Whether puzzles should spread over `counts` rather than have as few clues as they can.
    pub spreads: bool,
    pub minimal: bool,
    /// The only sets of clue cells allowed; any, if empty.
    fixed: Vec<CellSet<S>>,
}

impl<S: Shape> ClueConstraints<S> {
    pub fn new(spec: &Spec) -> Result<Self, SpecError> {
        let (symmetry, orbits) = (spec.symmetry, spec.symmetry.orbits());
        let wanted = wanted_counts(spec)?;
        let possible = totals(&orbits);
        let counts: Vec<_> = wanted.clone().filter(|&count| possible[count]).collect();
        let is_bounded = spec.clues.as_ref().is_some_and(|clues| *clues.end() <= S::CELLS);

        let fixed = match &spec.layout {
            Layout::Pattern(pattern) => {
                let cells = pattern.cells();
                require!(symmetry.holds_for(cells), "the pattern lacks {symmetry} symmetry");
                if let Some(lines) = swappable_lines(cells) {
                    return Err(SpecError::new(format!(
                        "the pattern leaves {lines} empty, so swapping them always gives a second \
                         solution"
                    )));
                }
                vec![cells]
            }
            _ if counts.is_empty() => return Err(symmetry_fault(symmetry, &wanted, &possible)),
            Layout::Free => Vec::new(),
            Layout::Stride => {
                // With no upper bound, stay near the classic recipe's share of the board.
                let classic = (S::CELLS * CLASSIC_CLUES).div_ceil(81).max(counts[0]);
                let layouts = if is_bounded {
                    stride_layouts(wanted, symmetry)
                } else {
                    stride_layouts(classic..=classic, symmetry)
                        .or_else(|| stride_layouts(classic..=classic + S::SIDE / 2, symmetry))
                };
                layouts.ok_or_else(|| {
                    SpecError::new(format!(
                        "no stride layout with this many clues has symmetry {symmetry} and can \
                         have a single solution"
                    ))
                })?
            }
        };
        let spreads = is_bounded && !spec.minimal;
        Ok(Self { symmetry, orbits, counts, spreads, minimal: spec.minimal, fixed })
    }

    pub fn is_fixed(&self) -> bool {
        !self.fixed.is_empty()
    }

    pub fn fewest(&self) -> usize {
        self.counts[0]
    }

    pub fn most(&self) -> usize {
        self.counts[self.counts.len() - 1]
    }

    /// The count at which to stop digging.
    pub fn floor(&self, random: &mut Random) -> usize {
        if self.spreads { self.counts[random.below(self.counts.len())] } else { self.fewest() }
    }

    /// One of the allowed sets of clue cells, if the request fixes them.
    pub fn fixed_cells(&self, random: &mut Random) -> Option<CellSet<S>> {
        self.is_fixed().then(|| self.fixed[random.below(self.fixed.len())])
    }

    /// Random symmetric cells for the most clues allowed, or `None` if this try gave no usable set.
    pub fn scatter(&self, random: &mut Random) -> Option<CellSet<S>> {
        let mut orbits = self.orbits.clone();
        random.shuffle(&mut orbits);
        let cells = orbits.into_iter().fold(CellSet::empty(), |cells, orbit| {
            if (cells | orbit).len() <= self.most() { cells | orbit } else { cells }
        });
        (cells.len() >= self.fewest() && swappable_lines(cells).is_none()).then_some(cells)
    }
}

/// The requested clue counts that a puzzle of this size can have.
fn wanted_counts(spec: &Spec) -> Result<RangeInclusive<usize>, SpecError> {
    let (size, cells) = (spec.size, spec.size.cells());
    let (mut low, mut high) = spec.clues.clone().unwrap_or(0..=cells).into_inner();
    require!(low <= high, "the range of clue counts is empty");
    if let Layout::Pattern(pattern) = &spec.layout {
        require!(pattern.size() == size, "the pattern is {}, not {size}", pattern.size());
        let count = pattern.clue_count();
        require!(
            (low..=high).contains(&count),
            "the pattern has {count} clues, which is not the number asked for"
        );
        (low, high) = (count, count);
    }
    // Proved up to 9x9; for 16x16 the lowest found so far. A minimal puzzle's bound is proved for
    // 4x4, the record for 9x9, and far beyond any search for the others.
    let (fewest, most_if_minimal) = match size {
        Size::Four => (4, 6),
        Size::Six => (8, 24),
        Size::Nine => (17, 40),
        _ => (55, 170),
    };
    require!(
        high >= fewest,
        "no {size} puzzle with fewer than {fewest} clues {}",
        if size == Size::Sixteen { "is known" } else { "has a single solution" }
    );
    let has_half_turn =
        matches!(spec.symmetry, Symmetry::Rot180 | Symmetry::Rot90 | Symmetry::Full);
    let fewest = fewest + usize::from(size == Size::Nine && has_half_turn);
    require!(high >= fewest, "no {high}-clue puzzle with {} symmetry is known", spec.symmetry);
    require!(low <= cells, "a {size} board has only {cells} cells");
    let most = if spec.minimal { most_if_minimal } else { cells };
    require!(low <= most, "no minimal {size} puzzle with more than {most} clues is known");
    Ok(low.max(fewest)..=high.min(most))
}

/// For each number of cells, whether some of the orbits add up to it.
fn totals<S: Shape>(orbits: &[CellSet<S>]) -> Vec<bool> {
    let mut possible = vec![false; S::CELLS + 1];
    possible[0] = true;
    for orbit in orbits {
        for total in (orbit.len()..=S::CELLS).rev() {
            possible[total] |= possible[total - orbit.len()];
        }
    }
    possible
}

fn symmetry_fault(
    symmetry: Symmetry,
    wanted: &RangeInclusive<usize>,
    possible: &[bool],
) -> SpecError {
    let (low, high) = wanted.clone().into_inner();
    let below = (0..low).rfind(|&count| possible[count]).unwrap_or(0);
    let above = (high..possible.len()).find(|&count| possible[count]).unwrap_or(high);
    let counts = if low == high { low.to_string() } else { format!("{low} to {high}") };
    SpecError::new(format!(
        "{symmetry} symmetry cannot give {counts} clues; the nearest counts are {below} and {above}"
    ))
}

/// Two empty rows of a band or columns of a stack, in words.
fn swappable_lines<S: Shape>(cells: CellSet<S>) -> Option<String> {
    let kinds =
        [(HouseKind::Row, S::BOX_HEIGHT, "band"), (HouseKind::Column, S::BOX_WIDTH, "stack")];
    kinds.into_iter().find_map(|(kind, group, group_name)| {
        let is_empty = |line: &usize| (House::new(kind, *line).cells() & cells).is_empty();
        (0..S::SIDE).step_by(group).find_map(|first| {
            let mut empty = (first..first + group).filter(is_empty).map(|line| line + 1);
            Some(format!("{kind}s {} and {} of one {group_name}", empty.next()?, empty.next()?))
        })
    })
}

/// Every usable stride layout with one of these counts, unless there is none.
fn stride_layouts<S: Shape>(
    counts: RangeInclusive<usize>,
    symmetry: Symmetry,
) -> Option<Vec<CellSet<S>>> {
    // Cell counts have no prime factors but these.
    let shares = |step: usize, prime| S::CELLS.is_multiple_of(prime) && step.is_multiple_of(prime);
    let is_coprime = |&step: &usize| !shares(step, 2) && !shares(step, 3);
    let mut layouts = Vec::new();
    for step in STRIDES.into_iter().filter(is_coprime) {
        for start in 0..S::CELLS {
            let mut cells = CellSet::empty();
            for placed in 1..=S::CELLS.min(*counts.end()) {
                cells.insert(Cell::from_index((start + (placed - 1) * step) % S::CELLS));
                let fits = counts.contains(&placed) && symmetry.holds_for(cells);
                if fits && swappable_lines(cells).is_none() {
                    layouts.push(cells);
                }
            }
        }
    }
    (!layouts.is_empty()).then_some(layouts)
}
