//! `Serialize` for the report types, in the shape of the command's JSON. Scripts read it, so a field
//! that changes or goes is a break.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{
    Alternative, Assessment, Declaration, Decoded, Detection, Encoding, Finding, MixedEncoding,
    Report, Warning,
};

/// A type that is written as a map, and whose fields another can take in as its own.
trait Fields {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

/// The fields that a detection and a report share. Each has its own list of warnings.
struct Choice<'a>(&'a Detection);

/// For each type: the part whose fields come first, if any, and then its own.
macro_rules! fields {
    ($($type:ty: |$it:ident| $(($part:expr))? { $($name:literal: $value:expr,)* })*) => {$(
        impl Fields for $type {
            fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                let $it = self;
                $($part.write(map)?;)?
                $(map.serialize_entry($name, &$value)?;)*
                Ok(())
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(None)?;
                self.write(&mut map)?;
                map.end()
            }
        }
    )*};
}

fields! {
    Choice<'_>: |choice| {
        "encoding": choice.0.encoding(),
        "source": choice.0.source(),
        "confidence": rounded(choice.0.confidence()),
        "language": choice.0.language(),
        "declarations": choice.0.declarations(),
        "alternatives": choice.0.alternatives(),
    }
    Detection: |detection| (Choice(detection)) {
        "warnings": detection.warnings(),
    }
    Warning: |warning| {
        "kind": warning.kind(),
        "message": warning.message(),
    }
    Declaration: |declaration| {
        "source": declaration.source(),
        "label": declaration.label(),
        "offset": declaration.offset(),
        "length": declaration.length(),
        "overruled": declaration.is_overruled(),
    }
    Alternative: |alternative| {
        "encoding": alternative.encoding(),
        "confidence": rounded(alternative.confidence()),
    }
    Report: |report| (Choice(report.detection())) {
        "replaced": report.replaced(),
        "repairs": report.repairs(),
        "mixed": report.mixed(),
        "warnings": report.warnings(),
    }
    MixedEncoding: |mixed| {
        "encoding": mixed.encoding(),
        "bytes": mixed.bytes(),
        "offset": mixed.offset(),
    }
    Decoded<'_>: |decoded| (decoded.report()) {
        "text": decoded.text(),
    }
    Assessment: |assessment| {
        "verdict": assessment.verdict(),
        "chars": assessment.chars(),
        "findings": assessment.findings(),
    }
    Finding: |finding| {
        "kind": finding.kind(),
        "count": finding.count(),
        "sample": finding.sample(),
    }
}

/// The text comes last, so that the start of a long line shows all the rest.
#[cfg(feature = "warc")]
impl Serialize for crate::warc::Page {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("path", self.path())?;
        map.serialize_entry("offset", &self.offset())?;
        map.serialize_entry("id", &self.id())?;
        map.serialize_entry("url", &self.url())?;
        map.serialize_entry("date", &self.date())?;
        map.serialize_entry("status", &self.status())?;
        map.serialize_entry("content_type", &self.content_type())?;
        map.serialize_entry("truncated", &self.is_truncated())?;
        self.report().write(&mut map)?;
        self.assessment().map(|assessment| assessment.write(&mut map)).transpose()?;
        map.serialize_entry("action", if self.is_unchanged() { "unchanged" } else { "converted" })?;
        self.text.as_ref().map(|text| map.serialize_entry("text", text)).transpose()?;
        map.end()
    }
}

#[cfg(feature = "warc")]
fields! {
    crate::warc::RecordError: |error| {
        "path": error.path(),
        "offset": error.offset(),
        "error": error.to_string(),
    }
}

impl Serialize for Encoding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Four decimals, rounded down, so that a doubt never shows as 1.
fn rounded(confidence: f64) -> f64 {
    // 0.29 * 10000 is 2899.999..., which must not lose a digit.
    (confidence * 1e4 + 1e-9).floor() / 1e4
}
