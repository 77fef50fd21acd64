//! NumPy's archives of named arrays. Those of one length are the columns of one table.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::{Array, KIND};
use crate::read::binary::decode;
use crate::read::binary::zip::gather;
use crate::read::error::{Cause, Failure};
use crate::read::{Format, ReadError, ReadOptions, Reader};

/// Each array that is open holds buffers.
const MOST_ARRAYS: usize = 1024;

pub fn open(
    name: &str,
    archive: ZipArchive<File>,
    options: &ReadOptions,
) -> Result<Reader, ReadError> {
    let named = |cause: Cause| Failure::from(cause).in_input(name);
    let (members, file) = members(archive).map_err(named)?;
    let (mut groups, mut unread, mut refusal) =
        (Vec::<Vec<(Member, Array)>>::new(), Vec::new(), None);
    for member in members {
        match Array::open(&member.name, member.unpacked(&file), Some(member.size), None) {
            Ok(array) => match groups.iter_mut().find(|group| group[0].1.rows == array.rows) {
                Some(group) => group.push((member, array)),
                None => groups.push(vec![(member, array)]),
            },
            Err(Cause::Unsupported(cause)) => {
                refusal.get_or_insert(Cause::Unsupported(format!("{}: {cause}", member.name)));
                unread.push(member.name);
            }
            Err(cause) => return Err(named(cause)),
        }
    }
    let table = |group: Vec<(Member, Array)>| {
        let (members, arrays): (Vec<_>, _) = group.into_iter().unzip();
        let table = super::table(arrays, members.iter().map(|member| member.packed).sum());
        let reader = table.into_reader(name, Format::Numpy, options);
        let names = Vec::from_iter(members.into_iter().map(|member| member.name));
        let puzzles =
            reader.as_ref().ok().and_then(|it| Some(it.columns()[it.puzzle_column()?].clone()));
        (puzzles.unwrap_or_else(|| names.join(", ")), reader)
    };
    gather(name, groups.into_iter().map(table).collect(), unread)
        .map_err(|error| refusal.filter(|_| error.found_no_puzzles()).map_or(error, named))
}

/// Where an array lies in the archive. The library reads only one at a time, and a table needs all.
struct Member {
    name: String,
    start: u64,
    packed: u64,
    size: u64,
    is_deflated: bool,
    checksum: u32,
}

fn members(mut archive: ZipArchive<File>) -> Result<(Vec<Member>, Arc<Mutex<File>>), Cause> {
    if archive.len() > MOST_ARRAYS {
        return Err(Cause::Unsupported(format!(
            "there are too many arrays; the limit is {MOST_ARRAYS}"
        )));
    }
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = decode(KIND, || archive.by_index_raw(index))?;
        let name = String::from_utf8_lossy(entry.name_raw());
        let Some((name, start)) = name.strip_suffix(".npy").zip(entry.data_start()) else {
            continue;
        };
        members.push(Member {
            name: name.to_owned(),
            start,
            packed: entry.compressed_size(),
            size: entry.size(),
            is_deflated: entry.compression() != CompressionMethod::STORE,
            checksum: entry.crc32(),
        });
    }
    Ok((members, Arc::new(Mutex::new(archive.into_inner()))))
}

impl Member {
    fn unpacked(&self, file: &Arc<Mutex<File>>) -> Box<dyn Read + Send> {
        let packed = Shared { file: Arc::clone(file), position: self.start }.take(self.packed);
        let packed = BufReader::with_capacity(1 << 16, packed);
        let bytes: Box<dyn Read + Send> =
            if self.is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Box::new(Checked { bytes: CrcReader::new(bytes), checksum: self.checksum })
    }
}

/// One of several readers of a file.
struct Shared {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().expect("reading cannot panic");
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|&read| self.position += read as u64)
    }
}

/// Fails at the end of bytes that do not have their checksum.
struct Checked {
    bytes: CrcReader<Box<dyn Read + Send>>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 if !buffer.is_empty() && self.bytes.crc().sum() != self.checksum => {
                Err(io::Error::other("its checksum is wrong"))
            }
            read => Ok(read),
        }
    }
}
