//! The reader, on sample files and on what people and programs make of them.

mod json;
mod mangling;
mod resaving;
mod samples;
mod sizes;
mod streams;
mod support;
mod tables;
mod text;
