//! Boards other than 9x9.

use kakutei_formats::parse_puzzle;

use crate::support::{A, B, expected, grid, read, rows};

const FOUR: &str = "1.....2..3.....4";
const SIX: &str = ".2.4.64.6.2.2.1.6..6.2.1.1.6.56.5.1.";

/// Two thirds of a full 16x16 grid.
fn sixteen() -> String {
    let symbol = |(row, column): (usize, usize)| match (row + column) % 3 {
        0 => '.',
        _ => char::from(b"123456789ABCDEFG"[(row * 4 + row / 4 + column) % 16]),
    };
    (0..256).map(|cell| symbol((cell / 16, cell % 16))).collect()
}

fn respell(puzzle: &str, spell: impl Fn(u32) -> String, between: &str) -> String {
    let cells = puzzle.chars().map(|cell| cell.to_digit(17).map_or(".".into(), &spell));
    cells.collect::<Vec<_>>().join(between)
}

#[test]
fn one_input_may_mix_sizes() {
    let large = sixteen();
    let puzzles = [FOUR, A, SIX, &large, FOUR, FOUR, B];
    let forms = [
        puzzles.join("\n"),
        puzzles.map(|puzzle| format!("{puzzle} ED=1.2/1.2/1.2\n")).concat(),
        puzzles.map(|puzzle| grid(puzzle, "")).join("\n"),
        puzzles.map(|puzzle| grid(puzzle, " ")).concat(),
        format!("id,start\n{}", puzzles.map(|puzzle| format!("1,{puzzle}\n")).concat()),
        format!("{puzzles:?}"),
        format!("{:?}", puzzles.map(|puzzle| rows(puzzle, ""))),
    ];
    for form in forms {
        assert_eq!(read(&form).puzzles(), puzzles, "{form}");
    }
}

#[test]
fn sixteen_has_several_notations() {
    let puzzle = sixteen();
    let hexadecimal = respell(&puzzle, |value| format!("{:x}", value - 1), "");
    let numbers = |between| respell(&puzzle, |value| value.to_string(), between);
    let numbered_rows = |between| {
        rows(&puzzle, "")
            .iter()
            .map(|row| respell(row, |value| format!("{value:2}"), between))
            .collect::<Vec<_>>()
    };
    let forms = [
        puzzle.replace('.', "0"),
        puzzle.to_lowercase(),
        grid(&hexadecimal, " "),
        hexadecimal,
        respell(&puzzle, |value| char::from(b'@' + value as u8).into(), ""),
        numbers(" "),
        numbers(",").replace('.', "0"),
        numbered_rows(" ").join("\n"),
        numbered_rows(" ").join("\n").replace('.', "--"),
        numbered_rows(",").join("\n").replace('.', ""),
        format!("[[{}]]", numbered_rows(",").join("],[").replace('.', "0")),
        format!("id,start\n1,\"{}\"", numbers(",")),
    ];
    for form in forms {
        assert_eq!(read(&form).puzzles(), [&puzzle], "{form}");
    }
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_grid() {
    assert_eq!(read(format!("{FOUR}\n").repeat(16)).puzzles(), [FOUR; 16]);
    assert_eq!(read(format!("{FOUR}\n").repeat(3000)).puzzles(), [FOUR; 3000]);
    assert_eq!(read(format!("{:?}", [FOUR; 16])).puzzles(), [FOUR; 16]);
    assert_eq!(read(".".repeat(16)).puzzles(), [".".repeat(16)]);
}

#[test]
fn a_line_that_lost_characters_is_never_another_size() {
    for puzzle in expected().into_iter().flat_map(|(_, puzzles)| puzzles).step_by(3) {
        for stump in (1..81).flat_map(|length| [&puzzle[..length], &puzzle[length..]]) {
            let contents = read(format!("{A}\n{stump}\n{B}\n"));
            let message = format!("!{} cell", stump.len());
            assert!(
                matches!(contents.puzzles()[..], [A, fault, B] if fault.starts_with(&message)),
                "{contents:?}"
            );
        }
    }
    assert!(
        read(format!("........2..1....\n{A}\n")).puzzles()[0].starts_with("!16 cells, 81 needed")
    );
    assert_eq!(parse_puzzle(&A[..36]).unwrap_err().to_string(), "36 cells, 81 needed");
}
