//! Choosing an instruction set at run time. All `unsafe` code of the libraries lives here.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
#[cfg(test)]
mod model;
mod portable;
mod route;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod vector;

pub use backend::{Backend, BackendError};
pub(crate) use portable::Portable;
pub(crate) use vector::{Kernel, LaneSet, MAX_LANES, Vector, members};
