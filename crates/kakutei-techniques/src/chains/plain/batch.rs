//! The eliminations that restart a stalled run: from patterns, or else from inner chains.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use kakutei_core::{Cell, CellSet, DigitSet, HouseKind, Shape};

use super::hint::{Cause, Hint, Node};
use super::links::options;
use super::run::Run;
use super::{branches, statics};
use crate::budget::Budget;
use crate::chains::rule::ChainRule;
use crate::dialect::{Dialect, hash_bucket};
use crate::index::{CandidateIndex, Scope};
use crate::rules::{Finder, View, fish, locking, subsets};
use crate::sort::ascending;
use crate::{Candidate, CandidateSet, Effect, Form, Literal, Outcome, Pattern};

/// Every hint of a rule that SE finds while visiting `cells`, in order of discovery.
pub(super) fn hints<S: Shape>(
    grid: &CandidateIndex<S>,
    (rule, dialect): (ChainRule, Dialect),
    cells: CellSet<S>,
    budget: &mut Budget,
) -> Result<Vec<Hint<S>>, Outcome> {
    match rule {
        ChainRule::Static => statics::hints(grid, cells, budget),
        _ => branches::hints(
            grid,
            (rule, &|run, budget| next(run, (rule, dialect), budget)),
            cells,
            budget,
        ),
    }
}

/// The OFF nodes from the first family of rules that has a finding with parents.
fn next<S: Shape>(
    run: &Run<S>,
    (rule, dialect): (ChainRule, Dialect),
    budget: &mut Budget,
) -> Result<Vec<Rc<Node<S>>>, Outcome> {
    let patterns: [Finder<S>; 4] = [
        locking::find,
        subsets::find_hidden::<S, 2>,
        subsets::find_naked::<S, 2>,
        fish::find::<S, 2>,
    ];
    let view =
        View { grid: &run.working, scope: Scope::everything(), skip_complements: true, dialect };
    let mut batch = Vec::new();
    for find in patterns.into_iter().filter(|_| rule.uses_patterns()) {
        let _ = find(view, &mut |step| {
            let parents = run.lost(pattern_premises(run.base, &step.pattern).iter());
            let by_column = matches!(step.pattern, Pattern::Fish { base: HouseKind::Row, .. });
            let met = |cell: Cell<S>| if by_column { cell.column() } else { 0 };
            let removed = in_order(removals(&run.working, step.effect), dialect, &met);
            batch.extend(off_nodes(removed, Cause::Pattern(Arc::new(step)), parents));
            ControlFlow::Continue(())
        });
        if !batch.is_empty() {
            return Ok(batch);
        }
    }
    for &inner in rule.inner_rules() {
        let found = hints(&run.working, (inner, dialect), CellSet::full(), budget)?;
        let mut seen = Vec::new();
        for hint in ascending(found.iter().map(|hint| hint.rank)).map(|index| &found[index]) {
            let removed = removals(&run.working, hint.effect);
            if !seen.contains(&removed) {
                seen.push(removed);
                let parents = run.lost(hint_premises(run.base, hint));
                let removed =
                    in_order(removed, dialect, &|cell| first_to_clear(hint, &removed, cell));
                batch.extend(off_nodes(removed, Cause::Inner(Rc::new(hint.clone())), parents));
            }
        }
        if !batch.is_empty() {
            break;
        }
    }
    Ok(batch)
}

/// The order in which a finding's removals join the batch. In Sukaku Explainer, cells of one bucket
/// stay in the order in which they were `met`.
fn in_order<S: Shape>(
    removed: CandidateSet<S>,
    dialect: Dialect,
    met: &dyn Fn(Cell<S>) -> usize,
) -> Vec<Candidate<S>> {
    let (listed, cells) = (Vec::from_iter(removed.iter()), removed.cells().len());
    if dialect == Dialect::Se {
        return listed;
    }
    let key =
        |&Candidate { cell, .. }: &Candidate<S>| [hash_bucket(cell.index(), cells), met(cell)];
    ascending(listed.iter().map(key)).map(|index| listed[index]).collect()
}

/// For a cycle, the place on its trail of the first ON node that takes its digit from the cell.
fn first_to_clear<S: Shape>(hint: &Hint<S>, removed: &CandidateSet<S>, cell: Cell<S>) -> usize {
    let clears = |node: &Rc<Node<S>>| {
        let Literal { candidate, on } = node.literal;
        on && (candidate.cell.peers() & removed.cells_with(candidate.digit)).contains(cell)
    };
    if hint.form == Form::Cycle { hint.trails()[0].iter().position(clears).unwrap_or(0) } else { 0 }
}

fn off_nodes<S: Shape>(
    removed: Vec<Candidate<S>>,
    cause: Cause<S>,
    parents: Vec<Rc<Node<S>>>,
) -> Vec<Rc<Node<S>>> {
    let node =
        |candidate| Node::new(Literal { candidate, on: false }, cause.clone(), parents.clone());
    removed.into_iter().filter(|_| !parents.is_empty()).map(node).collect()
}

/// What an effect takes from its own cells.
fn removals<S: Shape>(grid: &CandidateIndex<S>, effect: Effect<S>) -> CandidateSet<S> {
    match effect {
        Effect::Place(Candidate { cell, digit }) => {
            grid.select(cell.into(), grid.digits(cell) - digit.into())
        }
        Effect::Eliminate(removed) => removed,
    }
}

/// The candidates of the base grid that would spoil a pattern.
fn pattern_premises<S: Shape>(base: &CandidateIndex<S>, pattern: &Pattern<S>) -> CandidateSet<S> {
    match *pattern {
        Pattern::Locking { digit, source, cover, .. } => {
            base.select(source.cells() - cover.cells(), digit.into())
        }
        Pattern::Subset(set) if set.hidden => {
            base.select(set.house.cells() - set.cells, set.digits)
        }
        Pattern::Subset(set) => base.select(set.cells, DigitSet::full::<S>() - set.digits),
        Pattern::Fish { digit, base: kind, cells } => {
            let lines =
                cells.fold(CellSet::empty(), |lines, cell| lines | cell.house(kind).cells());
            base.select(lines - cells, digit.into())
        }
        _ => CandidateSet::default(),
    }
}

/// The candidates of the base grid in the cells and houses that gave a hint's ON literals.
fn hint_premises<S: Shape>(base: &CandidateIndex<S>, hint: &Hint<S>) -> Vec<Candidate<S>> {
    let of_seed = match hint.form {
        Form::Cell(_) => Cause::Cell,
        Form::Region(house, _) => Cause::House(house),
        _ => Cause::Seed,
    };
    let mut premises = Vec::new();
    for node in hint.trails().iter().flatten().filter(|node| node.literal.on) {
        let cause = if matches!(node.cause, Cause::Seed) { &of_seed } else { &node.cause };
        for option in options(base, node.literal.candidate, cause) {
            if !premises.contains(&option) {
                premises.push(option);
            }
        }
    }
    premises
}
