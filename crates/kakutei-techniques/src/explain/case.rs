//! What follows from one assumption, where the reasoning branches.
//!
//! It is cut into numbered, unbranched lines, ordered so that each relies only on those above it.

use std::collections::{BTreeSet, HashMap};

use kakutei_core::{Board, Shape};

use super::eureka::{self, notation};
use super::figure::figure;
use super::words::{and, crossing, effect_shorthand, houses_of, joined, shorthand};
use super::{Claim, Line, LineKind, Mark};
use crate::{Branch, Literal, Node, Pattern, Reason, Step, Subset};

/// An assumption, with the lines that lead from it to the end of each of these branches.
pub(super) fn case<S: Shape>(
    board: &Board<S>,
    branches: &[Branch<S>],
    prefix: &str,
    count: &mut usize,
) -> Line {
    let seed = branches[0].nodes[0].literal;
    let mut case = Case {
        board,
        prefix,
        count,
        shown: HashMap::from([(seed, None)]),
        steps: Vec::new(),
        fans: HashMap::new(),
        lines: Vec::new(),
    };
    for branch in branches {
        case.show(&branch.nodes, branch.nodes.len() - 1);
    }
    if case.lines.is_empty() {
        // The assumption is itself the common result.
        case.show_chain(&branches[0].nodes, &[0]);
    }
    let heading = Line::new(LineKind::Case, format!("If {}:", shorthand(seed)), vec![seed.into()]);
    Line { lines: case.lines, ..heading }
}

struct Case<'a, S: Shape> {
    board: &'a Board<S>,
    prefix: &'a str,
    /// The number of the latest line, which runs on from case to case.
    count: &'a mut usize,
    /// The number of the line that derives each literal; the assumption has none.
    shown: HashMap<Literal<S>, Option<usize>>,
    /// The inner steps so far with their numbers, since one step may remove several candidates.
    steps: Vec<(&'a Step<S>, usize)>,
    /// For a true literal, the line that lists where it rules out its digit: its number, and its
    /// index in `lines`.
    fans: HashMap<Literal<S>, (usize, usize)>,
    lines: Vec<Line>,
}

impl<'a, S: Shape> Case<'a, S> {
    /// Adds the lines that a node still lacks.
    fn show(&mut self, nodes: &'a [Node<S>], index: usize) {
        let node = &nodes[index];
        if self.shown.contains_key(&node.literal) {
            return;
        }
        if let Reason::Step(step) = &node.reason {
            node.parents.iter().for_each(|&parent| self.show(nodes, parent));
            return self.show_inner_step(nodes, node, step);
        }
        let path = self.path_to(nodes, index);
        self.show(nodes, path[0]);
        for &link in &path[1..] {
            for helper in nodes[link].parents[1..].iter().filter(|helper| !path.contains(helper)) {
                self.show(nodes, *helper);
            }
        }
        // The helpers' lines may have covered the start of the path.
        let path = self.path_to(nodes, index);
        let is_conclusion = index + 1 == nodes.len();
        match (&path[..], &node.reason) {
            (&[source, _], Reason::House(_)) if !node.literal.on && !is_conclusion => {
                self.show_in_fan(nodes, source, index)
            }
            _ => self.show_chain(nodes, &path),
        }
    }

    /// Lone weak links from one literal share a line: `(6)r2c3 - (6)r2c4,r1c1`.
    fn show_in_fan(&mut self, nodes: &[Node<S>], source: usize, index: usize) {
        let literal = nodes[index].literal;
        let Some(&(number, at)) = self.fans.get(&nodes[source].literal) else {
            self.show_chain(nodes, &[source, index]);
            self.fans.insert(nodes[source].literal, (*self.count, self.lines.len() - 1));
            return;
        };
        let line = &mut self.lines[at];
        line.kind = LineKind::Fan;
        line.text += &format!(",{}", literal.candidate.cell);
        line.nodes.push(literal.into());
        self.record(literal, number);
    }

