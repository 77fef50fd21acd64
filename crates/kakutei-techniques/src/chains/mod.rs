//! The rules built on chains of implications.
//!
//! They exist twice. [`plain`] states them directly and builds proofs; [`fast`] finds the same
//! steps without proofs, and tests hold it to the former.

pub(crate) mod plain;
mod rank;
mod rule;

pub(crate) use rank::{Kind, Pass, Rank, unrounded_rating};
pub(crate) use rule::ChainRule;
