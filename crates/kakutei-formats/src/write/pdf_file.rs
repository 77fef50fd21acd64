//! A PDF file's objects and their index. Unlike `pdf_writer::Pdf`, it lets go of what is written.

use std::io::Write;
use std::mem;

use pdf_writer::{Chunk, Ref};

const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n";

pub(super) struct PdfFile {
    /// The objects that have not been taken yet.
    pending: Chunk,
    /// The bytes of those that have.
    taken: u64,
    /// Where each object starts, in the order of their numbers.
    offsets: Vec<u64>,
}

impl PdfFile {
    pub(super) fn new() -> Self {
        Self { pending: Chunk::new(), taken: 0, offsets: Vec::new() }
    }

    /// The number for another object, which must be written before the end.
    pub(super) fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Where to write this one object.
    pub(super) fn object(&mut self, id: Ref) -> &mut Chunk {
        self.offsets[id.get() as usize - 1] = self.length();
        &mut self.pending
    }

    fn length(&self) -> u64 {
        self.taken + (HEADER.len() + self.pending.len()) as u64
    }

    /// The next bytes of the file. The first call must follow an object.
    pub(super) fn take(&mut self) -> Vec<u8> {
        let objects = mem::replace(&mut self.pending, Chunk::new());
        let header = if self.taken == 0 { HEADER } else { &[] };
        self.taken += objects.len() as u64;
        [header, objects.as_bytes()].concat()
    }

    /// The rest of the file.
    pub(super) fn finish(mut self, catalog: Ref, info: Ref) -> Vec<u8> {
        let (start, size) = (self.length(), self.offsets.len() + 1);
        let mut bytes = self.take();
        let mut index = || {
            write!(bytes, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
            self.offsets.iter().try_for_each(|at| write!(bytes, "{at:010} 00000 n\r\n"))?;
            write!(bytes, "trailer\n<<\n  /Size {size}\n  /Root {} 0 R\n", catalog.get())?;
            write!(bytes, "  /Info {} 0 R\n>>\nstartxref\n{start}\n%%EOF", info.get())
        };
        index().expect("a vector takes any write");
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_make_the_file_that_the_library_writes_whole() {
        let (mut ours, mut whole) = (PdfFile::new(), pdf_writer::Pdf::new());
        let [catalog, info, text] = [(); 3].map(|()| ours.reserve());
        ours.object(text).stream(text, b"text");
        let mut bytes = ours.take();
        ours.object(catalog).indirect(catalog).start::<pdf_writer::writers::Catalog>();
        ours.object(info).indirect(info).start::<pdf_writer::writers::DocumentInfo>();
        bytes.extend(ours.finish(catalog, info));

        whole.stream(text, b"text");
        whole.catalog(catalog);
        whole.document_info(info);
        assert_eq!(bytes, whole.finish());
    }
}
