//! What a scale's own program calls a step.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use kakutei_core::Shape;

use super::definition::Method;
use crate::step::Code;
use crate::{Assessment, Scale, Step, Technique};

/// The name of a step: that of its technique, to which Sukaku Explainer may append a code.
/// It is displayed in full.
///
/// ```
/// use kakutei_core::Stop;
/// use kakutei_techniques::{Examiner, RateOptions, Scale};
///
/// let puzzle = "4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7".parse()?;
/// let mut examiner = Examiner::new(RateOptions::default().with_scale(Scale::SUKAKU));
/// let rated = examiner.rate(&puzzle, Stop::NEVER).assessment.unwrap();
/// let [Some(hardest), ..] = Scale::SUKAKU.rating_names(&rated) else { panic!("no step") };
/// assert_eq!((hardest.full(), &*hardest.short()), ("Skyscraper 011", "SS011"));
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepName {
    name: &'static str,
    short: &'static str,
    code: Code,
}

impl StepName {
    /// The whole name, such as `WXYZ-Wing 137`.
    pub fn full(self) -> &'static str {
        // There are under a thousand names with codes, and each is kept once it has been used.
        static INTERNED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        if self.code.is_empty() {
            return self.name;
        }
        let name = format!("{} {}", self.name, self.code);
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        interned.get(&*name).copied().unwrap_or_else(|| {
            let name = &*name.leak();
            interned.insert(name);
            name
        })
    }

    /// The abbreviation, such as `WXY137`; on a scale that has none, the whole name.
    pub fn short(self) -> String {
        format!("{}{}", self.short, self.code)
    }
}

impl fmt::Display for StepName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.full())
    }
}

impl Scale {
    /// The scale's name for one of its steps.
    pub fn step_name<S: Shape>(self, step: &Step<S>) -> StepName {
        self.name_with_code(step.technique, step.code)
    }

    /// The names of the steps that give ER, EP and ED, where there are such ratings.
    pub fn rating_names(self, assessment: &Assessment) -> [Option<StepName>; 3] {
        let name = |(technique, code)| self.name_with_code(technique, code);
        assessment.named_after.map(|step| step.map(name))
    }

    /// A step's cost before rounding. Sukaku Explainer names ER after the first step with the
    /// highest such cost, and two steps of one rating can differ by a hair.
    pub fn unrounded_cost<S: Shape>(self, step: &Step<S>) -> f64 {
        match &self.definition().method {
            Method::Table(table) => table.costs.of(step).1,
            Method::Engine(_) => step.cost.into(),
        }
    }

    fn name_with_code(self, technique: Technique, code: Code) -> StepName {
        let name = self.name_of(technique);
        let short = self.entry(technique).and_then(|entry| entry.short_name.as_deref());
        StepName { name, short: short.unwrap_or(name), code }
    }
}
