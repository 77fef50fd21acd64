//! The race of kakutei and its peers, each as a whole process on the same file.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result};

use super::answers::Answers;
use super::collection::Collection;
use super::lap::Rated;
use super::peer::{Peer, Track, quoted};
use super::report::{Measurement, Mode, median};
use super::{Job, Method};
use crate::interrupt;
use crate::progress::Progress;

/// A first run is a warm-up, unless it takes longer than this: then it counts.
const WARM_UP: Duration = Duration::from_secs(2);

pub struct Race<'a> {
    track: Track,
    collection: &'a Collection,
    method: &'a Method,
    entrants: Vec<Entrant>,
}

struct Entrant {
    program: Peer,
    job: Job,
    /// Known only for kakutei.
    threads: Option<usize>,
    timeout: Option<Duration>,
    answers: Answers,
    times: Vec<Duration>,
    failure: Option<String>,
}

impl<'a> Race<'a> {
    /// Runs each peer once, for its answers and to see which job it does. No peers, no race.
    pub fn enter(
        peers: &[Peer],
        collection: &'a Collection,
        jobs: &[Job],
        timeout: Option<Duration>,
        method: &'a Method,
    ) -> Result<Option<Self>> {
        if peers.is_empty() {
            return Ok(None);
        }
        let track = Track::new(&collection.puzzles)?;
        let mut race = Self { track, collection, method, entrants: Vec::new() };
        for peer in peers {
            let mut entrant = Entrant { timeout, ..Entrant::new(peer.clone(), Job::Solve) };
            entrant.warm_up(&race.track, method)?;
            if entrant.failure.is_none() {
                let outputs =
                    race.track.outputs().into_iter().map(|text| Answers::read(&text, method.scale));
                entrant.answers = outputs.max_by_key(Answers::len).unwrap_or_default();
            }
            let shown = entrant.answers.job();
            entrant.job = jobs.first().copied().filter(|_| !jobs.contains(&shown)).unwrap_or(shown);
            race.entrants.push(entrant);
        }
        Ok(Some(race))
    }

    pub fn jobs(&self) -> BTreeSet<Job> {
        self.entrants.iter().map(|entrant| entrant.job).collect()
    }

    /// What the peers' first runs gave.
    pub fn first_runs(&self, ratings: &[Rated]) -> Vec<Measurement> {
        self.entrants
            .iter()
            .map(|entrant| Measurement { ratio: None, ..self.measurement(entrant, ratings) })
            .collect()
    }

    /// Times all in turn, round after round, so that a slow spell of the machine hits each alike.
    pub fn run(mut self, ratings: &[Rated]) -> Result<Vec<Measurement>> {
        let this = std::env::current_exe().context("cannot find this program")?;
        for job in self.jobs() {
            for &threads in &self.method.threads {
                let options =
                    format!("--quiet --threads {threads} --backend {}", self.method.backend);
                let scale = if job == Job::Rate {
                    format!(" --scale {}", self.method.scale)
                } else {
                    String::new()
                };
                let command = format!("{} {job} {{}} {options}{scale}", quoted(&this));
                let program = Peer { name: "kakutei".into(), command };
                let mut entrant = Entrant { threads: Some(threads), ..Entrant::new(program, job) };
                entrant.warm_up(&self.track, self.method)?;
                self.entrants.push(entrant);
            }
        }
        self.entrants.sort_by_key(|entrant| (entrant.job, entrant.threads.is_none()));

        let is_due = |entrant: &&mut Entrant| {
            entrant.failure.is_none() && !self.method.has_enough(&entrant.times)
        };
        while self.entrants.iter_mut().any(|entrant| is_due(&entrant)) {
            for entrant in self.entrants.iter_mut().filter(is_due) {
                entrant.lap(&self.track, self.method)?;
            }
        }
        Ok(self.entrants.iter().map(|entrant| self.measurement(entrant, ratings)).collect())
    }

    fn measurement(&self, entrant: &Entrant, ratings: &[Rated]) -> Measurement {
        let time =
            |entrant: &Entrant| entrant.failure.is_none().then(|| median(entrant.times.clone()));
        let ours = self.entrants.iter().find(|ours| ours.job == entrant.job);
        let times = time(entrant).zip(ours.and_then(time));
        let puzzles = self.collection.puzzles.len();
        let score = entrant.answers.score(entrant.job, self.collection, ratings);
        // A program that prints nothing would win every race.
        let is_ranked = score.is_some() || entrant.threads.is_some();
        Measurement {
            program: entrant.program.name.clone(),
            runs: entrant.times.len(),
            time: time(entrant).unwrap_or_default(),
            ratio: times.filter(|_| is_ranked).map(|(theirs, ours)| theirs.div_duration_f64(ours)),
            score,
            failure: entrant.failure.clone(),
            ..Measurement::new(entrant.job, Mode::Process, entrant.threads, puzzles)
        }
    }
}

impl Entrant {
    fn new(program: Peer, job: Job) -> Self {
        let (answers, times) = Default::default();
        Self { program, job, threads: None, timeout: None, answers, times, failure: None }
    }

    fn warm_up(&mut self, track: &Track, method: &Method) -> Result<()> {
        self.lap(track, method)?;
        self.times.retain(|&time| time > WARM_UP);
        Ok(())
    }

    fn lap(&mut self, track: &Track, method: &Method) -> Result<()> {
        let progress = Progress::new(None, method.quiet);
        progress.update(0, || format!("running {}", self.program.name));
        match track.run(&self.program.command, self.timeout) {
            Ok(time) => self.times.push(time),
            Err(failure) => self.failure = Some(format!("{failure:#}")),
        }
        interrupt::check()
    }
}
