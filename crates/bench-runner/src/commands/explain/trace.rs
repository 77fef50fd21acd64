//! A walkthrough in the form of the reference traces, which `datasets/README.md` describes.

use kakutei_techniques::explain::{Explanation, Walkthrough};

/// A heading with the puzzle and its rating, or else its status; then a line for each step.
pub fn lines(walkthrough: &Walkthrough) -> String {
    let rating = walkthrough.assessment.as_ref().and_then(|rated| {
        Some(format!("{}/{}/{}\t{}", rated.er?, rated.ep?, rated.ed?, rated.technique?.name()))
    });
    let verdict = rating.unwrap_or_else(|| walkthrough.status.to_string());
    let mut text = format!("puzzle\t{}\t{verdict}\n", walkthrough.puzzle);
    for Explanation { rating, technique, effect, complexity, .. } in &walkthrough.steps {
        let complexity = complexity.map(|nodes| format!("\t{nodes}")).unwrap_or_default();
        text += &format!("{rating}\t{}\t{effect}{complexity}\n", technique.name());
    }
    text
}
