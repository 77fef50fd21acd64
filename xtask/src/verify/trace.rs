//! Step traces, in the forms that `datasets/` describes.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Outcome;

use crate::file;
use crate::program::{self, Program};
use crate::reference::Difference;
use crate::scale::Scale;

const HEADING: &str = "puzzle\t";

/// The runs of kakutei that share a file: enough to keep every core busy to the end.
const SHARES: usize = 64;

struct Trace<'a> {
    puzzle: &'a str,
    /// The scale's figures, and the hardest technique.
    rating: &'a str,
    steps: Vec<&'a str>,
}

/// A table with tabs may start alike, but names its second column.
pub fn is_trace(text: &str) -> bool {
    text.strip_prefix(HEADING).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

pub fn verify(program: &Program, scale: &Scale, text: &str, scratch: &Path) -> Result<Outcome> {
    let mut traces = parse(text);
    for step in traces.iter_mut().flat_map(|trace| &mut trace.steps) {
        let end = step.match_indices('\t').nth(scale.step_fields - 1);
        *step = end.map_or(*step, |(end, _)| &step[..end]);
    }
    let shares: Vec<_> = traces.chunks(traces.len().div_ceil(SHARES)).enumerate().collect();
    let differences = program::in_parallel(&shares, |&(number, expected)| {
        let input = scratch.join(format!("share-{number}.txt"));
        file::write(&input, String::from_iter(expected.iter().flat_map(|t| [t.puzzle, "\n"])))?;
        let mut command = program.on_threads(1, "explain --trace");
        let printed = program::stdout(command.args(["--scale", scale.name]).arg(input))?;
        compare(expected, &parse(&String::from_utf8(printed)?))
    })?;
    Ok(Outcome {
        puzzles: traces.len(),
        steps: Some(traces.iter().map(|trace| trace.steps.len()).sum()),
        differences: differences.into_iter().flatten().collect(),
    })
}

fn parse(text: &str) -> Vec<Trace<'_>> {
    let mut traces = Vec::new();
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        if let Some(heading) = line.strip_prefix(HEADING) {
            let (puzzle, rating) = heading.split_once('\t').unwrap_or((heading, ""));
            traces.push(Trace { puzzle, rating, steps: Vec::new() });
        } else if let Some(trace) = traces.last_mut() {
            trace.steps.push(line);
        }
    }
    traces
}

fn compare(expected: &[Trace], found: &[Trace]) -> Result<Vec<Difference>> {
    let (asked, given) = (expected.len(), found.len());
    ensure!(asked == given, "kakutei gave {given} traces for {asked} puzzles");
    Ok(expected.iter().zip(found).filter_map(|(a, b)| first_difference(a, b)).collect())
}

fn first_difference<'a>(expected: &Trace<'a>, found: &Trace<'a>) -> Option<Difference> {
    let step = |trace: &Trace<'a>, index| trace.steps.get(index).copied().unwrap_or("no step");
    let steps = (0..expected.steps.len().max(found.steps.len()))
        .map(|index| (Some(index + 1), step(expected, index), step(found, index)));
    let (number, theirs, ours) =
        steps.chain([(None, expected.rating, found.rating)]).find(|(_, a, b)| a != b)?;
    Some(Difference {
        puzzle: expected.puzzle.into(),
        place: number.map_or("rating".into(), |number| format!("step {number}")),
        expected: theirs.replace('\t', " "),
        found: ours.replace('\t', " "),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACE: &str = "\
puzzle\t1...\t6.7/1.2/1.2\tForcing X-Chain
1.2\tHidden Single\tr4c5=9
6.7\tForcing X-Chain\tr3c3-7\t8
";

    #[test]
    fn any_change_to_a_trace_is_found_in_its_place() {
        let place = |old, new| {
            let differences = compare(&parse(TRACE), &parse(&TRACE.replace(old, new))).unwrap();
            differences.into_iter().next().map(|difference| difference.place)
        };
        assert_eq!(place("\n", "\r\n"), None);
        assert_eq!(place("6.7/", "6.8/").unwrap(), "rating");
        assert_eq!(place("1.2\tHidden", "1.5\tHidden").unwrap(), "step 1");
        assert_eq!(place("Hidden", "Naked").unwrap(), "step 1");
        assert_eq!(place("r3c3-7", "r3c3-78").unwrap(), "step 2");
        assert_eq!(place("\t8\n", "\t9\n").unwrap(), "step 2");
        assert_eq!(place("\t8\n", "\t8\n1.0\tHidden Single\tr1c1=1\n").unwrap(), "step 3");
        assert!(compare(&parse(TRACE), &[]).is_err());
    }

    #[test]
    fn a_table_with_tabs_is_no_trace() {
        assert!(is_trace(TRACE) && !is_trace("puzzle\ter\n1...\t1.2\n"));
    }
}
