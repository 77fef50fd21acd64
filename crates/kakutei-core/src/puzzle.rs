//! A puzzle whose size is known only at run time.

use std::fmt;
use std::str::FromStr;

use crate::ids::symbol;
use crate::{Board, Digit, DigitSet, Grid, Nine, ParseError, Shape, Size, with_shape};

/// A grid of any size, possibly with pencil marks.
///
/// ```
/// use kakutei_core::{Four, Nine, Puzzle, Size};
///
/// let puzzle: Puzzle = "1....2....3....4".parse()?;
/// assert_eq!(puzzle.size(), Size::Four);
/// assert!(puzzle.grid::<Four>().is_some() && puzzle.grid::<Nine>().is_none());
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle(Storage);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    /// The common case, which must not allocate.
    Classic([u8; Nine::CELLS]),
    Other {
        size: Size,
        values: Box<[u8]>,
        marks: Option<Box<[DigitSet]>>,
    },
}

impl Puzzle {
    /// The puzzle with these values in reading order, 0 being a blank, if they fit a size.
    #[inline]
    pub fn from_values(values: &[u8]) -> Option<Self> {
        with_shape!(Size::with_cells(values.len())?, S => Grid::<S>::from_values(values).map(Self::from))
    }

    /// The pencil-mark position with these marks in reading order, if they fit a size.
    /// A lone mark counts as a clue.
    pub fn from_marks(marks: &[DigitSet]) -> Option<Self> {
        let size = Size::with_cells(marks.len())?;
        let fits = marks.iter().all(|marks| u32::from(marks.bits()) >> size.side() == 0);
        let values = marks.iter().map(|marks| marks.single().map_or(0, |digit| digit.value()));
        fits.then(|| {
            Self(Storage::Other { size, values: values.collect(), marks: Some(marks.into()) })
        })
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        match self.0 {
            Storage::Classic(_) => Size::Nine,
            Storage::Other { size, .. } => size,
        }
    }

    /// The clues in reading order, 0 being a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(values) => values,
            Storage::Other { values, .. } => values,
        }
    }

    /// The pencil marks as given, if this is a pencil-mark position.
    #[inline]
    pub fn marks(&self) -> Option<&[DigitSet]> {
        match &self.0 {
            Storage::Classic(_) => None,
            Storage::Other { marks, .. } => marks.as_deref(),
        }
    }

    /// The number of clues.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// The clues, if the puzzle has this shape.
    #[inline]
    pub fn grid<S: Shape>(&self) -> Option<Grid<S>> {
        (self.size() == S::SIZE).then(|| {
            let mut grid = Grid::<S>::empty();
            grid.0.as_mut().copy_from_slice(self.values());
            grid
        })
    }

    /// The starting position, pencil marks included, if the puzzle has this shape.
    pub fn board<S: Shape>(&self) -> Option<Board<S>> {
        let grid = self.grid()?;
        Some(match self.marks() {
            Some(marks) => Board::from_marks(|cell| marks[cell.index()]),
            None => Board::new(&grid),
        })
    }

    /// Appends the one-line text: that of [`Grid`], or with pencil marks one character for each
    /// digit of each cell (729 on 9x9).
    #[inline]
    pub fn write_text(&self, out: &mut Vec<u8>) {
        let marks = match &self.0 {
            // A length known in advance makes this a few vector steps.
            Storage::Classic(values) => return Grid::<Nine>(*values).write_text(out),
            Storage::Other { marks: Some(marks), .. } => marks,
            Storage::Other { values, .. } => return out.extend(values.iter().copied().map(symbol)),
        };
        for marks in marks {
            let marked = |index: u8| if marks.bits() >> index & 1 != 0 { index + 1 } else { 0 };
            out.extend((0..self.size().side() as u8).map(marked).map(symbol));
        }
    }
}

impl<S: Shape> From<Grid<S>> for Puzzle {
    #[inline]
    fn from(grid: Grid<S>) -> Self {
        Self(match grid.values().try_into() {
            Ok(values) => Storage::Classic(values),
            Err(_) => Storage::Other { size: S::SIZE, values: grid.values().into(), marks: None },
        })
    }
}

/// Reads what [`Puzzle::write_text`] writes. A length that fits no size is a faulty 9x9.
///
/// ```
/// let text = "12.4".repeat(16);
/// assert_eq!(text.parse::<kakutei_core::Puzzle>()?.to_string(), text);
/// assert!("2134".repeat(16).parse::<kakutei_core::Puzzle>().is_err());
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let length = text.chars().count();
        let Some(size) = Size::ALL.iter().find(|size| size.cells() * size.side() == length) else {
            let size = Size::with_cells(length).unwrap_or_default();
            return with_shape!(size, S => text.parse::<Grid<S>>().map(Self::from));
        };
        let mut marks = vec![DigitSet::EMPTY; size.cells()];
        for (index, character) in text.chars().enumerate() {
            let digit = Digit::from_index(index % size.side());
            if character.to_digit(17) == Some(digit.value().into()) {
                marks[index / size.side()] |= digit.into();
            } else if !matches!(character, '.' | '0') {
                return Err(ParseError::Mark { position: index + 1, character });
            }
        }
        Ok(Self::from_marks(&marks).expect("the marks were read for this size"))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_text(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
