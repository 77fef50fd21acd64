//! Locked candidates, pairs and X-wings in the working grid of a stalled run.
//!
//! Those of the base grid do not count, so each involves a constraint that has lost a member since
//! its family last looked.

use super::graph::{BOX, CELL, COLUMN, Constraint, Graph, Incidence, Position, ROW};
use super::run::Run;
use super::runner::Runner;
use super::set::{Id, Set};
use crate::bits::{ones, several};
use crate::dialect::Dialect;
use crate::sort::Sort;

/// The families, in the order in which SE tries them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Locking,
    HiddenPair,
    NakedPair,
    XWing,
}

struct Finding<const W: usize> {
    /// Its place in SE's scan of the family.
    order: [u16; 3],
    victims: Set<W>,
    premises: Set<W>,
    /// Whether it is an X-wing that clears columns.
    by_column: bool,
}

impl<const W: usize> Finding<W> {
    /// Lists the victims in Sukaku Explainer's order, each after its key.
    fn sort_by_bucket(&self, graph: &Graph<W>, list: &mut Vec<(usize, Constraint, Id)>) {
        let column =
            |id: Id| if self.by_column { graph.incidence[id].constraints[COLUMN] } else { 0 };
        list.clear();
        list.extend(self.victims.iter().map(|id| (graph.bucket(id, self.victims), column(id), id)));
        list.lean_sort_unstable();
    }
}

/// A constraint that may start a pattern: the candidate that it has lost, and its kind.
type Lead = (Id, u8);

#[derive(Default)]
pub(super) struct Patterns<const W: usize> {
    /// How many of the run's OFF nodes have been looked at for leads.
    noted: usize,
    /// By family: room for the leads that it has not followed, and their number.
    leads: [Vec<Lead>; 4],
    counts: [usize; 4],
    findings: Vec<Finding<W>>,
    victims: Vec<(usize, Constraint, Id)>,
}

impl<const W: usize> Patterns<W> {
    #[inline(always)]
    pub fn start(&mut self) {
        (self.noted, self.counts) = (0, [0; 4]);
        self.leads.iter_mut().for_each(|leads| leads.resize(4 * 64 * W + 1, (0, 0)));
    }

    /// Sorts the constraints that have changed by the families that they suit, without branching.
    #[inline(always)]
    fn note(&mut self, working: &Position<W>, runner: &Runner<W>) {
        let (graph, mut counts) = (working.graph, self.counts);
        let mut leads = self.leads.each_mut().map(|leads| &mut leads[..=4 * 64 * W]);
        for id in runner.off_list().skip(self.noted) {
            let mut add = |family: Family, kind: usize, suits: bool| {
                leads[family as usize][counts[family as usize]] = (id, kind as u8);
                counts[family as usize] += usize::from(suits);
            };
            let constraints = graph.incidence[id].constraints;
            let mask = |kind: usize| working.masks[constraints[kind]];
            let is_locked = |kind: usize, sweep: usize| {
                let segment = graph.segments[sweep][mask(kind).trailing_zeros() as usize % 16];
                several(mask(kind)) & (mask(kind) & !segment == 0)
            };
            let suits = [
                (BOX, is_locked(BOX, 0) | is_locked(BOX, 1)),
                (ROW, is_locked(ROW, 3)),
                (COLUMN, is_locked(COLUMN, 2)),
            ];
            let is_pair = [CELL, BOX, ROW, COLUMN].map(|kind| mask(kind).count_ones() == 2);
            add(Family::NakedPair, CELL, is_pair[CELL]);
            for (kind, is_locked) in suits {
                add(Family::Locking, kind, is_locked);
                add(Family::HiddenPair, kind, is_pair[kind]);
            }
            add(Family::XWing, ROW, is_pair[ROW]);
            add(Family::XWing, COLUMN, is_pair[COLUMN]);
        }
        (self.noted, self.counts) = (runner.off_list().len(), counts);
    }

    /// Lists the eliminations of the first family that has any, and says whether one did.
    #[inline(always)]
    pub fn add_batch(&mut self, base: &Position<W>, runner: &mut Runner<W>, run: &Run<W>) -> bool {
        let (working, lost) = (runner.working(base), runner.lost(base));
        self.note(&working, runner);
        self.findings.clear();
        for family in [Family::Locking, Family::HiddenPair, Family::NakedPair, Family::XWing] {
            for index in 0..std::mem::take(&mut self.counts[family as usize]) {
                self.follow(&working, family, self.leads[family as usize][index]);
            }
            self.findings.retain(|finding| finding.premises.meets(lost));
            if !self.findings.is_empty() {
                break;
            }
        }
        self.findings.lean_sort_unstable_by_key(|finding| finding.order);
        for finding in &self.findings {
            let ancestry = runner.ancestry_of(finding.premises & lost, run);
            if base.graph.dialect == Dialect::Se || finding.victims.len() == 1 {
                for victim in finding.victims.iter() {
                    runner.list_off(victim, ancestry);
                }
            } else {
                finding.sort_by_bucket(base.graph, &mut self.victims);
                for &(.., victim) in &self.victims {
                    runner.list_off(victim, ancestry);
                }
            }
        }
        !self.findings.is_empty()
    }

