//! A scale that this file alone defines: naked singles before hidden ones, and a summed score.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use kakutei::{Extra, Input, Rate, Run, Table, Writer};
use kakutei_core::{Board, Grid, Stop};
use kakutei_techniques::define::{ChainRule, Definition, Finder, Row};
use kakutei_techniques::{
    Entry, Examiner, Outcome, RateOptions, Rater, Scale, ScaleColumn, Status, Technique, Total,
    Value, ValueKind,
};

static TOY: LazyLock<Definition> = LazyLock::new(|| {
    let row = |finder, technique, score| Row::new(finder, [Entry::new(technique, [score])]);
    let rows = vec![
        row(Finder::NakedSingle, Technique::NAKED_SINGLE, 1.0),
        row(Finder::HiddenSingle, Technique::HIDDEN_SINGLE, 100.0),
        row(Finder::Chains(ChainRule::Nishio), Technique::NISHIO, 10_000.0),
    ];
    let score =
        ScaleColumn::new("toy_score", ValueKind::Integer, |found| found.score.map(Value::Integer));
    Definition::table("toy", "A toy", Total::Sum, rows, vec![score])
});

const POINTING: &str =
    "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....";

fn options() -> RateOptions {
    RateOptions::default().with_scale(Scale::new(|| &TOY))
}

#[test]
fn a_table_decides_the_order_and_the_score() {
    let board = Board::new(&POINTING.parse::<Grid>().unwrap());
    let (mut sum, mut costs) = (0, std::collections::BTreeSet::new());
    let found = Rater::new(options()).explain(&board, Stop::NEVER, |board, step| {
        let has_naked_single =
            kakutei_core::Cell::all().any(|cell| board.candidates(cell).len() == 1);
        assert_eq!(step.technique == Technique::NAKED_SINGLE, has_naked_single);
        sum += step.cost;
        costs.insert(step.cost);
        ControlFlow::Continue(())
    });
    assert_eq!(Vec::from_iter(costs), [1, 100, 10_000]);
    assert_eq!(
        (found.outcome, found.er, found.technique),
        (Outcome::Solved, None, Some(Technique::NISHIO))
    );
    assert_eq!((options().scale.columns()[0].get)(&found), Some(Value::Integer(sum)));

    let status = |most| {
        Examiner::new(options().with_max_score(most)).rate(&POINTING.parse().unwrap(), Stop::NEVER)
    };
    assert_eq!(status(sum).status, Status::Ok);
    assert_eq!(status(sum - 1).reason, Some(format!("harder than a score of {}", sum - 1)));
}

#[test]
fn a_name_from_another_scale_says_which() {
    let error =
        options().scale.parse_techniques("singles, generalized-x-wing").unwrap_err().to_string();
    assert!(error.contains("the toy scale lacks it: use `--scale se`"), "{error}");
}

/// A `Table` is what the Python package converts.
#[test]
fn its_columns_reach_every_sink() {
    let task =
        Rate::default().with_scales([options().scale, Scale::SE]).with_extras([Extra::Counts]);
    let input = || Input::from_iter([POINTING.parse().unwrap()]);
    let (mut csv, mut table) = (Vec::new(), Table::default());
    Run::new(&task, input()).write(&mut Writer::csv(&mut csv)).unwrap();
    Run::new(&task, input()).write(&mut table).unwrap();

    let number = |column| match table.get(0, column) {
        Some(kakutei::Value::Integer(number)) => number,
        other => panic!("{column}: {other:?}"),
    };
    let score = number("steps_naked_single")
        + 100 * number("steps_hidden_single")
        + 10_000 * number("steps_nishio_forcing_chains");
    assert_eq!(number("toy_score"), score);
    let csv = String::from_utf8(csv).unwrap();
    assert!(csv.starts_with("puzzle,status,clues,toy_score,er,"), "{csv}");
    assert!(csv.contains(&format!("{POINTING},ok,23,{score},2.0,")), "{csv}");
}
