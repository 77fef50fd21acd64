//! Puzzles, scratch folders and parsed reports.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::support::{Call, Run, dataset, kakutei};

/// Rated 2.0/1.2/1.2 by a Direct Hidden Pair.
pub const MEDIUM: &str =
    "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....";
/// Rated 4.5/1.2/1.2 by a Unique Rectangle type 4.
pub const HARD: &str =
    "4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7";
/// Rated 10.6, which takes nested chains.
pub const NESTED: &str =
    "3....97...6..4...5..18.....5......9......327.........8..4.1....2....7.5..8.6.....";
/// Has 26 solutions.
pub const AMBIGUOUS: &str =
    "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
/// Has no solution, although no clues clash.
pub const UNSOLVABLE: &str =
    "5817.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....";
/// Has a 9 in both r1c2 and r1c3.
pub const CLASHING: &str =
    ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";

/// The items, each on a line.
pub fn lines<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("{}\n", item.as_ref())).collect()
}

/// The natural puzzles that need no chains, with SE's `er`, `ep`, `ed` and `technique`.
pub fn quick_reference() -> Table {
    let mut table = Table::parse(&fs::read_to_string(dataset("natural.csv")).unwrap());
    table.rows.retain(|row| row[1].parse::<f64>().unwrap() < 6.0);
    table
}

pub fn solution_of(puzzle: &str) -> String {
    kakutei(&["solve", puzzle, "--output-format", "lines"]).stdout().trim_end().to_owned()
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A parsed CSV report.
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn parse(text: &str) -> Self {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let mut rows = reader.into_deserialize().map(Result::unwrap);
        Self { header: rows.next().expect("a header"), rows: rows.collect() }
    }

    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<&str> {
        let index = self.header.iter().position(|column| column == name);
        let index = index.unwrap_or_else(|| panic!("no `{name}` in {:?}", self.header));
        self.rows.iter().map(|row| row[index].as_str()).collect()
    }
}

/// A folder that is removed after the test.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Whether the file exists and has this text in it.
    pub fn holds(&self, name: &str, text: &str) -> bool {
        fs::read_to_string(self.path(name)).is_ok_and(|file| file.contains(text))
    }

    /// The names of the files, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a shell script here, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_kakutei")]).current_dir(self.0.path());
        Run::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// The program, to be run here with these arguments, which are separated by spaces.
    pub fn kakutei(&self, arguments: &str) -> Call {
        kakutei(&arguments.split(' ').collect::<Vec<_>>()).within(self.0.path())
    }
}
