//! End-to-end tests of the `kakutei` program.

mod bench;
mod explain;
mod manual;
mod print;
mod report;
mod support;
