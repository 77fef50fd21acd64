//! A tally as one web page. The template escapes every text.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;
use askama::Template;
use kakutei::internal::{Difficulty, Source};
use kakutei::{Grade, Level, Scale, Size, Status, Technique};
use kakutei_formats::write::grid_svg;

use super::axis::Spacing;
use super::comparison::{Bin, Comparison};
use super::plot::{self, Plot};
use super::tally::{Specimen, Tally, Usage, Verdict, file_name};
use super::times::{Times, percentile};
use crate::numbers::{duration, grouped, percent, share};

/// The causes listed for one status; the rest are summed.
const MOST_CAUSES_SHOWN: usize = 8;
const DISAGREEMENTS_SHOWN: usize = 10;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: String,
    sources: String,
    scale: Scale,
    totals: Vec<Figure>,
    grades: Vec<GradeShare>,
    /// On a linear and a logarithmic scale.
    histograms: Option<[Plot; 2]>,
    techniques: Vec<TechniqueRow>,
    clue_maps: Vec<(Size, Plot)>,
    comparisons: Vec<Compared<'a>>,
    hardest: &'a [Specimen],
    problems: Vec<ProblemRow<'a>>,
    timing: Option<(Vec<Figure>, Plot)>,
}

/// A name and a value.
type Figure = (&'static str, String);

/// The page's scale beside another.
struct Compared<'a> {
    other: Scale,
    plot: Plot,
    /// How many of the puzzles have the same rating on both.
    agreement: Option<String>,
    disagreements: Vec<&'a Bin>,
}

struct GradeShare {
    grade: Grade,
    name: &'static str,
    count: String,
    share: String,
    percent: f64,
}

struct TechniqueRow {
    name: &'static str,
    ratings: String,
    /// The grades that its puzzles have, with their counts.
    grades: Vec<(Grade, u64)>,
    count: String,
    share: String,
    /// The length of its bar, the commonest having 100.
    bar: f64,
    mean_time: String,
}

struct ProblemRow<'a> {
    status: &'static str,
    count: String,
    reason: &'a str,
    place: &'a str,
}

impl Page<'_> {
    /// What the scale's number is called.
    fn unit(&self) -> &'static str {
        if self.scale.has_levels() { "Score" } else { "Rating" }
    }

    fn has_other_sizes(&self) -> bool {
        self.clue_maps.iter().any(|&(size, _)| size != Size::Nine)
    }
}

impl Specimen {
    fn svg(&self) -> String {
        grid_svg(&self.puzzle)
    }

    fn facts(&self) -> String {
        let opening = ["EP", "ED"].into_iter().zip(self.opening);
        let opening = opening.filter_map(|(name, rating)| Some(format!(" · {name} {}", rating?)));
        format!("{} clues{}", self.puzzle.clue_count(), opening.collect::<String>())
    }
}

pub fn render(
    tally: &Tally,
    title: Option<&str>,
    sources: &[Arc<Source>],
    scales: &[Scale],
) -> Result<String> {
    let rated: u64 = tally.ratings.values().sum();
    let names: Vec<_> = sources.iter().map(|source| file_name(&source.name)).collect();
    let title = match (title, sources) {
        (Some(title), _) => title,
        (_, [only]) if only.total_bytes.is_some() => names[0],
        _ => "Sudoku ratings",
    };
    let (scale, spacings) = (scales[0], [Spacing::Linear, Spacing::Logarithmic]);
    let clue_map = |&size| Some((size, plot::clues(tally, size)?));
    let page = Page {
        title: title.to_owned(),
        sources: match &names[..] {
            [first, rest @ ..] if rest.len() > 3 => {
                format!("{first} and {} more files", rest.len())
            }
            _ => names.join(", "),
        },
        scale,
        comparisons: (tally.comparisons.iter())
            .filter_map(|(&place, bins)| compared(bins, [scale, scales[place]]))
            .collect(),
        totals: totals(tally, rated, scale),
        grades: Grade::ALL
            .into_iter()
            .map(|grade| grade_share(tally, grade, rated, scale))
            .collect(),
        histograms: (rated > 0).then(|| spacings.map(|spacing| plot::ratings(tally, spacing))),
        techniques: techniques(tally, rated, scale),
        clue_maps: Size::ALL.iter().filter_map(clue_map).collect(),
        hardest: &tally.hardest,
        problems: tally.verdicts.keys().flat_map(|&verdict| problems(tally, verdict)).collect(),
        timing: plot::times(&tally.times).map(|plot| (time_figures(&tally.times), plot)),
    };
    Ok(page.render()?)
}

fn compared(comparison: &Comparison, scales: [Scale; 2]) -> Option<Compared<'_>> {
    Some(Compared {
        other: scales[1],
        plot: plot::comparison(comparison, scales)?,
        agreement: comparison.equal().map(|equal| share(equal, comparison.count())),
        disagreements: comparison.disagreements(DISAGREEMENTS_SHOWN),
    })
}

