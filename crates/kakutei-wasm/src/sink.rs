//! Rows on their way to JavaScript, a batch at a time, so that they do not pile up in the module.

use kakutei::internal::{Encoding, Rows, Schema, TextEncoder};
use kakutei::{Error, Sink, TextFormat, Value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What takes the results of a call. By throwing, it ends the call.
    #[wasm_bindgen(typescript_type = "import('./receiver.d.ts').Receiver")]
    pub type Receiver;

    /// The records of a file, and what was guessed or passed over in it.
    #[wasm_bindgen(method, catch)]
    pub fn total(this: &Receiver, records: u32, notes: Vec<String>) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn columns(this: &Receiver, names: Vec<String>, csv: &str) -> Result<(), JsValue>;

    /// Lines of JSON, and perhaps the same rows as CSV.
    #[wasm_bindgen(method, catch)]
    pub fn rows(this: &Receiver, json: &str, csv: &str) -> Result<(), JsValue>;
}

pub struct ReceiverSink<'a> {
    receiver: &'a Receiver,
    has_csv: bool,
    /// With CSV, those for JSON and for CSV. Otherwise rows come as JSON.
    encoders: Option<[TextEncoder; 2]>,
}

impl<'a> ReceiverSink<'a> {
    pub fn new(receiver: &'a Receiver) -> Self {
        Self { receiver, has_csv: false, encoders: None }
    }

    pub fn with_csv(self) -> Self {
        Self { has_csv: true, ..self }
    }
}

impl Sink for ReceiverSink<'_> {
    fn encoding(&self) -> Encoding {
        match self.has_csv {
            true => Encoding::Columns,
            false => Encoding::Text { format: TextFormat::JsonLines, guards_formulas: false },
        }
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), Error> {
        if !self.has_csv {
            return Ok(());
        }
        let encoder = |format| TextEncoder::new(format, &schema.names, true);
        let [_, csv] = self.encoders.insert([TextFormat::JsonLines, TextFormat::Csv].map(encoder));
        self.receiver.columns(schema.names.clone(), text(csv.header())).map_err(ended)
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        let Some(encoders) = &self.encoders else {
            return self.receiver.rows(text(&rows.text), "").map_err(ended);
        };
        let [json, csv] = encoders.each_ref().map(|encoder| {
            let mut out = Vec::new();
            for row in 0..rows.positions.len() {
                let values = rows.arrays.iter().map(|it| it.get(row).unwrap_or(Value::Missing));
                encoder.write(&mut out, values);
            }
            out
        });
        self.receiver.rows(text(&json), text(&csv)).map_err(ended)
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("rows are text")
}

/// The receiver keeps what it has thrown.
fn ended(_: JsValue) -> Error {
    Error::Other("the caller ended the call".into())
}
