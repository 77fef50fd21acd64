//! Choosing an instruction set at run time. All `unsafe` code of the libraries lives here.

#![allow(unsafe_code)]

mod backend;

pub use backend::{Backend, BackendError};
