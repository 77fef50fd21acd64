//! A walkthrough as JSON. Rows, columns, houses and digits count from 1.

use std::fmt::Display;

use serde_json::{Value, json};

use super::{Claim, Ending, Explanation, Line, Mark, Position, Walkthrough};
use crate::{GradeScale, Rating, Status};

/// Raised only if a key changes its meaning.
const FORMAT_VERSION: u32 = 1;

/// A walkthrough as one line of JSON.
pub fn walkthrough(walkthrough: &Walkthrough, grades: &GradeScale) -> String {
    let Walkthrough { puzzle, status, steps, ending, end, assessment, .. } = walkthrough;
    let assessment = assessment.clone().unwrap_or_default();
    let steps = (1..).zip(steps).map(|(number, explanation)| step(number, explanation, grades));
    json!({
        "version": FORMAT_VERSION,
        "puzzle": puzzle.to_string(),
        "status": status.name(),
        "size": puzzle.size().side(),
        "clues": puzzle.clue_count(),
        "er": assessment.er.map(Rating::to_f64),
        "ep": assessment.ep.map(Rating::to_f64),
        "ed": assessment.ed.map(Rating::to_f64),
        "technique": assessment.technique.map(|technique| walkthrough.scale.name_of(technique)),
        "grade": assessment.er.map(|er| grades.grade(er).name()),
        "steps": steps.collect::<Value>(),
        "ending": ending.name(),
        "conclusion": walkthrough.conclusion(),
        "contradiction": contradiction(ending),
        "grid": end.grid.to_string(),
        "candidates": candidates(end),
    })
    .to_string()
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

fn step(number: usize, step: &Explanation, grades: &GradeScale) -> Value {
    let house =
        |&(kind, index): &(_, usize)| json!({"kind": format!("{kind}"), "number": index + 1});
    json!({
        "number": number,
        "rating": step.rating.to_f64(),
        "grade": grades.grade(step.rating).name(),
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
    })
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
