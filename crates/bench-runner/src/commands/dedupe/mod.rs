//! `kakutei dedupe`.

mod class;
mod job;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use self::class::Class;
use self::job::{Classified, Classifying};
use crate::exit::{Exit, say};
use crate::identity::Identity;
use crate::input::{Fingerprint, InputArgs, Source};
use crate::output::protect_inputs;
use crate::pipeline::{self, Ending, Piece};
use crate::progress::Progress;
use crate::rows::{Column, Finding, Layout, Plan, Report, Rows, RunArgs, Subject};
use crate::summary::counted;

const EXAMPLES: &str = "\
Examples:
  kakutei dedupe puzzles.txt --output-format lines -o unique.txt
  kakutei dedupe test.csv --against train.csv -o clean-test.csv
  kakutei dedupe test.csv --against train.csv --report";

/// Keep the first of each class of equivalent puzzles
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also drop the puzzles that this collection has in any form; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Like --column, for the files of --against
    #[arg(long, value_name = "NAME", requires = "against")]
    against_column: Option<String>,

    /// Write the duplicates instead, each with the place of its first in a column `duplicate_of`
    #[arg(long)]
    report: bool,

    /// Write every row, with the column `duplicate_of`
    #[arg(long, conflicts_with = "report")]
    mark: bool,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let reads_stdin = |files: &[PathBuf]| files.iter().any(|file| file == Path::new("-"));
    ensure!(
        !(reads_stdin(&args.against) && reads_stdin(&args.run.input.arguments())),
        "standard input can be read only once"
    );
    protect_inputs(args.run.output.output.as_deref(), &args.against)?;
    let (sources, mut batches) = args.run.input.open()?;
    let mut seen = Seen::default();
    let exit_of_against = seen.learn(&args)?;
    if exit_of_against == Exit::Interrupted {
        return Ok(Exit::Interrupted);
    }

    let first_input = seen.add_sources(&sources);
    let plan = args.plan(seen.against);
    let layout = Layout::new(&args.run, &plan, sources);
    let mut report = Report::open(&args.run, &plan, &layout)?;
    // A resumed run goes through the earlier records again, to know what they held.
    let records_done = report.records_done();
    let (mut rows, mut overlap) = (Rows::default(), 0);
    let source = report.checking(&mut batches);
    let ending = pipeline::run(args.run.machine.threads(), source, &Classifying, |piece| {
        rows.clear();
        for item in piece.drain(..) {
            let first = seen.first_of(&item, first_input);
            overlap += u64::from(first.is_some_and(|first| first.source() < first_input));
            let Classified { batch, index, puzzle, examination, .. } = item;
            let subject = Subject::new(&batch, index, puzzle.as_ref());
            if subject.position() >= records_done {
                let duplicate_of = first.map(|first| seen.describe(first));
                let kept = args.mark || args.report == first.is_some();
                layout.push(
                    &mut rows,
                    &subject,
                    &Finding { duplicate_of, ..examination.into() },
                    kept,
                );
                rows.input_bytes = batch.bytes_through(index);
            }
        }
        report.write(&rows).map(ControlFlow::Continue)
    });

    let exit = report.close(ending, batches.notes(), Fingerprint::default())?;
    if exit != Exit::Interrupted && !args.against.is_empty() && !args.run.output.quiet {
        say(format_args!(
            "{} found in {}",
            counted(overlap, "puzzle"),
            seen.names[..first_input].join(", ")
        ));
    }
    Ok(if exit == Exit::Fine { exit_of_against } else { exit })
}

impl Args {
    fn plan(&self, against: Fingerprint) -> Plan {
        let mut identity =
            (Identity::new("dedupe").with("--report", self.report).with("--mark", self.mark))
                .with("the puzzles of --against", against)
                .with_optional("--against-column", self.against_column.as_ref());
        let mut columns = vec![Column::Puzzle, Column::Status];
        if self.report || self.mark {
            columns.push(Column::DuplicateOf);
            identity = identity
                .with("the files' names", format!("{:?}", [&self.against, &self.run.input.files]));
        }
        Plan::new(identity, columns)
    }
}

/// A source's index and a line in it, in one word.
#[derive(Clone, Copy)]
struct Place(u64);

impl Place {
    const LINE_BITS: u32 = 40;

    fn new(source: usize, line: u64) -> Self {
        Self((source as u64) << Self::LINE_BITS | line)
    }

    fn source(self) -> usize {
        (self.0 >> Self::LINE_BITS) as usize
    }

    fn line(self) -> u64 {
        self.0 % (1 << Self::LINE_BITS)
    }
}

/// Where each class was first met.
#[derive(Default)]
struct Seen {
    /// About 40 bytes a class. A hash table would peak at twice that whenever it grows.
    firsts: BTreeMap<Class, Place>,
    names: Vec<String>,
    /// Of the records of `--against`.
    against: Fingerprint,
}

impl Seen {
    /// Gives the index of the first of these sources.
    fn add_sources(&mut self, sources: &[Source]) -> usize {
        self.names.extend(sources.iter().map(|source| source.name.clone()));
        self.names.len() - sources.len()
    }

    /// The place of an earlier puzzle of the same class; if there is none, this is now the first.
    fn first_of(&mut self, item: &Classified, first_source: usize) -> Option<Place> {
        match self.firsts.entry(item.class?) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(first) => {
                first.insert(Place::new(first_source + item.batch.source, item.line()));
                None
            }
        }
    }

    fn describe(&self, place: Place) -> String {
        format!("{}:{}", self.names[place.source()], place.line())
    }

    /// Takes in the collections of `--against`.
    fn learn(&mut self, args: &Args) -> Result<Exit> {
        if args.against.is_empty() {
            return Ok(Exit::Fine);
        }
        let input = InputArgs {
            files: args.against.clone(),
            column: args.against_column.clone(),
            ..InputArgs::default()
        };
        let (sources, batches) = input.open()?;
        let first_source = self.add_sources(&sources);
        let progress = Progress::new(Source::total_bytes(&sources), args.run.output.quiet);
        let mut exit = Exit::Fine;
        let ending = pipeline::run(args.run.machine.threads(), batches, &Classifying, |piece| {
            for item in piece.iter() {
                self.first_of(item, first_source);
                self.against += item.batch.fingerprint(item.index);
                if let (None, Some(reason)) = (item.class, &item.examination.reason) {
                    let name = &sources[item.batch.source].name;
                    progress.say(format_args!("{name}: line {}: {reason}", item.line()));
                    exit = Exit::BadRows;
                }
            }
            if let Some(last) = piece.last() {
                let message =
                    || format!("{} to compare with", counted(self.firsts.len() as u64, "puzzle"));
                progress.update(last.batch.bytes_through(last.index), message);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(if ending == Ending::Interrupted { Exit::Interrupted } else { exit })
    }
}
