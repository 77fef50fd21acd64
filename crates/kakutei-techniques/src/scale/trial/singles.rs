//! Singles on a whole board, which leave the searches only the candidates that matter.

use kakutei_core::{Board, Cell, DigitSet, House, Shape};

/// The board once no single is left, or `None` after a contradiction.
pub(super) fn play_singles<S: Shape>(mut board: Board<S>) -> Option<Board<S>> {
    if board.grid().clash().is_some() {
        return None;
    }
    loop {
        let before = *board.grid();
        for cell in Cell::all() {
            if let Some(digit) = board.candidates(cell).single() {
                board.place(cell, digit);
            }
        }
        for house in House::all() {
            play_hidden_singles(&mut board, house)?;
        }
        if *board.grid() == before {
            let is_viable = |cell| before.get(cell).is_some() || !board.candidates(cell).is_empty();
            return Cell::all().all(is_viable).then_some(board);
        }
    }
}

/// Gives `None` if some digit has no place in the house.
fn play_hidden_singles<S: Shape>(board: &mut Board<S>, house: House<S>) -> Option<()> {
    let [mut placed, mut once, mut twice] = [DigitSet::EMPTY; 3];
    for cell in house.cells() {
        placed |= board.grid().get(cell).map_or(DigitSet::EMPTY, DigitSet::from);
        twice |= once & board.candidates(cell);
        once |= board.candidates(cell);
    }
    for digit in once - twice {
        let cell = house.cells().find(|&cell| board.candidates(cell).contains(digit))?;
        board.place(cell, digit);
    }
    (placed | once == DigitSet::full::<S>()).then_some(())
}
