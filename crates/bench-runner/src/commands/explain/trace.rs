//! A walkthrough in the form of its scale's reference traces, which `datasets/` describes.

use std::slice;

use kakutei_techniques::Assessment;
use kakutei_techniques::explain::{Explanation, Walkthrough};

use super::cost;

/// A heading with the puzzle and its rating, or else its status; then a line for each step.
pub fn lines(walkthrough: &Walkthrough) -> String {
    let scale = walkthrough.scale;
    let rating = (walkthrough.assessment.as_ref())
        .and_then(|rated| Some(format!("{}\t{}", figures(rated)?, walkthrough.hardest()?.1.name)));
    let verdict = rating.unwrap_or_else(|| walkthrough.status.to_string());
    let mut text = format!("puzzle\t{}\t{verdict}\n", walkthrough.puzzle);
    for step @ Explanation { name, effect, complexity, .. } in &walkthrough.steps {
        let complexity = complexity.map(|nodes| format!("\t{nodes}")).unwrap_or_default();
        text += &format!("{}\t{name}\t{effect}{complexity}\n", cost(scale, slice::from_ref(step)));
    }
    text
}

fn figures(rated: &Assessment) -> Option<String> {
    Some(match rated.level {
        Some(level) => format!("{level}\t{}", rated.score?),
        None => format!("{}/{}/{}", rated.er?, rated.ep?, rated.ed?),
    })
}