    /// The links that lead to a node from one that is already shown, or that is no link itself.
    fn path_to(&self, nodes: &[Node<S>], end: usize) -> Vec<usize> {
        let earlier = |&index: &usize| {
            let node = &nodes[index];
            let is_link = matches!(node.reason, Reason::Cell | Reason::House(_));
            (is_link && !self.shown.contains_key(&node.literal)).then(|| node.parents[0])
        };
        let mut path: Vec<_> = std::iter::successors(Some(end), earlier).collect();
        path.reverse();
        path
    }

    fn show_chain(&mut self, nodes: &[Node<S>], path: &[usize]) {
        *self.count += 1;
        let mut links = vec![(nodes[path[0]].literal, String::new())];
        for node in path[1..].iter().map(|&index| &nodes[index]) {
            links.push((node.literal, self.citation(nodes, &node.parents[1..])));
            self.record(node.literal, *self.count);
        }
        let text = format!("{} {}", self.citation(nodes, &path[..1]), notation(&links));
        let claims = links.iter().map(|&(literal, _)| literal.into()).collect();
        let line = Line::new(LineKind::Chain, text.trim_start().into(), claims);
        self.lines.push(Line { number: Some(self.label(*self.count)), ..line });
    }

    fn show_inner_step(&mut self, nodes: &[Node<S>], node: &Node<S>, step: &'a Step<S>) {
        if let Some(&(_, number)) = self.steps.iter().find(|&&(earlier, _)| earlier == step) {
            return self.record(node.literal, number);
        }
        *self.count += 1;
        let number = self.label(*self.count);
        let heading = match self.citation(nodes, &node.parents).as_str() {
            "" => format!("{}:", step.technique),
            citation => format!("{}, after {citation}:", step.technique),
        };
        let line = match &step.pattern {
            Pattern::Chain(proof) => Line {
                lines: eureka::lines(self.board, step, proof, &format!("{number}.")),
                ..Line::new(LineKind::Nested, heading, Vec::new())
            },
            _ => pattern_line(self.board, step, &heading),
        };
        self.lines.push(Line { number: Some(number), ..line });
        self.steps.push((step, *self.count));
        self.record(node.literal, *self.count);
    }

    fn record(&mut self, literal: Literal<S>, line: usize) {
        self.shown.insert(literal, Some(line));
    }

    /// `[1,3]`, the lines that derive these nodes. The assumption needs no citing.
    fn citation(&self, nodes: &[Node<S>], cited: &[usize]) -> String {
        let lines: BTreeSet<_> =
            cited.iter().flat_map(|&at| self.shown[&nodes[at].literal]).collect();
        match lines.is_empty() {
            true => String::new(),
            false => format!("[{}]", joined(lines.iter().map(|&line| self.label(line)), ",")),
        }
    }

    fn label(&self, number: usize) -> String {
        format!("{}{number}", self.prefix)
    }
}

/// `Pointing, after [1]: in box 3, 5 must lie in column 7 => r4c7<>5`.
fn pattern_line<S: Shape>(board: &Board<S>, step: &Step<S>, heading: &str) -> Line {
    let pattern = match step.pattern {
        Pattern::Locking { digit, source, cover, .. } => {
            format!(" in {source}, {digit} must lie in {cover}")
        }
        Pattern::Subset(Subset { house, cells, digits, hidden: true }) => {
            format!(" in {house}, {} must lie in {}", and(digits), and(cells))
        }
        Pattern::Subset(Subset { house, cells, digits, hidden: false }) => {
            format!(" in {house}, {} must hold {}", and(cells), and(digits))
        }
        Pattern::Fish { digit, base, cells } => {
            let [base, cover] = [base, crossing(base)].map(|kind| houses_of(cells, kind));
            format!(" in {base}, {digit} must lie in {cover}")
        }
        _ => String::new(),
    };
    let text = format!("{heading}{pattern} => {}", effect_shorthand(&step.effect));
    let mut claims = figure(board, step).claims;
    let gone = Mark::eliminated_by(&step.effect);
    claims.extend(gone.into_iter().map(|mark| Claim { mark, on: false }));
    Line::new(LineKind::Pattern, text, claims)
}
