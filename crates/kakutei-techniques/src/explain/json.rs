//! A walkthrough as JSON. Rows, columns, houses and digits count from 1.

use std::fmt::Display;

use serde_json::{Value, json};

use super::{Claim, Ending, Explanation, Line, Mark, Part, Position, Walkthrough};
use crate::{GradeScale, Level, Rating, Scale, Status, Total};

/// Raised only if a key changes its meaning.
const FORMAT_VERSION: u32 = 1;

/// A walkthrough as one line of JSON.
pub fn walkthrough(walkthrough: &Walkthrough, grades: &GradeScale) -> String {
    let Walkthrough { puzzle, scale, status, steps, ending, end, assessment, .. } = walkthrough;
    let assessment = assessment.clone().unwrap_or_default();
    let steps = (1..).zip(steps).map(|(number, each)| step(number, each, *scale, grades));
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

fn step(number: usize, step: &Explanation, scale: Scale, grades: &GradeScale) -> Value {
    let house =
        |&(kind, index): &(_, usize)| json!({"kind": format!("{kind}"), "number": index + 1});
    let rating = (scale.total() == Total::Maximum).then_some(step.rating);
    let mut value = json!({
        "number": number,
        "rating": rating.map(Rating::to_f64),
        "grade": rating.map(|rating| grades.grade(rating).name()),
        "technique": step.name,
        "single": step.is_single(),
        "effect": step.effect,
        "complexity": step.complexity,
        "text": step.text,
        "placement": step.placement.as_ref().map(mark),
        "eliminations": step.eliminations.iter().map(mark).collect::<Value>(),
        "pattern": step.pattern.iter().map(claim).collect::<Value>(),
        "houses": step.houses.iter().map(house).collect::<Value>(),
        "proof": step.proof.iter().map(line).collect::<Value>(),
        "grid": step.before.grid.to_string(),
        "candidates": candidates(&step.before),
    });
    if scale != Scale::SE {
        value["parts"] = step.parts.iter().map(part).collect();
    }
    if scale.total() == Total::Sum {
        value["level"] = step.level.map(Level::name).into();
        value["score"] = step.cost.into();
    }
    value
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
