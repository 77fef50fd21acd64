//! Making a text fit its place.

use crate::write::drawing::{Drawing, TextStyle};
use crate::write::{BookError, Font};

pub(super) const LINE_SPACING: f32 = 1.2;
/// No text is set smaller, in points.
const SMALLEST: f32 = 6.0;
/// Nor smaller than this share of its proper size.
const LEAST_SHARE: f32 = 0.65;

pub(super) fn refuse_control_characters(text: &str) -> Result<(), BookError> {
    // The last two are no characters at all, and XML forbids them.
    match text.chars().find(|&c| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        Some(character) => Err(BookError::ControlCharacter { text: text.into(), character }),
        None => Ok(()),
    }
}

/// The type size at which a line that is `natural` points wide at `size` fits in `width`.
pub(super) fn shrunk(size: f32, natural: f32, width: f32) -> Option<f32> {
    let fitted = size * width / natural;
    if natural <= width { Some(size) } else { (fitted >= least(size)).then_some(fitted) }
}

fn least(size: f32) -> f32 {
    (size * LEAST_SHARE).max(SMALLEST).min(size)
}

/// The style in which a text fits on one line.
pub(super) fn line(
    text: &str,
    font: &Font,
    style: TextStyle,
    width: f32,
    place: &'static str,
) -> Result<TextStyle, BookError> {
    refuse_control_characters(text)?;
    let size = shrunk(style.size, font.width(text, style), width);
    size.map(|size| style.sized(size)).ok_or_else(|| BookError::too_long(text, place))
}

/// A text broken into lines.
#[derive(Debug)]
pub(super) struct Block {
    pub style: TextStyle,
    pub lines: Vec<String>,
    /// From one baseline to the next.
    pub leading: f32,
}

impl Block {
    /// The text in the largest type, up to the style's, in which it fits a width and a height.
    /// Line breaks in it are kept, and a word is broken only if that cannot be helped.
    pub(super) fn fit(
        text: &str,
        font: &Font,
        style: TextStyle,
        [width, height]: [f32; 2],
        place: &'static str,
    ) -> Result<Self, BookError> {
        text.lines().try_for_each(refuse_control_characters)?;
        let sizes = std::iter::successors(Some(style.size), |size| Some(size * 0.95));
        let mut blocks = sizes.take_while(|&size| size >= least(style.size)).filter_map(|size| {
            let style = style.sized(size);
            let lines = text.lines().flat_map(|line| match line.trim_end() {
                "" => vec![String::new()],
                line => wrap(line, font, style, width),
            });
            let block = Self { style, lines: lines.collect(), leading: size * 1.3 };
            (block.height() <= height).then_some(block)
        });
        let keeps_words = |block: &Self| {
            text.split_whitespace().all(|word| font.width(word, block.style) <= width)
        };
        let found = blocks.clone().find(keeps_words).or_else(|| blocks.next());
        found.ok_or_else(|| BookError::too_long(text, place))
    }

    pub(super) fn height(&self) -> f32 {
        self.lines.len() as f32 * self.leading
    }

    pub(super) fn draw(&self, page: &mut Drawing, x: f32, top: f32) {
        for (index, line) in self.lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            page.text(x, top + self.style.size + index as f32 * self.leading, self.style, line);
        }
    }
}

/// Breaks at spaces where there are any, and anywhere in scripts that have none.
pub(super) fn wrap(mut rest: &str, font: &Font, style: TextStyle, width: f32) -> Vec<String> {
    let (mut lines, advance) = (Vec::new(), font.advances(style));
    while !rest.is_empty() {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(at, character)| {
            used += advance(character);
            at > 0 && used > width
        });
        let end = overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').unwrap_or(at));
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}
