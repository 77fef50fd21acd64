//! Locked candidates, pairs and X-wings in the working grid of a stalled run.
//!
//! Those of the base grid do not count, so each involves a constraint that has lost a member since
//! its family last looked.

use super::graph::{BOX, CELL, COLUMN, Constraint, Graph, Position, ROW};
use super::run::Run;
use super::runner::Runner;
use super::set::{Id, Set};
use crate::bits::{ones, several};
use crate::dialect::Dialect;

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
        list.sort_unstable();
    }
}

/// A set of constraints.
type Constraints = Set<16>;

#[derive(Default)]
pub(super) struct Patterns<const W: usize> {
    /// How many of the run's OFF nodes are accounted for in `changed`.
    noted: usize,
    /// By family: the changes that it has not scanned. A scan hands them to the next family.
    changed: [Constraints; 4],
    findings: Vec<Finding<W>>,
    victims: Vec<(usize, Constraint, Id)>,
}

impl<const W: usize> Patterns<W> {
    #[inline(always)]
    pub fn start(&mut self) {
        (self.noted, self.changed) = (0, [Set::EMPTY; 4]);
    }

    /// Lists the eliminations of the first family that has any, and says whether one did.
    #[inline(always)]
    pub fn add_batch(&mut self, base: &Position<W>, runner: &mut Runner<W>, run: &Run<W>) -> bool {
        let (working, lost) = (runner.working(base), runner.lost(base));
        let mut changed = Constraints::EMPTY;
        for id in runner.off_list().skip(self.noted) {
            for constraint in base.graph.incidence[id].constraints {
                changed.insert_if(constraint, working.masks[constraint] != 0);
            }
        }
        self.noted = runner.off_list().len();
        self.findings.clear();
        for family in [Family::Locking, Family::HiddenPair, Family::NakedPair, Family::XWing] {
            changed |= std::mem::take(&mut self.changed[family as usize]);
            self.scan(&working, family, changed);
            self.findings.retain(|finding| finding.premises.meets(lost));
            if !self.findings.is_empty() {
                if let Some(next) = self.changed.get_mut(family as usize + 1) {
                    *next |= changed;
                }
                break;
            }
        }
        self.findings.sort_unstable_by_key(|finding| finding.order);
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
    fn scan(&mut self, working: &Position<W>, family: Family, changed: Constraints) {
        let cells = working.graph.cell_count();
        for constraint in changed.iter() {
            let kind = (1..4).filter(|&kind| constraint >= kind * cells).count();
            let size = working.masks[constraint].count_ones();
            match (family, kind, size) {
                (Family::Locking, BOX, 2..=4) => {
                    self.lock(working, constraint, COLUMN, 0);
                    self.lock(working, constraint, ROW, 1);
                }
                (Family::Locking, COLUMN, 2..=4) => self.lock(working, constraint, BOX, 2),
                (Family::Locking, ROW, 2..=4) => self.lock(working, constraint, BOX, 3),
                (Family::HiddenPair, BOX.., 2) => self.pairs(working, constraint, (kind, CELL)),
                (Family::NakedPair, CELL, 2) => {
                    for cover in [BOX, ROW, COLUMN] {
                        self.pairs(working, constraint, (CELL, cover));
                    }
                }
                (Family::XWing, ROW | COLUMN, 2) => {
                    self.pairs(working, constraint, (kind, ROW + COLUMN - kind))
                }
                _ => {}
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
