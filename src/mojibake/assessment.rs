//! What the gate says of a text.

use crate::Detection;
use crate::named::named_enum;

/// A sample holds at most this many characters.
const LONGEST_SAMPLE: usize = 24;
/// A guess is hopeless if all the readings that are known, together, are less likely than this.
const LEAST_HOPE: f64 = 0.5;

named_enum! {
    /// Whether a text is finished, readable UTF-8. Verdicts may improve from release to release.
    pub enum Verdict {
        /// No flaw was found.
        Clean = "clean",
        /// A few flaws, which leave the text readable. It passes.
        Blemished = "blemished",
        /// Too much of the text is flawed.
        Garbled = "garbled",
        /// Less visible text than [`Options::min_chars`](crate::Options::min_chars).
        Empty = "empty",
    }
}

named_enum! {
    /// A kind of flaw.
    pub enum FindingKind {
        /// U+FFFD, or bytes that are not UTF-8.
        Replacement = "replacement",
        /// Control codes other than white space.
        Control = "control",
        /// UTF-8 that was read in another encoding.
        MisreadUtf8 = "misread-utf8",
        /// A legacy encoding that was read in another.
        MisreadLegacy = "misread-legacy",
        /// Almost none of the script that [`Options::lang`](crate::Options::lang) is written in.
        WrongScript = "wrong-script",
        /// A declaration that names an encoding other than UTF-8. By itself it only blemishes.
        StaleLabel = "stale-label",
        /// The text was most likely in none of the encodings that are known, or in more than one.
        /// Only [`Assessment::with_detection`] finds this.
        HopelessGuess = "hopeless-guess",
    }
}

/// The gate's verdict on a text, and the flaws behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub(super) verdict: Verdict,
    pub(super) chars: u64,
    pub(super) findings: Vec<Finding>,
}

impl Assessment {
    /// The verdict.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How many characters of visible text were judged. White space does not count.
    #[must_use]
    pub fn chars(&self) -> u64 {
        self.chars
    }

    /// One finding for each kind of flaw that was met.
    #[must_use]
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The verdict, given how the text was decoded. The gate sees only text, and a wrong reading can
    /// look like a language that it does not know; so a hopeless guess makes any text garbled. A
    /// close call between two known encodings does not.
    ///
    /// ```
    /// let decoded = unbake::decode(b"Viele Gr\xFC\xDFe aus K\xF6ln");
    /// let assessment = unbake::check(decoded.text()).with_detection(decoded.report().detection());
    /// assert_eq!(assessment.verdict(), unbake::Verdict::Clean);
    /// ```
    #[must_use]
    pub fn with_detection(mut self, detection: &Detection) -> Self {
        let others = || detection.alternatives().iter().map(|other| other.confidence());
        let is_hopeless = detection.confidence() < LEAST_HOPE
            && detection.confidence() + others().sum::<f64>() < LEAST_HOPE;
        let kind = FindingKind::HopelessGuess;
        if is_hopeless && self.findings.iter().all(|finding| finding.kind != kind) {
            self.findings.push(Finding {
                kind,
                count: 1,
                sample: detection.encoding().to_string(),
            });
            self.verdict = Verdict::Garbled;
        }
        self
    }
}

/// All the flaws of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    kind: FindingKind,
    count: u64,
    sample: String,
}

impl Finding {
    /// The kind of flaw.
    #[must_use]
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// How many characters are flawed; for stale labels, how many labels. In a long text, misread
    /// characters are estimated from a share of it.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first such flaw, in a few characters; for a hopeless guess, the encoding.
    #[must_use]
    pub fn sample(&self) -> &str {
        &self.sample
    }
}

/// Findings as they are gathered.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings(Vec<Finding>);

impl Findings {
    pub(super) fn add(&mut self, kind: FindingKind, count: u64, sample: &str) {
        match self.0.iter_mut().find(|finding| finding.kind == kind) {
            Some(finding) => finding.count += count,
            None => self.0.push(Finding {
                kind,
                count,
                sample: sample.chars().take(LONGEST_SAMPLE).collect(),
            }),
        }
    }

    /// The findings in the order of their kinds.
    pub(super) fn into_vec(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|finding| finding.kind as u8);
        self.0
    }
}
