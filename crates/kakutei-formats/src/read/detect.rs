//! Recognises the format from the first lines, without consuming them.

use kakutei_core::{Nine, Shape};

use super::error::{Cause, Failure};
use super::notation::symbols::{fold, is_cell, is_comment, is_wide_cell};
use super::notation::{cells, find};
use super::roles::{Content, Name};
use super::scanner::{Columns, Scanner};
use super::source::Input;
use super::table::{Sample, TableScanner};
use super::text::{LineKind, LineScanner, TextScanner, published};
use super::tree::{Layout, TreeScanner, is_whole};
use super::{Format, ReadOptions, limits};

/// How an input is to be read.
pub struct Plan {
    pub format: Format,
    pub scanner: Box<dyn Scanner>,
    pub columns: Columns,
    /// Whether a 9x9 puzzle is among the first records.
    pub has_nine: bool,
}

impl Plan {
    fn new(format: Format, scanner: impl Scanner + 'static) -> Self {
        Self { format, scanner: Box::new(scanner), columns: Columns::default(), has_nine: false }
    }

    fn tree(format: Format, scanner: TreeScanner) -> Self {
        let (columns, has_nine) = (scanner.columns.clone(), scanner.has_nine());
        Self { columns, has_nine, ..Self::new(format, scanner) }
    }

    fn text(format: Format, scanner: impl Scanner + 'static, options: &ReadOptions) -> Self {
        let names = published::COLUMNS.into_iter().filter(|_| options.published).map(Into::into);
        let columns = Columns { names: names.collect(), ..Columns::default() };
        Self { columns, ..Self::new(format, scanner) }
    }
}

pub fn plan(input: &mut Input, options: &ReadOptions) -> Result<Plan, Failure> {
    let column = options.column.as_deref();
    let start = skip_comments(input, 0)?;
    let format = match options.format {
        Some(format) => Some(format),
        None if column.is_none() && is_string_lines(input, start)? => Some(Format::Json),
        None => markup(input, start)?,
    };
    match format {
        Some(format @ (Format::Lines | Format::Text)) if column.is_some() => {
            Err(Cause::NoColumns(format).into())
        }
        Some(Format::Lines) => {
            Ok(Plan::text(Format::Lines, LineScanner { is_published: options.published }, options))
        }
        Some(Format::Xml) => Ok(Plan::tree(Format::Xml, TreeScanner::open(input, None, column))),
        Some(Format::Json) => {
            let layout = if is_string_lines(input, start)? {
                Layout::Strings
            } else if is_json_lines(input, start)? {
                Layout::Lines
            } else {
                Layout::Document
            };
            Ok(Plan::tree(Format::Json, TreeScanner::open(input, Some(layout), column)))
        }
        _ => text_or_table(input, options),
    }
}

fn text_or_table(input: &mut Input, options: &ReadOptions) -> Result<Plan, Failure> {
    let (format, column) = (options.format, options.column.as_deref());
    let Survey { end, has_nine, is_list } = Survey::take(input)?;
    let is_demanded = format == Some(Format::Csv) || column.is_some();
    if format != Some(Format::Text) && end > 0 {
        let sample = Sample::best(input, end, is_demanded)?;
        if is_demanded || sample.is_table() {
            let (layout, columns) = sample.into_layout(column)?;
            let scanner = TableScanner::new(layout);
            return Ok(Plan { columns, has_nine, ..Plan::new(Format::Csv, scanner) });
        }
    }
    let scanner = TextScanner::new(is_list, options.published);
    Ok(Plan { has_nine, ..Plan::text(Format::Text, scanner, options) })
}

/// What the first lines hold.
struct Survey {
    /// Where they end.
    end: usize,
    has_nine: bool,
    /// Whether they are one-line puzzles from the start, with few other lines.
    is_list: bool,
}

impl Survey {
    fn take(input: &mut Input) -> Result<Self, Failure> {
        let (mut end, mut has_nine, mut has_title) = (0, false, false);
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
                    has_nine |= found.iter().any(|it| it.puzzle.len() == Nine::CELLS);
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
        Ok(Self { end, has_nine, is_list: !has_title && prose < puzzles })
    }
}

/// The offset of the first character from `start` on that is not in an empty line or a comment.
fn skip_comments(input: &mut Input, mut start: usize) -> Result<usize, Failure> {
    while start < limits::SAMPLE_BYTES
        && let Some(byte) = input.byte_at(start)?
    {
        if byte.is_ascii_whitespace() {
            start += 1;
        } else if matches!(byte, b'#' | b'/' | b'`')
            && let Some(line) = input.line_at(start)?
            && is_comment(&input.rest()[start..line.text])
        {
            start = line.next;
        } else {
            break;
        }
    }
    Ok(start)
}

