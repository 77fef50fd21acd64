//! End-to-end tests of the `kakutei` program.

mod explain;
mod manual;
mod support;
