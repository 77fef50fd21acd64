//! What single characters mean.

use std::borrow::Cow;

/// The characters that stand for an empty cell. It has no branch, so that loops over it vectorise.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    b".0-_*xX".iter().fold(false, |found, &blank| found | (byte == blank))
}

/// The characters that stand for an empty cell in a grid that has no usual blanks.
#[inline]
pub fn is_rare_blank(byte: u8) -> bool {
    (byte == b'?') | (byte == b'+')
}

/// A digit of a board up to 9x9, or a blank.
#[inline]
pub fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | is_blank(byte) | is_rare_blank(byte)
}

/// A digit of any board, or a blank.
pub fn is_wide_cell(byte: u8) -> bool {
    is_cell(byte) || matches!(byte, b'A'..=b'G' | b'a'..=b'g')
}

/// The characters that stand between cells, or between a puzzle and other text.
pub fn is_separator(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t' | ',' | ';' | ':' | '|' | '/' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}'
    )
}

/// Whether a trimmed line is a comment, or the fence of a Markdown code block.
pub fn is_comment(line: &str) -> bool {
    line.starts_with('#') && leading_error(line).is_none()
        || line.starts_with("//")
        || line.starts_with("```")
}

/// The error value of a spreadsheet's formula with which a text starts, if it does.
pub fn leading_error(text: &str) -> Option<&str> {
    const ERRORS: &str = "#N/A #VALUE! #REF! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! \
                          #NV #WERT! #BEZUG! #ZAHL! #VALEUR! #NOM?";
    let word = text.split([' ', '\t', ',', ';', '|']).next().filter(|_| text.starts_with('#'))?;
    ERRORS.split(' ').any(|error| error == word).then_some(word)
}

/// Whether a field is empty, or what R, pandas, SQL or a spreadsheet write for no value.
#[inline]
pub fn is_missing(field: &str) -> bool {
    const WORDS: [&str; 9] = ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n"];
    let field = field.trim_ascii();
    field.len() <= 4 && WORDS.iter().any(|word| word.eq_ignore_ascii_case(field))
}

/// Whether a folded line only draws a border.
pub fn is_rule(line: &str) -> bool {
    line.contains(['-', '=', '_', '~', '+', '*'])
        && line.chars().all(|character| "-=_~+*|!:.,'`^> \t".contains(character))
}

/// Whether a word is a date or a time of day, which has as many digits and dashes as a row.
pub fn is_timestamp(word: &str) -> bool {
    const FORMS: &str = "9999-99-99 99-99-9999 9999.99.99 99.99.9999 9999/99/99 99/99/9999 9/99/9999 \
                         99/9/9999 9/9/9999 99:99:99 9:99:99 99999999T";
    let form =
        |length| word.bytes().take(length).map(|b| if b.is_ascii_digit() { b'9' } else { b });
    (7..48).contains(&word.len())
        && word.starts_with(|c: char| c.is_ascii_digit())
        && FORMS.split(' ').any(|it| {
            form(it.len()).eq(it.bytes())
                && (it.contains([':', 'T']) || !word[it.len()..].bytes().take(1).any(is_wide_cell))
        })
}

/// The ASCII like of a full-width character.
pub fn narrow(character: char) -> char {
    if matches!(character, '！'..='～') {
        char::from((character as u32 - 0xFEE0) as u8)
    } else {
        character
    }
}

/// Replaces full-width forms, box drawing and typographic dots and dashes by their ASCII likes.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.trim_end_matches('\x1A').into();
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        folded.push(match character {
            '\u{FEFF}' | '\u{200B}' => continue,
            '…' => {
                folded.push_str("...");
                continue;
            }
            '・' | '･' | '·' | '•' | '∙' | '⋅' | '。' | '□' | '○' | '〇' => '.',
            'ー' | '−' | '‐'..='―' => '-',
            '×' => 'x',
            '、' => ',',
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
            '─'..='╿' => '=',
            _ if character.is_whitespace() && !character.is_ascii() => ' ',
            _ => narrow(character),
        });
    }
    folded.into()
}
