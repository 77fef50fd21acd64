//! One file for each puzzle, and one for its solution.

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kakutei::Workers;
use kakutei::internal::Batch;
use kakutei_formats::write::{Book, Image};

use super::Format;
use super::spool::{Item, Spool};
use super::template::Template;
use crate::files::Files;
use crate::output::{Output, PART_SUFFIX};
use crate::progress::Progress;

/// The bytes in a name that file systems take.
const LONGEST_NAME: usize = 255;
const CHUNK_ITEMS: usize = 64;

/// Splits a path into the folder that exists and the rest, if that has a column's name in braces.
pub fn template_in(path: &Path) -> Option<(&Path, Template)> {
    let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new(""));
    let name = Template::with_braces(path.strip_prefix(folder).ok()?.to_str()?).ok()?;
    (name.names().count() > 0).then_some((folder, name))
}

/// A column's value as part of a name that every system takes, and that leads to no other folder.
pub fn name_part(column: &str, value: &str) -> Result<String> {
    ensure!(!value.is_empty(), "its `{column}` is empty, so its file has no name");
    let mut part = value.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "-");
    let stem = part.split('.').next().unwrap_or("").to_ascii_lowercase();
    let is_device = matches!(&*stem, "con" | "prn" | "aux" | "nul")
        || matches!(
            stem.as_bytes(),
            [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
        );
    if is_device || part.starts_with('.') {
        part.insert(0, '_');
    }
    Ok(part)
}

pub struct Images<'a> {
    pub folder: &'a Path,
    pub book: &'a Book,
    pub format: Format,
    pub pixels: u16,
}

impl Images<'_> {
    /// The file of an item's puzzle, and that of its solution if it has one.
    fn paths(&self, item: &Item) -> Vec<PathBuf> {
        let puzzle = self.folder.join(item.file.as_deref().unwrap_or(""));
        let solution = item.solution.as_ref().map(|_| {
            let mut name = puzzle.file_stem().unwrap_or_default().to_owned();
            name.push("-solution");
            name.extend(puzzle.extension().into_iter().flat_map(|end| [".".as_ref(), end]));
            puzzle.with_file_name(name)
        });
        [puzzle].into_iter().chain(solution).collect()
    }

    /// Refuses names that would cost a picture or an input, before any file is written.
    pub fn check(&self, spool: &mut Spool, files: &Files) -> Result<()> {
        let mut taken = HashMap::new();
        for item in spool.items()? {
            let item = item?;
            for path in self.paths(&item) {
                let (origin, name) = (&item.origin, path.display());
                let is_short =
                    path.iter().all(|part| part.len() + PART_SUFFIX.len() <= LONGEST_NAME);
                ensure!(is_short, "{origin}: the name {name} is too long");
                // Windows and macOS do not tell names by their letter case.
                if let Some(other) = taken.insert(name.to_string().to_lowercase(), origin.clone()) {
                    bail!(
                        "{origin}: {name} is also the file of {other}; add {{number}} to the name"
                    );
                }
                if path.exists() {
                    files.clone().also_writing(&Some(path)).check()?;
                }
            }
        }
        Ok(())
    }

    /// Writes the files, and returns their number.
    pub fn write(&self, spool: &mut Spool, workers: &Workers, progress: &Progress) -> Result<u64> {
        let mut items = spool.items()?;
        let chunks = std::iter::from_fn(|| {
            let chunk: Result<Vec<Item>> = items.by_ref().take(CHUNK_ITEMS).collect();
            chunk.map(|chunk| (!chunk.is_empty()).then_some(chunk)).transpose()
        });
        let prepare = |_: &mut (), chunk: Vec<Item>| {
            Batch::map(chunk.len(), move |(), index, _| self.write_item(&chunk[index]))
        };
        let mut written = 0;
        workers.run(
            chunks,
            || (),
            &prepare,
            |counts| {
                written += counts.drain(..).sum::<Result<u64>>()?;
                progress.update(0, || format!("{written} files"));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(written)
    }

    fn write_item(&self, item: &Item) -> Result<u64> {
        let (paths, entry) = (self.paths(item), item.clone().into_entry()?);
        if let Some(folder) = paths[0].parent() {
            let failure = || format!("cannot make the folder {}", folder.display());
            fs::create_dir_all(folder).with_context(failure)?;
        }
        let solution = self.book.solution_image(&entry);
        for (path, image) in
            paths.iter().zip([self.book.puzzle_image(&entry)].iter().chain(&solution))
        {
            Output::write_whole(Some(path), &self.encode(image)?)?;
        }
        Ok(paths.len() as u64)
    }

    fn encode(&self, image: &Image) -> Result<Vec<u8>> {
        Ok(match self.format {
            Format::Png => image.to_png(self.pixels)?,
            _ => image.to_svg()?.into_bytes(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_one_harmless_part_of_a_name() {
        let cases = [
            ("2027-01-04", "2027-01-04"),
            ("4/1/2027", "4-1-2027"),
            ("März 数独", "März 数独"),
            ("..", "_.."),
            ("../../x", "_..-..-x"),
            ("/x", "-x"),
            ("C:\\x\n", "C--x-"),
            ("COM1.a", "_COM1.a"),
        ];
        for (value, part) in cases {
            assert_eq!(name_part("date", value).unwrap(), part);
        }
        assert!(name_part("date", "").is_err());
    }
}
