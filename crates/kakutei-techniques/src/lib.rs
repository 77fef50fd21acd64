//! The ratings and steps of Sudoku Explainer 1.2.1 and of every other [`Scale`], exact and fast.

#![forbid(unsafe_code)]

mod assessment;
mod bits;
mod budget;
mod candidate;
mod chains;
mod costs;
mod dialect;
mod examination;
mod examine;
pub mod explain;
mod grade;
mod index;
mod level;
mod minlex;
mod opening;
mod options;
mod pattern;
mod proof;
mod rater;
mod rating;
mod rules;
#[cfg(test)]
mod samples;
mod scale;
mod sort;
mod step;
mod technique;
mod technique_set;
mod tools;

pub use assessment::{Assessment, Outcome, StepCounts};
pub use candidate::{Candidate, CandidateSet};
pub use examination::{Examination, Status, WrongSolution};
pub use examine::{Examiner, Screening};
pub use grade::{Grade, GradeError, GradeScale};
pub use level::{Level, UnknownLevel};
pub use minlex::minlex;
pub use options::{Gem, RateOptions};
pub use pattern::{GroupLiteral, Pattern, StrongLink, Subset};
pub use proof::{Branch, Form, Literal, Node, Proof, Reason};
pub use rater::Rater;
pub use rating::{Rating, RatingError};
pub use scale::column::{ScaleColumn, Value, ValueKind};
pub use scale::entry::{Entry, Total};
pub use scale::names::UnknownTechnique;
pub use scale::step_name::StepName;
pub use scale::sukaku::techs::TechsError;
pub use scale::trial::backdoor_size;
#[doc(hidden)]
pub use scale::{NOT_COMPILED, is_compiled};
pub use scale::{Scale, UnknownScale};
pub use step::{Effect, Step};
pub use technique::Technique;
pub use technique_set::TechniqueSet;

/// The parts from which a test can build a scale of its own. They may change in any release.
#[doc(hidden)]
pub mod define {
    pub use crate::chains::ChainRule;
    pub use crate::rules::strong_links::LinkRule;
    pub use crate::scale::definition::Definition;
    pub use crate::scale::finder::Finder;
    pub use crate::scale::table::Row;
}
