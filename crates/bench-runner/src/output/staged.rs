//! A file that is written beside its target, and takes the target's place only when complete.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::checksum::Checksum;

/// What the name of an unfinished file ends in.
pub const PART_SUFFIX: &str = ".kakutei-part";

/// The path with more text after its extension.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Makes a rename survive a power cut, where the system can sync a folder.
pub fn sync_folder_of(path: &Path) {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
}

/// The unfinished file. Dropping it removes it, unless it was [kept](Self::keep).
pub struct StagedFile {
    file: File,
    path: PathBuf,
    pub target: PathBuf,
    written: Checksum,
    kept: bool,
}

impl StagedFile {
    /// Opens the unfinished file, which must start with the bytes `written`, and cuts off the rest.
    pub fn open(target: &Path, written: Checksum) -> Result<Self> {
        let permissions = fs::metadata(target).ok().map(|metadata| metadata.permissions());
        ensure!(!permissions.as_ref().is_some_and(|p| p.readonly()), "the file is read-only");

        let path = with_suffix(target, PART_SUFFIX);
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        // Some network file systems have no locks; there the file goes unguarded.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another run is writing it");
        }
        ensure!(
            written.bytes == 0 || written.is_prefix_of(&file)?,
            "{} no longer holds what the checkpoint recorded; start again without --resume",
            path.display()
        );
        // ext4 flushes on closing a file that was truncated, which a new file can do without.
        if file.metadata()?.len() > written.bytes {
            file.set_len(written.bytes)?;
        }
        if let Some(permissions) = permissions {
            // Not every file system has permissions to keep.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { file, path, target: target.to_owned(), written, kept: written.bytes > 0 })
    }

    pub fn written(&self) -> Checksum {
        self.written
    }

    /// Leaves the file in place if the run ends early.
    pub fn keep(&mut self) {
        self.kept = true;
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    /// Shows `visit` the bytes written. On Windows only the handle that holds the lock may read them.
    pub fn read_back(&self, visit: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        (&self.file).rewind()?;
        let visited = visit(&self.file);
        (&self.file).seek(SeekFrom::End(0))?;
        visited
    }

    /// Puts the file in the target's place.
    pub fn commit(mut self, sync: bool) -> io::Result<()> {
        if sync {
            self.sync()?;
        }
        fs::rename(&self.path, &self.target)?;
        self.keep();
        if sync {
            sync_folder_of(&self.target);
        }
        Ok(())
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.file.write(bytes)?;
        self.written.update(&bytes[..length]);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for StagedFile {
    fn drop(&mut self) {
        if !self.kept {
            let _ = fs::remove_file(&self.path);
        }
    }
}
