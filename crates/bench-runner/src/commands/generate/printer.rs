//! A generation run with its progress bar, its rows as text, and the state that a checkpoint keeps.

use std::time::Instant;

use anyhow::Result;
use kakutei::internal::{Layout, Missed, Numbered, Rows, Selection, write_rows};
use kakutei::{Generation, Shortfall, Spec, Totals};
use serde::{Deserialize, Serialize};

use super::show;
use crate::exit::{Exit, for_library, say};
use crate::numbers::{counted, speed};
use crate::progress::Progress;
use crate::shard::ShardWriter;

/// How far a run has got. It is saved in checkpoints, and always ends with a puzzle that was kept.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    pub next_number: u64,
    pub kept: u64,
    pub totals: Totals,
    pub shard: Option<ShardWriter>,
}

/// Turns the puzzles that are kept into rows.
pub struct Printer {
    pub layout: Layout,
    /// With `--show`, the request, and whether to use colours.
    pub grids: Option<(Spec, bool)>,
    pub state: State,
}

impl Printer {
    pub fn rows(&mut self, puzzles: Vec<Numbered>, selection: &Selection) -> Rows {
        let grids = self.grids.as_ref().map(|(spec, coloured)| {
            String::from_iter(puzzles.iter().map(|found| show::grids(found, spec, *coloured)))
        });
        let (mut rows, mut framed) = (Rows::default(), Vec::new());
        write_rows(&self.layout, puzzles, &mut rows);
        self.state.totals.add(&rows.totals);
        (self.state.next_number, self.state.kept) = (selection.next_number, selection.kept);
        if let Some(shard) = &mut self.state.shard {
            shard.frame(&rows, &mut framed);
            rows.text = framed;
        } else if let Some(grids) = grids {
            rows.text = grids.into_bytes();
        }
        rows
    }

    /// Generates the puzzles still wanted, and passes their rows to `write` with the state after it.
    pub fn gather(
        &mut self,
        generation: &mut Generation<'_>,
        quiet: bool,
        mut write: impl FnMut(&mut Rows, &State) -> Result<()> + Send,
    ) -> Result<Option<Shortfall>> {
        let (started, kept_before) = (Instant::now(), generation.selection.kept);
        let (wanted, attempts) = (generation.selection.wanted(), generation.attempts());
        let progress = Progress::new(Some(wanted), quiet);
        Ok(generation.gather(&mut move |puzzles, selection| {
            if !puzzles.is_empty() {
                let mut rows = self.rows(puzzles, selection);
                progress.suspend(|| write(&mut rows, &self.state)).map_err(for_library)?;
            }
            let (kept, fresh) = (selection.kept, selection.kept - kept_before);
            progress.update(kept, || {
                format!(
                    "{kept}/{wanted}  {}  {}",
                    speed(fresh, started.elapsed()),
                    effort(attempts(), fresh)
                )
            });
            Ok(())
        })?)
    }
}

/// "5200 attempts, yield 1 in 52".
pub fn effort(attempts: u64, puzzles: u64) -> String {
    let tried = counted(attempts, "attempt");
    match puzzles {
        0 => tried,
        _ => format!("{tried}, yield 1 in {:.0}", attempts as f64 / puzzles as f64),
    }
}

/// Says how many puzzles are missing, if any are, and why.
pub fn conclude(selection: &Selection, shortfall: Option<Shortfall>) -> Exit {
    let (wanted, missing) = (selection.wanted(), selection.wanted() - selection.kept);
    let Some(shortfall) = shortfall.filter(|_| missing > 0) else { return Exit::Fine };
    tell(&Missed { request: String::new(), missing, wanted, cause: shortfall })
}

pub fn tell(missed: &Missed) -> Exit {
    let Missed { request, missing, wanted, cause: shortfall } = missed;
    let cause = match shortfall {
        Shortfall::Stopped => "interrupted",
        Shortfall::GaveUp => {
            "the search gave up, as such puzzles are very rare or do not exist; loosen the \
             options, or raise --patience"
        }
        Shortfall::OnlyRepeats => {
            "the search finds only repeats of the puzzles it has, so there are probably no more; \
             equivalent puzzles count as repeats without --allow-equivalent"
        }
        _ => "the time limit was reached",
    };
    say(format_args!("{request}{missing} of {} missing: {cause}", counted(*wanted, "puzzle")));
    if *shortfall == Shortfall::Stopped { Exit::Interrupted } else { Exit::BadRows }
}
