//! An output file that a later run can carry on.
//!
//! Beside the unfinished file lies a checkpoint: one line of JSON, then any text that was still
//! waiting to be compressed. It is replaced atomically, and holds the length and checksum of the
//! unfinished file, so a run may die at any moment.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use kakutei::internal::Schema;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::checksum::Checksum;
use crate::exit::say;
use crate::identity::{FORMAT_VERSION, Identity, read_stored};
use crate::input::is_stream;
use crate::interrupt;
use crate::output::{
    Mark, Output, PART_SUFFIX, WORTH_SYNCING, regular_target, sync_folder_of, with_suffix,
};

const SUFFIX: &str = ".kakutei-checkpoint";

/// Checkpoints start this soon and this often, and grow rarer as the run goes on.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(200);
const LONGEST_INTERVAL: Duration = Duration::from_secs(5);
/// Forgetting `--resume` may not throw away more work than this.
const WORTH_PROTECTING: Duration = Duration::from_secs(600);

#[derive(Serialize, Deserialize)]
struct Checkpoint<State> {
    format_version: u32,
    #[serde(flatten)]
    identity: Identity,
    inputs: Vec<Checksum>,
    /// How long this run and those that it carries on have taken.
    seconds: u64,
    written: Checksum,
    pending: Checksum,
    state: State,
}

/// An [`Output`] that keeps a checkpoint, if it is a file.
pub struct Resumable {
    pub file: Output,
    checkpoint: Option<CheckpointFile>,
}

impl Resumable {
    /// Starts the output. With `resume`, carries on from its checkpoint if there is one, and
    /// returns the state saved there. `inputs` are arguments as [`InputArgs`] takes them; whether a
    /// [stream](is_stream) among them has changed is for the caller to check.
    ///
    /// [`InputArgs`]: crate::input::InputArgs
    pub fn open<State: DeserializeOwned>(
        path: Option<&Path>,
        resume: bool,
        identity: &Identity,
        inputs: &[PathBuf],
    ) -> Result<(Self, Option<State>)> {
        let Some(target) = regular_target(path) else {
            ensure!(!resume, "--resume needs -o with the name of a file");
            return Ok((Self { file: Output::create(path)?, checkpoint: None }, None));
        };
        let mut checkpoint = CheckpointFile::new(&target, identity, inputs);
        let saved =
            if resume { checkpoint.restore()? } else { checkpoint.protect().map(|()| None)? };
        let (mark, state) = saved.unzip();
        let output = Output::resume(path, mark.unwrap_or_default())?;
        if state.is_none() {
            // Only now: until the output is ours, the checkpoint may be a live run's.
            checkpoint.remove();
        }
        Ok((Self { file: output, checkpoint: Some(checkpoint) }, state))
    }

    /// Starts a report. One that is not text cannot be carried on, so it keeps no checkpoint.
    pub fn begin(&mut self, schema: &Schema) -> Result<()> {
        self.checkpoint.take_if(|_| !schema.is_text());
        self.file.begin(schema)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write(bytes)
    }

    /// Now and then, records that `state` goes with what has been written.
    pub fn save_if_due(&mut self, state: &impl Serialize) -> Result<()> {
        match &mut self.checkpoint {
            Some(checkpoint) if Instant::now() >= checkpoint.due => {
                checkpoint.save(&mut self.file, state)
            }
            _ => Ok(()),
        }
    }

