//! Turning a record into a puzzle to print: solved, graded and captioned.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use kakutei::internal::{Record, Source};
use kakutei::{Examiner, Puzzle, RateOptions, Status, Stop};
use kakutei_core::Class;

use super::design::Design;
use super::grade::{self, Grader};
use super::spool::Item;
use super::template::{self, GRADE, NUMBER, STEP, Template, Unnumbered};
use super::worksheet::{Step, Worksheet};
use super::{images, shared_grids};

/// What is written about each puzzle, in templates or in finished texts.
#[derive(Debug)]
pub struct Texts<T> {
    pub heading: Option<T>,
    pub caption: Option<T>,
    pub solution_caption: Option<T>,
    pub section: Option<T>,
    /// The name of its own file.
    pub file: Option<T>,
}

impl Texts<Template> {
    pub fn of_book(design: &Design) -> Self {
        let usual = || Template::field(if design.before.is_some() { STEP } else { GRADE });
        Self {
            heading: design.heading.clone(),
            caption: Some(design.caption.clone().unwrap_or_else(usual)),
            solution_caption: design.solution_caption.clone(),
            section: design.section.as_ref().map(Template::or_field),
            file: None,
        }
    }

    pub fn of_files(name: Template) -> Self {
        Self {
            heading: None,
            caption: None,
            solution_caption: None,
            section: None,
            file: Some(name),
        }
    }

    /// Each template with the key of its option.
    pub fn each(&self) -> impl Iterator<Item = (&'static str, &Template)> {
        let all = [
            ("heading", &self.heading),
            ("caption", &self.caption),
            ("solution-caption", &self.solution_caption),
            ("section", &self.section),
            ("output", &self.file),
        ];
        all.into_iter().filter_map(|(key, template)| Some((key, template.as_ref()?)))
    }
}

/// A puzzle that lacks only its number.
pub struct Row {
    origin: String,
    pub puzzle: Puzzle,
    solution: Option<Puzzle>,
    /// What puzzles with one solution grid have in common.
    pub grid: Option<Class>,
    step: Option<Step>,
    texts: Texts<Unnumbered>,
}

impl Row {
    pub fn numbered(self, number: u64) -> Item {
        let Texts { heading, caption, solution_caption, section, file } = self.texts;
        let text = |text: Option<Unnumbered>| text.map(|text| text.numbered(number));
        Item {
            origin: self.origin,
            puzzle: self.puzzle.to_string(),
            solution: self.solution.map(|solution| solution.to_string()),
            step: self.step.map(Box::new),
            heading: text(heading),
            caption: text(caption),
            solution_caption: text(solution_caption),
            section: text(section),
            file: text(file),
        }
    }
}

pub struct Rows<'a> {
    design: &'a Design,
    templates: Texts<Template>,
    worksheet: Option<Worksheet>,
    /// One for each input, or none if no grade is shown.
    graders: Vec<Grader<'a>>,
}

impl<'a> Rows<'a> {
    /// Fails if a template names a column that an input lacks.
    pub fn new(
        design: &'a Design,
        templates: Texts<Template>,
        worksheet: Option<Worksheet>,
        sources: &[Arc<Source>],
    ) -> Result<Self> {
        let ours = if worksheet.is_some() { &[NUMBER, GRADE, STEP][..] } else { &[NUMBER, GRADE] };
        for (key, template) in templates.each() {
            let checked = sources.iter().try_for_each(|source| template.check(source, ours));
            checked.with_context(|| design.origins.of(key))?;
        }
        let names_grade = (templates.each().flat_map(|(_, template)| template.names()))
            .any(|name| name.eq_ignore_ascii_case(GRADE));
        let graded = sources.iter().filter(|_| names_grade && !design.no_grades);
        let graders = graded.map(|source| Grader::new(design, source)).collect();
        Ok(Self { design, templates, worksheet, graders })
    }

    pub fn rate_options(&self) -> RateOptions {
        grade::rate_options(self.design)
    }

    /// The row of a record, or the reason why it is left out.
    pub fn row(
        &self,
        examiner: &mut Examiner,
        record: Record<'_>,
        stop: Stop<'_>,
    ) -> Result<Row, String> {
        self.examine(examiner, record, stop)
            .map_err(|cause| format!("{}: {cause}", record.origin()))
    }

    fn examine(&self, examiner: &mut Examiner, record: Record<'_>, stop: Stop<'_>) -> Result<Row> {
        let puzzle = record.puzzle().map_err(|unreadable| anyhow!(unreadable.reason))?;
        let grader = self.graders.get(record.chunk.source_index);
        let found = match grader.is_some_and(|grader| grader.needs_rating(record)) {
            true => examiner.rate(&puzzle, stop),
            false => examiner.solve(&puzzle, stop),
        };
        let grade = grader.map(|grader| grader.text(record, &found)).unwrap_or_default();
        let solution = match (found.status, found.solution) {
            (Status::Solved, _) => bail!("the grid is already full"),
            (_, None) => bail!(found.reason.unwrap_or_default()),
            (_, Some(solution)) => solution,
        };
        let step = self.worksheet.as_ref().map(|sheet| sheet.find(&puzzle, stop)).transpose()?;

        let value = |name: &str| match (template::column(&record.chunk.source, name), &step) {
            _ if name.eq_ignore_ascii_case(GRADE) => Some(&*grade),
            (_, Some(step)) if name.eq_ignore_ascii_case(STEP) => Some(&*step.technique),
            (Some(column), _) => Some(record.field(column).unwrap_or("").trim()),
            (None, _) => None,
        };
        let text = |template: &Option<Template>| {
            template
                .as_ref()
                .map(|text| text.fill(|name| Ok(value(name).map(Into::into))))
                .transpose()
        };
        let name_part =
            |name: &str| value(name).map(|text| images::name_part(name, text)).transpose();
        let texts = Texts {
            heading: text(&self.templates.heading)?,
            caption: text(&self.templates.caption)?,
            solution_caption: text(&self.templates.solution_caption)?,
            section: text(&self.templates.section)?,
            file: self.templates.file.as_ref().map(|name| name.fill(name_part)).transpose()?,
        };
        let grid = shared_grids::class(&solution);
        let solution = (!self.design.no_solutions).then_some(solution);
        Ok(Row { origin: record.origin(), puzzle, solution, grid, step, texts })
    }
}
