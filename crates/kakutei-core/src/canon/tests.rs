use std::cmp::Ordering;

use super::{automorphisms, canonical};
use crate::{Cell, Four, Grid, Nine, Random, Shape, Six, Transform};

const FOURS: [&str; 2] = ["1234341221434321", "1234341223414123"];
const SIXES: [&str; 2] =
    ["123456456123231564564231312645645312", "123456456231214365365142531624642513"];
const NINES: [&str; 2] = [
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645",
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382",
];

/// Every order of the lines that keeps each run of `group` neighbours together.
fn line_orders(side: usize, group: usize) -> Vec<Vec<usize>> {
    (0..side).fold(vec![Vec::new()], |orders: Vec<Vec<usize>>, position| {
        let fits = |order: &[usize], line: usize| {
            !order.contains(&line)
                && (position % group == 0 || order[position - 1] / group == line / group)
        };
        let mut longer = Vec::new();
        for order in &orders {
            let lines = (0..side).filter(|&line| fits(order, line));
            longer.extend(lines.map(|line| [&order[..], &[line]].concat()));
        }
        longer
    })
}

/// The definition, with nothing but an early exit from each comparison. It also counts the
/// rearrangements that give the form.
fn brute_force<S: Shape>(grid: &Grid<S>) -> (Grid<S>, u64) {
    let (mut least, mut ties) = (vec![u8::MAX; S::CELLS], 0);
    let column_orders = line_orders(S::SIDE, S::BOX_WIDTH);
    let steps = [(S::SIDE, 1), (1, S::SIDE)];
    for (down, across) in &steps[..if S::BOX_HEIGHT == S::BOX_WIDTH { 2 } else { 1 }] {
        for rows in line_orders(S::SIDE, S::BOX_HEIGHT) {
            for columns in &column_orders {
                let image = || {
                    let (mut labels, mut used) = ([0; 10], 0);
                    let rows = &rows;
                    (0..S::CELLS).map(move |at| {
                        let source = rows[at / S::SIDE] * down + columns[at % S::SIDE] * across;
                        let value = usize::from(grid.values()[source]);
                        if value != 0 && labels[value] == 0 {
                            used += 1;
                            labels[value] = used;
                        }
                        labels[value]
                    })
                };
                match image().cmp(least.iter().copied()) {
                    Ordering::Less => (least, ties) = (image().collect(), 1),
                    Ordering::Equal => ties += 1,
                    Ordering::Greater => {}
                }
            }
        }
    }
    (Grid::from_values(&least).unwrap(), ties)
}

/// A solution with each cell kept by this chance in a hundred; one time in four, clashing.
fn sample<S: Shape>(solutions: [&str; 2], percent: usize, random: &mut Random) -> Grid<S> {
    let solution: Grid<S> = solutions[random.below(2)].parse().unwrap();
    let kept = Cell::all().filter(|_| random.below(100) < percent).collect();
    let mut values = solution.restricted_to(kept).values().to_vec();
    if random.below(4) == 0 {
        let highest = 1 + random.below(S::SIDE) as u8;
        values.iter_mut().for_each(|value| *value = highest.min(*value));
    }
    Transform::random(random).apply(&Grid::from_values(&values).unwrap())
}

fn check_against_brute_force<S: Shape>(solutions: [&str; 2], percents: &[usize], rounds: u64) {
    for round in 0..rounds {
        let mut random = Random::new(5, round);
        for &percent in percents {
            let grid = sample::<S>(solutions, percent, &mut random);
            let found = canonical(&grid).zip(automorphisms(&grid));
            assert_eq!(found, Some(brute_force(&grid)), "{grid}");
        }
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    let percents = [0, 5, 10, 20, 30, 45, 60, 80, 95, 100];
    check_against_brute_force::<Four>(FOURS, &percents, 300);
    check_against_brute_force::<Six>(SIXES, &percents, 150);
}

#[test]
fn the_standard_board_agrees_with_brute_force() {
    check_against_brute_force::<Nine>(NINES, &[8, 20, 30, 45, 80, 100], 3);
}

#[test]
fn a_latin_square_whose_boxes_clash_has_its_form() {
    let values: Vec<u8> = (0..36).map(|cell| (cell / 6 + cell) % 6 + 1).collect();
    let grid = Grid::<Six>::from_values(&values).unwrap();
    assert_eq!(canonical(&grid).zip(automorphisms(&grid)), Some(brute_force(&grid)));
}

#[test]
fn the_most_regular_grid_has_its_known_648_automorphisms() {
    assert_eq!(automorphisms::<Nine>(&NINES[0].parse().unwrap()), Some(648));
}

#[test]
fn isomorphs_share_a_form_that_is_its_own_form() {
    let mut random = Random::new(6, 0);
    for round in 0..1500 {
        let grid = sample::<Nine>(NINES, (round % 110).min(100), &mut random);
        let form = canonical(&grid).unwrap();
        assert_eq!(canonical(&Transform::random(&mut random).apply(&grid)), Some(form), "{grid}");
        assert_eq!(canonical(&form), Some(form));
        assert_eq!(form.clue_count(), grid.clue_count());
    }
}

#[test]
fn grids_with_millions_of_automorphisms_keep_their_text() {
    let striped: String = ('1'..='9').flat_map(|digit| [digit; 9]).collect();
    for text in [".".repeat(81), "1".repeat(81), striped] {
        assert_eq!(canonical::<Nine>(&text.parse().unwrap()).unwrap().to_string(), text);
    }
}
