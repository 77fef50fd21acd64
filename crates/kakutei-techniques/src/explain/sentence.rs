//! Why a step holds, in words.

use kakutei_core::{Board, Cell, CellSet, Digit, DigitSet, House, HouseKind, Shape};

use super::figure::second_house;
use super::words::{self, all_of, and, crossing, houses_of, joined, or};
use super::{grouped, patterns};
use crate::{Candidate, CandidateSet, Effect, Form, Literal, Pattern, Proof, Reason, Step, Subset};

pub(super) fn sentence<S: Shape>(board: &Board<S>, step: &Step<S>) -> String {
    if let Effect::Place(placed) = step.effect
        && let Some(sentence) = placement(board, &step.pattern, placed)
    {
        return sentence;
    }
    let also = second_house(step).map(|house| format!(" The same goes for {house}."));
    let (grounds, effect) = (grounds(board, step), words::effect(&step.effect));
    format!("{grounds}{} Therefore {effect}.", also.unwrap_or_default())
}

/// Singles, and the direct steps that end in one.
fn placement<S: Shape>(
    board: &Board<S>,
    pattern: &Pattern<S>,
    Candidate { cell, digit }: Candidate<S>,
) -> Option<String> {
    let leaves = |grounds: String, house: House<S>| {
        format!("{grounds} That leaves {cell} as the only place for {digit} in {house}.")
    };
    Some(match *pattern {
        Pattern::HiddenSingle(house) if (house.cells() - board.grid().clue_cells()).len() == 1 => {
            format!("{cell} is the last empty cell of {house}, so it must be {digit}.")
        }
        Pattern::HiddenSingle(house) => {
            format!("In {house}, the only place for {digit} is {cell}.")
        }
        Pattern::NakedSingle => {
            format!("{cell} has only one candidate left, so it must be {digit}.")
        }
        Pattern::Locking { digit, source, cover, cells, single_in } => {
            leaves(locking(digit, source, cover, cells), single_in?)
        }
        Pattern::Subset(set) => leaves(subset(set), set.house),
        Pattern::BruteForce => {
            format!("No technique applies here, so {cell} is filled in from the solution: {digit}.")
        }
        _ => return None,
    })
}

/// Everything up to the step's effect.
fn grounds<S: Shape>(board: &Board<S>, step: &Step<S>) -> String {
    let gone = match step.effect {
        Effect::Place(_) => CandidateSet::default(),
        Effect::Eliminate(gone) => gone,
    };
    let (victims, removed) = (gone.cells(), gone.iter().map(|gone| gone.digit).collect());
    match step.pattern {
        Pattern::HiddenSingle(_) | Pattern::NakedSingle | Pattern::BruteForce => {
            "One option is left.".into()
        }
        Pattern::Locking { digit, source, cover, cells, .. } => {
            locking(digit, source, cover, cells)
        }
        Pattern::Subset(set) => subset(set),
        Pattern::Fish { digit, base, cells } => fish(digit, base, cells),
        Pattern::ComplexFish { digit, ref base, ref cover, fins } => {
            patterns::complex_fish(digit, [base, cover], fins, victims)
        }
        Pattern::StrongLinks(ref links) => patterns::strong_links(links),
        Pattern::Colors { digit, ref clusters } => patterns::colors(digit, clusters, victims),
        Pattern::WWing { wings, link } => patterns::w_wing(board, wings, link),
        Pattern::SueDeCoq { core, wings } => patterns::sue_de_coq(board, core, wings),
        Pattern::HiddenRectangle { cells, digits, confined, ref lines } => format!(
            "{} {}",
            deadly(cells, digits),
            patterns::hidden_rectangle(digits, confined, lines, victims)
        ),
        Pattern::AvoidableRectangle { cells, digits } => format!(
            "{} That holds although {} are filled, because they are not clues. {}",
            deadly(cells, digits),
            and(cells & board.grid().clue_cells()),
            loop_with_extras(board, digits, cells - board.grid().clue_cells(), None),
        ),
        Pattern::Wing { pivot, wings, digit } => wing(board, pivot, wings, digit),
        Pattern::UniqueLoop { cells, digits, roof, subset, confined_in } => format!(
            "{} {}",
            deadly(cells, digits),
            match confined_in {
                Some(house) => loop_with_a_confined_digit(digits - removed, removed, roof, house),
                None => loop_with_extras(board, digits, roof, subset),
            }
        ),
        Pattern::Bug { ref surplus, subset } => format!(
            "Without {}, every empty cell would have two candidates and every candidate two \
             places in each of its houses, and such a grid never has exactly one solution. {}",
            and(surplus.iter().map(|Candidate { cell, digit }| format!("the {digit} in {cell}"))),
            way_out_of_bug(board, step.technique.variant(), surplus, subset),
        ),
        Pattern::Aligned { base, .. } => format!(
            "Try every way to fill {}. Some candidates never work: each of their combinations \
             repeats a digit in a house, or takes all the candidates of a cell that sees {}.",
            and(base),
            if base.len() == 2 { "both" } else { "all three" },
        ),
        Pattern::Chain(ref proof) => chain(proof),
        Pattern::RemotePair(ref cells) => patterns::remote_pair(board, cells),
        Pattern::Aic { ref nodes, is_loop } => grouped::aic_sentence(nodes, is_loop),
        Pattern::AlmostLockedSets { ref sets, ref links } => {
            patterns::almost_locked_sets(board, sets, links, removed)
        }
        Pattern::ForcingChains { form, ref chains } => {
            grouped::forcing_sentence(board, form, chains)
        }
    }
}

