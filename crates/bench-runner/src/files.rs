//! The guard that keeps every command from writing to a file that it reads.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use crate::output::{PART_SUFFIX, regular_target, with_suffix};

/// The files of a command, with `-` for standard input. Standard output always counts as written.
#[derive(Clone, Debug, Default)]
pub struct Files {
    read: Vec<PathBuf>,
    written: Vec<PathBuf>,
}

impl Files {
    pub fn new(read: Vec<PathBuf>, written: &Option<PathBuf>) -> Self {
        Self { read, written: Vec::new() }.also_writing(written)
    }

    pub fn also_reading<'a>(mut self, more: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        self.read.extend(more.into_iter().cloned());
        self
    }

    pub fn also_writing(mut self, more: &Option<PathBuf>) -> Self {
        self.written.extend(more.clone());
        self
    }

    /// Refuses an output that is one of the inputs, by whatever name, link or redirection.
    pub fn check(&self) -> Result<()> {
        let targets = self.written.iter().filter_map(|path| regular_target(Some(path)));
        let parts = Vec::from_iter(targets.map(|target| with_suffix(&target, PART_SUFFIX)));
        let named = self.written.iter().chain(&parts).filter(|&path| path != Path::new("-"));
        let named = named.map(|path| (open(path), "would be overwritten; give -o another name"));
        let stdout =
            (regular(Handle::stdout()), "also standard output; redirect that to another file");
        for (written, advice) in named.chain([stdout]).filter(|(file, _)| file.is_some()) {
            for input in &self.read {
                let (file, name) = match input == Path::new("-") {
                    true => (regular(Handle::stdin()), "the file on standard input".to_owned()),
                    false => (open(input), input.display().to_string()),
                };
                ensure!(file != written, "{name} is an input, and {advice}");
            }
        }
        Ok(())
    }
}

/// Only a regular file is opened: a named pipe would block, or lose its writer.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn regular(stream: std::io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|data| data.is_file()))
}
