//! The search around puzzles: `{-N+M}`, for one generation or many.

mod beam;
mod generation;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::RwLock;

use kakutei_core::{Class, Puzzle};
use kakutei_generator::derive::Neighbourhood;
use serde::{Deserialize, Serialize};

use self::beam::Beam;
use crate::column::Column;
use crate::layout::Layout;
use crate::plan::{Passing, Plan};
use crate::settings::Settings;
use crate::sink::{Encoding, Rows};
use crate::{Dedupe, Error, Input, Rate, Run, Sink, Solve, Status, Summary, Task, Totals, Workers};

/// Gives one puzzle of each class that has one solution and arises from an input by taking some clues
/// out and putting some in, less the inputs' own classes. The rows do not depend on the threads.
///
/// ```
/// use kakutei::{Input, Search, Table};
///
/// let parent = "4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7";
/// let mut table = Table::default();
/// Search::new(1, 1).with_minimal(true).write(Input::from_iter([parent.parse()?]), &mut table)?;
/// assert_eq!(table.names(), ["puzzle", "clues", "parent"]);
/// assert_eq!(table.get(0, "parent"), Some(parent.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Search<'a> {
    neighbourhood: Neighbourhood,
    minimal: bool,
    rate: Rate,
    must_rate: bool,
    generations: u32,
    beam: usize,
    workers: Workers<'a>,
    /// The classes that are excluded, written or searched around.
    seen: RwLock<HashSet<Class>>,
    inputs: Vec<Puzzle>,
}

/// How far a search has got. With the rows so far, it is all that it takes to carry on.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SearchState {
    /// The puzzles that each generation after the first has started from.
    pub parents: Vec<Vec<String>>,
    /// The present generation's finished parents, and the finished parts of the next.
    pub done: (usize, u64),
    beam: Beam,
    pub totals: Totals,
}

/// Takes the next rows, perhaps none, with the state after them.
type Consumer<'a> = &'a mut (dyn FnMut(&mut Rows, &SearchState) -> Result<(), Error> + Send);

impl<'a> Search<'a> {
    /// One generation of `{-remove+add}`, with no rating.
    pub fn new(remove: usize, add: usize) -> Self {
        Self {
            neighbourhood: Neighbourhood { remove, add, keeps_pattern: false },
            minimal: false,
            rate: Rate::default(),
            must_rate: false,
            generations: 1,
            beam: 100,
            workers: Workers::default(),
            seen: RwLock::default(),
            inputs: Vec::new(),
        }
    }

    /// Changes only digits. As many clues must then be added as are removed.
    #[must_use]
    pub fn with_keep_pattern(mut self, keeps_pattern: bool) -> Self {
        self.neighbourhood.keeps_pattern = keeps_pattern;
        self
    }

    /// Keeps only the puzzles that need every clue.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Rates the puzzles, and writes those that the task's filter keeps.
    #[must_use]
    pub fn with_rate(self, rate: Rate) -> Self {
        Self { rate, must_rate: true, ..self }
    }

    /// Goes on for this many generations, each from the `beam` hardest new puzzles of the one before.
    /// A puzzle that the filter leaves out for its rating may still be among them.
    #[must_use]
    pub fn with_generations(self, generations: u32, beam: usize) -> Self {
        Self { generations, beam, ..self }
    }

    /// Sets the threads, the instructions, and what ends the run early.
    #[must_use]
    pub fn with_workers<'b>(self, workers: Workers<'b>) -> Search<'b> {
        let Self {
            neighbourhood, minimal, rate, must_rate, generations, beam, seen, inputs, ..
        } = self;
        Search { neighbourhood, minimal, rate, must_rate, generations, beam, workers, seen, inputs }
    }

    /// Leaves out the classes of these puzzles. Gives a message for each record that holds none.
    pub fn exclude(&mut self, input: Input) -> Result<Vec<String>, Error> {
        self.read(&Dedupe::default(), input, false)
    }

    /// Searches around the puzzles of an input, and hands the rows to a sink. The summary's notes
    /// name the records that are no proper puzzles.
    pub fn write(mut self, input: Input, sink: &mut dyn Sink) -> Result<Summary, Error> {
        let layout = self.layout(sink.encoding())?;
        let notes = self.start_from(input)?;
        sink.begin(&layout.schema)?;
        let mut state = SearchState::default();
        let is_complete = self.run(&layout, &mut state, &mut |rows, _| sink.write(rows))?;
        sink.end()?;
        Ok(Summary { totals: state.totals, is_complete, notes, ..Summary::default() })
    }
}

