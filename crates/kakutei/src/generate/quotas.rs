//! Several requests in one run, whose puzzles all have different solution grids.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use kakutei_core::Random;
use kakutei_generator::{Generator, Spec};

use super::grids::UsedGrids;
use super::plan_file::{PlanFile, PlanRow};
use super::{Generation, Numbered, Shortfall, finding_of, plan_of, spec_from_settings, spread};
use crate::layout::Layout;
use crate::plan::Passing;
use crate::record::{Chunk, Source};
use crate::settings::Settings;
use crate::sink::Rows;
use crate::{Error, Input, Run, Sink, Solve, Summary, Workers};

/// The options whose items each get a quota, outermost first.
const LISTS: [&str; 3] = ["grade", "level", "technique"];

/// The requests of a run with `each`, `spread`, `exclude` or a plan.
#[derive(Debug)]
#[doc(hidden)]
pub struct Quotas {
    quotas: Vec<Quota>,
    plan: PlanFile,
    grids: UsedGrids,
}

#[derive(Debug)]
struct Quota {
    spec: Spec,
    count: u64,
    seed: u64,
    spreads: bool,
    /// Its row of the plan.
    row: usize,
    /// What tells it from the others in a message; empty, or ending in ": ".
    name: String,
}

/// A request that has fewer puzzles than it asked for.
#[derive(Debug)]
#[doc(hidden)]
pub struct Missed {
    /// Empty, or ending in ": ".
    pub request: String,
    pub missing: u64,
    pub wanted: u64,
    pub cause: Shortfall,
}

impl Quotas {
    /// Takes the options of a spec, with `count`, `each` and `spread`. They hold wherever the plan has
    /// no value. Every request is checked now.
    pub fn from_settings(
        settings: &mut Settings,
        plan: Option<&Path>,
        seed: u64,
    ) -> Result<Self, Error> {
        let defaults = settings.clone();
        settings.0.retain(|name, _| !["count", "each", "spread"].contains(&&name[..]));
        spec_from_settings(settings)?;
        let no_plan = || PlanFile { rows: vec![PlanRow::default()], ..PlanFile::default() };
        let plan = plan.map(PlanFile::read).transpose()?.unwrap_or_else(no_plan);
        let mut quotas = Vec::<Quota>::new();
        for (row, PlanRow { origin, options, .. }) in plan.rows.iter().enumerate() {
            let mut settings = defaults.clone();
            settings.0.extend(options.0.clone());
            let located = |error: Error| {
                if origin.is_empty() { error } else { Error::other(&format!("{origin}{error}")) }
            };
            quotas.extend(Quota::all_of(settings, row, seed, origin).map_err(located)?);
            if quotas.last().is_some_and(|last| last.spec.scale != quotas[0].spec.scale) {
                return Err(located(Error::option(
                    "scale",
                    "all the requests of a run have one scale",
                )));
            }
        }
        Ok(Self { quotas, plan, grids: UsedGrids::default() })
    }

    /// The puzzles that all the requests ask for.
    pub fn wanted(&self) -> u64 {
        self.quotas.iter().fold(0, |sum, quota| sum.saturating_add(quota.count))
    }

    /// The plan's columns that are no options.
    pub fn own_columns(&self) -> &[String] {
        &self.plan.own_columns
    }