fn locking<S: Shape>(digit: Digit, source: House<S>, cover: House<S>, cells: CellSet<S>) -> String {
    format!(
        "The {digit} of {source} must go in {}, so no other cell of {cover} can be {digit}.",
        or(cells)
    )
}

fn subset<S: Shape>(Subset { house, cells, digits, hidden }: Subset<S>) -> String {
    let (cells, digits) = (and(cells), and(digits));
    match hidden {
        true => format!(
            "In {house}, the digits {digits} can only go in {cells}, so nothing else fits there."
        ),
        false => format!(
            "{cells} can only hold {digits}, so between them they use up these digits in {house}."
        ),
    }
}

fn fish<S: Shape>(digit: Digit, base: HouseKind, cells: CellSet<S>) -> String {
    let cover = crossing(base);
    format!(
        "In {}, the digit {digit} can only go in {}. Each of these {cover}s must then get its \
         {digit} from one of those {base}s.",
        houses_of(cells, base),
        houses_of(cells, cover),
    )
}

fn wing<S: Shape>(board: &Board<S>, pivot: Cell<S>, wings: [Cell<S>; 2], digit: Digit) -> String {
    let options = board.candidates(pivot);
    let [first, second] = wings
        .map(|wing| format!("it is {}, {wing} is {digit}", board.candidates(wing) - digit.into()));
    let outcome = match options.contains(digit) {
        true => format!("One of the three is always {digit}, so no cell that sees all three"),
        false => format!("One of those two is always {digit}, so no cell that sees both"),
    };
    format!("{pivot} is {}. If {first}; if {second}. {outcome} can be.", or(options))
}

fn deadly<S: Shape>(cells: CellSet<S>, digits: DigitSet) -> String {
    format!(
        "If {} held only {}, the two digits could be swapped and the puzzle would have two \
         solutions.",
        and(cells),
        and(digits),
    )
}

/// Types 1 to 3.
fn loop_with_extras<S: Shape>(
    board: &Board<S>,
    digits: DigitSet,
    roof: CellSet<S>,
    subset: Option<Subset<S>>,
) -> String {
    let extras = roof.flat_map(|cell| board.candidates(cell)).collect::<DigitSet>() - digits;
    let way_out = format!("The only way out is for {} to be {}", or(roof), or(extras));
    match subset {
        None if roof.len() == 1 => format!("{way_out}."),
        None => format!("{way_out}, so no cell that sees {} can be.", all_of(roof.len())),
        Some(set) if set.hidden => format!(
            "{way_out}, so they supply at most one of {} to {}. The only other {} for these \
             digits there, {}, must supply the rest.",
            and(set.digits),
            set.house,
            if set.cells.len() == 1 { "place" } else { "places" },
            and(set.cells),
        ),
        Some(set) => format!("{way_out}. {}", completed_naked_set(set)),
    }
}

/// Type 4.
fn loop_with_a_confined_digit<S: Shape>(
    kept: DigitSet,
    removed: DigitSet,
    roof: CellSet<S>,
    house: House<S>,
) -> String {
    format!(
        "The {kept} of {house} must go in {}, so {removed} in the other cell would complete that \
         pattern.",
        or(roof),
    )
}

fn completed_naked_set<S: Shape>(set: Subset<S>) -> String {
    format!(
        "Together with {}, that cell uses up {} in {}.",
        and(set.cells),
        and(set.digits),
        set.house
    )
}

