//! Reading back the reports that `rate`, `solve` and `generate` wrote.

use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use kakutei_techniques::{Assessment, Rating, Scale, Status};

use crate::column::Column;
use crate::column_names::own_column;
use crate::record::{Record, Source};

/// The one number by which a scale orders puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Difficulty {
    Rating(Rating),
    Score(u32),
}

impl Difficulty {
    pub fn of(rated: &Assessment) -> Option<Self> {
        rated.er.map(Self::Rating).or(rated.score.map(Self::Score))
    }
}

impl Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rating(rating) => rating.fmt(f),
            Self::Score(score) => score.fmt(f),
        }
    }
}

/// The place of one of our columns in an input, if it is there.
#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct Field(pub Option<usize>);

impl Field {
    fn within(names: &[String], range: Range<usize>, name: &str) -> Self {
        Self(own_column(&names[range.clone()], name).map(|place| range.start + place))
    }

    pub fn named(source: &Source, name: &str) -> Self {
        Self(own_column(&source.columns, name))
    }

    /// The column of this name, or else the one that a forum line's published value fills.
    pub fn or_published(source: &Source, name: &str) -> Self {
        Self(
            Self::named(source, name)
                .0
                .or_else(|| Self::named(source, &format!("published_{name}")).0),
        )
    }

    /// A row's text; empty where the input lacks the column.
    #[inline]
    pub fn text(self, record: Record<'_>) -> &str {
        self.0.and_then(|place| record.field(place)).unwrap_or("").trim_ascii()
    }

    pub fn parse<T: FromStr<Err: Display>>(self, record: Record<'_>) -> Result<Option<T>, String> {
        match self.text(record) {
            "" => Ok(None),
            // A spreadsheet may have saved a rating with a decimal comma.
            text => (text.parse().or_else(|_| text.replace(',', ".").parse()))
                .map(Some)
                .map_err(|error: T::Err| error.to_string()),
        }
    }
}

/// Where our columns stand in an input.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct RatedColumns {
    pub grade: Field,
    pub time: Field,
    /// Those of the commands whose verdict still holds, the latest first. There is at least one.
    statuses: Vec<StatusColumns>,
    /// The number of columns before the first of ours.
    pub foreign: usize,
}

/// The verdict of one command.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct StatusColumns {
    pub status: Field,
    pub file: Field,
    pub line: Field,
    pub reason: Field,
}

/// The columns of one scale.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct RatingColumns {
    pub scale: Scale,
    er: Field,
    ep: Field,
    ed: Field,
    level: Field,
    score: Field,
    pub technique: Field,
}

impl RatedColumns {
    pub fn of(source: &Source) -> Self {
        let (names, field) = (&source.columns, |column: Column| Field::named(source, &column.name));
        let ratings = RatingColumns::all(source);
        // `dedupe` and `canon` do not solve, so their `ok` does not overrule the command before.
        let results = ratings.iter().filter_map(RatingColumns::place).max();
        let results = results.or(field(Column::SOLUTION).0).unwrap_or(0);
        let mut statuses = vec![StatusColumns::within(names, 0..names.len())];
        while let Some(end) = statuses[statuses.len() - 1].status.0.filter(|&end| end > results)
            && let Some(start) = own_column(&names[..end], &Column::STATUS.name)
        {
            statuses.push(StatusColumns::within(names, start..end));
        }

        let (grade, time) = (field(Column::GRADE), field(Column::TIME));
        let of_statuses =
            statuses.iter().flat_map(|own| [own.status, own.file, own.line, own.reason]);
        let of_ratings = ratings
            .iter()
            .flat_map(|own| [own.er, own.ep, own.ed, own.level, own.score, own.technique]);
        let ours = of_statuses.chain(of_ratings).chain([grade, time, field(Column::CLUES)]);
        let foreign = ours.filter_map(|field| field.0).min().unwrap_or(names.len());
        Self { grade, time, statuses, foreign }
    }

    pub fn has_status(&self) -> bool {
        self.statuses[0].status.0.is_some()
    }

    /// A row's status, and the columns that gave it. A row without one is `ok`.
    #[inline]
    pub fn status(&self, record: Record<'_>) -> Result<(Status, &StatusColumns), String> {
        for (age, columns) in self.statuses.iter().enumerate() {
            let name = columns.status.text(record);
            match Status::ALL.iter().find(|status| status.name() == name) {
                Some(Status::Ok) => {}
                Some(&status) => return Ok((status, columns)),
                // An earlier column of this name may be the user's own.
                None if name.is_empty() || age > 0 => {}
                None => return Err(format!("`{name}` is not a status")),
            }
        }
        Ok((Status::Ok, &self.statuses[0]))
    }
}

impl StatusColumns {
    fn within(names: &[String], range: Range<usize>) -> Self {
        let [status, file, line, reason] =
            [Column::STATUS, Column::FILE, Column::LINE, Column::REASON]
                .map(|column| Field::within(names, range.clone(), &column.name));
        Self { status, file, line, reason }
    }
}

impl RatingColumns {
    pub fn of(source: &Source, scale: Scale) -> Self {
        let [er, ep, ed, level, score, technique] =
            ["er", "ep", "ed", "level", "score", "technique"].map(|role| {
                let mut names = scale.columns().iter().map(|column| column.name);
                let name = names.find(|name| name.rsplit('_').next() == Some(role));
                name.map(|name| Field::or_published(source, name)).unwrap_or_default()
            });
        Self { scale, er, ep, ed, level, score, technique }
    }

    /// Those of each scale whose [`Difficulty`] the input has, in its order.
    pub fn all(source: &Source) -> Vec<Self> {
        let mut all = Vec::from_iter(Scale::all().map(|scale| Self::of(source, scale)));
        all.retain(|columns| columns.place().is_some());
        all.sort_by_key(Self::place);
        all
    }

    /// The column of the [`Difficulty`].
    pub fn place(&self) -> Option<usize> {
        self.er.0.or(self.score.0)
    }

    /// A row's rating, if it has one. Only its [`Difficulty`] must be readable.
    #[inline]
    pub fn read(&self, record: Record<'_>) -> Result<Option<Assessment>, String> {
        let mut rated = Assessment::default();
        rated.er = self.er.parse(record)?;
        let no_score = |_| format!("`{}` is not a score", self.score.text(record));
        rated.score = self.score.parse(record).map_err(no_score)?;
        rated.ep = self.ep.parse(record).unwrap_or_default();
        rated.ed = self.ed.parse(record).unwrap_or_default();
        rated.level = self.level.parse(record).unwrap_or_default();
        let name = Some(self.technique.text(record)).filter(|name| !name.is_empty());
        rated.technique = name.and_then(|name| self.scale.technique_named(name));
        Ok(Difficulty::of(&rated).map(|_| rated))
    }
}
