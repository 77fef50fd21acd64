//! A running length and CRC-32, to notice bytes that changed by accident.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use crate::interrupt;

/// This many bytes are read in well under a second.
const QUICKLY_READ: u64 = 32 << 20;

/// The length and CRC-32 of the bytes so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    pub crc32: u32,
}

impl Checksum {
    pub fn update(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        self.crc32 = hasher.finalize();
        self.bytes += bytes.len() as u64;
    }

    pub fn of(bytes: &[u8]) -> Self {
        Self { bytes: bytes.len() as u64, crc32: crc32fast::hash(bytes) }
    }

    /// The checksum of everything that the reader has left. Ctrl-C cuts a long read short.
    pub fn of_reader(mut reader: impl Read) -> io::Result<Self> {
        let (mut checksum, mut buffer) = (Self::default(), vec![0; 1 << 16]);
        loop {
            match reader.read(&mut buffer) {
                Ok(0) => return Ok(checksum),
                Ok(length) => checksum.update(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            if checksum.bytes > QUICKLY_READ && interrupt::is_requested() {
                return Err(io::Error::other("interrupted"));
            }
        }
    }

    /// Whether the reader starts with the bytes that gave this checksum.
    pub fn is_prefix_of(self, reader: impl Read) -> io::Result<bool> {
        Ok(Self::of_reader(reader.take(self.bytes))? == self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_add_up_to_the_standard_check_value() {
        let mut checksum = Checksum::default();
        checksum.update(b"1234");
        checksum.update(b"56789");
        assert_eq!(checksum, Checksum::of(b"123456789"));
        assert_eq!(checksum, Checksum { bytes: 9, crc32: 0xCBF4_3926 });
        assert!(checksum.is_prefix_of(&b"1234567890"[..]).unwrap());
        assert!(!checksum.is_prefix_of(&b"12345678"[..]).unwrap());
    }
}
