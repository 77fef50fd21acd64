//! The scales that have reference data, and the forms in which it comes.

use anyhow::{Context, Result};

use crate::reference;

#[derive(Debug, PartialEq)]
pub struct Scale {
    /// What `--scale` takes.
    pub name: &'static str,
    /// Where its sets lie within `datasets/`.
    pub folder: &'static str,
    pub sets: &'static [&'static str],
    /// The columns to compare: as the reference names each, and as kakutei does.
    pub columns: &'static [[&'static str; 2]],
    /// The fields of a traced step that kakutei prints too.
    pub step_fields: usize,
}

pub const SE: Scale = Scale {
    name: "se",
    folder: "",
    sets: &reference::SETS,
    columns: &reference::RATED,
    step_fields: 4,
};

pub const HODOKU: Scale = Scale {
    name: "hodoku",
    folder: "hodoku/",
    sets: &["natural", "techniques", "forcing"],
    columns: &[
        ["level", "hodoku_level"],
        ["score", "hodoku_score"],
        ["technique", "hodoku_technique"],
    ],
    step_fields: 3,
};

pub const SUKAKU: Scale = Scale {
    name: "sukaku",
    folder: "sukaku/",
    sets: &["natural", "techniques", "hard"],
    columns: &[
        ["er", "sukaku_er"],
        ["ep", "sukaku_ep"],
        ["ed", "sukaku_ed"],
        ["technique", "sukaku_technique"],
    ],
    step_fields: 4,
};

const SUKAKU_REVISED: Scale = Scale {
    name: "sukaku-revised",
    sets: &["revised"],
    columns: &[
        ["er", "sukaku_revised_er"],
        ["ep", "sukaku_revised_ep"],
        ["ed", "sukaku_revised_ed"],
        ["technique", "sukaku_revised_technique"],
    ],
    ..SUKAKU
};

/// The bank's puzzles are not ours, so this scale has no sets here.
const EXCHANGE: Scale =
    Scale { name: "exchange", sets: &[], columns: &[["er", "exchange_er"]], ..SUKAKU };

pub const SCALES: [&Scale; 5] = [&SE, &HODOKU, &SUKAKU, &SUKAKU_REVISED, &EXCHANGE];

pub fn named(name: &str) -> Result<&'static Scale> {
    SCALES
        .into_iter()
        .find(|scale| scale.name == name)
        .with_context(|| format!("there is no scale `{name}` to verify"))
}

/// The scale of a table or a trace, by its first line. Only HoDoKu's have a level and a score.
pub fn of(text: &str) -> &'static Scale {
    let fields: Vec<_> = text.lines().next().unwrap_or("").split([',', '\t']).collect();
    let has = |column| fields.iter().any(|field| field.trim().eq_ignore_ascii_case(column));
    let is_traced =
        matches!(fields[..], ["puzzle", _, _, score, _] if score.parse::<u32>().is_ok());
    if is_traced || has("level") && has("score") && !has("er") { &HODOKU } else { &SE }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_tells_the_scale() {
        for (line, name) in [
            ("puzzle,er,ep,ed,technique", "se"),
            ("puzzle\t1...\t6.7/1.2/1.2\tForcing X-Chain", "se"),
            ("puzzle,level,score,technique", "hodoku"),
            ("puzzle\t1...\tHard\t664\tSkyscraper", "hodoku"),
        ] {
            assert_eq!(of(line).name, name);
        }
    }
}
