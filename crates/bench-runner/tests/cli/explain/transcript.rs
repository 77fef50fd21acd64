//! The steps in what `kakutei explain --singles` prints.

/// The columns before a step's name, sentence and proof.
const MARGIN: usize = 15;

#[derive(Clone)]
pub struct PrintedStep {
    pub rating: String,
    pub technique: String,
    pub effect: String,
    pub proof: Vec<ProofLine>,
    /// All its lines.
    pub text: String,
}

/// A line of a proof, with the lines that are indented under it.
#[derive(Clone)]
pub struct ProofLine {
    pub text: String,
    pub under: Vec<ProofLine>,
}

pub fn steps(output: &str) -> Vec<PrintedStep> {
    output.split("\n\n").filter_map(step).collect()
}

fn step(paragraph: &str) -> Option<PrintedStep> {
    let (margin, heading) = paragraph.lines().next()?.split_at_checked(MARGIN)?;
    let (number, rating) = margin.trim().split_once(' ')?;
    number.parse::<u32>().ok()?;
    let (technique, effect) = heading.split_once(": ")?;
    let lines: Vec<_> = paragraph.lines().map(|line| &line[MARGIN..]).collect();
    Some(PrintedStep {
        rating: rating.trim().into(),
        technique: technique.into(),
        effect: effect.into(),
        proof: proof(&lines[2..]),
        text: format!("{} {}", rating.trim(), lines.join("\n")),
    })
}

pub fn proof(lines: &[&str]) -> Vec<ProofLine> {
    let line = |group: &[&str]| {
        let under: Vec<_> = group[1..].iter().map(|line| &line[2..]).collect();
        ProofLine { text: group[0].into(), under: proof(&under) }
    };
    lines.chunk_by(|_, next| next.starts_with(' ')).map(line).collect()
}
