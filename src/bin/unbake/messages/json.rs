//! The line of JSON for one input. Fields may be added, never changed.

use std::path::Path;

use serde::{Serialize, Serializer};
use unbake::{Assessment, Declaration, Detection, Report};

use super::{path_name, round_down};

const CONFIDENCE_DECIMALS: i32 = 4;

#[derive(Default, Serialize)]
pub struct Line<'a> {
    path: String,
    #[serde(flatten)]
    detection: Option<DetectionFields<'a>>,
    #[serde(flatten)]
    gate: Option<GateFields<'a>>,
    #[serde(flatten)]
    counts: Option<Counts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct DetectionFields<'a> {
    encoding: &'a str,
    source: &'a str,
    confidence: f64,
    language: Option<&'a str>,
    #[serde(serialize_with = "declarations")]
    declarations: &'a [Declaration],
    alternatives: Vec<AlternativeFields<'a>>,
}

#[derive(Serialize)]
struct DeclarationFields<'a> {
    source: &'a str,
    label: &'a str,
    offset: Option<u64>,
    length: Option<u64>,
    overruled: bool,
}

#[derive(Serialize)]
struct AlternativeFields<'a> {
    encoding: &'a str,
    confidence: f64,
}

#[derive(Serialize)]
struct GateFields<'a> {
    verdict: &'a str,
    chars: u64,
    findings: Vec<FindingFields<'a>>,
}

#[derive(Serialize)]
struct FindingFields<'a> {
    kind: &'a str,
    count: u64,
    sample: &'a str,
}

#[derive(Serialize)]
struct Counts {
    replaced: u64,
    repairs: u64,
}

impl<'a> Line<'a> {
    pub fn new(path: &Path) -> Self {
        Self { path: path_name(path), ..Self::default() }
    }

    pub fn detection(mut self, detection: &'a Detection) -> Self {
        let alternatives = detection.alternatives().iter().map(|alternative| AlternativeFields {
            encoding: alternative.encoding().name(),
            confidence: round_down(alternative.confidence(), CONFIDENCE_DECIMALS),
        });
        self.detection = Some(DetectionFields {
            encoding: detection.encoding().name(),
            source: detection.source().as_str(),
            confidence: round_down(detection.confidence(), CONFIDENCE_DECIMALS),
            language: detection.language(),
            declarations: detection.declarations(),
            alternatives: alternatives.collect(),
        });
        self
    }

    pub fn report(mut self, report: &'a Report) -> Self {
        self.counts = Some(Counts { replaced: report.replaced(), repairs: report.repairs() });
        self.detection(report.detection())
    }

    pub fn assessment(mut self, assessment: Option<&'a Assessment>) -> Self {
        self.gate = assessment.map(|assessment| GateFields {
            verdict: assessment.verdict().as_str(),
            chars: assessment.chars(),
            findings: Vec::from_iter(assessment.findings().iter().map(|finding| FindingFields {
                kind: finding.kind().as_str(),
                count: finding.count(),
                sample: finding.sample(),
            })),
        });
        self
    }

    pub fn action(self, action: &'a str, reason: Option<&'a str>) -> Self {
        Self { action: Some(action), reason, ..self }
    }

    pub fn error(self, message: &'a str) -> Self {
        Self { error: Some(message), ..self }
    }

    pub fn render(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }
}

/// One at a time, since a page can hold tens of thousands.
fn declarations<S: Serializer>(all: &[Declaration], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(all.iter().map(|declaration| DeclarationFields {
        source: declaration.source().as_str(),
        label: declaration.label(),
        offset: declaration.offset(),
        length: declaration.length(),
        overruled: declaration.is_overruled(),
    }))
}
