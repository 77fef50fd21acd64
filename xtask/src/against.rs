//! `cargo xtask bench --against REV`: wall time, in interleaved pairs of runs.

use anyhow::Result;

use crate::program::{self, Program};
use crate::table::{Table, row};
use crate::workspace::Workspace;
use crate::{file, workload};

pub const DEFAULT_ROUNDS: usize = 15;
/// With fewer, not even the extremes enclose the median 95 times in 100.
pub const FEWEST_ROUNDS: usize = 6;
const RISK: f64 = 0.05;

/// Makes the gate's workloads long enough for a clock.
const SCALE: usize = 5;

pub fn run(
    workspace: &Workspace,
    program: &Program,
    revision: &str,
    rounds: usize,
) -> Result<bool> {
    let commit = workspace.commit(revision)?;
    let base = workspace.build_commit(&commit)?;
    let scratch = workspace.scratch()?;
    let columns = ["job", "base_ms", "new_ms", "ratio", "low", "high", "verdict", "answers"];
    let mut table = Table::new(&columns);
    let mut all_agree = true;

    for job in workload::prepare_all(workspace, scratch.path(), SCALE)? {
        eprintln!("Timing {}", job.name);
        let command = |program: &Program| {
            let mut command = program.command(&job.arguments);
            command.current_dir(scratch.path());
            command
        };
        // These first runs also warm the caches.
        let answers = program::stdout(&mut command(program))?;
        let Ok(base_answers) = program::stdout(&mut command(&base)) else {
            table.rows.push(row![job.name, "", "", "", "", "", "the base cannot run it", ""]);
            continue;
        };
        all_agree &= answers == base_answers;

        let mut times = [Vec::new(), Vec::new()];
        for round in 0..rounds {
            // Taking turns to go first cancels a drift in the machine's speed.
            for side in [round % 2, 1 - round % 2] {
                times[side].push(program::seconds(&mut command([&base, program][side]))?);
            }
        }
        let ratio =
            Median::of(times[1].iter().zip(&times[0]).map(|(new, old)| new / old).collect());
        let [old, new] = times.map(|times| format!("{:.1}", Median::of(times).value * 1e3));
        let [value, low, high] = [ratio.value, ratio.low, ratio.high].map(|r| format!("{r:.3}"));
        let answers = if answers == base_answers { "same" } else { "CHANGED" };
        table.rows.push(row![job.name, old, new, value, low, high, ratio.verdict(), answers]);
    }

    let markdown = format!(
        "### Time against {revision} ({commit})\n\n{table}\n\
         The ratio is new time over base time: the median of {rounds} interleaved pairs of runs on \
         one thread.\nLow and high bound its 95% confidence interval.\n"
    );
    let reports = workspace.reports()?;
    table.write(&reports.join("against.csv"))?;
    file::write(&reports.join("against.md"), &markdown)?;
    println!("{markdown}\nReports in {}: against.csv, against.md", reports.display());
    Ok(all_agree)
}

/// A median, with an interval that assumes nothing about the distribution: a run that another
/// process delays moves it no more than any other run.
#[derive(Debug, PartialEq)]
pub struct Median {
    pub value: f64,
    low: f64,
    high: f64,
}

impl Median {
    pub fn of(mut sample: Vec<f64>) -> Self {
        sample.sort_by(f64::total_cmp);
        let (last, dropped) = (sample.len() - 1, droppable(sample.len()));
        let value = f64::midpoint(sample[last / 2], sample[sample.len() / 2]);
        Self { value, low: sample[dropped], high: sample[last - dropped] }
    }

    fn verdict(&self) -> &'static str {
        match self {
            Self { low, .. } if *low > 1.0 => "slower",
            Self { high, .. } if *high < 1.0 => "faster",
            _ => "no clear change",
        }
    }
}

/// How many values at each end of a sorted sample may lie outside the interval.
///
/// The number of values below the true median is binomial, which gives the chance of a miss.
fn droppable(size: usize) -> usize {
    let mut log_chance = -(size as f64) * 2_f64.ln();
    let mut tail = 0.0;
    let safe = (0..size / 2).take_while(|&below| {
        tail += log_chance.exp();
        log_chance += ((size - below) as f64 / (below + 1) as f64).ln();
        2.0 * tail <= RISK
    });
    safe.last().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_intervals_are_those_of_the_sign_test() {
        assert_eq!([6, 8, 9, 15, 20, 100].map(droppable), [0, 0, 1, 3, 5, 39]);
        assert_eq!(droppable(2000), 955);
    }

    #[test]
    fn a_few_disturbed_runs_neither_make_nor_hide_a_change() {
        let disturbed = |usual: f64| {
            let jitter = (-6..6).map(|step| usual + f64::from(step) * 0.002);
            Median::of(jitter.chain([3.0, 2.0, 0.4]).collect())
        };
        assert_eq!(disturbed(1.0).verdict(), "no clear change");
        assert_eq!(disturbed(1.05).verdict(), "slower");
        assert_eq!(disturbed(0.95).verdict(), "faster");
        assert_eq!(Median::of(vec![4.0, 1.0, 3.0, 2.0]).value, 2.5);
    }
}
