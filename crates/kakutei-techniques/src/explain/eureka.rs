//! Proofs as lines of Eureka notation.
//!
//! A proof that branches is cut into unbranched lines, ordered so that each relies only on those
//! above it.

use std::collections::{BTreeSet, HashMap};

use kakutei_core::{Board, Shape};

use super::figure::figure;
use super::words::{and, crossing, effect_shorthand, houses_of, joined, shorthand};
use super::{Claim, Line, LineKind, Mark};
use crate::{Branch, Form, Literal, Node, Pattern, Proof, Reason, Step, Subset};

/// The lines of a step's proof. Their numbers begin with `prefix`.
pub(super) fn lines<S: Shape>(
    board: &Board<S>,
    step: &Step<S>,
    proof: &Proof<S>,
    prefix: &str,
) -> Vec<Line> {
    let result = effect_shorthand(&step.effect);
    let first = &proof.branches[0];
    let mut lines = match proof.form {
        // The forum starts a chain with a strong link, and leaves out the victim at both ends.
        Form::Cycle => return vec![unbranched(first, (1, 0), &format!(" - loop => {result}"))],
        Form::ForcingChain => {
            let victim = usize::from(first.nodes[0].literal.on);
            return vec![unbranched(first, (victim, victim), &format!(" => {result}"))];
        }
        Form::Cell(_) | Form::Region(..) if proof.branches.iter().all(is_unbranched) => {
            proof.branches.iter().map(|branch| unbranched(branch, (0, 0), "")).collect()
        }
        // Both sides of a contradiction come from one assumption, and share lines.
        Form::Contradiction => vec![case(board, &proof.branches, prefix, &mut 0)],
        _ => {
            let mut count = 0;
            proof.branches.chunks(1).map(|one| case(board, one, prefix, &mut count)).collect()
        }
    };
    let text = format!("{} => {result}", why_the_cases_decide(proof));
    lines.push(Line::new(LineKind::Conclusion, text, Vec::new()));
    lines
}

fn why_the_cases_decide<S: Shape>(proof: &Proof<S>) -> String {
    let nodes = &proof.branches[0].nodes;
    match proof.form {
        Form::Cell(cell) => format!("{cell} has no other candidate"),
        Form::Region(house, digit) => format!("{house} has no other place for {digit}"),
        Form::Contradiction => {
            let candidate = nodes[nodes.len() - 1].literal.candidate;
            let [on, off] = [true, false].map(|on| shorthand(Literal { candidate, on }));
            format!("{on} contradicts {off}")
        }
        Form::Double | Form::Cycle | Form::ForcingChain => "either way".into(),
    }
}

fn is_unbranched<S: Shape>(branch: &Branch<S>) -> bool {
    let is_link = |node: &Node<S>| !matches!(node.reason, Reason::Step(_));
    branch.nodes.iter().all(|node| node.parents.len() <= 1 && is_link(node))
}

/// A whole branch on one line, of which the text omits some nodes at the start and the end.
fn unbranched<S: Shape>(branch: &Branch<S>, (start, end): (usize, usize), ending: &str) -> Line {
    let links: Vec<_> = branch.nodes.iter().map(|node| (node.literal, String::new())).collect();
    let text = notation(&links[start..links.len() - end]) + ending;
    Line::new(LineKind::Chain, text, links.iter().map(|&(literal, _)| literal.into()).collect())
}

/// `(5)r1c7 - (5=3)r1c2 - (3)r4c2 =[1] (3)r4c6`. Each literal comes with the citation of the link
/// that leads to it.
fn notation<S: Shape>(links: &[(Literal<S>, String)]) -> String {
    let sign = |literal: &Literal<S>| if literal.on { '=' } else { '-' };
    let cells = links.chunk_by(|(before, _), (literal, citation)| {
        before.candidate.cell == literal.candidate.cell && citation.is_empty()
    });
    let mut text = String::new();
    for in_cell in cells {
        let (first, citation) = &in_cell[0];
        if !text.is_empty() {
            text += &format!(" {}{citation} ", sign(first));
        }
        text += &format!("({}", first.candidate.digit);
        for (literal, _) in &in_cell[1..] {
            text += &format!("{}{}", sign(literal), literal.candidate.digit);
        }
        text += &format!("){}", first.candidate.cell);
    }
    text
}

/// An assumption, with the lines that lead from it to the end of each of these branches.
fn case<S: Shape>(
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
        self.show_chain(nodes, &self.path_to(nodes, index));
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
                lines: lines(self.board, step, proof, &format!("{number}.")),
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
