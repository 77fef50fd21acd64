//! A walkthrough as one web page.

use anyhow::Result;
use askama::Template;
use kakutei_techniques::explain::{Ending, Walkthrough, json};
use kakutei_techniques::{GradeScale, Status};

use super::summary;

#[derive(Template)]
#[template(path = "explain.html")]
struct Page {
    heading: String,
    subheading: String,
    /// JSON without a `<`, which is all that could end its script element.
    data: String,
}

pub fn render(walkthrough: &Walkthrough, grades: &GradeScale) -> Result<String> {
    let data = json::walkthrough(walkthrough, grades).replace('<', "\\u003c");
    let rated = walkthrough.assessment.as_ref().and_then(|found| {
        let rating =
            found.er.map(|er| er.to_string()).or(found.level.map(|level| level.to_string()));
        Some(format!("Rated {}: {}", rating?, walkthrough.hardest()?.1.name))
    });
    let heading = match (rated, walkthrough.status) {
        (Some(rated), _) => rated,
        _ if walkthrough.ending == Ending::Mistakes => "A position with mistakes".into(),
        (_, Status::Ok) if walkthrough.ending == Ending::Solved => {
            "The rest of the solution".into()
        }
        (_, Status::Ok) if walkthrough.steps.len() > 1 => "The available steps".into(),
        (_, Status::Ok) => "The next step".into(),
        (_, Status::Solved) => "A solved grid".into(),
        (_, Status::Invalid) => "The clues clash".into(),
        (_, Status::NoSolution) => "No solution".into(),
        (_, Status::MultipleSolutions) => "More than one solution".into(),
        _ => "A partial solution".into(),
    };
    let subheading = summary(walkthrough, grades).join(" · ");
    Ok(Page { heading, subheading, data }.render()?)
}
