//! The checkout: its directories, its builds and its history.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::program::{self, Program};

pub struct Workspace {
    root: PathBuf,
    /// Cargo's target directory.
    target: PathBuf,
    reports: PathBuf,
}

impl Workspace {
    pub fn locate(reports: Option<PathBuf>) -> Result<Self> {
        // Set at run time by cargo, and so still right in a checkout that was copied or moved.
        let package = env::var_os("CARGO_MANIFEST_DIR");
        let package = package.map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
        let root = package.parent().context("xtask lies outside a workspace")?.to_owned();
        // This program is TARGET/PROFILE/examples/xtask, wherever TARGET was set to be.
        let this = env::current_exe()?;
        let target = this.ancestors().nth(3).context("run xtask through cargo")?.to_owned();
        let reports = reports.unwrap_or_else(|| target.join("bench"));
        Ok(Self { root, target, reports })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn dataset(&self, file: &str) -> PathBuf {
        self.root.join("datasets").join(file)
    }

    /// The directory of the reports.
    pub fn reports(&self) -> Result<PathBuf> {
        created(self.reports.clone())
    }

    /// An empty directory for a task's passing files.
    pub fn scratch(&self) -> Result<Scratch> {
        created(self.target.join(format!("tmp/xtask-{}", std::process::id()))).map(Scratch)
    }

    /// Builds the working tree.
    pub fn build(&self) -> Result<Program> {
        Program::at(&build(&self.root, &self.target)?)
    }

    /// The short hash of a revision.
    pub fn commit(&self, revision: &str) -> Result<String> {
        let commit = format!("{revision}^{{commit}}");
        program::text(self.git().args(["rev-parse", "--verify", "--short=12", &commit]))
            .with_context(|| format!("cannot find the revision `{revision}`"))
    }

    /// The commit that last changed a file, if the history reaches back to it.
    pub fn last_change(&self, file: &str) -> Option<String> {
        let log = self.git_text(&["log", "-1", "--abbrev=12", "--format=%h %p", "--", file])?;
        let (commit, parents) = log.split_once(' ').unwrap_or((&log, ""));
        // The oldest commit of a shallow clone seems to add every file.
        let is_cut_off = parents.is_empty()
            && self.git_text(&["rev-parse", "--is-shallow-repository"])? == "true";
        (!commit.is_empty() && !is_cut_off).then(|| commit.to_owned())
    }

    /// Builds a commit with the present compiler, leaving the working tree alone.
    pub fn build_commit(&self, commit: &str) -> Result<Program> {
        let home = self.target.join("revision");
        let (source, stamp) = (home.join("source"), home.join("commit"));
        if !fs::read_to_string(&stamp).is_ok_and(|unpacked| unpacked == commit) {
            let _ = (fs::remove_file(&stamp), fs::remove_dir_all(&source));
            let git = |arguments: &[&str]| {
                let mut git = self.git();
                git.env("GIT_INDEX_FILE", home.join("index")).arg("--work-tree").arg(&source);
                program::text(git.args(arguments))
            };
            fs::create_dir_all(&source)?;
            git(&["read-tree", commit])?;
            git(&["checkout-index", "--all"])?;
            fs::write(&stamp, commit)?;
        }
        eprintln!("Building {commit}");
        Program::at(&build(&source, &home.join("target"))?)
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root);
        git
    }

    fn git_text(&self, arguments: &[&str]) -> Option<String> {
        program::text(self.git().args(arguments)).ok()
    }
}

/// A directory that is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn created(directory: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    Ok(directory)
}

/// Builds what `cargo install` would, and gives the path of the binary.
fn build(source: &Path, target: &Path) -> Result<PathBuf> {
    let mut cargo = cargo_build(source, target);
    cargo.args(["--release", "--package", "bench-runner"]);
    // An incremental build runs other instructions than the one that users get.
    let status = cargo.env("CARGO_INCREMENTAL", "0").status().context("cannot run cargo")?;
    ensure!(status.success(), "kakutei does not build in {}", source.display());
    Ok(target.join(format!("release/kakutei{EXE_SUFFIX}")))
}

/// `cargo build`, as a user would run it.
pub fn cargo_build(source: &Path, target: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(source).args(["build", "--target-dir"]).arg(target);
    // Build scripts watch what `cargo run` sets for us, and would run again for a plain build.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_")) {
            cargo.env_remove(name);
        }
    }
    cargo
}