fn totals(tally: &Tally, rated: u64, scale: Scale) -> Vec<Figure> {
    let ratings = tally.ratings.iter().map(|(rated, &count)| (rated.difficulty, count));
    let at = |share| {
        percentile(ratings.clone(), share).as_ref().map_or("–".into(), Difficulty::to_string)
    };
    let bad = tally.verdicts.iter().filter(|(verdict, _)| verdict.is_none_or(Status::is_bad));
    let clues: u64 = tally.ratings.iter().map(|(rated, count)| rated.clues as u64 * count).sum();
    let mean_clues = (rated > 0).then(|| format!("{:.1}", clues as f64 / rated as f64));
    let [median, highest] = if scale.has_levels() {
        ["Median score", "Highest score"]
    } else {
        ["Median rating", "Highest rating"]
    };
    vec![
        ("Rows", grouped(tally.rows())),
        ("Rated", grouped(rated)),
        ("Bad rows", grouped(bad.map(|(_, count)| count).sum())),
        (median, at(0.5)),
        (highest, at(1.0)),
        ("Mean clues", mean_clues.unwrap_or("–".into())),
    ]
}

fn grade_share(tally: &Tally, grade: Grade, rated: u64, scale: Scale) -> GradeShare {
    let counts = tally.ratings.iter().filter(|(rated, _)| rated.grade == grade);
    let count = counts.map(|(_, count)| count).sum();
    GradeShare {
        grade,
        name: if scale.has_levels() { Level::ALL[grade as usize].name() } else { grade.name() },
        count: grouped(count),
        share: share(count, rated),
        percent: percent(count, rated),
    }
}

fn techniques(tally: &Tally, rated: u64, scale: Scale) -> Vec<TechniqueRow> {
    let commonest = tally.techniques.values().map(Usage::count).max().unwrap_or(0);
    let mut usages: Vec<_> = tally.techniques.iter().collect();
    usages.sort_by_key(|&(&technique, usage)| {
        // A score is a sum, so it does not tell which technique is the harder.
        let entries = scale.entries().iter().take_while(|entry| Some(entry.technique) != technique);
        let place = scale
            .has_levels()
            .then(|| (technique.and_then(|known| scale.entry(known)?.level), entries.count()));
        (technique.is_none(), place, usage.lowest, usage.highest)
    });
    let row = |(technique, usage): (&Option<Technique>, &Usage)| {
        let Usage { counts, lowest, highest, microseconds, timed } = *usage;
        let count = usage.count();
        TechniqueRow {
            name: technique.map_or("Other, or not given", |technique| scale.name_of(technique)),
            ratings: if lowest == highest {
                lowest.to_string()
            } else {
                format!("{lowest}–{highest}")
            },
            grades: Grade::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0).collect(),
            count: grouped(count),
            share: share(count, rated),
            bar: percent(count, commonest),
            mean_time: if timed > 0 {
                duration(microseconds / timed as f64)
            } else {
                String::new()
            },
        }
    };
    usages.into_iter().map(row).collect()
}

/// The commonest causes of a verdict, and a row for all the others.
fn problems(tally: &Tally, verdict: Verdict) -> Vec<ProblemRow<'_>> {
    let of_verdict = tally.causes.iter().filter(|((of, _), _)| *of == verdict);
    let mut causes: Vec<_> = of_verdict.map(|(_, cause)| cause).collect();
    let all = match verdict {
        // Of these rows, only the few with a remark have a cause.
        Some(Status::Ok) => causes.iter().map(|cause| cause.count).sum(),
        _ => tally.verdicts[&verdict],
    };
    causes.sort_by_key(|cause| Reverse(cause.count));
    causes.truncate(MOST_CAUSES_SHOWN);
    let others = all - causes.iter().map(|cause| cause.count).sum::<u64>();

    let status = verdict.map_or("unreadable", Status::name);
    let row = |count, reason, place| ProblemRow { status, count: grouped(count), reason, place };
    let rest =
        if verdict == Some(Status::Solved) { "the grid was already full" } else { "other causes" };
    let listed = causes.iter().map(|cause| row(cause.count, &cause.reason, &cause.place));
    listed.chain((others > 0).then(|| row(others, rest, ""))).collect()
}

fn time_figures(times: &Times) -> Vec<Figure> {
    let at = |share| duration(times.percentile(share).unwrap_or(0.0));
    vec![
        ("Total", duration(times.total)),
        ("Mean", duration(times.total / times.count() as f64)),
        ("Median", at(0.5)),
        ("90% within", at(0.9)),
        ("99% within", at(0.99)),
        ("Longest", duration(times.longest)),
    ]
}