    /// Records that `state` goes with what has been written.
    pub fn save(&mut self, state: &impl Serialize) -> Result<()> {
        self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&mut self.file, state))
    }

    /// Leaves the target as it is, and nothing beside it.
    pub fn abandon(self) {
        drop(self.file);
        if let Some(checkpoint) = self.checkpoint {
            checkpoint.remove();
            let _ = fs::remove_file(checkpoint.part);
        }
    }

    /// Ends a run that was cut short, after its last checkpoint. The output is put in place, and the
    /// checkpoint left for a run that adds to it; but Ctrl-C replaces no file. Tells what to do next.
    pub fn keep_what_was_found(self, rows: &str, options: &str) -> Result<Option<String>> {
        let Some(checkpoint) = self.checkpoint else {
            if let Some(target) =
                self.file.target().filter(|it| interrupt::is_requested() && it.exists())
            {
                return Ok(Some(format!("{} is untouched", target.display())));
            }
            return self.file.finish_with(false).map(|()| None);
        };
        let carry_on = format!("to carry on, repeat the command with {options}");
        if interrupt::is_requested() && checkpoint.target.exists() {
            let (target, part) = (checkpoint.target.display(), checkpoint.part.display());
            return Ok(Some(format!(
                "{target} is untouched, and the {rows} are in {part}; {carry_on}"
            )));
        }
        self.file.finish_with(checkpoint.syncs()).map(|()| Some(carry_on))
    }

    /// Leaves the output unfinished after Ctrl-C, and tells the user how to go on.
    pub fn suspend(mut self, state: &impl Serialize) -> Result<()> {
        self.save(state)?;
        say(match self.advice() {
            Some(advice) => format!("interrupted; {advice}"),
            None => "interrupted".to_owned(),
        });
        Ok(())
    }

    /// Where the unfinished work is and how to carry on, once there is a checkpoint.
    pub fn advice(&self) -> Option<String> {
        let checkpoint = self.checkpoint.as_ref().filter(|checkpoint| checkpoint.path.exists())?;
        let part = checkpoint.part.display();
        Some(format!(
            "the rows so far are in {part}; to carry on, repeat the command with --resume"
        ))
    }

    /// Completes the output, puts it in place and removes the checkpoint.
    pub fn finish(self) -> Result<()> {
        self.file.finish_with(self.checkpoint.as_ref().is_some_and(CheckpointFile::syncs))?;
        self.checkpoint.iter().for_each(CheckpointFile::remove);
        Ok(())
    }
}

/// Writes and reads one output's checkpoint.
struct CheckpointFile {
    target: PathBuf,
    path: PathBuf,
    part: PathBuf,
    identity: Identity,
    inputs: Vec<PathBuf>,
    /// Taken at the first checkpoint, so that a short run never pays for them.
    input_checksums: Option<Vec<Checksum>>,
    started: Instant,
    earlier_work: Duration,
    due: Instant,
}

impl CheckpointFile {
    fn new(target: &Path, identity: &Identity, inputs: &[PathBuf]) -> Self {
        let started = Instant::now();
        Self {
            target: target.to_owned(),
            path: with_suffix(target, SUFFIX),
            part: with_suffix(target, PART_SUFFIX),
            identity: identity.clone(),
            inputs: inputs.to_owned(),
            input_checksums: None,
            started,
            earlier_work: Duration::ZERO,
            due: started + SHORTEST_INTERVAL,
        }
    }

    fn work(&self) -> Duration {
        self.earlier_work.saturating_add(self.started.elapsed())
    }

    fn syncs(&self) -> bool {
        self.work() >= WORTH_SYNCING
    }

    fn save(&mut self, output: &mut Output, state: &impl Serialize) -> Result<()> {
        let inputs = self.input_checksums()?.to_owned();
        let Some(Mark { written, pending }) = output.mark()? else { return Ok(()) };
        let checkpoint = Checkpoint {
            format_version: FORMAT_VERSION,
            identity: self.identity.clone(),
            inputs,
            seconds: self.work().as_secs(),
            written,
            pending: Checksum::of(&pending),
            state,
        };
        if self.syncs() {
            output.sync()?;
        }
        let bytes = [serde_json::to_vec(&checkpoint)?, b"\n".to_vec(), pending].concat();
        self.replace(&bytes).with_context(|| format!("cannot write {}", self.path.display()))?;
        self.due = Instant::now()
            + (self.started.elapsed() / 10).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        Ok(())
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::create(self.draft())?;
        let mut written = file.write_all(bytes);
        if self.syncs() {
            written = written.and_then(|()| file.sync_data());
        }
        written.and_then(|()| fs::rename(self.draft(), &self.path)).inspect_err(|_| {
            let _ = fs::remove_file(self.draft());
        })?;
        if self.syncs() {
            sync_folder_of(&self.path);
        }
        Ok(())
    }

