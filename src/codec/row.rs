//! What a row of the table holds.

use crate::model::{Cost, Language, LanguagePrior, nats};

/// A language that an encoding was not made for: a foreign name on the page, say.
const FOREIGN: Cost = nats(9.0);

pub(super) struct Row {
    pub(super) name: &'static str,
    /// Separated by spaces. Those that differ only in punctuation stand once.
    pub(super) labels: &'static str,
    pub(super) python_codec: Option<&'static str>,
    pub(super) family: Family,
    /// The same encoding in `encoding_rs`, if it is one of the Encoding Standard's.
    pub(super) standard: Option<&'static encoding_rs::Encoding>,
    pub(super) tier: Tier,
    pub(super) cost: Cost,
    pub(super) languages: LanguagePrior,
    pub(super) often_assumed: bool,
}

/// How bytes make characters.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Utf8,
    Utf16,
    Utf32,
    /// The characters of the last bytes, or none if `encoding_rs` has them.
    SingleByte(&'static str),
    MultiByte(MultiByte),
    Iso2022(Dialect),
    Hz,
    Vni,
    Utf7,
    Replacement,
}

/// The encodings that mix sequences of several lengths, and keep no state between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MultiByte {
    Big5,
    EucJis2004,
    EucJp,
    EucJpMs,
    EucKr,
    EucTw,
    Gb18030,
    Johab,
    ShiftJis,
    ShiftJis2004,
}

impl MultiByte {
    pub(super) const COUNT: usize = Self::ShiftJis2004 as usize + 1;
}

/// The encodings that follow ISO 2022.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Jp,
    Jp2,
    Jp2004,
    Kr,
}

/// When detection considers an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    /// For every input.
    Common,
    /// When the best of the common ones reads badly.
    Rare,
    /// When a label or the head points to it. It gives ASCII bytes other meanings, and after the
    /// head those flow at once.
    Head,
    /// When a label names it.
    Labelled,
    /// Never a candidate. It is wide, another name for a row that is, or only ever forced.
    Never,
}

/// Groups of languages, each with the cost in nats of a page in the encoding being in one of them.
pub(super) type Homes = [(f32, &'static [Language])];

impl Row {
    pub(super) const fn new(name: &'static str, family: Family) -> Self {
        Self {
            name,
            labels: "",
            python_codec: None,
            family,
            standard: None,
            tier: Tier::Never,
            cost: 0,
            languages: LanguagePrior::ANY,
            often_assumed: false,
        }
    }

    pub(super) const fn standard(self, encoding: &'static encoding_rs::Encoding) -> Self {
        Self { standard: Some(encoding), ..self }
    }

    pub(super) const fn labels(self, labels: &'static str) -> Self {
        Self { labels, ..self }
    }

    /// The nearest codec in Python 3.10.
    pub(super) const fn python(self, codec: &'static str) -> Self {
        Self { python_codec: Some(codec), ..self }
    }

    /// Tools that garble text often take it to be in this encoding.
    pub(super) const fn often_assumed(self) -> Self {
        Self { often_assumed: true, ..self }
    }

    /// `cost` is in nats.
    pub(super) const fn prior_for_any_language(self, tier: Tier, cost: f32) -> Self {
        Self { tier, cost: nats(cost), ..self }
    }

    /// `cost` is in nats.
    pub(super) const fn prior(self, tier: Tier, cost: f32, mut homes: &Homes) -> Self {
        let mut languages = LanguagePrior::uniform(FOREIGN);
        while let [(cost, group), rest @ ..] = homes {
            let mut group = *group;
            while let [language, others @ ..] = group {
                languages = languages.with(*language, nats(*cost));
                group = others;
            }
            homes = rest;
        }
        Self { languages, ..self.prior_for_any_language(tier, cost) }
    }
}
