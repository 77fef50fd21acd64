//! Sudoku Explainer 1.2.1's ratings and steps, exact and fast.

#![forbid(unsafe_code)]

mod assessment;
mod bits;
mod chains;
mod examination;
mod examine;
pub mod explain;
mod grade;
mod minlex;
mod options;
mod proof;
mod rater;
mod rating;
mod rules;
#[cfg(test)]
mod samples;
mod schedule;
mod step;
mod tableau;
mod tally;
mod technique;
mod technique_set;
mod watch;

pub use assessment::{Assessment, Outcome, StepCounts};
pub use examination::{Examination, Status, WrongSolution};
pub use examine::{Examiner, Screening};
pub use grade::{Grade, GradeError, GradeScale};
pub use minlex::minlex;
pub use options::{Gem, RateOptions};
pub use proof::{Branch, Form, Literal, Node, Proof, Reason};
pub use rater::Rater;
pub use rating::{Rating, RatingError};
pub use step::{Candidate, CandidateSet, Effect, Pattern, Step, Subset};
pub use technique::Technique;
pub use technique_set::{TechniqueSet, UnknownTechnique};