    fn draft(&self) -> PathBuf {
        with_suffix(&self.path, "-new")
    }

    fn remove(&self) {
        // They rarely exist; and one that stays is harmless, since its checksums no longer fit.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.draft());
    }

    /// The checkpoint and the text after it, if it and the unfinished file both exist.
    fn load<State: DeserializeOwned>(&self) -> Result<Option<(Checkpoint<State>, Vec<u8>)>> {
        if !self.path.exists() || !self.part.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&self.path)?;
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let (line, pending) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let checkpoint: Checkpoint<State> = read_stored(line, "it is damaged")?;
        ensure!(checkpoint.pending == Checksum::of(pending), "it is damaged");
        Ok(Some((checkpoint, pending.to_owned())))
    }

    fn restore<State: DeserializeOwned>(&mut self) -> Result<Option<(Mark, State)>> {
        let target = &self.target.clone();
        if self.path.exists() && !self.part.exists() && target.exists() {
            // The last run put a short output in place, which stays until a longer one is whole.
            let copied = fs::copy(target, &self.part);
            copied.with_context(|| format!("cannot write {}", self.part.display()))?;
        }
        let path = self.path.display().to_string();
        let saved = self.load_matching().with_context(|| format!("cannot resume from {path}"))?;
        if saved.is_none() {
            say(format_args!(
                "{} has no checkpoint; starting from the beginning",
                target.display()
            ));
        }
        Ok(saved)
    }

    fn load_matching<State: DeserializeOwned>(&mut self) -> Result<Option<(Mark, State)>> {
        let Some((checkpoint, pending)) = self.load::<State>()? else { return Ok(None) };
        if let Some(difference) = checkpoint.identity.difference(&self.identity) {
            bail!("the options have changed: {difference}");
        }
        let (then, now) = (&checkpoint.inputs, self.input_checksums()?.to_owned());
        ensure!(then.len() == now.len(), "the number of inputs has changed from {}", then.len());
        if let Some(index) = (0..now.len()).find(|&index| then[index] != now[index]) {
            bail!("the input {} has changed", self.inputs[index].display());
        }
        self.earlier_work = Duration::from_secs(checkpoint.seconds);
        Ok(Some((Mark { written: checkpoint.written, pending }, checkpoint.state)))
    }

    /// Refuses to start again over a long run's unfinished work.
    fn protect(&self) -> Result<()> {
        let Ok(Some((checkpoint, _))) = self.load::<IgnoredAny>() else { return Ok(()) };
        ensure!(
            checkpoint.seconds < WORTH_PROTECTING.as_secs(),
            "{} records {} minutes of unfinished work; add --resume, or delete it to start again",
            self.path.display(),
            checkpoint.seconds / 60
        );
        Ok(())
    }

    fn input_checksums(&mut self) -> Result<&[Checksum]> {
        let checksums = match self.input_checksums.take() {
            Some(checksums) => checksums,
            None => self.inputs.iter().map(|input| checksum_of(input)).collect::<Result<_>>()?,
        };
        Ok(self.input_checksums.insert(checksums))
    }
}

/// An argument that names no file is itself a puzzle.
fn checksum_of(argument: &Path) -> Result<Checksum> {
    if is_stream(argument) {
        return Ok(Checksum::default());
    }
    if !argument.exists() {
        return Ok(Checksum::of(argument.as_os_str().as_encoded_bytes()));
    }
    let checksum = File::open(argument).and_then(Checksum::of_reader);
    checksum.with_context(|| format!("cannot read {}", argument.display()))
}
