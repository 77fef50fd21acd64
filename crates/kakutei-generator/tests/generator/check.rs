//! Whether a puzzle meets a spec, worked out with none of the generator's or the solver's code.

use kakutei_core::{Puzzle, Size, Stop};
use kakutei_generator::{Generated, Layout, Spec, Symmetry};
use kakutei_techniques::{Examiner, RateOptions, Status};

pub fn assert_meets(spec: &Spec, found: &Generated) {
    let (puzzle, values) = (&found.puzzle, found.puzzle.values());
    assert_eq!(puzzle.size(), spec.size);
    assert_eq!(solutions(spec.size, values), [found.solution.values()], "{puzzle}");
    assert!(
        spec.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.clue_count())),
        "{puzzle}"
    );
    assert!(has_symmetry(puzzle, spec.symmetry), "{puzzle}");
    if spec.minimal {
        for cell in (0..values.len()).filter(|&cell| values[cell] != 0) {
            let mut fewer = values.to_vec();
            fewer[cell] = 0;
            assert_eq!(solutions(spec.size, &fewer).len(), 2, "{puzzle} can lose cell {cell}");
        }
    }
    match &spec.layout {
        Layout::Pattern(pattern) => assert_eq!(puzzle.to_string().parse().as_ref(), Ok(pattern)),
        Layout::Stride => assert!(is_stride(puzzle), "{puzzle}"),
        _ => {}
    }
    assert_difficulty(spec, found);
}

fn assert_difficulty(spec: &Spec, found: &Generated) {
    let puzzle = &found.puzzle;
    let mut options = RateOptions::default();
    let rated = Examiner::new(options).rate(puzzle, Stop::NEVER).assessment.unwrap();
    let (er, technique) = (rated.er.unwrap(), rated.technique.unwrap());
    assert_eq!(found.assessment, spec.rate.then_some(rated), "{puzzle}");
    assert!(spec.rating.as_ref().is_none_or(|range| range.contains(&er)), "{puzzle}");
    assert!(
        spec.grades.is_empty() || spec.grades.contains(&spec.grade_scale.grade(er)),
        "{puzzle}"
    );
    assert!(spec.hardest.contains(technique), "{puzzle}");

    options.techniques = spec.techniques;
    assert_eq!(Examiner::new(options).rate(puzzle, Stop::NEVER).status, Status::Ok, "{puzzle}");
}

fn has_symmetry(puzzle: &Puzzle, symmetry: Symmetry) -> bool {
    let side = puzzle.size().side();
    let is_clue = |(row, column): (usize, usize)| puzzle.values()[row * side + column] != 0;
    (0..side * side).map(|cell| (cell / side, cell % side)).all(|(row, column)| {
        let (up, left) = (side - 1 - row, side - 1 - column);
        let images = match symmetry.name() {
            "rot180" => vec![(up, left)],
            "rot90" => vec![(column, up)],
            "mirror" => vec![(row, left)],
            "flip" => vec![(up, column)],
            "diagonal" => vec![(column, row)],
            "anti-diagonal" => vec![(left, up)],
            "full" => vec![(column, up), (row, left)],
            _ => vec![],
        };
        images.into_iter().all(|image| is_clue(image) == is_clue((row, column)))
    })
}

fn is_stride(puzzle: &Puzzle) -> bool {
    let (values, cells) = (puzzle.values(), puzzle.size().cells());
    [47, 29, 52, 11, 31, 43, 23, 7, 13, 19].into_iter().any(|step| {
        let visits_all = (1..cells).all(|i| i * step % cells != 0);
        let fits =
            |start| (0..puzzle.clue_count()).all(|i| values[(start + i * step) % cells] != 0);
        visits_all && (0..cells).any(fits)
    })
}

/// Up to two solutions, by plain backtracking over the exact cover.
fn solutions(size: Size, values: &[u8]) -> Vec<Vec<u8>> {
    let (side, cells) = (size.side(), size.cells());
    let covers = |option: usize| {
        let (cell, digit) = (option / side, option % side);
        let (row, column) = (cell / side, cell % side);
        let boxed = row / size.box_height() * size.box_height() + column / size.box_width();
        let houses =
            [row, side + column, 2 * side + boxed].map(|house| cells + house * side + digit);
        [cell, houses[0], houses[1], houses[2]]
    };
    let is_allowed =
        |option: &usize| [0, option % side + 1].contains(&values[option / side].into());
    let options = Vec::from_iter((0..cells * side).filter(is_allowed).map(|o| (o, covers(o))));
    let mut found = Vec::new();
    extend(&options, &mut vec![0; cells], side, &mut found);
    found
}

fn extend(options: &[(usize, [usize; 4])], grid: &mut [u8], side: usize, found: &mut Vec<Vec<u8>>) {
    let mut ways = vec![0; 4 * grid.len()];
    options.iter().flat_map(|(_, covered)| covered).for_each(|&demand| ways[demand] += 1);
    let open = ways.iter().filter(|&&count| count > 0).count();
    if open < 4 * grid.iter().filter(|&&value| value == 0).count() {
        return;
    }
    let Some(tightest) = (0..ways.len()).filter(|&d| ways[d] > 0).min_by_key(|&d| ways[d]) else {
        return found.push(grid.to_vec());
    };
    for (option, covered) in options.iter().filter(|(_, covered)| covered.contains(&tightest)) {
        if found.len() < 2 {
            let mut rest = options.to_vec();
            rest.retain(|(_, other)| (0..4).all(|kind| other[kind] != covered[kind]));
            grid[option / side] = (option % side + 1) as u8;
            extend(&rest, grid, side, found);
            grid[option / side] = 0;
        }
    }
}

#[test]
fn the_independent_solver_tells_none_one_and_several_apart() {
    let count = |text: &str| solutions(Size::Four, text.parse::<Puzzle>().unwrap().values()).len();
    assert_eq!(count("123....4........"), 0);
    assert_eq!(count("1234341221434.2."), 1);
    assert_eq!(count("12343412.1.3.3.1"), 2);
}
