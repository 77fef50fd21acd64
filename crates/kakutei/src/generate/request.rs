//! From options by name to a spec: the one way for the program, Python and stored runs.

use kakutei_core::Size;
use kakutei_generator::{Layout, Pattern, Spec, parse_clues, parse_ratings, parse_scores};

use crate::Error;
use crate::settings::Settings;

/// Takes the options that decide which puzzles come out.
pub fn spec_from_settings(settings: &mut Settings) -> Result<Spec, Error> {
    let mut spec = Spec::default();
    spec.layout = settings.take("layout")?.unwrap_or_default();
    if let Some(pattern) = settings.take::<Pattern>("pattern")? {
        if spec.layout != Layout::Free {
            return Err(Error::option(
                "pattern",
                "it and the layout both fix the clue cells; give only one",
            ));
        }
        (spec.size, spec.layout) = (pattern.size(), Layout::Pattern(pattern));
    }
    spec.size = settings.take_with("size", parse_size)?.unwrap_or(spec.size);
    spec.clues = settings.take_with("clues", parse_clues)?;
    spec.symmetry = settings.take("symmetry")?.unwrap_or(spec.symmetry);
    spec.minimal = settings.take("minimal")?.unwrap_or(spec.minimal);
    spec.scale = settings.take("scale")?.unwrap_or_default();
    spec.levels = settings.list("level")?;
    spec.score = settings.take_with("score", parse_scores)?;
    spec.rating = settings.take_with("rating", parse_ratings)?;
    spec.grades = settings.list("grade")?;
    spec.grade_scale = settings.take("grade_cutoffs")?.unwrap_or(spec.grade_scale);
    spec.hardest = settings.techniques("technique", spec.scale)?.unwrap_or(spec.hardest);
    spec.techniques = settings.techniques("techniques", spec.scale)?.unwrap_or(spec.techniques);
    // Semicolons part the sets, of which a puzzle must show each.
    let scale = spec.scale;
    let sets = |lists: &str| {
        lists.split(';').map(|list| scale.parse_techniques(list)).collect::<Result<_, _>>()
    };
    spec.uses = settings.take_with("uses", sets)?.unwrap_or_default();
    spec.needs = settings.take_with("needs", sets)?.unwrap_or_default();
    spec.rate = settings.take("rate")?.unwrap_or(spec.rate);
    spec.relatives = settings.positive("relatives")?.unwrap_or(spec.relatives);
    spec.allow_equivalent = settings.take("allow_equivalent")?.unwrap_or(spec.allow_equivalent);
    spec.patience = settings.positive("patience")?.unwrap_or(spec.patience);
    Ok(spec)
}

/// Reads `6` or `6x6`.
pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    let is_meant =
        |size: &&Size| [size.side().to_string(), size.to_string()].contains(&text.into());
    Size::ALL.iter().find(is_meant).copied().ok_or("the sizes are 4, 6, 9 and 16")
}