fn way_out_of_bug<S: Shape>(
    board: &Board<S>,
    variant: Option<u8>,
    surplus: &CandidateSet<S>,
    subset: Option<Subset<S>>,
) -> String {
    let cells = surplus.cells();
    let digits: DigitSet = surplus.iter().map(|candidate| candidate.digit).collect();
    let way_out = format!("The only way out is for {} to be {}", or(cells), or(digits));
    match (variant, subset) {
        (_, Some(set)) => format!("{way_out}. {}", completed_naked_set(set)),
        (Some(2), _) => format!("{way_out}, so no cell that sees {} can be.", all_of(cells.len())),
        (Some(4), _) => {
            let common =
                cells.fold(DigitSet::full::<S>(), |all, cell| all & board.candidates(cell));
            let shared = |house: &House<S>| (cells - house.cells()).is_empty();
            format!(
                "One of {} must take such an extra digit, and the other is then {}, which has no \
                 third place in {}.",
                and(cells),
                common - digits,
                joined(House::all().find(shared), ""),
            )
        }
        _ => format!("{way_out}."),
    }
}

pub(super) const LOOP: &str = "The chain closes into a loop, so either the left end of every strong \
                               link (=) is true, or the right end of every one is. A cell that sees \
                               a digit in both cases cannot have it.";

fn chain<S: Shape>(proof: &Proof<S>) -> String {
    let nodes = &proof.branches[0].nodes;
    let seeds: Vec<_> = proof.branches.iter().map(|branch| branch.nodes[0].literal).collect();
    match proof.form {
        Form::Cycle => LOOP.into(),
        Form::ForcingChain if seeds[0].on => {
            either_end(nodes[1].literal.candidate, nodes[nodes.len() - 2].literal.candidate)
        }
        Form::ForcingChain => self_defeating(seeds[0]),
        form => by_cases(form, &seeds).unwrap_or_else(|| contradiction(proof, seeds[0])),
    }
}

/// The sentence for a proof that tries every case, if it is one.
pub(super) fn by_cases<S: Shape>(form: Form<S>, seeds: &[Literal<S>]) -> Option<String> {
    let Candidate { cell, digit } = seeds[0].candidate;
    let seeds = seeds.iter().map(|seed| seed.candidate);
    let alike = "and every case leads to the same result.";
    Some(match form {
        Form::Double => {
            format!("{cell} is either {digit} or not, and both cases lead to the same result.")
        }
        Form::Cell(cell) => format!("{cell} must be {}, {alike}", or(seeds.map(|seed| seed.digit))),
        Form::Region(house, digit) => {
            format!(
                "The {digit} of {house} must go in {}, {alike}",
                or(seeds.map(|seed| seed.cell))
            )
        }
        Form::Cycle | Form::ForcingChain | Form::Contradiction => return None,
    })
}

fn either_end<S: Shape>(first: Candidate<S>, last: Candidate<S>) -> String {
    let Candidate { cell, digit } = first;
    if first == last {
        return format!("If {cell} were not {digit}, the chain would make it {digit}, so it is.");
    }
    format!(
        "If {cell} is not {digit}, the chain shows that {} is {}, so at least one of the two is true.",
        last.cell, last.digit
    )
}

pub(super) fn supposing<S: Shape>(Literal { candidate, on }: Literal<S>) -> String {
    format!("If {} were {}{}", candidate.cell, if on { "" } else { "not " }, candidate.digit)
}

fn self_defeating<S: Shape>(seed: Literal<S>) -> String {
    let (cell, digit) = (seed.candidate.cell, seed.candidate.digit);
    let not = if seed.on { "not " } else { "" };
    format!("{}, it would follow that {cell} is {not}{digit}.", supposing(seed))
}

/// The true end of a contradiction was the last option of a cell or house, and the false end takes it.
fn contradiction<S: Shape>(proof: &Proof<S>, seed: Literal<S>) -> String {
    let ends = proof.branches.iter().filter_map(|branch| branch.nodes.last());
    let broken = ends.filter(|end| end.literal.on).find_map(|end| {
        let Candidate { cell, digit } = end.literal.candidate;
        match end.reason {
            Reason::Cell => Some(format!("{cell} would have no candidate left")),
            Reason::House(house) => Some(format!("{house} would have no place left for {digit}")),
            Reason::Assumed | Reason::Step(_) => None,
        }
    });
    broken.map_or_else(|| self_defeating(seed), |broken| format!("{}, {broken}.", supposing(seed)))
}
