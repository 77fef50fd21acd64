//! serate's `--format`, and Sukaku Explainer's formats for the start and for each step.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use kakutei_core::{Board, Cell, Digit, DigitSet, Nine};
use kakutei_techniques::{Rating, StepName};

/// serate's ER for a puzzle that it could not finish, or that is no pearl or diamond.
pub const UNRATED: Rating = Rating::from_tenths(200);

/// What the tokens of one output line stand for.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    /// ER, EP and ED. After a step, the first is the step's rating.
    pub ratings: [Rating; 3],
    pub names: [Option<StepName>; 3],
    pub line: &'a [u8],
    pub number: u64,
    pub time: Duration,
    pub board: &'a Board,
    /// The latest step, as text.
    pub step: &'a str,
}

/// Where a line is printed, which decides its tokens. All but the first are Sukaku Explainer's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Se,
    Start,
    BeforeStep,
    AfterStep,
    End,
}

impl Place {
    fn tokens(self) -> &'static str {
        match self {
            Self::Se => "rpdgne",
            Self::Start => "gitlmMn",
            Self::BeforeStep => "gitlmM",
            Self::AfterStep => "gitlmMnrRSesh",
            Self::End => "rpdRPDSTUgneitl",
        }
    }
}

#[derive(PartialEq, Eq)]
enum Part {
    Letter(char),
    /// Indices count ER, EP and ED.
    Rating(usize),
    Name(usize),
    ShortName(usize),
    Line,
    Number,
    Time,
    Grid,
    PencilMarks,
    Step,
}

/// A line with tokens, or no line.
pub struct LineFormat(Vec<Part>);

impl LineFormat {
    /// An unknown token prints as `%` in SE, and as its letter in Sukaku Explainer.
    pub fn new(format: &str, place: Place) -> Result<Self> {
        let (mut parts, mut letters) = (Vec::new(), format.chars());
        while let Some(letter) = letters.next() {
            parts.push(match (letter == '%').then(|| letters.next()).flatten() {
                Some(token) if place.tokens().contains(token) => Part::of(token)?,
                Some(unknown) if place != Place::Se => Part::Letter(unknown),
                _ => Part::Letter(letter),
            });
        }
        if place == Place::Se || !parts.is_empty() {
            parts.push(Part::Letter('\n'));
        }
        Ok(Self(parts))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn shows_grid(&self) -> bool {
        self.0.contains(&Part::Grid)
    }

    pub fn write(&self, values: &Values<'_>, out: &mut Vec<u8>) {
        for part in &self.0 {
            part.write(values, out).expect("a vector takes any bytes");
        }
    }
}

impl Part {
    fn of(token: char) -> Result<Self> {
        ensure!(token != 'h', "the token %h, a step as HTML, is not supported");
        ensure!(token != 'M', "the token %M, a drawn grid, is not supported: use %m");
        let of_rating = |tokens: &str, part: fn(usize) -> Self| tokens.find(token).map(part);
        Ok(match token {
            't' => Self::Letter('\t'),
            'l' => Self::Letter('\n'),
            'g' => Self::Line,
            'n' => Self::Number,
            'e' => Self::Time,
            'i' => Self::Grid,
            'm' => Self::PencilMarks,
            's' => Self::Step,
            _ => (of_rating("rpd", Self::Rating).or(of_rating("RPD", Self::Name)))
                .or(of_rating("STU", Self::ShortName))
                .unwrap_or(Self::Letter(token)),
        })
    }

    fn write(&self, values: &Values<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let Values { ratings, names, board, .. } = values;
        match *self {
            Self::Letter(letter) => out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            Self::Rating(index) => write!(out, "{}", ratings[index]),
            Self::Name(0) if ratings[0] == UNRATED => out.write_all(b"Beyond solver"),
            Self::ShortName(0) if ratings[0] == UNRATED => out.write_all(b"xx"),
            Self::Name(index) => {
                write!(out, "{}", names[index].map_or("No solution", StepName::full))
            }
            Self::ShortName(index) => {
                write!(out, "{}", names[index].map_or("O".into(), StepName::short))
            }
            Self::Line => out.write_all(values.line),
            Self::Number => write!(out, "{}", values.number),
            Self::Time => out.write_all(time_text(values.time).as_bytes()),
            Self::Grid => write!(out, "{}", board.grid()),
            Self::PencilMarks => out.write_all(&Vec::from_iter(pencil_marks(board))),
            Self::Step => out.write_all(values.step.as_bytes()),
        }
    }
}

/// Nine characters for each cell, a filled one having just its digit.
fn pencil_marks(board: &Board) -> impl Iterator<Item = u8> {
    Cell::all().flat_map(|cell| {
        let marks = board.grid().get(cell).map_or(board.candidates(cell), DigitSet::from);
        Digit::all::<Nine>()
            .map(move |digit| if marks.contains(digit) { b'0' + digit.value() } else { b'.' })
    })
}

/// The two largest units, truncated.
pub fn time_text(time: Duration) -> String {
    let seconds = time.as_secs();
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    match (hours / 24, hours, minutes) {
        (0, 0, 0) => format!("{seconds}.{:02}s", time.subsec_millis() / 10),
        (0, 0, _) => format!("{minutes}m{:02}s", seconds % 60),
        (0, _, _) => format!("{hours}h{:02}m", minutes % 60),
        (days, _, _) => format!("{days}d{:02}h", hours % 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: &str, place: Place) -> String {
        let board = &Board::new(&format!("12{:.<79}", "").parse().unwrap());
        let (ratings, time) = ([119, 12, 0].map(Rating::from_tenths), Duration::from_millis(3079));
        let values =
            Values { ratings, names: [None; 3], line: b"1.3 x", number: 7, time, board, step: "" };
        let mut out = Vec::new();
        LineFormat::new(format, place).unwrap().write(&values, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn tokens_are_replaced_as_serate_does() {
        let text = written(r"%n: %g ED=%r/%p/%d é\t%e %% %x %%r %R %", Place::Se);
        assert_eq!(text, "7: 1.3 x ED=11.9/1.2/0.0 é\\t3.07s % % %r % %\n");
        assert_eq!(written("", Place::Se), "\n");
    }

    #[test]
    fn each_of_sukaku_explainers_formats_has_its_own_tokens() {
        assert_eq!(
            written("%n%t%r%l%D %U %m %% %x %", Place::End),
            "7\t11.9\nNo solution O m % x %\n"
        );
        assert_eq!(written("%n %r", Place::Start), "7 r\n");
        assert!(written("%n %m", Place::BeforeStep).starts_with("n 1.........2.........3456789"));
        assert_eq!(written("", Place::End), "");
    }

    #[test]
    fn long_times_show_two_units() {
        let texts = [59, 125, 3779, 100_799].map(|seconds| time_text(Duration::from_secs(seconds)));
        assert_eq!(texts, ["59.00s", "2m05s", "1h02m", "1d03h"]);
    }
}
