//! Solves, rates and generates Sudoku by the million, with the exact ratings of Sudoku Explainer.
//!
//! This rates a file, in any common format, on all cores:
//!
//! ```
//! use kakutei::{Input, Rate, ReadOptions, Run, Writer};
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! # std::fs::write("puzzles.txt", "1.....2..3.....4\n")?;
//!
//! let puzzles = Input::open(["puzzles.txt"], &ReadOptions::default())?;
//! let mut report = Writer::csv(std::fs::File::create("ratings.csv")?);
//! let summary = Run::new(&Rate::default(), puzzles).write(&mut report)?;
//! println!("{} puzzles{}", summary.totals.rows(), summary.totals);
//! # assert!(std::fs::read_to_string("ratings.csv")?.contains("1.....2..3.....4,ok,4,1.2,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Data flows one way: the records of an [`Input`] go through a [`Task`], whose findings become the
//! columns of a [`Sink`]. A [`Generation`] makes new puzzles for the same sinks. For one puzzle at
//! a time there is the [`Examiner`].
//!
//! The crate knows no signals and no terminal: [`Workers`] take a [`Stop`]. The crates beneath it
//! are here too, as [`core`], [`techniques`], [`generator`] and [`formats`]. The default features
//! `parquet`, `numpy`, `excel` and `zstd` each add a format.

#![forbid(unsafe_code)]

mod column;
mod column_names;
mod error;
mod explain;
mod finding;
mod generate;
mod input;
mod layout;
mod pipeline;
mod plan;
mod rated;
mod record;
mod run;
mod search;
mod settings;
mod shard;
mod sink;
mod task;
mod totals;
mod value;

pub use kakutei_core::simd::Backend;
pub use kakutei_core::{self as core, Grid, Puzzle, Size, Stop};
pub use kakutei_formats::{self as formats, ReadOptions, Reader};
pub use kakutei_generator::{self as generator, Spec, Symmetry};
pub use kakutei_techniques::{
    self as techniques, Assessment, Examination, Examiner, Grade, GradeScale, Level, RateOptions,
    Rating, Scale, Status, Technique, TechniqueSet,
};

pub use self::error::Error;
pub use self::finding::{Derived, Finding, Properties};
pub use self::generate::{Generation, Shortfall};
pub use self::input::Input;
pub use self::pipeline::Workers;
pub use self::run::{Run, Summary};
pub use self::search::Search;
#[cfg(feature = "parquet")]
pub use self::sink::ParquetWriter;
pub use self::sink::{Sink, Table, TextFormat, Writer};
pub use self::task::{
    Canon, Dedupe, Extra, Filter, Keep, Minimize, Morph, Rate, Select, Solve, SortKey, Split, Task,
};
pub use self::totals::Totals;
pub use self::value::Value;

/// Raised when the same input and options come to give other rows. A run is resumed, and shards are
/// merged, only among programs that agree on it.
pub const RESULTS_VERSION: u32 = 1;

/// What the program and the bindings build on. It is no API: any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::column::{Column, EXPLANATION_KEYS, PUZZLE_COLUMN};
    pub use crate::column_names::{own_column, puzzle_column};
    pub use crate::explain::{Explain, ExplainSubject};
    pub use crate::generate::{
        Missed, Numbered, Quotas, Selection, parse_size, spec_from_settings, write_rows,
    };
    pub use crate::input::CHUNK_RECORDS;
    pub use crate::layout::Layout;
    pub use crate::pipeline::{Batch, Piece};
    pub use crate::plan::Plan;
    pub use crate::rated::{Difficulty, Field, RatedColumns, RatingColumns, StatusColumns};
    pub use crate::record::{Chunk, Fingerprint, Parsed, Record, Records, Source, Unreadable};
    pub use crate::run::Examined;
    pub use crate::search::SearchState;
    pub use crate::settings::{Settings, parse_seconds};
    pub use crate::shard::Shard;
    #[cfg(feature = "arrow")]
    pub use crate::sink::ArrowTable;
    pub use crate::sink::{Array, Encoding, Rows, Schema, TextEncoder, Warning};
    pub use crate::task::{Cost, List, Subject, Tools};
    pub use crate::totals::counted;
    pub use crate::value::Kind;
}

/// The examples of the manual are tests too.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
