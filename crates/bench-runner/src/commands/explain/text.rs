//! A walkthrough as text, written while its steps are found.

use std::fmt::Display;

use anstyle::Style;
use kakutei_core::Puzzle;
use kakutei_formats::write::{Highlight, TextGrid};
use kakutei_techniques::explain::{
    Claim, Depth, Ending, Explanation, LineKind, Mark, Position, Walkthrough,
};
use kakutei_techniques::{GradeScale, Scale};
use textwrap::{Options, WordSeparator, WordSplitter};

use super::{cost, summary};

/// The columns that a step's number and cost take.
const MARGIN: usize = 15;
/// Folded singles are wrapped even in a pipe.
const PLACEMENTS_PER_LINE: usize = 9;

const CHAIN_KEY: &str = "In a chain, (5)r1c2 is the candidate 5 in r1c2; a = b reads \"if not a, \
                         then b\"; a - b reads \"if a, then not b\"; and [1] cites line 1.";

/// What to show, and how.
#[derive(Clone, Copy)]
pub struct TextOptions {
    pub scale: Scale,
    pub folds_singles: bool,
    pub shows_candidates: bool,
    pub coloured: bool,
    /// The terminal's columns. Without them, lines are left whole.
    pub width: Option<usize>,
}

pub struct Printer<'a> {
    /// The text that has not been taken yet.
    out: String,
    has_begun: bool,
    puzzle: &'a Puzzle,
    style: TextOptions,
    steps: usize,
    /// The run of singles that is waiting for its end.
    singles: Vec<Explanation>,
    has_folded: bool,
}

impl<'a> Printer<'a> {
    pub fn new(puzzle: &'a Puzzle, style: TextOptions) -> Self {
        let (out, singles) = (String::new(), Vec::new());
        Self { out, has_begun: false, puzzle, style, steps: 0, singles, has_folded: false }
    }

