//! The library's tasks for JavaScript. Puzzles, options and rows all cross as JSON, and
//! `package/manual.js` makes an API of that.

#![cfg(feature = "bindings")]

mod call;
mod input;
mod limited;
mod sink;

use kakutei::internal::{Explain, ExplainSubject, spec_from_settings};
use kakutei::{Canon, Error, Generation, Input, Rate, Run, Scale, Solve, Stop, Task};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use self::call::{Call, Failure};
use self::limited::Limited;
use self::sink::{Receiver, ReceiverSink};

/// Gives a row for each puzzle of a JSON array. `command` is `rate`, `solve` or `canon`.
#[wasm_bindgen]
pub fn examine(command: &str, puzzles: &str, options: &str, to: &Receiver) -> Result<(), Failure> {
    let (call, task) = Call::new(options, |settings, _| -> Result<Box<dyn Task>, Error> {
        Ok(match command {
            "rate" => Box::new(Rate::from_settings(settings)?),
            "solve" => Box::new(Solve::from_settings(settings)?),
            _ => Box::new(Canon::default()),
        })
    })?;
    run(&call, &*task, input::of_values(puzzles, call.boxes)?, ReceiverSink::new(to))
}

/// Rates the puzzles of a file in any text format, and gives the rows as CSV too.
#[wasm_bindgen(js_name = rateFile)]
pub fn rate_file(name: &str, bytes: Vec<u8>, options: &str, to: &Receiver) -> Result<(), Failure> {
    let (call, (reading, task)) = Call::new(options, |settings, _| {
        Ok((settings.read_options()?, Rate::from_settings(settings)?))
    })?;
    let file = input::of_file(name, bytes, &reading.with_boxes(call.boxes), call.deadline)?;
    to.total(file.records, file.notes)?;
    run(&call, &task, file.input, ReceiverSink::new(to).with_csv())?;
    file.error.map_or(Ok(()), |error| Err(error.into()))
}

fn run(call: &Call, task: &dyn Task, input: Input, mut sink: ReceiverSink) -> Result<(), Failure> {
    let task = Limited { task, deadline: call.deadline };
    Run::new(&task, input).with_workers(call.workers).write(&mut sink)?;
    Ok(())
}

/// Gives the answer about each puzzle or position of a JSON array.
#[wasm_bindgen]
pub fn explain(positions: &str, options: &str, to: &Receiver) -> Result<(), Failure> {
    let (call, explain) = Call::new(options, Explain::from_settings)?;
    let is_over = || call.deadline.has_passed();
    for position in input::values(positions)? {
        let subject = ExplainSubject::of_json(position.get(), explain.options.hint);
        to.rows(&explain.answer(&subject, Stop::when(&is_over)), "")?;
    }
    Ok(())
}

/// Gives new puzzles, and tells why some are missing if they are.
#[wasm_bindgen]
pub fn generate(count: u32, options: &str, to: &Receiver) -> Result<Option<String>, Failure> {
    let (call, generation) = Call::new(options, |settings, _| {
        let seed = |text: &str| text.parse().map_err(|_| "give a whole number from 0 to 2^64 - 1");
        let seed = settings.take_with("seed", seed)?.unwrap_or_default();
        Generation::new(spec_from_settings(settings)?, seed, count.into())
    })?;
    let generation = generation.with_workers(call.workers).with_time_limit(call.time_limit);
    let summary = generation.write(&mut ReceiverSink::new(to))?;
    Ok(summary.shortfall.map(|shortfall| shortfall.cause().into()))
}

/// The scales and their techniques, as JSON.
#[wasm_bindgen]
pub fn scales() -> String {
    let describe = |scale: Scale| {
        let techniques = Value::from_iter(scale.entries().iter().map(|entry| entry.name.as_str()));
        json!({"name": scale.name(), "about": scale.about(), "techniques": techniques})
    };
    Value::from_iter(Scale::all().map(describe)).to_string()
}