    /// Keeps out the grids of these puzzles, and gives a message for each that has no one solution.
    pub fn exclude(&mut self, input: Input, workers: Workers<'_>) -> Result<Vec<String>, Error> {
        let (task, mut faults) = (Solve::default(), Vec::new());
        Run::new(&task, input).with_workers(workers).in_order(&mut |all| {
            for examined in all.iter() {
                let found = &examined.finding.examination;
                match (&found.solution, &found.reason) {
                    (Some(grid), _) => self.grids.exclude(grid),
                    (None, reason) => faults.extend(
                        reason.iter().map(|it| format!("{}: {it}", examined.record().origin())),
                    ),
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(faults)
    }

    /// Hands the puzzles to a sink, in the order of the requests. One that falls short does not keep
    /// the others from being met. The summary's notes name the ratings that a spread has left out.
    pub fn write(
        self,
        workers: Workers<'_>,
        sink: &mut dyn Sink,
    ) -> Result<(Summary, Vec<Missed>), Error> {
        let (wanted, Self { quotas, plan, mut grids }) = (self.wanted(), self);
        let source = Arc::new(Source { columns: plan.own_columns.clone(), ..Source::default() });
        let layout = Layout::new(
            plan_of(&quotas[0].spec),
            &[Arc::clone(&source)],
            sink.encoding(),
            Passing::All,
        );
        let plan = Chunk {
            records: Box::new(plan),
            source,
            source_index: 0,
            first_record: 0,
            bytes: (0, 0),
        };
        let (mut summary, mut missed, mut spreads) = (Summary::default(), Vec::new(), Vec::new());
        sink.begin(&layout.schema)?;
        for quota in quotas.iter().take_while(|_| !workers.stop().is_requested()) {
            let parts = quota.parts(workers, &mut spreads, &mut summary.notes)?;
            let before = summary.totals.rows();
            let shortfall = quota.meet(parts, &mut grids, workers, &mut |puzzles| {
                let mut rows = Rows::default();
                for found in puzzles {
                    let (puzzle, mut finding) = finding_of(found.generated);
                    finding.grade = finding
                        .rating(0)
                        .and_then(|it| it.er)
                        .map(|er| quota.spec.grade_scale.grade(er));
                    layout.push(
                        &mut rows,
                        Some(plan.record(quota.row)),
                        &Ok(puzzle),
                        &finding,
                        true,
                    );
                }
                summary.totals.add(&rows.totals);
                sink.write(&mut rows)
            })?;
            let missing = quota.count - (summary.totals.rows() - before);
            if let Some(cause) = shortfall.filter(|&cause| cause != Shortfall::Stopped) {
                missed.push(Missed {
                    request: quota.name.clone(),
                    missing,
                    wanted: quota.count,
                    cause,
                });
            }
        }
        sink.end()?;
        let missing = wanted - summary.totals.rows();
        if missing > 0 && workers.stop().is_requested() {
            missed.push(Missed {
                request: String::new(),
                missing,
                wanted,
                cause: Shortfall::Stopped,
            });
        }
        let shortfall = missed.last().map(|missed| missed.cause);
        Ok((Summary { is_complete: missing == 0, shortfall, ..summary }, missed))
    }
}

impl Quota {
    /// The requests of one row of the plan.
    fn all_of(
        mut settings: Settings,
        row: usize,
        seed: u64,
        origin: &str,
    ) -> Result<Vec<Self>, Error> {
        let count = settings.take_with("count", |it| {
            it.parse().map_err(|_| format!("`{it}` is no number of puzzles"))
        })?;
        let (seed, spreads) =
            (settings.take("seed")?.unwrap_or(seed), settings.take("spread")?.unwrap_or(false));
        let variants = match settings.take("each")? {
            Some(true) => each(settings)?,
            _ => vec![(String::new(), settings)],
        };
        let mut seeds = Random::new(seed, row as u64);
        let quota = |(item, mut settings): (String, Settings)| {
            let spec = spec_from_settings(&mut settings)?;
            Generator::new(&spec, 0).map_err(|cause| Error::other(&format!("{item}{cause}")))?;
            spreads.then(|| spread::check(&spec)).transpose()?;
            let (count, name) = (count.unwrap_or(1), format!("{origin}{item}"));
            Ok(Self { spec, count, seed: seeds.bits(), spreads, row, name })
        };
        variants.into_iter().map(quota).collect()
    }

    /// Generates the parts in turn, and tells why puzzles are missing if they are.
    fn meet(
        &self,
        parts: Vec<(Spec, u64)>,
        grids: &mut UsedGrids,
        workers: Workers<'_>,
        write: &mut (dyn FnMut(Vec<Numbered>) -> Result<(), Error> + Send),
    ) -> Result<Option<Shortfall>, Error> {
        let mut shortfall = None;
        for (place, (spec, count)) in (0..).zip(parts) {
            // A band of scores holds many, which must rise too.
            let (sorts, mut held) = (self.spreads && spec.score.is_some(), Vec::new());
            grids.adapt_to(&spec);
            let seed = Random::new(self.seed, place).bits();
            let mut generation = Generation::new(spec, seed, count)?.with_workers(workers);
            generation.selection.grids = Some(std::mem::take(grids));
            let cause = generation.gather(&mut |mut puzzles, _| {
                if sorts {
                    held.append(&mut puzzles);
                }
                write(puzzles)
            })?;
            held.extend(generation.keep_out_of_turn());
            held.sort_by_key(|found| found.generated.assessment.as_ref().and_then(|it| it.score));
            write(held)?;
            *grids = generation.selection.grids.unwrap_or_default();
            shortfall = cause.or(shortfall);
        }
        Ok(shortfall)
    }

    /// The specs to generate, each with its count. `known` holds the bands of earlier requests.
    fn parts(
        &self,
        workers: Workers<'_>,
        known: &mut Vec<(Spec, Vec<Spec>)>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(Spec, u64)>, Error> {
        let earlier = known.iter().find(|(spec, _)| *spec == self.spec && spec.score.is_none());
        let bands = match earlier {
            _ if !self.spreads || self.count == 0 => Vec::new(),
            Some((_, bands)) => bands.clone(),
            None => {
                let (bands, rare) = spread::bands(&self.spec, self.count, workers)?;
                if !rare.is_empty() && !workers.stop().is_requested() {
                    let rare = Vec::from_iter(rare.iter().map(ToString::to_string)).join(", ");
                    notes.push(format!("{}left out of the spread as rare: {rare}", self.name));
                }
                known.push((self.spec.clone(), bands.clone()));
                bands
            }
        };
        if bands.is_empty() {
            return Ok(vec![(self.spec.clone(), self.count)]);
        }
        let shares = spread::shares(self.count, bands.len());
        Ok(bands.into_iter().zip(shares).filter(|&(_, count)| count > 0).collect())
    }
}

/// The settings with each item of their lists in turn, and what to call them.
fn each(settings: Settings) -> Result<Vec<(String, Settings)>, Error> {
    const MOST: usize = 10_000;
    let mut variants = vec![(String::new(), settings.clone())];
    for (option, list) in LISTS.into_iter().filter_map(|it| Some((it, settings.0.get(it)?))) {
        let items = Vec::from_iter(list.split(',').map(str::trim).filter(|item| !item.is_empty()));
        if variants.len() * items.len() > MOST {
            return Err(Error::option("each", format_args!("the lists make over {MOST} requests")));
        }
        let with_items = |(name, settings): (String, Settings)| {
            items.iter().map(move |item| {
                let mut settings = settings.clone();
                settings.0.insert(option.into(), (*item).into());
                (format!("{name}{item}: "), settings)
            })
        };
        variants = variants.into_iter().flat_map(with_items).collect();
    }
    if variants.first().is_none_or(|(name, _)| name.is_empty()) {
        return Err(Error::option(
            "each",
            "list the grades, levels or techniques that each get the count",
        ));
    }
    Ok(variants)
}
