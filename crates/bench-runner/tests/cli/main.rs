//! End-to-end tests of the `kakutei` program.

mod explain;
mod manual;
mod print;
mod report;
mod support;
