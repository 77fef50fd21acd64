//! Recognises the format from the first lines, without consuming them.

use kakutei_core::{Four, Nine, Shape};

use super::collector::Collector;
use super::error::{Cause, Failure};
use super::notation::symbols::{fold, is_cell, is_comment};
use super::notation::{cells, find, is_proper};
use super::objects::{OBJECT_COLUMN, ObjectScanner};
use super::roles::{Content, Name};
use super::source::Input;
use super::table::Sample;
use super::text::{LineKind, LineScanner, TextScanner, published};
use super::tree::{Builder, TreeScanner};
use super::{Format, ReadOptions, Scanner, limits, parse_puzzle};

type Detected = (Format, Box<dyn Scanner>);

/// Finds the format and its scanner, and tells `out` the columns.
pub fn open(
    input: &mut Input,
    options: &ReadOptions,
    is_stream: bool,
    out: &mut Collector,
) -> Result<Detected, Failure> {
    if options.positions
        && let Some(found) = for_positions(input, options, is_stream, out)?
    {
        return Ok(found);
    }
    let may_be_json = matches!(options.format, None | Some(Format::Json));
    let lines = if may_be_json { first_lines(input)? } else { Vec::new() };
    let (column, is_strings) = (options.column.as_deref(), are_strings(&lines));
    let by_content = || (is_strings && column.is_none()).then_some(Format::Json).or(markup(&lines));
    let format = options.format.or_else(by_content);
    if options.published && !matches!(format, Some(Format::Json | Format::Xml)) {
        out.columns.names = published::COLUMNS.map(Into::into).into();
    }
    match format {
        Some(format @ (Format::Lines | Format::Text)) if column.is_some() => {
            Err(Cause::NoColumns(format).into())
        }
        Some(Format::Lines) => Ok((Format::Lines, Box::new(LineScanner))),
        Some(format @ (Format::Json | Format::Xml)) => {
            let is_lines = format == Format::Json && (is_strings || are_json_lines(&lines));
            let tree = Builder::new(format == Format::Xml, is_lines, column);
            Ok((format, Box::new(TreeScanner::open(input, tree, out))))
        }
        _ => {
            let (end, is_list) = survey(input, &mut out.has_nine)?;
            let is_demanded = format == Some(Format::Csv) || column.is_some();
            if format != Some(Format::Text) && end > 0 {
                let sample = Sample::best(input, end, is_demanded)?;
                if is_demanded || sample.is_table() {
                    let (scanner, columns) = sample.into_scanner(column)?;
                    out.columns = columns;
                    return Ok((Format::Csv, Box::new(scanner)));
                }
            }
            Ok((Format::Text, Box::new(TextScanner::new(is_list))))
        }
    }
}

/// The scanner for objects, or for a stream that starts with a bare puzzle: its writer may be waiting
/// for an answer, so the first record alone decides.
fn for_positions(
    input: &mut Input,
    options: &ReadOptions,
    is_stream: bool,
    out: &mut Collector,
) -> Result<Option<Detected>, Failure> {
    let (column, every_line) = (options.column.as_deref(), is_stream && options.every_line);
    let mut objects = None;
    if matches!(options.format, None | Some(Format::Json)) {
        objects = ObjectScanner::open(input, column, every_line)?.map(|it| (Format::Json, it));
    }
    let may_be_bare = is_stream && column.is_none() && options.format.is_none();
    if objects.is_none() && may_be_bare && starts_with_bare_puzzle(input)? {
        if !every_line {
            out.is_eager = true;
            return Ok(Some((Format::Text, Box::new(TextScanner::new(true)))));
        }
        objects = Some((Format::Lines, ObjectScanner::for_lines()));
    }
    Ok(objects.map(|(format, scanner)| {
        out.columns.names = vec![OBJECT_COLUMN.into()];
        (format, Box::new(scanner) as _)
    }))
}

/// Whether the first line is a puzzle, sound or damaged, and nothing else.
fn starts_with_bare_puzzle(input: &mut Input) -> Result<bool, Failure> {
    // Minified markup may be longer than any line of text.
    if !input.byte_at(0)?.is_some_and(is_cell) {
        return Ok(false);
    }
    let Some(end) = input.line_at(0)? else { return Ok(false) };
    let line = input.rest()[..end.text].trim_end();
    Ok(match LineKind::classify(0, line) {
        LineKind::Puzzles(found) => found[0].puzzle == line && !line.contains([',', ';', '\t']),
        // Sixteen cells may also be the first row of a larger grid.
        _ => line.len() == Four::CELLS && parse_puzzle(line).is_ok_and(|it| is_proper(&it)),
    })
}

