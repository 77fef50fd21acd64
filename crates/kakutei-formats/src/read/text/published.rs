//! The rating and the name that a forum line gives its puzzle.

/// The columns that [`fields`] fills.
pub const COLUMNS: [&str; 4] = ["published_er", "published_ep", "published_ed", "name"];

/// Reads what follows a puzzle on its line, such as `ED=9.0/1.2/1.2 name`.
pub fn fields(rest: &str) -> [&str; 4] {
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
