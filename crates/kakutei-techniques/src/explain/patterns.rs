//! Words for the patterns that players name: finned fish, strong links, colours and the like.

use kakutei_core::{Board, Cell, CellSet, Digit, DigitSet, House, HouseKind, Shape};

use super::words::{all_of, and, houses, joined, or};
use crate::StrongLink;

pub(super) fn complex_fish<S: Shape>(
    digit: Digit,
    [base, cover]: [&[House<S>]; 2],
    fins: CellSet<S>,
    victims: CellSet<S>,
) -> String {
    let confined =
        format!("In {}, the digit {digit} can only go in {}", houses(base), houses(cover));
    let supplied = format!("{} each get their {digit} from {}", houses(cover), houses(base));
    let is_in_base = |cell| base.iter().any(|house| house.cells().contains(cell));
    let crossing = match victims.into_iter().any(is_in_base) {
        true => ", and no two from the same cell",
        false => "",
    };
    let (noun, any, every) = match fins.len() {
        0 => return format!("{confined}. So {supplied}{crossing}."),
        1 => ("fin", "the fin", "the fin"),
        _ => ("fins", "a fin", "every fin"),
    };
    format!(
        "{confined}, or in the {noun} {}. Either {any} is {digit}, or {supplied}{crossing}. A \
         cell there that sees {every} is ruled out either way.",
        and(fins)
    )
}

pub(super) fn strong_links<S: Shape>(links: &[StrongLink<S>]) -> String {
    let [first, .., last] = links else { return String::new() };
    let digit = first.digit;
    let goes = |link: &StrongLink<S>| {
        format!("the {digit} of {} goes in {}", link.house, or(link.ends[1]))
    };
    let next =
        |link: &StrongLink<S>| format!("That rules out {}, so {}.", and(link.ends[0]), goes(link));
    let ends = first.ends[0] | last.ends[1];
    format!(
        "Unless {} is {digit}, {}. {} One of {} is always {digit}, so no cell that sees {} can be.",
        or(first.ends[0]),
        goes(first),
        joined(links[1..].iter().map(next), " "),
        and(ends),
        all_of(ends.len()),
    )
}

pub(super) fn w_wing<S: Shape>(
    board: &Board<S>,
    [first, second]: [Cell<S>; 2],
    StrongLink { digit, house, ends }: StrongLink<S>,
) -> String {
    let digits = board.candidates(first);
    format!(
        "{first} and {second} can only be {}. The {digit} of {house} must go in {}, which sees \
         {first}, or in {}, which sees {second}. One of the two is always {}, so no cell that sees \
         both can be.",
        or(digits),
        or(ends[0]),
        or(ends[1]),
        digits - digit.into(),
    )
}

/// The name of a set or a colour, by its number from 0.
pub(super) fn letter(number: usize) -> char {
    char::from(b'A' + (number % 26) as u8)
}

fn color_letter(cluster: usize, color: usize) -> char {
    letter(2 * cluster + color)
}

pub(super) fn colors<S: Shape>(
    digit: Digit,
    clusters: &[[CellSet<S>; 2]],
    victims: CellSet<S>,
) -> String {
    let painted = clusters.iter().enumerate().map(|(cluster, &[first, second])| {
        let [one, other] = [0, 1].map(|color| color_letter(cluster, color));
        format!("{one} for {}; {other} for {}", and(first), and(second))
    });
    let (rule, result) = match *clusters {
        [own, other] => (
            "Either A or B marks the true ones, and either C or D.",
            multi_colors(own, other, victims),
        ),
        _ => ("Either A or B marks the true ones.", simple_colors(clusters[0], victims)),
    };
    format!(
        "Wherever a house has just two places for {digit}, give them opposite colours: {}. {rule} \
         {result}",
        joined(painted, ". Likewise "),
    )
}

/// `r1c2 sees r1c7`, for the first of these cells that sees one of those.
fn sighting<S: Shape>(mut these: CellSet<S>, those: CellSet<S>) -> Option<String> {
    these.find_map(|cell| Some(format!("{cell} sees {}", (cell.peers() & those).first()?)))
}

fn seeing_any<S: Shape>(cells: CellSet<S>) -> CellSet<S> {
    cells.fold(CellSet::empty(), |seeing, cell| seeing | cell.peers())
}

fn simple_colors<S: Shape>(colors: [CellSet<S>; 2], victims: CellSet<S>) -> String {
    let wrapped = colors.iter().position(|&color| color == victims);
    match wrapped.zip(sighting(victims, victims)) {
        Some((color, clash)) => format!("It is not {}, because {clash}.", color_letter(0, color)),
        None => "A cell that sees both colours is ruled out either way.".into(),
    }
}

