//! The steps of a rating, told so that a player can follow them.
//!
//! A [`Walkthrough`] takes a puzzle of any size, proper or not, as far as logic goes.
//!
//! ```
//! use kakutei_core::Stop;
//! use kakutei_techniques::explain::{Ending, ExplainOptions, Walkthrough};
//!
//! let puzzle = "1.....2..3.....4".parse()?;
//! let walkthrough = Walkthrough::new(&puzzle, &ExplainOptions::default(), Stop::NEVER);
//! assert_eq!(walkthrough.steps[0].text, "In box 1, the only place for 2 is r1c2.");
//! assert_eq!(walkthrough.ending, Ending::Solved);
//! # Ok::<(), kakutei_core::ParseError>(())
//! ```

mod case;
mod combinations;
mod conclusion;
mod contradiction;
mod depth;
mod ending;
mod eureka;
mod explanation;
mod figure;
mod grouped;
pub mod json;
mod line;
mod mistake;
mod patterns;
mod player;
mod sentence;
mod walkthrough;
mod words;

pub use contradiction::Contradiction;
pub use depth::{Depth, UnknownDepth};
pub use ending::Ending;
pub use explanation::{Explanation, Position};
pub use line::{Claim, Line, LineKind, Mark, Part};
pub use mistake::{Mistake, MistakeKind};
pub use player::{PlayerPosition, PositionError};
pub use walkthrough::{ExplainOptions, Walkthrough};