    #[inline(always)]
    fn follow(&mut self, working: &Position<W>, family: Family, (id, kind): Lead) {
        let (graph, kind) = (working.graph, usize::from(kind % 4));
        let Incidence { constraints, bits } = &graph.incidence[id];
        let (constraint, masks) = (constraints[kind], working.masks);
        let mask = masks[constraint];
        // A pair has a twin among the constraints nearby, which is quick to rule out.
        let is_twin = |&other: &u16| u16::from(other == mask);
        let is_pair = |alike: u16| (alike > 1) & (mask.count_ones() == 2);
        match family {
            Family::Locking if several(mask) => {
                let segment = graph.segments[0][mask.trailing_zeros() as usize % 16];
                let (cover, sweep) = match kind {
                    BOX if mask & !segment == 0 => (COLUMN, 0),
                    _ => [(ROW, 1), (BOX, 3), (BOX, 2)][kind - BOX],
                };
                self.lock(working, constraint, cover, sweep);
            }
            Family::Locking => {}
            Family::HiddenPair => {
                let first = usize::from(constraint) - bits[CELL].trailing_zeros() as usize;
                if is_pair(masks.first(first + 16)[first..].iter().map(is_twin).sum()) {
                    self.pairs(working, constraint, (kind, CELL));
                }
            }
            Family::NakedPair => {
                if is_pair(masks.first(graph.cell_count().into()).iter().map(is_twin).sum()) {
                    for cover in [BOX, ROW, COLUMN] {
                        self.pairs(working, constraint, (CELL, cover));
                    }
                }
            }
            Family::XWing => {
                let cover = ROW + COLUMN - kind;
                let first = constraint - bits[cover].trailing_zeros() as u16 * graph.side;
                let lines = (0..graph.side).map(|line| &masks[first + line * graph.side]);
                if is_pair(lines.map(is_twin).sum()) {
                    self.pairs(working, constraint, (kind, cover));
                }
            }
        }
    }

    /// A constraint whose members all lie in one of another kind.
    #[inline(always)]
    fn lock(&mut self, working: &Position<W>, source: Constraint, cover_kind: usize, sweep: u16) {
        let graph = working.graph;
        let cover =
            graph.incidence[graph.first_at(source, working.masks[source])].constraints[cover_kind];
        let outside = graph.members[source] - graph.members[cover];
        if outside.meets(working.alive) {
            return;
        }
        let victims = (graph.members[cover] & working.alive) - graph.members[source];
        if !victims.is_empty() {
            let order = match graph.dialect {
                Dialect::Se => [sweep, source / graph.side, cover],
                Dialect::Sukaku => [sweep, source % graph.side, source],
            };
            self.findings.push(Finding { order, victims, premises: outside, by_column: false });
        }
    }

    /// Two constraints of two members each that lie in the same two of another kind. Digits of a
    /// house in two cells are a hidden pair, the reverse is a naked pair, and lines make an X-wing.
    #[inline(always)]
    fn pairs(
        &mut self,
        working: &Position<W>,
        first: Constraint,
        (kind, cover_kind): (usize, usize),
    ) {
        let (graph, mask) = (working.graph, working.masks[first]);
        let [a, b] =
            [mask, mask & (mask - 1)].map(|mask| &graph.incidence[graph.first_at(first, mask)]);
        let covers = [a.constraints[cover_kind], b.constraints[cover_kind]];
        let shared = working.masks[covers[0]] & working.masks[covers[1]];
        if !several(shared) {
            return;
        }
        for other in ones(shared & !a.bits[cover_kind]) {
            let second = graph.incidence[graph.first_at(covers[0], 1 << other)].constraints[kind];
            if working.masks[second] != mask {
                continue;
            }
            let premises = graph.members[first] | graph.members[second];
            let victims =
                ((graph.members[covers[0]] | graph.members[covers[1]]) & working.alive) - premises;
            if victims.is_empty() {
                continue;
            }
            let house_kind = if kind == CELL { cover_kind } else { kind };
            let offset = a.constraints[house_kind] - graph.cell_count();
            let (house, digit) = (offset / graph.side, offset % graph.side);
            // SE scans columns before rows, and pairs by their larger member.
            let (sweep, pair) = ([0, 0, 2, 1][house_kind], a.bits[cover_kind] | 1 << other);
            let (order, has_room) = match (kind, cover_kind) {
                (CELL, _) => ([sweep, house, pair], graph.unfilled[house] >= 4),
                (_, CELL) => ([sweep, house, pair], graph.unfilled[house] >= 5),
                _ => ([sweep, pair, digit], graph.unplaced[digit] >= 4),
            };
            if has_room {
                self.findings.push(Finding {
                    order,
                    victims,
                    premises,
                    by_column: (kind, cover_kind) == (ROW, COLUMN),
                });
            }
        }
    }
}
