//! Reading the input into the puzzles to print.

use std::collections::HashMap;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use kakutei::internal::{Batch, Chunk};
use kakutei::{Examiner, Input, Size, Workers};
use kakutei_formats::write::BookError;

use super::font::FontChoice;
use super::rows::{Row, Rows};
use super::shared_grids::SharedGrids;
use super::spool::{Item, Spool};
use crate::interrupt;
use crate::progress::Progress;

/// The puzzles to print, and what the book must know of them all.
pub struct Collection {
    pub spool: Spool,
    pub font: FontChoice,
    pub count: u64,
    pub left_out: u64,
    pub has_sixteen: bool,
    first_number: u64,
    shared_grids: SharedGrids,
    /// The section under way, and where each one began.
    section: String,
    sections: HashMap<String, String>,
}

impl Collection {
    fn new(font: FontChoice, first_number: u32) -> Self {
        Self {
            spool: Spool::new(),
            font,
            count: 0,
            left_out: 0,
            has_sixteen: false,
            first_number: first_number.into(),
            shared_grids: SharedGrids::default(),
            section: String::new(),
            sections: HashMap::new(),
        }
    }

    /// Reports each record that is left out, and fails if no puzzle remains.
    pub fn read(
        mut input: Input,
        rows: &Rows,
        font: FontChoice,
        first_number: u32,
        workers: &Workers,
        progress: &Progress,
    ) -> Result<Self> {
        let mut all = Self::new(font, first_number);
        let examiner = || Examiner::new(workers.equip(rows.rate_options()));
        let prepare = |_: &mut Examiner, chunk: Chunk| {
            Batch::map(chunk.count(), move |examiner, item, stop| {
                rows.row(examiner, chunk.record(item), stop)
            })
        };
        workers.run(
            input.chunks().map(|chunk| anyhow::Ok(chunk?)),
            examiner,
            &prepare,
            |found| {
                for row in found.drain(..) {
                    match row {
                        Ok(row) => all.add(row, progress)?,
                        Err(complaint) => {
                            all.left_out += 1;
                            progress.say(complaint);
                        }
                    }
                }
                progress.update(0, || format!("{} puzzles", all.count));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        interrupt::check()?;
        ensure!(all.count > 0, BookError::Empty);
        if let Some(warning) = std::mem::take(&mut all.shared_grids).summary() {
            progress.say(warning);
        }
        Ok(all)
    }

    fn add(&mut self, row: Row, progress: &Progress) -> Result<()> {
        let number = self.first_number + self.count;
        self.count += 1;
        self.has_sixteen |= row.puzzle.size() > Size::Nine;
        let warning = row.grid.and_then(|grid| self.shared_grids.add(number, grid));
        let item = row.numbered(number);
        if let Some(warning) = warning {
            progress.say(format_args!("warning: {}: {warning}", item.origin));
        }
        let drawn = item.texts().try_for_each(|text| self.font.require(text));
        drawn.and_then(|()| self.enter_section(&item)).with_context(|| item.origin.clone())?;
        self.spool.push(&item)
    }

    /// Refuses a section that comes back: unsorted rows would get a page each.
    fn enter_section(&mut self, item: &Item) -> Result<()> {
        let name = item.section.as_ref().filter(|&name| !name.is_empty() && *name != self.section);
        let Some(name) = name else { return Ok(()) };
        if let Some(start) = self.sections.insert(name.clone(), item.origin.clone()) {
            bail!(
                "the section `{name}` began at {start}, and others came between; put its rows \
                 together, as `kakutei select --sort` can"
            );
        }
        self.section.clone_from(name);
        Ok(())
    }
}
