//! HoDoKu's default table.

use super::chains;
use super::rules::{
    avoidable, colors, fish, rectangles, shared, singles, strong_links, sue_de_coq, w_wing,
};
use super::search::Finder;
use crate::Level::{self, Easy, Extreme, Hard, Medium, Unfair};
use crate::Technique as T;

/// One search. It gives all its steps the same level and score, whatever their names.
pub(super) struct Row {
    pub level: Level,
    pub score: u32,
    pub find: Finder,
    pub techniques: &'static [T],
}

const fn row(level: Level, score: u32, find: Finder, techniques: &'static [T]) -> Row {
    Row { level, score, find, techniques }
}

/// The number of rows at the top that are singles.
pub(super) const SINGLES: usize = 3;

/// The first of the rows at the bottom that are forcing nets and brute force.
pub(super) const LAST_RESORTS: usize = 55;

/// The rows, in the order in which they are tried.
#[rustfmt::skip]
pub(super) static ROWS: [Row; 57] = [
    row(Easy, 4, |search, sink| singles::full_house(search.position, sink), &[T::FULL_HOUSE]),
    row(Easy, 4, |search, sink| singles::naked(search.position, sink), &[T::NAKED_SINGLE]),
    row(Easy, 14, |search, sink| singles::hidden(search.position, sink), &[T::HIDDEN_SINGLE]),
    row(Medium, 40, shared::locked_subset::<2>, &[T::LOCKED_PAIR]),
    row(Medium, 60, shared::locked_subset::<3>, &[T::LOCKED_TRIPLE]),
    row(Medium, 50, shared::pointing, &[T::POINTING]),
    row(Medium, 50, shared::claiming, &[T::CLAIMING]),
    row(Medium, 60, shared::naked_subset::<2>, &[T::NAKED_PAIR]),
    row(Medium, 80, shared::naked_subset::<3>, &[T::NAKED_TRIPLET]),
    row(Medium, 70, shared::hidden_subset::<2>, &[T::HIDDEN_PAIR]),
    row(Medium, 100, shared::hidden_subset::<3>, &[T::HIDDEN_TRIPLET]),
    row(Hard, 120, shared::naked_subset::<4>, &[T::NAKED_QUAD]),
    row(Hard, 150, shared::hidden_subset::<4>, &[T::HIDDEN_QUAD]),
    row(Hard, 140, shared::basic_fish::<2>, &[T::X_WING]),
    row(Hard, 150, shared::basic_fish::<3>, &[T::SWORDFISH]),
    row(Hard, 160, shared::basic_fish::<4>, &[T::JELLYFISH]),
    row(Hard, 110, chains::remote_pair, &[T::REMOTE_PAIR]),
    row(Hard, 100, shared::bug, &[T::bug(1)]),
    row(Hard, 130, strong_links::skyscraper, &[T::SKYSCRAPER]),
    row(Hard, 150, strong_links::kite, &[T::TWO_STRING_KITE]),
    row(Hard, 120, chains::turbot_fish, &[T::TURBOT_FISH]),
    row(Hard, 120, strong_links::empty_rectangle, &[T::EMPTY_RECTANGLE]),
    row(Hard, 150, w_wing::find, &[T::W_WING]),
    row(Hard, 160, shared::xy_wing, &[T::XY_WING]),
    row(Hard, 180, shared::xyz_wing, &[T::XYZ_WING]),
    row(Hard, 100, rectangles::test_1, &[T::unique_loop(4, 1)]),
    row(Hard, 100, rectangles::test_2, &[T::unique_loop(4, 2)]),
    row(Hard, 100, rectangles::test_3, &[T::unique_loop(4, 3)]),
    row(Hard, 100, rectangles::test_4, &[T::unique_loop(4, 4)]),
    row(Hard, 100, rectangles::test_5, &[T::UNIQUE_RECTANGLE_5]),
    row(Hard, 100, rectangles::test_6, &[T::UNIQUE_RECTANGLE_6]),
    row(Hard, 100, rectangles::hidden, &[T::HIDDEN_RECTANGLE]),
    row(Hard, 100, avoidable::type_1, &[T::AVOIDABLE_RECTANGLE_1]),
    row(Hard, 100, avoidable::type_2, &[T::AVOIDABLE_RECTANGLE_2]),
    row(Hard, 130, fish::finned::<2>, &[T::FINNED_X_WING]),
    row(Hard, 150, fish::sashimi::<2>, &[T::SASHIMI_X_WING]),
    row(Unfair, 200, fish::finned::<3>, &[T::FINNED_SWORDFISH]),
    row(Unfair, 240, fish::sashimi::<3>, &[T::SASHIMI_SWORDFISH]),
    row(Unfair, 250, fish::finned::<4>, &[T::FINNED_JELLYFISH]),
    row(Unfair, 260, fish::sashimi::<4>, &[T::SASHIMI_JELLYFISH]),
    row(Unfair, 250, sue_de_coq::find, &[T::SUE_DE_COQ]),
    row(Hard, 150, colors::simple, &[T::SIMPLE_COLORS_TRAP, T::SIMPLE_COLORS_WRAP]),
    row(Hard, 200, colors::multi, &[T::MULTI_COLORS_1, T::MULTI_COLORS_2]),
    row(Unfair, 260, chains::x_chain, &[T::X_CHAIN]),
    row(Unfair, 260, chains::xy_chain, &[T::XY_CHAIN]),
    row(Unfair, 280, chains::nice_loop,
        &[T::CONTINUOUS_NICE_LOOP, T::DISCONTINUOUS_NICE_LOOP, T::AIC]),
    row(Unfair, 300, chains::grouped_nice_loop,
        &[T::GROUPED_CONTINUOUS_NICE_LOOP, T::GROUPED_DISCONTINUOUS_NICE_LOOP, T::GROUPED_AIC]),
    row(Unfair, 300, chains::als_xz, &[T::ALS_XZ]),
    row(Unfair, 320, chains::als_xy_wing, &[T::ALS_XY_WING]),
    row(Unfair, 340, chains::als_chain, &[T::ALS_CHAIN]),
    row(Unfair, 300, fish::franken::<2>, &[T::FRANKEN_X_WING, T::MUTANT_X_WING]),
    row(Unfair, 350, fish::franken::<3>, &[T::FRANKEN_SWORDFISH, T::MUTANT_SWORDFISH]),
    row(Unfair, 390, fish::finned_franken::<2>,
        &[T::FINNED_FRANKEN_X_WING, T::FINNED_MUTANT_X_WING]),
    row(Unfair, 410, fish::finned_franken::<3>,
        &[T::FINNED_FRANKEN_SWORDFISH, T::FINNED_MUTANT_SWORDFISH]),
    row(Extreme, 500, chains::forcing_chain,
        &[T::FORCING_CHAIN_CONTRADICTION, T::FORCING_CHAIN_VERITY]),
    row(Extreme, 700, chains::forcing_net, &[T::FORCING_NET_CONTRADICTION, T::FORCING_NET_VERITY]),
    row(Extreme, 10000, singles::brute_force, &[T::BRUTE_FORCE]),
];
