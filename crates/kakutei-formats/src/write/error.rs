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
}
