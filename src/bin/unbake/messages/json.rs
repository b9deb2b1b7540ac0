//! The line of JSON for one input. Scripts read it, so a field that changes or goes is a break.

use std::path::Path;

use serde::Serialize;
use unbake::{Assessment, Detection, Report};

use super::phrases::path_name;
use crate::hazards::Hazard;

#[derive(Default, Serialize)]
pub struct Line<'a> {
    path: String,
    #[serde(flatten)]
    detection: Option<&'a Detection>,
    #[serde(flatten)]
    report: Option<&'a Report>,
    #[serde(flatten)]
    assessment: Option<&'a Assessment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hazards: Option<&'a [Hazard]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl<'a> Line<'a> {
    pub fn new(path: &Path) -> Self {
        Self { path: path_name(path), ..Self::default() }
    }

    pub fn detection(self, detection: &'a Detection) -> Self {
        Self { detection: Some(detection), ..self }
    }

    pub fn report(self, report: &'a Report) -> Self {
        Self { report: Some(report), ..self }
    }

    pub fn assessment(self, assessment: Option<&'a Assessment>) -> Self {
        Self { assessment, ..self }
    }

    pub fn action(self, action: &'a str, reason: Option<&'a str>) -> Self {
        Self { action: Some(action), reason, ..self }
    }

    pub fn hazards(self, hazards: &'a [Hazard]) -> Self {
        Self { hazards: Some(hazards), ..self }
    }

    pub fn error(self, message: &'a str) -> Self {
        Self { error: Some(message), ..self }
    }

    pub fn render(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }
}
