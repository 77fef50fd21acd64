//! Explanations and hints, as the program, Python and JavaScript all give them.

mod marks;
mod subject;

use std::ops::ControlFlow;
use std::time::Duration;

use kakutei_core::Stop;
use kakutei_techniques::GradeScale;
use kakutei_techniques::explain::{
    Depth, ExplainOptions, Explanation, PlayerPosition, Walkthrough, json,
};
use web_time::Instant;

pub use self::subject::ExplainSubject;
use crate::settings::Settings;
use crate::{Error, Workers};

/// What is asked about each puzzle or position.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Explain {
    pub options: ExplainOptions,
    pub grades: GradeScale,
    pub timeout: Option<Duration>,
    pub is_compact: bool,
}

impl Explain {
    pub fn from_settings(settings: &mut Settings, workers: Workers<'_>) -> Result<Self, Error> {
        let mut options = ExplainOptions::default();
        let scale = settings.take("scale")?.unwrap_or_default();
        options.rating = workers.equip(options.rating).with_scale(scale);
        if let Some(techniques) = settings.techniques("techniques", scale)? {
            options.rating.techniques = techniques;
        }
        options.hint = settings.take("hint")?.unwrap_or_default();
        options.all = settings.take("all")?.unwrap_or_default();
        options.depth = settings.take("depth")?.unwrap_or_default();
        if !options.hint && (options.all || options.depth != Depth::Step) {
            let name = if options.all { "all" } else { "depth" };
            return Err(Error::option(name, "only a hint takes this option"));
        }
        Ok(Self {
            options,
            grades: settings.take("grade_cutoffs")?.unwrap_or_default(),
            timeout: settings.duration("timeout")?,
            is_compact: settings.take("compact")?.unwrap_or_default(),
        })
    }

    /// Finds the steps, and shows `observer` each at once: one may take minutes.
    pub fn walk(
        &self,
        position: &PlayerPosition,
        stop: Stop<'_>,
        observer: &mut dyn FnMut(&Explanation) -> ControlFlow<()>,
    ) -> Walkthrough {
        let began = Instant::now();
        let is_over =
            || stop.is_requested() || self.timeout.is_some_and(|limit| began.elapsed() >= limit);
        // Only the searches for chains ask whether to stop.
        let mut observer = |step: &Explanation| {
            observer(step)?;
            if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        Walkthrough::observed_from(position, &self.options, Stop::when(&is_over), &mut observer)
    }

    /// A walkthrough as one line of JSON.
    pub fn json(&self, walkthrough: &Walkthrough) -> String {
        let write = if self.is_compact { json::compact } else { json::walkthrough };
        write(walkthrough, &self.grades)
    }

    /// The whole answer about a record, its own fields included, as one line of JSON.
    pub fn answer(&self, subject: &ExplainSubject, stop: Stop<'_>) -> String {
        subject.with_own_fields(match &subject.position {
            Ok(position) => {
                self.json(&self.walk(position, stop, &mut |_| ControlFlow::Continue(())))
            }
            Err(fault) => json::fault(fault.text.as_deref().unwrap_or(""), &fault.reason),
        })
    }
}
