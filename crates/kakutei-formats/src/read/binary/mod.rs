//! The formats that are not text, each read by its own library.

#[cfg(feature = "excel")]
mod excel;
#[cfg(feature = "numpy")]
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(any(feature = "excel", feature = "numpy"))]
mod zip;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::panic::{self, AssertUnwindSafe};

use super::error::{Cause, Failure};
use super::source::Unpacked;
use super::{ReadError, ReadOptions, Reader, limits};

/// A kind of file, as far as its first bytes tell.
#[derive(Clone, Copy)]
pub enum Container {
    #[cfg(feature = "parquet")]
    Parquet,
    #[cfg(feature = "numpy")]
    Npy,
    #[cfg(any(feature = "excel", feature = "numpy"))]
    Zip,
}

impl Container {
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            #[cfg(feature = "parquet")]
            [b'P', b'A', b'R', b'1', ..] => Some(Self::Parquet),
            #[cfg(feature = "numpy")]
            _ if start.starts_with(b"\x93NUMPY") => Some(Self::Npy),
            #[cfg(any(feature = "excel", feature = "numpy"))]
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ => None,
        }
    }

    /// `file` is where the bytes come from, if that is a regular file.
    pub fn open(
        self,
        name: &str,
        bytes: Unpacked,
        file: Option<File>,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let file = file.filter(|_| !bytes.is_compressed());
        let named = |cause: Cause| Failure::from(cause).in_input(name);
        let reader = match self {
            #[cfg(feature = "parquet")]
            Self::Parquet => parquet::open(name, seekable(bytes, file).map_err(named)?, options),
            #[cfg(feature = "numpy")]
            Self::Npy => numpy::open(name, bytes, file, options),
            #[cfg(any(feature = "excel", feature = "numpy"))]
            Self::Zip => zip::open(name, seekable(bytes, file).map_err(named)?, options),
        }?;
        match options.format.filter(|format| format.is_binary() && *format != reader.format) {
            Some(format) => Err(named(Cause::OtherFormat(format))),
            None => Ok(reader),
        }
    }
}

/// The file, or else a temporary one with the bytes.
fn seekable(bytes: Unpacked, file: Option<File>) -> Result<File, Cause> {
    let mut file = match file {
        Some(file) => file,
        None => {
            let (mut copy, is_compressed) = (tempfile::tempfile()?, bytes.is_compressed());
            let most = if is_compressed { limits::UNPACKED } else { u64::MAX - 1 };
            if io::copy(&mut bytes.take(most + 1), &mut copy)? > most {
                return Err(Cause::TooLargeUnpacked("archive"));
            }
            copy
        }
    };
    file.rewind()?;
    Ok(file)
}

/// Refuses what expands as only a file made to exhaust the machine does.
fn check_expansion(kind: &'static str, packed: u64, unpacked: u64) -> Result<(), Cause> {
    let is_excessive = unpacked > limits::UNPACKED / 8 && unpacked / limits::EXPANSION > packed;
    if is_excessive { Err(Cause::TooCompressed(kind)) } else { Ok(()) }
}

/// Calls a library on bytes that may be damaged, for which some of them panic.
fn decode<T, E: Display>(
    kind: &'static str,
    call: impl FnOnce() -> Result<T, E>,
) -> Result<T, Cause> {
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => {
            result.map_err(|error| Cause::Damaged(kind, format!("{:.200}", error.to_string())))
        }
        Err(_) => Err(Cause::Damaged(kind, "its parts contradict each other".into())),
    }
}
