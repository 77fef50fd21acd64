//! The reader, on sample files and on what people and programs make of them.

mod field;
mod json;
mod mangling;
mod options;
mod random;
mod resaving;
mod samples;
mod sizes;
mod streams;
mod support;
mod tables;
mod text;
