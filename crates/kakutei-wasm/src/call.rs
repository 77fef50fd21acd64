//! The options that every call has, and the errors that it may throw.

use std::time::Duration;

use kakutei::formats::Boxes;
use kakutei::internal::Settings;
use kakutei::{Error, Workers};
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// Nothing can interrupt a call, so one has a time limit unless it asks for none.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

pub struct Call {
    pub workers: Workers<'static>,
    pub boxes: Boxes,
    pub time_limit: Duration,
    pub deadline: Deadline,
}

impl Call {
    /// Reads an object of strings. `take` reads the call's own options, and any that it leaves are refused.
    pub fn new<T>(
        options: &str,
        take: impl FnOnce(&mut Settings, Workers<'static>) -> Result<T, Error>,
    ) -> Result<(Self, T), Failure> {
        let mut settings = Settings(serde_json::from_str(options).map_err(Failure::message)?);
        let workers = Workers::inline();
        let boxes = settings.take("boxes")?.unwrap_or_default();
        let time_limit = settings.duration("time_limit")?.unwrap_or(DEFAULT_TIME_LIMIT);
        let deadline = Deadline(Instant::now().checked_add(time_limit));
        let taken = take(&mut settings, workers)?;
        match settings.0.keys().next() {
            Some(name) => {
                Err(Failure::message(format_args!("unknown option `{}`", camel_case(name))))
            }
            None => Ok((Self { workers, boxes, time_limit, deadline }, taken)),
        }
    }
}

/// The end of a call's time, if it has one.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}

/// What a call throws.
#[derive(Debug)]
pub struct Failure(JsValue);

impl Failure {
    pub fn message(message: impl std::fmt::Display) -> Self {
        Self(JsError::new(&message.to_string()).into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Option { name, cause, .. } => {
                Self::message(format_args!("{}: {cause}", camel_case(&name)))
            }
            error => Self::message(error),
        }
    }
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or("").to_owned();
    words.fold(first, |name, word| {
        let mut letters = word.chars();
        name + &letters.next().map_or(String::new(), |it| it.to_uppercase().collect())
            + letters.as_str()
    })
}