#[doc(hidden)]
impl Search<'_> {
    /// Like [`with_rate`](Self::with_rate), but rates only if `must_rate` or an option needs it.
    #[must_use]
    pub fn with_options(self, rate: Rate, must_rate: bool) -> Self {
        Self { must_rate: must_rate || rate.is_demanding(), rate, ..self }
    }

    pub fn from_settings(settings: &mut Settings) -> Result<Self, Error> {
        let (remove, keeps_pattern) = (
            settings.take("remove")?.unwrap_or(1),
            settings.take("keep_pattern")?.unwrap_or(false),
        );
        let search = Self::new(
            remove,
            settings.take("add")?.unwrap_or(if keeps_pattern { remove } else { 1 }),
        );
        let (generations, beam) = (
            settings.take("generations")?.unwrap_or(1),
            settings.take("beam")?.unwrap_or(search.beam),
        );
        let names_scale = settings.0.contains_key("scale");
        Ok(search
            .with_keep_pattern(keeps_pattern)
            .with_minimal(settings.take("minimal")?.unwrap_or(false))
            .with_generations(generations, beam)
            .with_options(Rate::from_settings(settings)?, names_scale))
    }

    fn rates(&self) -> bool {
        self.must_rate || self.generations > 1
    }

    pub fn layout(&self, encoding: Encoding) -> Result<Layout, Error> {
        let Neighbourhood { remove, add, keeps_pattern } = self.neighbourhood;
        if keeps_pattern && remove != add {
            return Err(Error::option("keep_pattern", "it needs as many clues added as removed"));
        }
        if self.generations == 0 || self.beam == 0 {
            return Err(Error::option(
                if self.beam == 0 { "beam" } else { "generations" },
                "give a whole number from 1",
            ));
        }
        let mut plan = if self.rates() {
            self.rate.plan()?
        } else {
            Plan::new(vec![Column::PUZZLE, Column::CLUES])
        };
        plan.columns.push(Column::PARENT);
        plan.columns.extend((self.generations > 1).then_some(Column::GENERATION));
        Ok(Layout::new(plan, &[], encoding, Passing::None))
    }

    /// Takes the puzzles to search around. Gives a message for each record that is no proper puzzle;
    /// one with no solution or with several is searched around all the same.
    pub fn start_from(&mut self, input: Input) -> Result<Vec<String>, Error> {
        self.read(&Solve::default(), input, true)
    }

    pub fn inputs(&self) -> &[Puzzle] {
        &self.inputs
    }

    pub fn classes(&self) -> usize {
        self.seen.read().expect("nothing panics under the lock").len()
    }

    /// Takes note of a puzzle that is not to be written, and tells whether its class is new.
    pub fn remember(&mut self, puzzle: &Puzzle) -> bool {
        self.seen.get_mut().expect("nothing panics under the lock").insert(Class::of_any(puzzle))
    }

    fn read(
        &mut self,
        task: &dyn Task,
        input: Input,
        are_parents: bool,
    ) -> Result<Vec<String>, Error> {
        let (mut faults, mut parents) = (Vec::new(), HashSet::new());
        Run::new(task, input).with_workers(self.workers).in_order(&mut |all| {
            for examined in all.iter() {
                let found = &examined.finding.examination;
                let puzzle =
                    examined.puzzle.as_ref().ok().filter(|_| found.status != Status::Invalid);
                let has_marks =
                    are_parents && puzzle.is_some_and(|puzzle| puzzle.marks().is_some());
                let reason = found.reason.as_deref().filter(|_| found.status.is_bad());
                if let Some(reason) =
                    has_marks.then_some("searching is not offered for pencil marks").or(reason)
                {
                    faults.push(format!("{}: {reason}", examined.record().origin()));
                }
                let Some(puzzle) = puzzle.filter(|_| !has_marks) else { continue };
                let class = examined.finding.class.unwrap_or_else(|| Class::of_any(puzzle));
                self.seen.get_mut().expect("nothing panics under the lock").insert(class);
                // Equivalent parents have the same classes around them.
                if are_parents && parents.insert(class) {
                    self.inputs.push(puzzle.clone());
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(faults)
    }

    /// Carries on from a state. Returns false if it was stopped.
    pub fn run(
        &mut self,
        layout: &Layout,
        state: &mut SearchState,
        consume: Consumer<'_>,
    ) -> Result<bool, Error> {
        let parse = |texts: &[String]| -> Result<Vec<Puzzle>, Error> {
            texts
                .iter()
                .map(|text| text.parse().map_err(|_| Error::other("the search's state is damaged")))
                .collect()
        };
        parse(&state.parents.concat())?.iter().for_each(|parent| _ = self.remember(parent));
        loop {
            let parents = state
                .parents
                .last()
                .map_or_else(|| Ok(self.inputs.clone()), |texts| parse(texts))?;
            parents
                .iter()
                .filter(|_| !state.parents.is_empty())
                .for_each(|parent| _ = self.remember(parent));
            if self.workers.stop().is_requested()
                || !self.search_around(&parents, layout, state, consume)?
            {
                return Ok(false);
            }
            let next = state.beam.take();
            if next.is_empty() || state.parents.len() + 1 >= self.generations as usize {
                return Ok(true);
            }
            state.parents.push(next);
            state.done = (0, 0);
        }
    }
}
