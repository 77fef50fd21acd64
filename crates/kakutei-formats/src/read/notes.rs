//! What a user should be told of an input that was read.

/// What was passed over. A pair starts with the first line on which it happened.
#[derive(Default)]
pub struct Notes {
    /// Lines of prose or titles.
    pub skipped: u64,
    /// The grids that are neither a record's puzzle nor its solution.
    pub unread: Option<(u64, u64)>,
    /// The first JSON key that has no column.
    pub late_key: Option<(u64, String)>,
    /// The sheets or arrays in which no puzzle was found.
    pub tables: Vec<String>,
}

impl Notes {
    #[inline]
    pub fn add_unread(&mut self, line: u64, grids: u64) {
        if grids > 0 {
            self.unread.get_or_insert((line, 0)).1 += grids;
        }
    }

    pub fn messages(&self) -> impl Iterator<Item = String> {
        let plural = |count| if count == 1 { "" } else { "s" };
        let skipped = (self.skipped > 0).then(|| {
            format!("{} line{} of other text skipped", self.skipped, plural(self.skipped))
        });
        let unread = self.unread.map(|(line, count)| {
            let grids = format!("{count} other grid{}", plural(count));
            format!("{grids} not read as puzzles, from line {line} on; --column chooses which are")
        });
        let late_key = self.late_key.as_ref().map(|(line, key)| {
            format!("line {line}: `{key:.40}` and any other new keys are not passed through")
        });
        let tables = (!self.tables.is_empty())
            .then(|| format!("passed over, with no puzzles: {:.200}", self.tables.join(", ")));
        [skipped, unread, late_key, tables].into_iter().flatten()
    }
}
