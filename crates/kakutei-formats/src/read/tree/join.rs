//! Grids that are spread over a list of cells or of rows.

use kakutei_core::Size;

use super::node::{Kind, Node};
use crate::read::notation::cells::{self, is_side};
use crate::read::notation::separated::as_cell;
use crate::read::notation::symbols::{fold, is_separator};
use crate::read::parse_puzzle;
use crate::read::roles::{Content, is_named};
use crate::read::text::Row;

const VALUE: &[&str] = &["value", "val", "v", "digit", "number", "num"];
const ROW: &[&str] = &["row", "r"];
const COLUMN: &[&str] = &["column", "col", "c"];
const POSITION: &[&str] = &["row", "r", "column", "col", "c", "x", "y", "box", "id", "index"];
const GIVEN: &[&str] = &["given", "isgiven", "fixed", "isfixed"];

/// Makes one value of a list that is a grid, sound or damaged. An XML element keeps its attributes
/// and its other children.
pub fn join_grid(node: &mut Node) {
    let entries = entries(node);
    if entries.len() < 3 {
        return;
    }
    let Some(text) = from_cells(&entries).or_else(|| from_rows(&entries)) else { return };
    let grid = Node { others: entries.len(), ..Node::value(node.line, node.key.clone(), text) };
    if !grid.has_grids() {
        return;
    }
    if node.kind == Kind::Object {
        let name = entries[0].key.clone();
        node.children.retain(|child| child.is_value() || child.key != name);
        node.children.push(grid);
        node.content = node.children.iter().map(|child| child.content).max().unwrap_or_default();
    } else {
        *node = grid;
    }
}

/// A list's entries, or the child elements that are named like the one in the middle.
fn entries(node: &Node) -> Vec<&Node> {
    if node.kind != Kind::Object {
        return node.children.iter().collect();
    }
    let middle = node.containers().nth(node.containers().count() / 2);
    node.containers().filter(|child| middle.is_some_and(|middle| middle.key == child.key)).collect()
}

fn has_name(node: &Node, names: &[&str]) -> bool {
    names.iter().any(|name| is_named(&node.key, name))
}

/// The text of a cell or a row, which may stand in an object beside its position.
fn text_of(node: &Node) -> Option<&str> {
    if node.kind != Kind::Object {
        return node.is_value().then_some(&node.text);
    }
    let mut others = node.values().filter(|member| !has_name(member, POSITION));
    let value = (node.values().find(|member| member.key == node.key))
        .or_else(|| node.values().find(|member| has_name(member, VALUE)))
        .or_else(|| others.clone().next().filter(|_| others.clone().count() == 1));
    let is_entered = node.values().any(|flag| flag.text == "false" && has_name(flag, GIVEN));
    match value {
        _ if value.map_or(Content::Other, |value| value.content) < node.content => None,
        _ if entries(node).len() > 2 => None,
        Some(value) => Some(if is_entered && value.text.len() <= 5 { "" } else { &value.text }),
        None => (is_entered || others.next().is_none()).then_some(""),
    }
}

/// The entries as cells, in the order of their rows and columns if they state them.
fn cells_of<'a>(entries: &[&'a Node]) -> Option<Vec<&'a str>> {
    let cell = |entry: &&'a Node| {
        let number = |names| entry.values().find(|it| has_name(it, names))?.text.parse::<u8>().ok();
        let text = text_of(entry).map(str::trim).filter(|text| text.len() <= 9)?;
        Some((number(ROW).zip(number(COLUMN)), as_cell(text)))
    };
    let mut cells: Vec<_> = entries.iter().map(cell).collect::<Option<_>>()?;
    if cells.iter().all(|(position, _)| position.is_some()) {
        cells.sort_by_key(|(position, _)| *position);
    }
    Some(cells.into_iter().map(|(_, cell)| cell).collect())
}

fn from_cells(entries: &[&Node]) -> Option<String> {
    let count = entries.len();
    // A list of about a grid's length is a damaged one, if its numbers are as small as cells.
    let is_near = matches!(count, 64 | 72..=90 | 144 | 240..=272 | 625);
    let cells = (is_near || Size::with_cells(count).is_some()).then(|| cells_of(entries))??;
    let is_cell = |cell: &str| cell.len() == 1 || cell.parse().is_ok_and(|n: usize| n <= count / 9);
    let is_damaged = is_near && 10 * cells.iter().filter(|cell| is_cell(cell)).count() > 9 * count;
    let has_value = count > Size::Six.cells() || cells.iter().any(|cell| *cell != ".");
    (is_damaged || has_value && cells::from_words(&cells).is_ok()).then(|| cells.join(","))
}

fn from_rows(rows: &[&Node]) -> Option<String> {
    let count = rows.len();
    let row = |row: &&Node| match text_of(row) {
        Some(text) => Some((width_of(text), text.to_owned())),
        None if row.kind != Kind::Object && row.has_grids() => None,
        None => cells_of(&entries(row)).map(|cells| (cells.len(), cells.join(","))),
    };
    let texts: Vec<_> = (count <= 27).then(|| rows.iter().map(row).collect::<Option<_>>())??;
    let is_usual = |side: usize| 2 * texts.iter().filter(|row| row.0 == side).count() > count;
    let side = (count - 2..=25).find(|&side| is_side(side) && is_usual(side))?;
    let puzzles = texts.iter().filter(|row| row.0 >= 16 && parse_puzzle(&row.1).is_ok()).count();
    let is_large = |row: &(usize, String)| row.0 >= Size::Six.cells();
    let is_word = |row: &(usize, String)| row.1.contains(|c: char| c > 'g' && c != 'x');
    if 2 * puzzles > count || texts.iter().any(is_large) || texts.iter().all(is_word) {
        return None;
    }
    let cells: Vec<_> = rows.iter().flat_map(|row| entries(row)).collect();
    let is_square = count == side && texts.iter().all(|row| row.0 == side);
    let grid = cells_of(&cells).filter(|cells| is_square && cells.len() == side * side);
    let grid = grid.and_then(|cells| cells::from_words(&cells).ok());
    // As lines of text, a faulty grid gets the same message as a drawn one.
    let lines = texts.into_iter().map(|row| row.1).collect::<Vec<_>>().join("\n");
    Some(grid.or_else(|| parse_puzzle(&lines).ok()).map_or(lines, |grid| grid.to_string()))
}

fn width_of(row: &str) -> usize {
    let length = row.chars().count();
    let is_separated = length != 9 && row.contains(is_separator);
    is_separated.then(|| Row::parse(0, &fold(row))).flatten().map_or(length, |row| row.width)
}
