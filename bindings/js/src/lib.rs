//! unbake's chunk-by-chunk entries, exported from WebAssembly for the TypeScript in `lib`.
//!
//! Reports cross as the command's JSON, which the host parses faster than we could build objects.

#![forbid(unsafe_code)]

mod body;

use std::borrow::Cow;
use std::mem;

use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

fn to_json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

/// Each encoding's name and languages.
#[wasm_bindgen]
pub fn encodings() -> Result<String, JsError> {
    let entry = |it: unbake::Encoding| json!({ "name": it.name(), "languages": Vec::from_iter(it.language_tags()) });
    to_json(&Vec::from_iter(unbake::Encoding::all().map(entry)))
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Settings(unbake::Options);

#[wasm_bindgen]
impl Settings {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// What is wrong with the value, if anything.
    pub fn set(&mut self, name: &str, value: &str) -> Option<String> {
        let outcome = mem::take(&mut self.0).set(name, value).map(|options| self.0 = options);
        outcome.err().map(|error| error.to_string())
    }

    pub fn detector(&self) -> Detector {
        Detector(self.0.detector())
    }

    pub fn transcoder(&self) -> Transcoder {
        Transcoder { inner: self.0.transcoder(), failure: None }
    }

    #[wasm_bindgen(js_name = textTranscoder)]
    pub fn text_transcoder(&self) -> Transcoder {
        Transcoder { inner: self.0.text_transcoder(), failure: None }
    }

    pub fn gate(&self) -> Gate {
        Gate(Some(unbake::Gate::new(&self.0)))
    }

    #[wasm_bindgen(js_name = repairText)]
    pub fn repair_text(&self, text: &str) -> String {
        self.0.repair_text(text).into_string()
    }

    #[wasm_bindgen(js_name = repairAll)]
    pub fn repair_all(&self, cells: Vec<String>) -> Vec<String> {
        self.0.repair_all(cells.iter().map(String::as_str)).map(Cow::into_owned).collect()
    }
}

#[wasm_bindgen]
pub struct Detector(unbake::Detector);

#[wasm_bindgen]
impl Detector {
    pub fn feed(&mut self, bytes: &[u8], last: bool) {
        self.0.feed(bytes, last);
    }

    pub fn detection(&self) -> Result<String, JsError> {
        to_json(&self.0.detection())
    }
}

#[wasm_bindgen]
pub struct Transcoder {
    inner: unbake::Transcoder,
    failure: Option<unbake::Error>,
}

#[wasm_bindgen]
impl Transcoder {
    /// The text that the bytes release. An error waits in `failure`, so as not to displace it.
    pub fn feed(&mut self, bytes: &[u8], last: bool) -> String {
        let mut text = String::new();
        self.failure = self.inner.feed(bytes, last, &mut text).err();
        text
    }

    pub fn failure(&self) -> Option<String> {
        let error = self.failure.as_ref()?;
        let fields = json!({
            "message": error.to_string(),
            "kind": error.kind(),
            "offset": error.offset(),
            "encoding": error.encoding(),
        });
        Some(fields.to_string())
    }

    pub fn report(&self) -> Result<String, JsError> {
        to_json(&self.inner.report())
    }
}

/// It is empty once finished, so that JavaScript frees it as it does the others.
#[wasm_bindgen]
pub struct Gate(Option<unbake::Gate>);

#[wasm_bindgen]
impl Gate {
    pub fn push(&mut self, bytes: &[u8]) {
        if let Some(gate) = &mut self.0 {
            gate.push(bytes);
        }
    }

    pub fn finish(&mut self) -> Result<String, JsError> {
        to_json(&self.0.take().map(unbake::Gate::finish))
    }
}
