//! Whole files, with errors that name them.

use std::fs;
use std::io::read_to_string;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The text of a file, which may be gzipped.
pub fn read(path: &Path) -> Result<String> {
    let text = fs::read(path).and_then(|bytes| match bytes.starts_with(&GZIP_MAGIC) {
        true => read_to_string(MultiGzDecoder::new(&bytes[..])),
        false => read_to_string(&bytes[..]),
    });
    text.with_context(|| format!("cannot read {}", path.display()))
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// The last part of a path, for a report.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