/// A line, or its beginning if it is as long as minified JSON may be; and where the next starts.
fn peek_line(input: &mut Input, start: usize) -> Result<(String, Option<usize>), Failure> {
    match input.line_at(start) {
        Ok(Some(line)) => Ok((input.rest()[start..line.text].trim().into(), Some(line.next))),
        Ok(None) => Ok((String::new(), None)),
        Err(Failure { cause: Cause::TooLong(_), .. }) => {
            Ok((input.rest()[start..].chars().take(1000).chain(['…']).collect(), None))
        }
        Err(failure) => Err(failure),
    }
}

fn markup(input: &mut Input, start: usize) -> Result<Option<Format>, Failure> {
    if !matches!(input.byte_at(start)?, Some(b'<' | b'{' | b'[' | b'/' | b'"')) {
        return Ok(None);
    }
    let (line, _) = peek_line(input, start)?;
    let inner = line[1..].trim_start();
    Ok(match line.as_bytes()[0] {
        b'<' => {
            let is_page = ["<!doctype html", "<html", "<pre"]
                .iter()
                .any(|it| line.to_lowercase().starts_with(it));
            let is_tag = inner.starts_with(|c: char| c.is_alphabetic() || matches!(c, '?' | '!'));
            (is_tag && !is_page).then_some(Format::Xml)
        }
        b'/' => line.starts_with("/*").then_some(Format::Json),
        b'{' if is_initialiser(input, start)? => None,
        b'{' | b'[' if inner.is_empty() || inner.starts_with(['"', '\'', '{', '[', '}', ']']) => {
            Some(Format::Json)
        }
        b'{' => inner.contains(':').then_some(Format::Json),
        // A list that starts with `null` or a number.
        b'[' if inner.contains('"')
            && inner.starts_with(|c: char| "ntf-".contains(c) || c.is_ascii_digit())
            && !inner.trim_end_matches(']').contains("] ") =>
        {
            Some(Format::Json)
        }
        // Cells in brackets are free text if they end on this line: a row, or a whole puzzle.
        b'[' => {
            (!line.contains(']') && find::puzzle_words(&line).is_empty()).then_some(Format::Json)
        }
        _ => None,
    })
}

/// Whether braces hold cells or rows, as in C, and not the key with which a JSON object starts.
fn is_initialiser(input: &mut Input, start: usize) -> Result<bool, Failure> {
    for at in start..start + limits::SAMPLE_BYTES {
        match input.byte_at(at)? {
            Some(byte) if is_wide_cell(byte) || b"{\"' \t\r\n".contains(&byte) => {}
            Some(b',' | b'}') => return Ok(input.rest()[start..at].bytes().any(is_cell)),
            _ => break,
        }
    }
    Ok(false)
}

/// Whether the first lines are each a quoted string or `null`, with a puzzle among them and no
/// column's name above.
fn is_string_lines(input: &mut Input, mut start: usize) -> Result<bool, Failure> {
    let mut has_puzzle = false;
    for index in 0..limits::SAMPLE_RECORDS {
        match input.byte_at(start)? {
            Some(b'"' | b'n') if start < limits::SAMPLE_BYTES => {}
            Some(_) => return Ok(false),
            None => break,
        }
        let (line, Some(next)) = peek_line(input, start)? else { return Ok(false) };
        let text = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let is_name = |text: &str| {
            Name::of(text) != Name::Unknown
                || text.contains(char::is_lowercase) && Content::of(text) == Content::Other
        };
        match text {
            Some(text) if !(text.contains('"') || index == 0 && is_name(text)) => {
                has_puzzle |= text.len() >= find::LONG_RUN && Content::of(text) == Content::Open;
            }
            None if line == "null" => {}
            _ => return Ok(false),
        }
        start = skip_comments(input, next)?;
    }
    Ok(has_puzzle)
}

/// Whether there are several lines, and the first is a whole value or, in case that is broken, the
/// second is.
fn is_json_lines(input: &mut Input, start: usize) -> Result<bool, Failure> {
    let (first, Some(next)) = peek_line(input, start)? else { return Ok(false) };
    if is_whole(&first) {
        let second = skip_comments(input, next)?;
        return Ok(input.byte_at(second)?.is_some());
    }
    let (second, Some(next)) = peek_line(input, next)? else { return Ok(false) };
    let third = skip_comments(input, next)?;
    let is_closed = peek_line(input, third)?.0.starts_with([']', '}', ',']);
    Ok(first.starts_with('{') && is_whole(&second) && !is_closed)
}
