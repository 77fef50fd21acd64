//! The hardest puzzles of a generation, from which a search goes on.

use kakutei_core::{Class, Puzzle};
use kakutei_techniques::{Assessment, Outcome};
use serde::{Deserialize, Serialize};

/// Greater is harder.
pub type Hardness = [u32; 4];

pub fn hardness(rated: &Assessment) -> Hardness {
    let [er, ep, ed] = [rated.er, rated.ep, rated.ed]
        .map(|rating| rating.map_or(0, |rating| rating.tenths().into()));
    match rated.te_depth {
        // A braid too long to find is harder than any that was found.
        Some(depth) if rated.outcome == Outcome::AboveLimit => [depth.into(), u32::MAX, 0, 0],
        Some(depth) => [depth.into(), rated.bxb.or(rated.b).unwrap_or(0).into(), 0, 0],
        None => [rated.score.unwrap_or(0), er, ep, ed],
    }
}

/// Hardest first; among equals, in the order found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Beam(Vec<Member>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Member {
    hardness: Hardness,
    puzzle: String,
    /// A class is not stored, since it may differ between releases.
    #[serde(skip)]
    class: Option<Class>,
}

impl Beam {
    /// Takes a puzzle if it is among the `width` hardest, and no equivalent one is there.
    pub fn offer(&mut self, width: usize, hardness: Hardness, puzzle: &Puzzle, class: Class) {
        let place = self.0.partition_point(|member| member.hardness >= hardness);
        let is_equivalent = |member: &mut Member| {
            member.class =
                member.class.or_else(|| Some(Class::of_any(&member.puzzle.parse().ok()?)));
            member.class == Some(class)
        };
        if place < width && !self.0.iter_mut().any(is_equivalent) {
            self.0
                .insert(place, Member { hardness, puzzle: puzzle.to_string(), class: Some(class) });
            self.0.truncate(width);
        }
    }

    pub fn take(&mut self) -> Vec<String> {
        self.0.drain(..).map(|member| member.puzzle).collect()
    }
}