fn multi_colors<S: Shape>(
    own: [CellSet<S>; 2],
    other: [CellSet<S>; 2],
    victims: CellSet<S>,
) -> String {
    if let Some(color) = own.iter().position(|&color| color == victims)
        && let [Some(first), Some(second)] = other.map(|cells| sighting(victims, cells))
    {
        return format!(
            "{} can go with neither, because {first} and {second}.",
            color_letter(0, color)
        );
    }
    let case = |(this, that): (usize, usize)| {
        let clash = sighting(own[this], other[that])?;
        (victims & seeing_any(own[this ^ 1]) & seeing_any(other[that ^ 1])).first()?;
        Some(format!(
            "{clash}, so {} and {} are not both true, which rules out a cell that sees {} and {}.",
            color_letter(0, this),
            color_letter(1, that),
            color_letter(0, this ^ 1),
            color_letter(1, that ^ 1),
        ))
    };
    joined([(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(case), " ")
}

pub(super) fn sue_de_coq<S: Shape>(
    board: &Board<S>,
    core: CellSet<S>,
    [(line, in_line), (boxed, in_box)]: [(House<S>, CellSet<S>); 2],
) -> String {
    let digits = |cells| digits_of(board, cells);
    let inner = digits(core) - digits(in_line | in_box);
    let in_both = if inner.is_empty() {
        String::new()
    } else {
        format!(", and {} once where they meet", and(inner))
    };
    format!(
        "{} lie where {line} meets {boxed}. Add {} from the {} and {} from the box. These {} cells \
         can hold {} once in the {}, and {} once in the box{in_both}. That is only just enough, so \
         they use up every one of these digits.",
        and(core),
        and(in_line),
        line.kind(),
        and(in_box),
        (core | in_line | in_box).len(),
        and(digits(in_line)),
        line.kind(),
        and(digits(in_box)),
    )
}

/// How a digit that is confined to the corners would complete a unique rectangle.
pub(super) fn hidden_rectangle<S: Shape>(
    digits: DigitSet,
    confined: Digit,
    lines: &[House<S>],
    victims: CellSet<S>,
) -> String {
    let other = digits - confined.into();
    let rows = lines.iter().filter(|line| line.kind() == HouseKind::Row).count();
    let completion = match rows {
        1 => format!(
            "{} were {other}, the corners beside it would be {confined}, and the last {other}",
            or(victims)
        ),
        _ => format!(
            "{} were {confined}, so would the opposite corner be, and the other two would be {other}",
            or(victims)
        ),
    };
    format!(
        "In {}, the digit {confined} can only go in these corners. If {completion}.",
        houses(lines)
    )
}

pub(super) fn remote_pair<S: Shape>(board: &Board<S>, cells: &[Cell<S>]) -> String {
    format!(
        "{} can only be {}, and each sees the next, so the two digits alternate along them. A cell \
         that sees one at an odd place in this list and one at an even place sees both digits.",
        and(cells),
        or(board.candidates(cells[0])),
    )
}

pub(super) fn almost_locked_sets<S: Shape>(
    board: &Board<S>,
    sets: &[CellSet<S>],
    links: &[DigitSet],
    removed: DigitSet,
) -> String {
    let set = |(number, &cells): (usize, &CellSet<S>)| {
        format!("{} is {}, with {}", letter(number), and(cells), and(digits_of(board, cells)))
    };
    let link = |(number, &digits): (usize, &DigitSet)| {
        format!("{} for {} and {}", and(digits), letter(number), letter(number + 1))
    };
    let result = match links {
        [both] if both.len() > 1 => "So each set holds one of the links and all its other digits, \
                                     which rules out a cell that sees every place for such a digit."
            .into(),
        _ => format!(
            "So A or {} goes without its link and holds {}, which rules out a cell that sees every \
             place for {} in both.",
            letter(links.len()),
            and(removed),
            if removed.len() == 1 { "it" } else { "one of them" },
        ),
    };
    format!(
        "These sets have one digit more than they have cells, so each can go without only one: {}. \
         Two sets cannot both hold a linking digit, whose places in them all see each other: {}. \
         {result}",
        joined(sets.iter().enumerate().map(set), "; "),
        joined(links.iter().enumerate().map(link), "; "),
    )
}

fn digits_of<S: Shape>(board: &Board<S>, cells: CellSet<S>) -> DigitSet {
    cells.flat_map(|cell| board.candidates(cell)).collect()
}
