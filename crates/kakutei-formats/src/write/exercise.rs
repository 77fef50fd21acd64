//! A position in which one step is to be found, and that step marked without colour.

use kakutei_core::{Digit, DigitSet, Puzzle};

use super::Style;
use super::drawing::{Anchor, Drawing, Ink, Paint, Point, Segment, Shape, Square, TextStyle};
use super::entry::Face;
use super::grid::Grid;

/// A position part of the way through a puzzle, and the step that comes next.
///
/// A cell is its index in reading order, and a candidate is a cell with a digit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// The clues, and the digits placed so far.
    pub filled: Puzzle,
    /// The candidates of each cell.
    pub candidates: Vec<DigitSet>,
    /// The cells of the houses that the step concerns.
    pub houses: Vec<usize>,
    /// The candidates that carry the pattern.
    pub pattern: Vec<(usize, Digit)>,
    /// The candidates that support it.
    pub support: Vec<(usize, Digit)>,
    /// The candidates that the step removes.
    pub removed: Vec<(usize, Digit)>,
    /// The candidate that it places.
    pub placed: Option<(usize, Digit)>,
    /// The strong links of its chains.
    pub strong_links: Vec<[(usize, Digit); 2]>,
    /// Their weak links.
    pub weak_links: Vec<[(usize, Digit); 2]>,
    /// Why the step holds, in words.
    pub sentence: String,
    /// The lines of its proof, which follow the sentence if there is room for them all.
    pub proof: Vec<String>,
}

/// What a candidate is to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Pattern,
    Support,
    Removed,
    Placed,
}

impl Exercise {
    /// A position with no step marked.
    pub fn new(filled: Puzzle, candidates: Vec<DigitSet>) -> Self {
        Self {
            filled,
            candidates,
            houses: Vec::new(),
            pattern: Vec::new(),
            support: Vec::new(),
            removed: Vec::new(),
            placed: None,
            strong_links: Vec::new(),
            weak_links: Vec::new(),
            sentence: String::new(),
            proof: Vec::new(),
        }
    }

    pub(super) fn draw(&self, page: &mut Drawing, grid: Grid, puzzle: &Puzzle, face: Face) {
        // Worksheets get photocopied.
        let mut grid = Grid { style: Style { black_ink: true, ..grid.style }, ..grid };
        grid.filled(page, puzzle, &self.filled);
        grid.style.large_print = false;
        let is_answer = face == Face::Solution;
        if is_answer {
            coordinates(page, grid);
            self.shade(page, grid);
            for (links, is_strong) in [(&self.strong_links, true), (&self.weak_links, false)] {
                links.iter().for_each(|&ends| link(page, grid, ends, is_strong));
            }
        }
        let cells = self.filled.values().iter().zip(&self.candidates).enumerate();
        for (cell, (_, &digits)) in cells.filter(|(_, (value, _))| **value == 0) {
            for digit in digits {
                match self.role((cell, digit)).filter(|_| is_answer) {
                    Some(role) => role.draw(page, grid.candidate(cell, digit), grid.symbol(digit)),
                    None => grid.candidates(page, cell, digit.into()),
                }
            }
        }
    }

    fn role(&self, candidate: (usize, Digit)) -> Option<Role> {
        let roles = [
            (self.placed.as_slice(), Role::Placed),
            (&self.removed, Role::Removed),
            (&self.pattern, Role::Pattern),
            (&self.support, Role::Support),
        ];
        roles.into_iter().find(|(members, _)| members.contains(&candidate)).map(|(_, role)| role)
    }

    fn shade(&self, page: &mut Drawing, grid: Grid) {
        let cells = self.pattern.iter().chain(&self.support).map(|&(cell, _)| cell);
        for (cells, ink) in [(&self.houses, Ink::Tint), (&cells.collect(), Ink::Shade)] {
            let path = Vec::from_iter(cells.iter().flat_map(|&cell| grid.cell(cell).path()));
            if !path.is_empty() {
                page.backdrop.push(Shape { path, paint: Paint::Fill(ink) });
            }
        }
    }
}

impl Role {
    /// Draws a candidate's symbol with the sign of this role.
    pub(super) fn draw(self, page: &mut Drawing, place: Square, symbol: String) {
        let is_round = matches!(self, Self::Pattern | Self::Support);
        let is_solid = matches!(self, Self::Pattern | Self::Placed);
        let sign = Square::around(place.centre(), place.side * if is_round { 1.08 } else { 1.0 });
        let path = if is_round { sign.circle() } else { sign.path() };
        let (ground, ink) =
            if is_solid { (Ink::Black, Ink::White) } else { (Ink::White, Ink::Black) };
        let pen = Paint::Stroke { width: place.side * 0.065, dash: None };
        page.shape(path.clone(), Paint::Fill(ground));
        page.shape(path, pen);
        if self == Self::Removed {
            // The cross stops short of the digit, which must stay legible.
            let [x, y] = place.centre();
            let arms =
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[across, down]| {
                    let at = |reach: f32| {
                        [x + across * reach * place.side, y + down * reach * place.side]
                    };
                    [
                        Segment::Move(at(if symbol.is_empty() { 0.0 } else { 0.3 })),
                        Segment::Line(at(0.66)),
                    ]
                });
            page.shape(arms.concat(), Paint::Stroke { width: place.side * 0.11, dash: None });
        }
        if !symbol.is_empty() {
            page.centred(
                place,
                TextStyle::new(place.side * 0.85, ink, Anchor::Middle).bold(),
                symbol,
            );
        }
    }
}

/// The room that the numbers of the rows and columns take beside a grid, as a share of its side.
pub(super) const COORDINATES: f32 = 0.05;

/// Numbers the rows on the left and the columns below, since the sentence speaks of `r4c5`.
fn coordinates(page: &mut Drawing, grid: Grid) {
    let Square { x, y, side } = grid.frame;
    let room = side * COORDINATES;
    let style =
        TextStyle::new((room * 0.58).min(grid.cell(0).side * 0.35), Ink::Black, Anchor::Middle);
    for index in 0..grid.size.side() {
        let [across, down] = grid.cell(index * (grid.size.side() + 1)).centre();
        for centre in [[x - room * 0.55, down], [across, y + side + room * 0.55]] {
            page.centred(Square::around(centre, room), style, (index + 1).to_string());
        }
    }
}

/// Joins two candidates with a bowed line, so that it misses those in between.
fn link(page: &mut Drawing, grid: Grid, ends: [(usize, Digit); 2], is_strong: bool) {
    if ends[0].0 == ends[1].0 {
        return;
    }
    let [from, to] = ends.map(|(cell, digit)| grid.candidate(cell, digit));
    let ([x, y], end): (Point, Point) = (from.centre(), to.centre());
    let (across, down) = (end[0] - x, end[1] - y);
    // Towards the middle, or a link along the edge would vanish in the frame.
    let middle = grid.frame.centre();
    let inwards = (down * (middle[0] - x) - across * (middle[1] - y)).signum();
    let bow = inwards * (from.side * 1.4 / across.hypot(down)).min(0.2);
    let control = [x + across / 2.0 + down * bow, y + down / 2.0 - across * bow];
    let width = from.side * 0.11;
    let dash = (!is_strong).then_some([width * 2.0, width * 2.6]);
    let path = vec![Segment::Move([x, y]), Segment::bow([x, y], control, end)];
    page.shape(path, Paint::Stroke { width, dash });
}
