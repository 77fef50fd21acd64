//! Proofs as lines of Eureka notation.

use kakutei_core::{Board, Shape};

use super::case::case;
use super::words::{effect_shorthand, place, shorthand};
use super::{Line, LineKind};
use crate::{Branch, Form, GroupLiteral, Literal, Node, Proof, Reason, Step};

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
    why_the_cases_are_all(proof.form).unwrap_or_else(|| {
        let nodes = &proof.branches[0].nodes;
        let candidate = nodes[nodes.len() - 1].literal.candidate;
        let [on, off] = [true, false].map(|on| shorthand(Literal { candidate, on }));
        format!("{on} contradicts {off}")
    })
}

/// Why one of a proof's assumptions must hold. A contradiction has only one, which fails.
pub(super) fn why_the_cases_are_all<S: Shape>(form: Form<S>) -> Option<String> {
    match form {
        Form::Cell(cell) => Some(format!("{cell} has no other candidate")),
        Form::Region(house, digit) => Some(format!("{house} has no other place for {digit}")),
        Form::Double | Form::Cycle | Form::ForcingChain => Some("either way".into()),
        Form::Contradiction => None,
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
pub(super) fn notation<S: Shape>(links: &[(impl Copy + Into<GroupLiteral<S>>, String)]) -> String {
    let links: Vec<(GroupLiteral<S>, _)> =
        links.iter().map(|(node, citation)| ((*node).into(), citation)).collect();
    let sign = |node: &GroupLiteral<S>| if node.on { '=' } else { '-' };
    let cells = links.chunk_by(|(before, _), (node, citation)| {
        before.cells == node.cells && citation.is_empty()
    });
    let mut text = String::new();
    for in_cell in cells {
        let (first, citation) = &in_cell[0];
        if !text.is_empty() {
            text += &format!(" {}{citation} ", sign(first));
        }
        text += &format!("({}", first.digit);
        for (node, _) in &in_cell[1..] {
            text += &format!("{}{}", sign(node), node.digit);
        }
        text += &format!("){}", place(first.cells));
    }
    text
}
