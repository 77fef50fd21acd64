//! The searches against themselves: every instance is sound, and no shortcut changes the first.

use std::ops::ControlFlow::{Break, Continue};

use kakutei_core::simd::Backend;
use kakutei_core::{Board, Grid, Stop};

use super::chains::Memory;
use super::position::Position;
use super::search::{Action, Search};
use super::table::{ROWS, Row};
use crate::index::Scope;
use crate::{Candidate, Effect, RateOptions, Rater, Scale, Technique};

/// The name of an instance, whether it places, and its candidates in order.
pub(super) type Instance = (Technique, bool, Vec<Candidate>);

/// A row's instances in a position, whatever the earlier rows would find: all, or only the first.
pub(super) fn instances(position: &Position, row: &Row, exhaustive: bool) -> Vec<Instance> {
    let mut search = Search {
        position,
        scope: Scope::everything(),
        allowed: Scale::HODOKU.techniques(),
        exhaustive,
        in_turn: false,
        memory: &mut Memory::default(),
        backend: Backend::best(),
    };
    let mut all = Vec::new();
    let _ = (row.find)(&mut search, &mut |found| {
        all.push(match found.action {
            Action::Place(placed) => (found.technique, true, vec![placed]),
            Action::Remove(gone) => (found.technique, false, gone.in_order().to_vec()),
        });
        if exhaustive { Continue(()) } else { Break(()) }
    });
    all
}

#[test]
fn out_of_turn_every_instance_is_sound_and_the_best_comes_first() {
    let puzzles = include_str!("../../../../../datasets/hodoku/techniques.csv").lines().skip(1);
    let mut rater = Rater::new(RateOptions::default().with_scale(Scale::HODOKU));
    let mut found = [0; ROWS.len()];
    for puzzle in puzzles.step_by(100) {
        let board = Board::new(&puzzle[..81].parse::<Grid>().unwrap());
        let mut position = Position::new(&board);
        let solution = *position.solution(Backend::best()).unwrap();
        rater.explain(&board, Stop::NEVER, |_, step| {
            for (row, found) in ROWS.iter().zip(&mut found).filter(|_| step.cost > 100) {
                let all = instances(&position, row, true);
                assert_eq!(all.first(), instances(&position, row, false).first(), "{puzzle}");
                *found += all.len();
                for (technique, places, candidates) in all {
                    assert!(row.techniques.contains(&technique));
                    for Candidate { cell, digit } in candidates {
                        assert_eq!(
                            solution.get(cell) == Some(digit),
                            places,
                            "{technique} {puzzle}"
                        );
                    }
                }
            }
            match step.effect {
                Effect::Place(placed) => position.place(placed),
                Effect::Eliminate(gone) => gone.iter().for_each(|gone| position.remove(gone)),
            }
            Continue(())
        });
    }
    assert!(found.iter().filter(|&&count| count > 0).count() >= 36, "{found:?}");
}

#[test]
fn the_entries_are_the_techniques_of_the_table_in_its_order() {
    let listed = Scale::HODOKU.entries().iter().map(|entry| &entry.technique);
    assert!(listed.eq(ROWS.iter().flat_map(|row| row.techniques)));
}
