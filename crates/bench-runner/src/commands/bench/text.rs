//! The measurements as tables, for a terminal or in Markdown.

use std::time::Duration;

use super::Job;
use super::report::{Measurement, Mode, Report, Verdict};
use crate::numbers::{counted, duration, grouped};

struct Column {
    heading: &'static str,
    is_number: bool,
    cell: fn(&Measurement) -> Option<String>,
}

const fn words(heading: &'static str, cell: fn(&Measurement) -> Option<String>) -> Column {
    Column { heading, is_number: false, cell }
}

const fn number(heading: &'static str, cell: fn(&Measurement) -> Option<String>) -> Column {
    Column { heading, is_number: true, cell }
}

const JOB: Column = words("job", |m| Some(m.job.to_string()));
const THREADS: Column = number("threads", |m| m.threads.map(|threads| threads.to_string()));
const SPEED: Column = number("puzzles/s", |m| {
    let speed = m.puzzles_per_second()?;
    Some(if speed < 100.0 { format!("{speed:.2}") } else { grouped(speed.round() as u64) })
});
const EACH: Column = number("each", |m| m.puzzles_per_second().map(|speed| duration(1e6 / speed)));
const GUESSES: Column = number("guesses", |m| m.guesses_per_puzzle().map(|n| format!("{n:.2}")));

const THROUGHPUT: &[Column] = &[JOB, THREADS, SPEED, EACH, GUESSES];

const LATENCY: &[Column] = &[
    words("hardest technique", |m| Some(m.technique.clone().unwrap_or("all".into()))),
    THREADS,
    number("puzzles", |m| Some(grouped(m.puzzles as u64))),
    number("mean", |m| m.latency.as_ref().map(|latency| time(latency.mean))),
    number("p50", percentile::<0>),
    number("p90", percentile::<1>),
    number("p99", percentile::<2>),
    number("max", percentile::<3>),
    GUESSES,
];

const RACE: &[Column] = &[
    JOB,
    words("program", |m| Some(m.program.clone())),
    THREADS,
    number("time", |m| m.seconds().map(|_| time(m.time))),
    SPEED,
    number("time ratio", |m| m.ratio.map(|ratio| format!("{ratio:.2}"))),
    words("answers", answers),
];

const GATE: &[Column] = &[
    words("hardest technique", |m| Some(m.technique.clone().unwrap_or("all".into()))),
    number("puzzles", |m| Some(grouped(m.puzzles as u64))),
    words("program", |m| Some(m.program.clone())),
    number("runs", |m| Some(m.runs.to_string())),
    number("time", |m| m.seconds().map(|_| time(m.time))),
    number("time ratio", |m| m.ratio.map(|ratio| format!("{ratio:.3}"))),
    number("95% interval", |m| {
        m.interval.map(|ends| format!("{:.3} to {:.3}", ends.low, ends.high))
    }),
    words("verdict", |m| Some(m.verdict.map_or("base", Verdict::name).into())),
    words("answers", answers),
];

fn time(time: Duration) -> String {
    duration(time.as_secs_f64() * 1e6)
}

fn percentile<const INDEX: usize>(measurement: &Measurement) -> Option<String> {
    measurement.latency.as_ref().map(|latency| time(latency.percentiles[INDEX]))
}

fn answers(measurement: &Measurement) -> Option<String> {
    let Some(score) = measurement.score.filter(|_| measurement.failure.is_none()) else {
        let unchecked = measurement.is_unchecked().then(|| "unchecked: none printed".into());
        return measurement.failure.clone().or(unchecked);
    };
    let missing = measurement.unanswered()?;
    let counts = [(score.equal, "equal ours"), (score.different, "differ"), (missing, "missing")];
    let parts = counts.iter().filter(|(count, _)| *count > 0);
    Some(
        Vec::from_iter(parts.map(|(count, word)| format!("{} {word}", grouped(*count as u64))))
            .join(", "),
    )
}

/// Lays out the cells of some columns, the headings first.
type Style = fn(&[Column], Vec<Vec<String>>) -> String;

pub fn plain(report: &Report) -> String {
    heading(report).join("\n") + "\n" + &tables(report, "", aligned)
}

pub fn markdown(report: &Report) -> String {
    let verdict = if report.has_faulty_peer() { "failed" } else { "passed" };
    let facts =
        String::from_iter(heading(report).iter().map(|line| format!("- {}\n", escaped(line))));
    format!("## kakutei bench: {verdict}\n\n{facts}{}", tables(report, "### ", piped))
}

fn heading(report: &Report) -> [String; 3] {
    let Report { measurements, input, cpu, cores, backend, options } = report;
    let (version, cores) = (env!("CARGO_PKG_VERSION"), counted(*cores as u64, "core"));
    [
        format!("kakutei {version} on {cpu}, {cores}, backend {backend}"),
        format!("input: {input} ({})", counted(measurements[0].puzzles as u64, "puzzle")),
        format!("options: {options}"),
    ]
}

fn tables(report: &Report, mark: &str, style: Style) -> String {
    let (mut text, first) = (String::new(), &report.measurements[0]);
    let mut section = |title, columns: &[Column], is_shown: &dyn Fn(&Measurement) -> bool| {
        let mut rows: Vec<_> = report.measurements.iter().filter(|m| is_shown(m)).collect();
        rows.sort_by_key(|row| row.technique.is_some());
        let cells = |column: &Column| {
            let cells = rows.iter().map(|row| (column.cell)(row).unwrap_or_default());
            std::iter::once(column.heading.into()).chain(cells).collect()
        };
        if !rows.is_empty() {
            text += &format!(
                "\n{mark}{title}\n{}",
                style(columns, columns.iter().map(cells).collect())
            );
        }
    };
    // The groups of one thread count are enough to read; the rows of a file hold them all.
    let has_latency = |m: &Measurement, job| {
        m.job == job && m.latency.is_some() && (m.technique.is_none() || m.threads == first.threads)
    };
    section("Time to solve one puzzle alone", LATENCY, &|m| has_latency(m, Job::Solve));
    section("Time to rate one puzzle", &LATENCY[..LATENCY.len() - 1], &|m| {
        has_latency(m, Job::Rate)
    });
    section("Throughput in memory", THROUGHPUT, &|m| {
        m.mode == Mode::Batch && m.technique.is_none()
    });
    section("Whole processes on the same file", if report.is_gate() { GATE } else { RACE }, &|m| {
        m.mode == Mode::Process
    });
    text
}

fn piped(columns: &[Column], cells: Vec<Vec<String>>) -> String {
    let line = |row: usize| {
        String::from_iter(cells.iter().map(|column| format!("| {} ", escaped(&column[row]))))
            + "|\n"
    };
    let rule = String::from_iter(
        columns.iter().map(|column| if column.is_number { "|---:" } else { "|---" }),
    );
    format!("\n{}{rule}|\n{}", line(0), String::from_iter((1..cells[0].len()).map(line)))
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let escape = |letter: char| {
        [
            "\\`*_[]<>|&#~".contains(letter).then_some('\\'),
            Some(if letter.is_control() { ' ' } else { letter }),
        ]
    };
    text.chars().flat_map(escape).flatten().collect()
}

fn aligned(columns: &[Column], cells: Vec<Vec<String>>) -> String {
    let mut lines = vec![String::new(); cells[0].len()];
    for (column, cells) in columns.iter().zip(cells) {
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if column.is_number {
                format!("  {cell:>width$}")
            } else {
                format!("  {cell:width$}")
            };
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
