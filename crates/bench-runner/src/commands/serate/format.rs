//! serate's `--format`.

use std::io::Write;
use std::time::Duration;

use kakutei_techniques::Rating;

/// What the tokens of one output line stand for.
pub struct Values<'a> {
    /// ER, EP and ED.
    pub ratings: [Rating; 3],
    pub line: &'a [u8],
    pub number: u64,
    pub time: Duration,
}

enum Part {
    Letter(char),
    /// An index into [`Values::ratings`].
    Rating(usize),
    Line,
    Number,
    Time,
}

pub struct LineFormat(Vec<Part>);

impl LineFormat {
    /// Any text is a format: an unknown token prints as `%`.
    pub fn new(format: &str) -> Self {
        let (mut parts, mut letters) = (Vec::new(), format.chars());
        while let Some(letter) = letters.next() {
            parts.push(match (letter == '%').then(|| letters.next()).flatten() {
                Some('r') => Part::Rating(0),
                Some('p') => Part::Rating(1),
                Some('d') => Part::Rating(2),
                Some('g') => Part::Line,
                Some('n') => Part::Number,
                Some('e') => Part::Time,
                _ => Part::Letter(letter),
            });
        }
        Self(parts)
    }

    pub fn write(&self, values: &Values<'_>, out: &mut Vec<u8>) {
        for part in &self.0 {
            let written = match *part {
                Part::Letter(letter) => out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
                Part::Rating(index) => write!(out, "{}", values.ratings[index]),
                Part::Line => out.write_all(values.line),
                Part::Number => write!(out, "{}", values.number),
                Part::Time => out.write_all(time_text(values.time).as_bytes()),
            };
            written.expect("a vector takes any bytes");
        }
        out.push(b'\n');
    }
}

/// The two largest units, truncated.
fn time_text(time: Duration) -> String {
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

    #[test]
    fn tokens_are_replaced_as_serate_does() {
        let ratings = [119, 12, 0].map(Rating::from_tenths);
        let values =
            Values { ratings, line: b"1.3 x", number: 7, time: Duration::from_millis(3079) };
        let mut out = Vec::new();
        LineFormat::new(r"%n: %g ED=%r/%p/%d é\t%e %% %x %%r %").write(&values, &mut out);
        assert_eq!(str::from_utf8(&out), Ok("7: 1.3 x ED=11.9/1.2/0.0 é\\t3.07s % % %r %\n"));
    }

    #[test]
    fn long_times_show_two_units() {
        let texts = [59, 125, 3779, 100_799].map(|seconds| time_text(Duration::from_secs(seconds)));
        assert_eq!(texts, ["59.00s", "2m05s", "1h02m", "1d03h"]);
    }
}
