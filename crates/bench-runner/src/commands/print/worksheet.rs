//! Finding the step that a worksheet asks for.

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use kakutei::{Puzzle, RateOptions, Stop, TechniqueSet, Workers};
use kakutei_core::{Digit, DigitSet, House, with_shape};
use kakutei_formats::write::Exercise;
use kakutei_techniques::explain::{
    Ending, ExplainOptions, Explanation, LineKind, Mark, Walkthrough,
};
use serde::{Deserialize, Serialize};

use super::design::Design;

/// More lines than this would hide the candidates that they join.
const MOST_LINKS: usize = 24;

pub struct Worksheet {
    /// As it was asked for.
    name: String,
    techniques: TechniqueSet,
    options: ExplainOptions,
}

impl Worksheet {
    pub fn of(design: &Design, workers: &Workers) -> Result<Option<Self>> {
        let Some(name) = design.before.clone() else { return Ok(None) };
        let scale = design.scale.unwrap_or_default();
        let techniques =
            scale.parse_techniques(&name).with_context(|| design.origins.of("before"))?;
        let mut options = ExplainOptions::default();
        options.rating = workers.equip(RateOptions::default()).with_scale(scale);
        Ok(Some(Self { name, techniques, options }))
    }

    /// The first step of the technique in the puzzle's solution.
    pub fn find(&self, puzzle: &Puzzle, stop: Stop<'_>) -> Result<Step> {
        let is_wanted = |step: &Explanation| self.techniques.contains(step.technique);
        let walkthrough = Walkthrough::observed(puzzle, &self.options, stop, &mut |step| {
            if is_wanted(step) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (name, scale) = (&self.name, self.options.rating.scale);
        match walkthrough.steps.last().filter(|step| is_wanted(step)) {
            Some(step) => Ok(Step::new(step, scale.name_of(step.technique))),
            None if walkthrough.ending == Ending::Solved => {
                bail!("on the {scale} scale, no step of its solution is `{name}`")
            }
            None => bail!("no `{name}` was found. {}", walkthrough.conclusion()),
        }
    }
}

/// A cell's index, and that of a digit.
type Candidate = (usize, usize);

/// An [`Exercise`] in a form that can be stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub technique: String,
    filled: String,
    candidates: Vec<u16>,
    houses: Vec<usize>,
    pattern: Vec<Candidate>,
    support: Vec<Candidate>,
    removed: Vec<Candidate>,
    placed: Option<Candidate>,
    /// Each with whether it is strong.
    links: Vec<([Candidate; 2], bool)>,
    sentence: String,
    proof: Vec<String>,
}

impl Step {
    fn new(step: &Explanation, technique: &str) -> Self {
        let size = step.before.grid.size();
        let candidate = |mark: Mark| (mark.row * size.side() + mark.column, mark.digit.index());
        // Of named parts, such as colours or a body and its fins, every other one gets the other sign.
        let parts = step.parts.iter().filter(|_| step.proof.is_empty());
        let odd_parts = Vec::from_iter(parts.skip(1).step_by(2).flat_map(|part| &part.marks));
        let claims = |carries: bool| {
            let claims = step.pattern.iter();
            let those = claims.filter(|c| carries == (c.on && !odd_parts.contains(&&c.mark)));
            those.map(|claim| candidate(claim.mark)).collect()
        };
        let houses = step.houses.iter().flat_map(|&(kind, number)| {
            with_shape!(size, S => Vec::from_iter(House::<S>::new(kind, number).cells().map(|cell| cell.index())))
        });
        let links =
            links(step).into_iter().map(|(ends, is_strong)| (ends.map(candidate), is_strong));
        Self {
            technique: technique.into(),
            filled: step.before.grid.to_string(),
            candidates: step.before.candidates.iter().map(|digits| digits.bits()).collect(),
            houses: houses.collect(),
            pattern: claims(true),
            support: claims(false),
            removed: step.eliminations.iter().copied().map(candidate).collect(),
            placed: step.placement.map(candidate),
            links: links.collect(),
            sentence: step.text.clone(),
            proof: step.indented_proof().collect(),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.proof.iter().chain([&self.sentence])
    }

    pub fn into_exercise(self) -> Result<Exercise> {
        let typed = |(cell, digit): Candidate| (cell, Digit::from_index(digit));
        let candidates = self.candidates.into_iter().map(DigitSet::from_bits).collect();
        let mut exercise = Exercise::new(self.filled.parse()?, candidates);
        [exercise.pattern, exercise.support, exercise.removed] =
            [self.pattern, self.support, self.removed]
                .map(|all| all.into_iter().map(typed).collect());
        exercise.placed = self.placed.map(typed);
        for (ends, is_strong) in self.links {
            let links =
                if is_strong { &mut exercise.strong_links } else { &mut exercise.weak_links };
            links.push(ends.map(typed));
        }
        (exercise.houses, exercise.sentence, exercise.proof) =
            (self.houses, self.sentence, self.proof);
        Ok(exercise)
    }
}

/// The links of a step's chains, each with whether it is strong; none if there are too many.
fn links(step: &Explanation) -> Vec<([Mark; 2], bool)> {
    let mut links = Vec::new();
    for (_, line) in step.outline() {
        for (index, to) in line.nodes.iter().enumerate().skip(1) {
            let from = match line.kind {
                LineKind::Chain => line.nodes[index - 1],
                LineKind::Fan => line.nodes[0],
                _ => break,
            };
            // Neighbours of one sign are a group.
            let link = ([from.mark, to.mark], to.on);
            if from.on != to.on && !links.contains(&link) {
                links.push(link);
            }
            if links.len() > MOST_LINKS {
                return Vec::new();
            }
        }
    }
    links
}
