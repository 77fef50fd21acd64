//! Why each combination of an aligned exclusion fails.

use kakutei_core::{Board, CellSet, DigitSet, Shape};

use super::words::{effect_shorthand, joined};
use super::{Claim, Line, LineKind};
use crate::{Candidate, CandidateSet, Effect};

/// For each eliminated candidate, a line for every way to fill the other base cells.
pub(super) fn lines<S: Shape>(
    board: &Board<S>,
    base: CellSet<S>,
    witnesses: CellSet<S>,
    gone: &CandidateSet<S>,
) -> Vec<Line> {
    let case = |victim: Candidate<S>| {
        let failures = fillings(board, base, victim);
        let lines = failures.iter().map(|filling| failure(board, witnesses, filling)).collect();
        let heading = format!("If {}:", Effect::Place(victim));
        Line { lines, ..Line::new(LineKind::Case, heading, vec![Claim::on(victim)]) }
    };
    let conclusion =
        format!("no other combination => {}", effect_shorthand(&Effect::Eliminate(*gone)));
    gone.iter().map(case).chain([Line::new(LineKind::Conclusion, conclusion, Vec::new())]).collect()
}

/// Every choice of one candidate from each base cell, `victim` being the first.
fn fillings<S: Shape>(
    board: &Board<S>,
    base: CellSet<S>,
    victim: Candidate<S>,
) -> Vec<Vec<Candidate<S>>> {
    (base - victim.cell.into()).fold(vec![vec![victim]], |fillings, cell| {
        let longer = |filling: Vec<_>| {
            board
                .candidates(cell)
                .map(move |digit| [&filling[..], &[Candidate { cell, digit }]].concat())
        };
        fillings.into_iter().flat_map(longer).collect()
    })
}

fn failure<S: Shape>(board: &Board<S>, witnesses: CellSet<S>, filling: &[Candidate<S>]) -> Line {
    let mut claims: Vec<_> = filling.iter().copied().map(Claim::on).collect();
    let clashes = |a: &&Candidate<S>| {
        filling.iter().any(|b| a.digit == b.digit && a.cell.peers().contains(b.cell))
    };
    let used: DigitSet = filling.iter().map(|candidate| candidate.digit).collect();
    let emptied = { witnesses }.find(|&cell| (board.candidates(cell) - used).is_empty());
    let cause = match (filling.iter().find(clashes), emptied) {
        (Some(repeated), _) => format!("repeats the {}", repeated.digit),
        (None, Some(cell)) => {
            let taken = board.candidates(cell).map(|digit| Candidate { cell, digit });
            claims.extend(taken.map(Claim::off));
            format!("leaves {cell} ({}) without a candidate", board.candidates(cell))
        }
        (None, None) => unreachable!("an eliminated candidate has no possible combination"),
    };
    let others = joined(filling[1..].iter().map(|&other| Effect::Place(other)), " with ");
    Line::new(LineKind::Pattern, format!("{others} {cause}"), claims)
}
