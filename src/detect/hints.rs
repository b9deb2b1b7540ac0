//! What the page's domain, its stated language and the preferred encodings make likely before any byte is seen.

use crate::codec::Tier;
use crate::model::{Language, LanguagePrior};
use crate::prices::{Cost, PRICES, nats};
use crate::{Encoding, Options};

/// Past this cost a language is too rare in an encoding for a hint to favour that encoding.
const SERVED: Cost = nats(4.5);

/// What `options` point to.
#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    /// Each language, and how strongly.
    languages: Vec<(Language, Cost)>,
    preferred: Vec<Encoding>,
}

impl Hints {
    pub(super) fn new(options: &Options) -> Self {
        let of_domain = options.tld.as_deref().and_then(languages_of_domain);
        let tags = of_domain
            .into_iter()
            .flat_map(|tags| tags.split(' '))
            .map(|tag| (tag, PRICES.domain_hint));
        let tags = tags.chain(options.lang.as_deref().map(|tag| (tag, PRICES.language_hint)));
        let languages = tags.flat_map(|(tag, weight)| {
            Language::for_tag(tag).map(move |language| (language, weight))
        });
        Self { languages: languages.collect(), preferred: options.prefer.clone() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.languages.is_empty() && self.preferred.is_empty()
    }

    pub(super) fn name_a_language(&self) -> bool {
        !self.languages.is_empty()
    }

    /// The lowest prior of any preferred encoding but UTF-8.
    fn likeliest_preferred(&self) -> Cost {
        let legacy =
            self.preferred.iter().filter(|it| it.unit_width() == 1 && **it != Encoding::UTF_8);
        legacy.map(|it| it.canonical().prior_cost()).min().unwrap_or(0)
    }

    fn prefer(&self, encoding: Encoding) -> bool {
        self.preferred.iter().any(|preferred| preferred.decodes_like(encoding))
    }

    /// The cost of `encoding` and of each language in it. The hinted languages are favoured, and
    /// the encoding too if it serves one of them.
    pub(super) fn prior(&self, encoding: Encoding) -> (Cost, LanguagePrior) {
        let row = encoding.canonical();
        // Any folder may hold a file that was converted already.
        let is_preferred =
            self.prefer(row) || (row == Encoding::UTF_8 && !self.preferred.is_empty());
        let unhinted = match row.tier() {
            // Among themselves the preferred keep their order, or a rare twin would draw level.
            _ if is_preferred => {
                (row.prior_cost() - self.likeliest_preferred()).max(0) - PRICES.preference
            }
            Tier::Rare => row.prior_cost() + PRICES.rare_encoding,
            _ => row.prior_cost(),
        };
        let (mut cost, mut languages) = (unhinted, *row.languages());
        for &(language, weight) in &self.languages {
            if row.languages().cost(language) <= SERVED {
                cost = cost.min(unhinted - weight);
                languages = languages.with(language, 0);
            }
        }
        (cost, languages)
    }
}

/// The tags of the languages under a country's domain.
fn languages_of_domain(tld: &str) -> Option<&str> {
    Some(match tld {
        "bg" | "de" | "es" | "fi" | "fo" | "fr" | "hr" | "hu" | "is" | "it" | "lt" | "lv"
        | "mk" | "mn" | "mt" | "nl" | "no" | "pl" | "pt" | "ro" | "ru" | "sk" | "th" | "tr" => tld,
        "jp" => "ja",
        "kr" | "kp" => "ko",
        "cn" | "sg" => "zh-hans",
        "tw" | "hk" | "mo" => "zh-hant",
        "cz" => "cs",
        "si" => "sl",
        "rs" | "me" | "ba" => "sr hr",
        "ua" => "uk ru",
        "by" => "be ru",
        "su" | "kz" | "kg" | "рф" | "xn--p1ai" => "ru",
        "gr" | "cy" => "el",
        "il" => "he",
        "ir" | "af" => "fa",
        "pk" => "ur",
        "ae" | "bh" | "dz" | "eg" | "iq" | "jo" | "kw" | "lb" | "ly" | "ma" | "om" | "ps"
        | "qa" | "sa" | "sd" | "sy" | "tn" | "ye" => "ar",
        "vn" => "vi",
        "ee" => "et",
        "se" => "sv",
        "dk" => "da",
        "at" => "de",
        "be" | "ch" | "lu" | "ca" => "fr de nl",
        "br" => "pt",
        "ar" | "cl" | "mx" | "pe" | "uy" | "ve" => "es",
        "cat" => "ca",
        "al" => "sq",
        "md" => "ro ru",
        "ie" => "ga",
        _ => return None,
    })
}
