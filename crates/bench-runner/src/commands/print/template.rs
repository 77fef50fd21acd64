//! Texts with a row's values in them, such as `{date}: {grade}`.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use kakutei::internal::Source;

/// The puzzle's number, unless the input has a column of this name.
pub const NUMBER: &str = "number";
/// Its grade, in the book's words.
pub const GRADE: &str = "grade";
/// On a worksheet, the technique of its step.
pub const STEP: &str = "step";

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Field(String),
}

/// Text with names in braces; `{{` and `}}` are braces themselves. A lone word is a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(Vec<Piece>);

/// A filled template, cut wherever the puzzle's number goes: that depends on the rows before it.
#[derive(Debug)]
pub struct Unnumbered(Vec<String>);

impl Template {
    pub fn field(name: &str) -> Self {
        Self(vec![Piece::Field(name.into())])
    }

    /// Reads a text in which only braces make a name.
    pub fn with_braces(mut rest: &str) -> Result<Self> {
        let mut pieces = Vec::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            pieces.push(Piece::Text(rest[..at].into()));
            let piece;
            (piece, rest) = match (after.strip_prefix(brace), after.split_once('}')) {
                (Some(after), _) => (Piece::Text(brace.into()), after),
                (_, Some((name, after))) if brace == "{" && !name.contains('{') => {
                    ensure!(!name.trim().is_empty(), "`{{}}` must hold the name of a column");
                    (Piece::Field(name.trim().into()), after)
                }
                _ => bail!("a `{brace}` lacks its partner; for the brace itself, write it twice"),
            };
            pieces.push(piece);
        }
        pieces.push(Piece::Text(rest.into()));
        Ok(Self(pieces))
    }

    /// The template, or if it has no name in it, its whole text as a name.
    pub fn or_field(&self) -> Self {
        match &self.0[..] {
            [Piece::Text(name)] => Self::field(name.trim()),
            _ => self.clone(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Field(name) => Some(&**name),
            Piece::Text(_) => None,
        })
    }

    /// The text around the names.
    pub fn fixed_text(&self) -> String {
        self.fill(|_| Ok(None)).map(|text| text.0.concat()).unwrap_or_default()
    }

    /// Fails unless each name is a column of the source, or one of `ours`.
    pub fn check(&self, source: &Source, ours: &[&str]) -> Result<()> {
        for name in self.names() {
            let is_ours = ours.iter().any(|ours| ours.eq_ignore_ascii_case(name));
            if !is_ours && column(source, name).is_none() {
                let mut known = Vec::from_iter(source.columns.iter().map(String::as_str).take(30));
                known.extend(ours.iter().filter(|ours| column(source, ours).is_none()));
                bail!("{} has no column `{name}`; choose from {}", source.name, known.join(", "));
            }
        }
        Ok(())
    }

    /// Puts in each name's value, which for the puzzle's number is `None`.
    pub fn fill(&self, value: impl Fn(&str) -> Result<Option<String>>) -> Result<Unnumbered> {
        let (mut done, mut text) = (Vec::new(), String::new());
        for piece in &self.0 {
            match piece {
                Piece::Text(fixed) => text += fixed,
                Piece::Field(name) => match value(name)? {
                    Some(value) => text += &value,
                    None => done.push(std::mem::take(&mut text)),
                },
            }
        }
        done.push(text);
        Ok(Unnumbered(done))
    }
}

impl FromStr for Template {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_word = text.starts_with(char::is_alphanumeric)
            && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        if is_word { Ok(Self::field(text)) } else { Self::with_braces(text) }
    }
}

impl Unnumbered {
    pub fn numbered(&self, number: u64) -> String {
        self.0.join(&number.to_string()).trim().to_owned()
    }
}

/// The first column of this name, or else the first that differs only in letter case.
pub fn column(source: &Source, name: &str) -> Option<usize> {
    let names = || source.columns.iter().map(|known| known.trim());
    let loosely = || names().position(|known| known.to_lowercase() == name.to_lowercase());
    names().position(|known| known == name).or_else(loosely)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(text: &str) -> Result<String> {
        let value = |name: &str| Ok((name != NUMBER).then(|| format!("<{{{name}}}>")));
        Ok(text.parse::<Template>()?.fill(value)?.numbered(7))
    }

    #[test]
    fn names_are_filled_once_and_doubled_braces_stay() {
        assert_eq!(filled("{number}. { day } {{x}} {number}").unwrap(), "7. <{day}> {x} 7");
        assert_eq!(filled("date").unwrap(), "<{date}>");
        assert_eq!(filled("Time: ___").unwrap(), "Time: ___");
    }

    #[test]
    fn a_stray_brace_is_refused() {
        for text in ["{date", "date}", "{}", "{a{b}", "} {a}"] {
            assert!(filled(text).is_err(), "{text}");
        }
    }
}
