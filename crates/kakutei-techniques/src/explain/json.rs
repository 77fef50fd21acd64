//! A walkthrough as JSON. Rows, columns, houses and digits count from 1.

use std::fmt::Display;

use kakutei_core::HouseKind;
use serde_json::{Value, json};

use super::{Claim, Depth, Ending, Explanation, Line, Mark, Mistake, Part, Position, Walkthrough};
use crate::{GradeScale, Level, Rating, Scale, Status, Total};

/// Raised only if a key changes its meaning.
const FORMAT_VERSION: u32 = 1;

/// A walkthrough as one line of JSON.
pub fn walkthrough(walkthrough: &Walkthrough, grades: &GradeScale) -> String {
    write(walkthrough, grades, &|number, each| step(number, each, walkthrough.scale, grades))
}

/// The same with only the words of each step, and not its position and its marks.
pub fn compact(walkthrough: &Walkthrough, grades: &GradeScale) -> String {
    write(walkthrough, grades, &|_, step| {
        let mut value = json!({"technique": step.name, "effect": step.effect, "text": step.text});
        match walkthrough.scale.total() {
            Total::Sum => value["score"] = step.cost.into(),
            _ => value["rating"] = step.rating.to_f64().into(),
        }
        if !step.proof.is_empty() {
            value["proof"] = step.indented_proof().collect();
        }
        value
    })
}

fn write(
    walkthrough: &Walkthrough,
    grades: &GradeScale,
    whole_step: &dyn Fn(usize, &Explanation) -> Value,
) -> String {
    let Walkthrough { puzzle, scale, status, steps, depth, ending, end, assessment, .. } =
        walkthrough;
    let assessment = assessment.clone().unwrap_or_default();
    let steps = (1..).zip(steps).map(|(number, step)| match depth {
        Depth::Step => whole_step(number, step),
        Depth::Where => {
            let mut value = heading(number, step, *scale, grades);
            value["where"] = region(step);
            value
        }
        Depth::Technique => heading(number, step, *scale, grades),
    });
    let mut value = json!({
        "version": FORMAT_VERSION,
        "puzzle": puzzle.to_string(),
        "status": status.name(),
        "size": puzzle.size().side(),
        "clues": puzzle.clue_count(),
        "er": assessment.er.map(Rating::to_f64),
        "ep": assessment.ep.map(Rating::to_f64),
        "ed": assessment.ed.map(Rating::to_f64),
        "technique": assessment.technique.and(walkthrough.hardest()).map(|(_, step)| &step.name),
        "grade": assessment.er.map(|er| grades.grade(er).name()),
        "steps": steps.collect::<Value>(),
        "ending": ending.name(),
        "conclusion": walkthrough.conclusion(),
        "contradiction": contradiction(ending),
        "grid": end.grid.to_string(),
        "candidates": candidates(end),
    });
    if walkthrough.options.hint || walkthrough.is_in_progress {
        value["mistakes"] = walkthrough.mistakes.iter().map(mistake).collect();
    }
    if walkthrough.options.hint {
        let is_hint = *status != Status::NoSolution;
        value["hint"] =
            walkthrough.steps.first().filter(|_| is_hint).map(|it| hint(it, *depth)).into();
    }
    if *scale != Scale::SE {
        value["scale"] = scale.name().into();
    }
    if scale.total() == Total::Sum {
        value["level"] = assessment.level.map(Level::name).into();
        value["score"] = assessment.score.into();
        value["hardest"] = walkthrough.hardest().map(|(number, _)| number).into();
    }
    value.to_string()
}

/// What stands in for the walkthrough of a record that is no puzzle.
pub fn fault(text: &str, fault: &dyn Display) -> String {
    json!({
        "version": FORMAT_VERSION,
        "puzzle": text,
        "status": Status::Invalid.name(),
        "steps": [],
        "conclusion": fault.to_string(),
    })
    .to_string()
}

/// The keys of a step that do not give it away.
fn heading(number: usize, step: &Explanation, scale: Scale, grades: &GradeScale) -> Value {
    let rating = (scale.total() == Total::Maximum).then_some(step.rating);
    let mut value = json!({
        "number": number,
        "rating": rating.map(Rating::to_f64),
        "grade": rating.map(|rating| grades.grade(rating).name()),
        "technique": step.name,
        "single": step.is_single(),
    });
    if scale.total() == Total::Sum {
        value["level"] = step.level.map(Level::name).into();
        value["score"] = step.cost.into();
    }
    value
}

fn step(number: usize, step: &Explanation, scale: Scale, grades: &GradeScale) -> Value {
    let mut value = heading(number, step, scale, grades);
    value["effect"] = step.effect.as_str().into();
    value["complexity"] = step.complexity.into();
    value["text"] = step.text.as_str().into();
    value["placement"] = step.placement.as_ref().map(mark).into();
    value["eliminations"] = step.eliminations.iter().map(mark).collect();
    value["pattern"] = step.pattern.iter().map(claim).collect();
    value["houses"] = step.houses.iter().map(house).collect();
    value["proof"] = step.proof.iter().map(line).collect();
    value["grid"] = step.before.grid.to_string().into();
    value["candidates"] = candidates(&step.before);
    if scale != Scale::SE {
        value["parts"] = step.parts.iter().map(part).collect();
    }
    value
}

/// A sentence for each depth, as far as the hint goes.
fn hint(step: &Explanation, deepest: Depth) -> Value {
    let depths = Depth::ALL.into_iter().filter(|&depth| depth <= deepest);
    depths.map(|depth| (depth.name(), step.hint(depth))).collect()
}

fn region(step: &Explanation) -> Value {
    let region = step.region();
    json!({
        "text": region.in_words(),
        "houses": region.houses.iter().map(house).collect::<Value>(),
        "cells": region.cells.iter().map(|&(row, column)| cell(row, column)).collect::<Value>(),
        "digits": region.digits.map(|digit| digit.value()).collect::<Value>(),
    })
}

fn mistake(mistake: &Mistake) -> Value {
    let mut value = mark(&mistake.mark);
    value["kind"] = mistake.kind.name().into();
    value["text"] = mistake.text.as_str().into();
    value
}

fn house(&(kind, index): &(HouseKind, usize)) -> Value {
    json!({"kind": kind.to_string(), "number": index + 1})
}

fn part(Part { name, marks }: &Part) -> Value {
    json!({"name": name, "marks": marks.iter().map(mark).collect::<Value>()})
}

fn line(Line { kind, number, text, nodes, lines, .. }: &Line) -> Value {
    json!({
        "kind": kind.name(),
        "number": number,
        "text": text,
        "nodes": nodes.iter().map(claim).collect::<Value>(),
        "lines": lines.iter().map(line).collect::<Value>(),
    })
}

fn contradiction(ending: &Ending) -> Option<Value> {
    let Ending::Contradiction(broken) = ending else { return None };
    let cells = broken.cells.iter().map(|&(row, column)| cell(row, column));
    Some(json!({"text": broken.text, "cells": cells.collect::<Value>()}))
}

fn cell(row: usize, column: usize) -> Value {
    json!({"row": row + 1, "column": column + 1})
}

fn mark(mark: &Mark) -> Value {
    let mut value = cell(mark.row, mark.column);
    value["digit"] = mark.digit.value().into();
    value
}

fn claim(claim: &Claim) -> Value {
    let mut value = mark(&claim.mark);
    value["on"] = claim.on.into();
    value
}

fn candidates(position: &Position) -> Value {
    position.candidates.iter().map(ToString::to_string).collect()
}
