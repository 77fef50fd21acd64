//! What can go wrong in writing a book.

/// Why a book cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is no puzzle.
    #[error("there is no puzzle to print")]
    Empty,
    /// The title does not fit in the heading, even in small type.
    #[error("the title is too long for the top of the page")]
    TitleTooLong,
    /// A text holds a tab, a line break or the like.
    #[error("{text:?} holds the control character U+{:04X}, which cannot be printed", *character as u32)]
    ControlCharacter {
        /// The whole text.
        text: String,
        /// Its first control character.
        character: char,
    },
    /// The font has no shape for a character.
    #[error("the font {font} cannot draw `{character}` (U+{:04X}) in {text:?}", *character as u32)]
    MissingGlyph {
        /// The font's name.
        font: String,
        /// The whole text.
        text: String,
        /// Its first missing character.
        character: char,
    },
    /// A character has to be joined to, stacked on or reordered with its neighbours.
    #[error(
        "`{character}` (U+{:04X}) in {text:?} must be joined, stacked or written right to left, \
         which the PDF writer does not do",
        *character as u32
    )]
    NeedsShaping {
        /// The whole text.
        text: String,
        /// Its first such character.
        character: char,
    },
    /// A font file is damaged, of another kind, or may not be embedded.
    #[error("the font cannot be used: {0}")]
    BadFont(String),
    /// A caption, a label or the like does not fit in its place, even in small type.
    #[error("{text:?} is too long for {place}")]
    #[non_exhaustive]
    TooLong {
        /// The whole text.
        text: String,
        /// Where it was to go.
        place: &'static str,
    },
    /// The grids would be too small to read.
    #[error(
        "with {per_page} a page, the grids are too small to read; choose larger paper, smaller \
         margins or fewer on a page"
    )]
    #[non_exhaustive]
    NoRoom {
        /// How many were to share the page.
        per_page: usize,
    },
    /// A text is no size, length or the like.
    #[error("`{text}` is not {expected}")]
    #[non_exhaustive]
    BadValue {
        /// The text.
        text: String,
        /// What it should be.
        expected: &'static str,
    },
}

impl BookError {
    pub(super) fn bad_value(text: &str, expected: &'static str) -> Self {
        Self::BadValue { text: text.into(), expected }
    }

    pub(super) fn too_long(text: &str, place: &'static str) -> Self {
        Self::TooLong { text: text.into(), place }
    }
}
