//! End-to-end tests of the `kakutei` program.

mod bench;
mod binary;
mod collect;
mod dedupe;
mod explain;
mod fixtures;
mod format_1;
mod generate;
#[cfg(unix)]
mod guards;
mod manual;
#[cfg(unix)]
mod outputs;
mod print;
mod quotas;
mod rate;
mod report;
#[cfg(unix)]
mod resume;
mod samples;
mod scales;
mod search;
mod select;
mod serate;
mod shards;
mod solve;
mod split;
mod support;
mod tables;
