//! Sudoku Explainer 1.2.1's ratings and steps, exact and fast.

#![forbid(unsafe_code)]

mod assessment;
mod examination;
mod examine;
mod grade;
mod options;
mod proof;
mod rating;
mod step;
mod technique;
mod technique_set;

pub use assessment::{Assessment, Outcome, StepCounts};
pub use examination::{Examination, Status, WrongSolution};
pub use examine::{Examiner, Screening};
pub use grade::{Grade, GradeError, GradeScale};
pub use options::{Gem, RateOptions};
pub use proof::{Branch, Form, Literal, Node, Proof, Reason};
pub use rating::{Rating, RatingError};
pub use step::{Candidate, CandidateSet, Effect, Pattern, Step, Subset};
pub use technique::Technique;
pub use technique_set::{TechniqueSet, UnknownTechnique};
