//! `kakutei techniques`.

use anyhow::{Result, ensure};
use kakutei::techniques::{Entry, Total};
use kakutei::{Scale, Value};

use crate::exit::Exit;
use crate::output::{Output, OutputArgs, OutputFormat};
use crate::scale::ScaleArg;

const EXAMPLES: &str = "\
Examples:
  kakutei techniques
  kakutei techniques --scale hodoku --output-format csv";

/// List a scale's techniques in the order in which it tries them, with their costs and meanings
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scale: ScaleArg,

    /// Write rows in place of the table: csv, jsonl or json
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    output_format: Option<OutputFormat>,
}

const HEADINGS: [&str; 6] = ["technique", "cost", "level", "family", "aliases", "meaning"];

pub fn run(args: Args) -> Result<Exit> {
    let scale = args.scale.scale;
    ensure!(!scale.entries().is_empty(), "the {scale} scale has no techniques");
    let rows = Vec::from_iter(scale.entries().iter().map(|entry| row(scale, entry)));
    match args.output_format {
        None => Output::write_whole(None, table(&rows).as_bytes())?,
        output_format => {
            let values = rows.iter().map(|row| row.iter().map(|text| Value::Text(text)).collect());
            let form = OutputArgs { output_format, ..OutputArgs::default() };
            form.write_table(Output::create(None)?, &HEADINGS, values)?;
        }
    }
    Ok(Exit::Fine)
}

fn row(scale: Scale, entry: &Entry) -> [String; HEADINGS.len()] {
    let (ratings, costs) = (entry.ratings(), entry.costs());
    let mut ends = match scale.total() {
        Total::Maximum => vec![ratings.start().to_string(), ratings.end().to_string()],
        _ => vec![costs.start().to_string(), costs.end().to_string()],
    };
    ends.dedup();
    [
        entry.name.clone(),
        ends.join(".."),
        entry.level.map(|level| level.to_string()).unwrap_or_default(),
        entry.technique.family().replace(' ', "-"),
        entry.aliases.join(", "),
        entry.meaning.to_owned(),
    ]
}

/// Each technique on a line, with its family and its other names after its meaning.
fn table(rows: &[[String; HEADINGS.len()]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let (names, costs, levels) = (width(0), width(1), width(2));
    let lines = |[name, cost, level, family, aliases, meaning]: &[String; HEADINGS.len()]| {
        let also = if aliases.is_empty() { String::new() } else { format!("; also {aliases}") };
        format!("{name:names$}  {cost:costs$}  {level:levels$}  {meaning} ({family}{also})\n")
    };
    rows.iter().map(lines).collect()
}