/// Where the first records of a text or a table end, and whether they are one-line puzzles from the
/// start, with few other lines.
fn survey(input: &mut Input, has_nine: &mut bool) -> Result<(usize, bool), Failure> {
    let (mut end, mut has_title) = (0, false);
    let (mut puzzles, mut plain, mut rows, mut prose) = (0, 0, 0, 0);
    // Two bare lines settle it, so that a slow pipe is not kept waiting.
    while !(plain == 2 && puzzles + rows + prose == 2)
        && puzzles + rows / 4 < limits::SAMPLE_RECORDS
        && end < limits::SAMPLE_BYTES
        && let Some(line) = input.line_at(end)?
    {
        let text = fold(&input.rest()[end..line.text]);
        match LineKind::classify(0, &text) {
            LineKind::Puzzles(found) => {
                puzzles += 1;
                plain += usize::from(cells::plain(text.as_bytes()).is_some());
                *has_nine |= found.iter().any(|it| it.puzzle.len() == Nine::CELLS);
            }
            LineKind::Row(row) if row.width == 16 => puzzles += 1,
            LineKind::Row(_) => rows += 1,
            LineKind::Prose if text.trim().parse::<u64>().is_err() => {
                has_title |= puzzles == 0;
                prose += 1;
            }
            _ => {}
        }
        end = line.next;
    }
    Ok((end, !has_title && prose < puzzles))
}

/// The first lines that are not empty or comments, trimmed; only one, unless it may start JSON.
fn first_lines(input: &mut Input) -> Result<Vec<String>, Failure> {
    let (mut lines, mut start) = (Vec::<String>::new(), 0);
    while lines.first().is_none_or(|first| first.starts_with(['[', '{', '"']) || first == "null")
        && lines.len() < limits::SAMPLE_RECORDS
        && start < limits::OPEN_JSON
    {
        let end = match input.line_at(start) {
            // Minified markup may be longer than any line of text.
            Err(Failure { cause: Cause::TooLong(_), .. }) => {
                lines.push(input.rest()[start..].trim_start().chars().take(1000).collect());
                break;
            }
            outcome => outcome?,
        };
        let Some(end) = end else { break };
        let line = input.rest()[start..end.text].trim();
        lines.extend((!line.is_empty() && !is_comment(line)).then(|| line.into()));
        start = end.next;
    }
    Ok(lines)
}

fn markup(lines: &[String]) -> Option<Format> {
    let line = lines.first()?;
    let inner = line.get(1..)?.trim_start();
    let is_json = match line.as_bytes()[0] {
        b'<' => {
            let is_page = |start| line.to_lowercase().starts_with(start);
            let is_tag = inner.starts_with(|c: char| c.is_alphabetic() || matches!(c, '?' | '!'));
            let is_xml = is_tag && !["<!doctype html", "<html", "<pre"].into_iter().any(is_page);
            return is_xml.then_some(Format::Xml);
        }
        b'/' => line.starts_with("/*"),
        // An object starts with a key, where an initialiser in C has cells or rows.
        b'{' => {
            let text = lines.concat();
            let first = text[1..].split([',', '}']).next()?.trim();
            let after_string = text.split('"').nth(2).unwrap_or("").trim_start();
            first.is_empty() || first.contains(':') || after_string.starts_with(':')
        }
        b'[' if inner.is_empty() || inner.starts_with(['"', '\'', '{', '[', '}', ']']) => true,
        // Cells in brackets are free text if they end on this line: a row, or a whole puzzle.
        b'[' if !line.contains(']') && find::puzzle_words(line).is_empty() => true,
        // A list of strings may start with `null` or a number.
        b'[' => {
            inner.starts_with(|c: char| "ntf-".contains(c) || c.is_ascii_digit())
                && inner.contains('"')
                && !inner.trim_end_matches(']').contains("] ")
        }
        _ => false,
    };
    is_json.then_some(Format::Json)
}

/// Whether lines are each a string or `null`, with a puzzle among them and no column's name above.
fn are_strings(lines: &[String]) -> bool {
    let string = |line: &String| serde_json::from_str(line).ok().map(Option::unwrap_or_default);
    let strings: Vec<String> = lines.iter().map(string).collect::<Option<_>>().unwrap_or_default();
    let is_name = |text: &str| {
        Name::of(text) != Name::Unknown
            || text.contains(char::is_lowercase) && Content::of(text) == Content::Other
    };
    strings.iter().any(|text| text.len() >= find::LONG_RUN && Content::of(text) == Content::Open)
        && !is_name(&strings[0])
}

/// Whether there are several lines, and the first is a whole value or, in case that is broken, the
/// second is.
fn are_json_lines(lines: &[String]) -> bool {
    let is_whole = |line: &str| {
        let is_balanced = line.matches(['{', '[']).count() == line.matches(['}', ']']).count();
        line.starts_with(['{', '['])
            && line.ends_with(['}', ']'])
            && (is_balanced || serde_json::from_str::<serde_json::Value>(line).is_ok())
    };
    let [first, second, rest @ ..] = lines else { return false };
    let is_closed = rest.first().is_some_and(|third| third.starts_with([']', '}', ',']));
    is_whole(first) || first.starts_with('{') && is_whole(second) && !is_closed
}
