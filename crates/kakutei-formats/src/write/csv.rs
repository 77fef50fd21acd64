//! CSV that is safe to open in a spreadsheet.

/// Appends one field of a CSV row, quoted if need be. With `guard_formulas`, text that a spreadsheet
/// would run gets an apostrophe before it; returns whether it did.
#[inline]
pub fn csv_field(out: &mut Vec<u8>, text: &str, guard_formulas: bool) -> bool {
    let guard = guard_formulas && looks_like_a_formula(text);
    // No early exit, so that the loop vectorises. An unquoted `#` would start a comment line.
    let is_special = |byte| matches!(byte, b',' | b'"' | b'\n' | b'\r');
    let quoted = text.bytes().fold(text.starts_with('#'), |any, byte| any | is_special(byte));
    out.extend(quoted.then_some(b'"'));
    out.extend(guard.then_some(b'\''));
    if quoted {
        let start = out.len();
        out.resize(start + 2 * text.len(), 0);
        let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
        out.truncate(start + written);
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
    guard
}

/// Signed numbers and a lone sign are safe, and must stay as they are.
fn looks_like_a_formula(text: &str) -> bool {
    let is_number = |digits: &str| {
        let starts_well = digits.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        starts_well && digits.trim_end_matches('%').replace(',', ".").parse::<f64>().is_ok()
    };
    let text = text.trim_ascii();
    match text.as_bytes() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', _, ..] => !is_number(&text[1..]),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_no_formulas() {
        for safe in ["", "-", "-3", "+0.5", "-1,5", "-2e-3", "-5%", "a=b", "'=1"] {
            assert!(!looks_like_a_formula(safe), "{safe}");
        }
        for formula in ["=1", "@SUM(A1)", "-2+3", "+cmd", "\t=1", "--1", "-inf"] {
            assert!(looks_like_a_formula(formula), "{formula}");
        }
    }
}
