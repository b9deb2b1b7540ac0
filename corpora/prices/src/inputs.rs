//! The development set, and how well unbake reads one input of it. `development.py` has the format.

use std::collections::HashMap;
use std::error::Error;
use std::sync::Mutex;

use unbake::{DeclarationMode, Encoding, Options};

/// The least chance that the right text is counted to have. It bounds what one input can cost.
const LEAST_CHANCE: f64 = 1e-5;
/// If the right text is not among the alternatives, it has this share of the doubt.
const UNNAMED_SHARE: f64 = 0.05;

pub struct Input {
    pub part: String,
    pub groups: Vec<String>,
    pub weight: f64,
    pub bytes: Vec<u8>,
    /// None if no one encoding of unbake's reads it.
    pub encoding: Option<Encoding>,
    pub text: String,
    /// It is enough that the main encoding is right, whatever becomes of a few stray bytes.
    may_be_mixed: bool,
    pub options: Options,
    /// Whether each encoding that was tried gives the text.
    verdicts: Mutex<HashMap<Encoding, bool>>,
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub encoding: Encoding,
    pub confidence: f64,
    pub is_right: bool,
    /// The chance that it gives the right text, as its answer or as an alternative.
    chance: f64,
}

/// A measure of how bad an answer is.
pub type Loss = fn(Answer) -> f64;

impl Answer {
    /// Falls as the right text gets a better chance, so it rewards right answers.
    pub fn loss_in_text(self) -> f64 {
        surprise(self.chance)
    }

    /// Is least where the confidence is the share of such answers that are right.
    pub fn loss_in_confidence(self) -> f64 {
        surprise(if self.is_right { self.confidence } else { 1.0 - self.confidence })
    }
}

fn surprise(chance: f64) -> f64 {
    -(chance + LEAST_CHANCE).min(1.0).ln()
}

pub fn read(mut set: &[u8]) -> Result<Vec<Input>, Box<dyn Error>> {
    let mut inputs = Vec::new();
    while !set.is_empty() {
        let mut fields = [&set[..0]; 7];
        for field in &mut fields {
            let (length, rest) = set.split_first_chunk().ok_or("the set is cut short")?;
            let length = u32::from_le_bytes(*length) as usize;
            (*field, set) = rest.split_at_checked(length).ok_or("the set is cut short")?;
        }
        let [part, groups, weight, option, _, label, text] = fields.map(String::from_utf8_lossy);
        let (bytes, options) = (fields[4].to_vec(), plain());
        let encoding = (!label.is_empty()).then(|| label.parse()).transpose()?;
        inputs.push(Input {
            part: part.into(),
            may_be_mixed: encoding.is_some() && text == "*",
            groups: groups.split(',').map(String::from).collect(),
            weight: weight.parse()?,
            text: encoding.map_or(text.into(), |encoding| read_as(&bytes, encoding)),
            bytes,
            encoding,
            options: match option.split_once('=') {
                Some((name, value)) => options.set(name, value)?,
                None => options,
            },
            verdicts: Mutex::default(),
        });
    }
    Ok(inputs)
}

fn plain() -> Options {
    Options::new().declaration(DeclarationMode::Keep)
}

fn read_as(bytes: &[u8], encoding: Encoding) -> String {
    plain().force(encoding).decode(bytes).map(|text| text.into_string()).unwrap_or_default()
}

impl Input {
    pub fn answer(&self) -> Answer {
        let decoded = self.options.decode(&self.bytes).expect("errors are replaced");
        let detection = decoded.report().detection();
        let (encoding, confidence) = (detection.encoding(), detection.confidence());
        let is_right = decoded.text() == self.text || (self.may_be_mixed && self.is_in(encoding));
        let chance = if is_right {
            confidence
        } else {
            let named = detection.alternatives().iter().find(|it| self.is_in(it.encoding()));
            named.map_or(0.0, |it| it.confidence()).max((1.0 - confidence) * UNNAMED_SHARE)
        };
        Answer { encoding, confidence, is_right, chance }
    }

    fn is_in(&self, encoding: Encoding) -> bool {
        let gives_text = || read_as(&self.bytes, encoding) == self.text;
        self.verdicts.lock().is_ok_and(|mut all| *all.entry(encoding).or_insert_with(gives_text))
    }
}
