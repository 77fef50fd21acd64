//! The rating and the name that a forum line gives its puzzle.

use crate::read::collector::Collector;
use crate::read::notation::find::{Found, offset_in};

/// The only columns that text has, and only on request.
pub const COLUMNS: [&str; 4] = ["published_er", "published_ep", "published_ed", "name"];

/// Gives the last record what follows the grids on its line, as it was written if that can be found.
pub fn keep(raw: &str, folded: &str, found: &[Found<'_>], out: &mut Collector) {
    if !out.columns.names.is_empty() {
        let grids = found.iter().flat_map(|it| [Some(it.puzzle), it.solution]).flatten();
        let last = grids.max_by_key(|grid| offset_in(folded, grid)).unwrap_or_default();
        let rest = raw.split_once(last).or_else(|| folded.split_once(last));
        out.set_fields(fields(rest.map_or("", |(_, rest)| rest)));
    }
}

/// Reads what follows a puzzle on its line, such as `ED=9.0/1.2/1.2 name`.
fn fields(rest: &str) -> [&str; 4] {
    let is_mark = |c: char| c.is_whitespace() || "#/;,|\"".contains(c);
    let rating = rest.split(|c| c != '/' && is_mark(c)).find_map(|word| {
        let numbers = word.strip_prefix("ED=").unwrap_or(word).split('/');
        let numbers: [&str; 3] = numbers.collect::<Vec<_>>().try_into().ok()?;
        let is_rating = |number: &&str| number.contains('.') && number.parse::<f32>().is_ok();
        numbers.iter().all(is_rating).then_some((word, numbers))
    });
    let [er, ep, ed] = rating.map_or([""; 3], |(_, numbers)| numbers);
    let (before, after) = rating.and_then(|(word, _)| rest.split_once(word)).unwrap_or((rest, ""));
    let [before, after] = [before, after].map(|name| name.trim_matches(is_mark));
    let name = if after.is_empty() { before } else { after };
    [er, ep, ed, name.strip_prefix("- ").unwrap_or(name)]
}