    /// The text since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.out)
    }

    pub fn step(&mut self, step: &Explanation) {
        self.begin(&step.before);
        if self.style.folds_singles && step.is_single() {
            return self.singles.push(step.clone());
        }
        self.end_singles();
        self.explain(step)
    }

    /// Shows the steps of a hint, as far as its depth allows.
    pub fn hint(&mut self, Walkthrough { steps, depth, scale, end, .. }: &Walkthrough) {
        self.style.scale = *scale;
        if *depth == Depth::Step {
            return steps.iter().for_each(|step| self.step(step));
        }
        let shows_candidates = std::mem::take(&mut self.style.shows_candidates);
        self.begin(end);
        for (number, step) in (1..).zip(steps) {
            self.heading(&format!("{number}"), std::slice::from_ref(step), &step.name, "");
            if *depth == Depth::Where {
                self.paragraph(&" ".repeat(MARGIN), &step.hint(Depth::Where), 0);
            }
            self.line("");
        }
        if shows_candidates && !steps.is_empty() {
            self.line(self.candidate_grid(end).with_labels());
        }
    }

    pub fn end(&mut self, walkthrough: &Walkthrough, grades: &GradeScale) {
        let Walkthrough { ending, end, steps, mistakes, .. } = walkthrough;
        self.begin(end);
        self.end_singles();
        let has_moved = steps.first().is_some_and(|first| first.before.grid != end.grid);
        if *ending != Ending::Hint && has_moved {
            self.digits(end);
        }
        if !matches!(ending, Ending::Solved | Ending::Hint | Ending::Mistakes) {
            self.line(self.candidate_grid(end));
        }
        mistakes.iter().for_each(|mistake| self.paragraph("", &mistake.text, 0));
        self.paragraph("", &walkthrough.conclusion(), 0);
        if walkthrough.assessment.is_some() {
            self.paragraph("", &(summary(walkthrough, grades).join(", ") + "."), 0);
        }
        let mut lines = steps.iter().flat_map(Explanation::outline);
        if walkthrough.depth == Depth::Step && lines.any(|(_, line)| line.kind == LineKind::Chain) {
            self.paragraph("", CHAIN_KEY, 0);
        }
        if self.has_folded {
            self.paragraph("", "Runs of singles are folded; --singles explains each.", 0);
        }
    }

    /// Draws the first position, unless that has been done.
    fn begin(&mut self, start: &Position) {
        if !std::mem::replace(&mut self.has_begun, true) {
            match start.grid.values() == self.puzzle.values() {
                true => self.line(TextGrid::new(self.puzzle).coloured(self.style.coloured)),
                false => self.digits(start),
            }
            if self.style.shows_candidates {
                self.legend();
            }
        }
    }

    fn digits(&mut self, position: &Position) {
        let grid = TextGrid::new(self.puzzle).with_digits(&position.grid);
        self.line(grid.coloured(self.style.coloured));
    }

    fn line(&mut self, text: impl Display) {
        self.out += &format!("{text}\n");
    }

    fn legend(&mut self) {
        let legend = match self.style.coloured {
            true => format!(
                "Candidates: {}, {}, {}, {}.",
                Highlight::Pattern.paint("pattern or true"),
                Highlight::Support.paint("support or false"),
                Highlight::Eliminated.paint("removed"),
                Highlight::Placed.paint("placed"),
            ),
            false => "Candidates: * marks the pattern, - what is removed, + what is placed.".into(),
        };
        self.line(legend + "\n")
    }

    fn end_singles(&mut self) {
        let singles = std::mem::take(&mut self.singles);
        if singles.len() < 2 {
            return singles.iter().for_each(|single| self.explain(single));
        }
        let numbers = format!("{}-{}", self.steps + 1, self.steps + singles.len());
        self.steps += singles.len();
        self.has_folded = true;
        self.heading(&numbers, &singles, &format!("{} singles", singles.len()), "");
        let effects: Vec<_> = singles.iter().map(|step| step.effect.as_str()).collect();
        let per_line = if self.style.width.is_some() { effects.len() } else { PLACEMENTS_PER_LINE };
        for line in effects.chunks(per_line) {
            self.paragraph(&" ".repeat(MARGIN), &line.join(" "), 0);
        }
        self.end_entry(&singles)
    }

    fn explain(&mut self, step: &Explanation) {
        self.steps += 1;
        let effect = format!(": {}", step.effect);
        let alone = std::slice::from_ref(step);
        self.heading(&self.steps.to_string(), alone, &step.name, &effect);
        self.paragraph(&" ".repeat(MARGIN), &step.text, 0);
        for (depth, line) in step.outline() {
            let hanging = line.number.as_ref().map_or(0, |number| number.len() + 2) + 2;
            self.paragraph(&" ".repeat(MARGIN + 2 * depth), &line.to_string(), hanging);
        }
        self.end_entry(alone)
    }

    /// Ends the text of one step, or of a folded run.
    fn end_entry(&mut self, steps: &[Explanation]) {
        self.line("");
        if self.style.shows_candidates {
            self.line(self.highlighted(steps));
        }
    }

    fn heading(&mut self, numbers: &str, steps: &[Explanation], name: &str, rest: &str) {
        let bold = if self.style.coloured { Style::new().bold() } else { Style::new() };
        let margin = format!("{numbers:>7} {:>5}  ", cost(self.style.scale, steps));
        self.paragraph(&margin, &format!("{bold}{name}{bold:#}{rest}"), 0)
    }

    /// Writes the text after a margin. Lines that wrap start `hanging` columns further in.
    fn paragraph(&mut self, margin: &str, text: &str, hanging: usize) {
        let Some(width) = self.style.width else {
            return self.line(format_args!("{margin}{text}"));
        };
        let indent = " ".repeat(margin.len() + hanging);
        let options = Options::new(width)
            .initial_indent(margin)
            .subsequent_indent(&indent)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        self.line(textwrap::fill(text, options))
    }

    fn candidate_grid<'b>(&self, position: &'b Position) -> TextGrid<'b>
    where
        'a: 'b,
    {
        let grid = TextGrid::new(self.puzzle).with_digits(&position.grid);
        grid.with_candidates(&position.candidates).coloured(self.style.coloured)
    }

    /// The candidates before the first of the steps, marked with what they all do.
    fn highlighted(&self, steps: &[Explanation]) -> String {
        let mut grid = self.candidate_grid(&steps[0].before).with_labels();
        let mut highlight =
            |mark: &Mark, role| grid.highlight(mark.row, mark.column, mark.digit, role);
        for step in steps {
            for Claim { mark, on } in &step.pattern {
                highlight(mark, if *on { Highlight::Pattern } else { Highlight::Support });
            }
            step.eliminations.iter().for_each(|mark| highlight(mark, Highlight::Eliminated));
            step.placement.iter().for_each(|mark| highlight(mark, Highlight::Placed));
        }
        let parts = steps.iter().flat_map(|step| &step.parts).enumerate();
        for (number, part) in parts.clone() {
            part.marks
                .iter()
                .for_each(|mark| grid.assign(mark.row, mark.column, mark.digit, number));
        }
        let keys: Vec<_> = parts.map(|(number, part)| grid.part_key(number, &part.name)).collect();
        if keys.is_empty() { grid.to_string() } else { format!("{grid}   {}\n", keys.join(", ")) }
    }
}
