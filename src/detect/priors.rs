//! What is likely before any byte is seen: the priors of the table, and the hints that shift them.

use crate::codec::Tier;
use crate::model::{Cost, Language, LanguagePrior, nats};
use crate::{Encoding, Options};

/// Past this cost a language is too rare in an encoding for a hint to favour that encoding.
const SERVED: Cost = nats(4.5);
/// Most pages under a country's domain are in its language, and a stated language is surer still.
const DOMAIN_HINT: Cost = nats(4.0);
const LANGUAGE_HINT: Cost = nats(6.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Prior {
    pub(super) encoding: Encoding,
    pub(super) cost: Cost,
    pub(super) languages: LanguagePrior,
}

impl Prior {
    const fn of(encoding: Encoding) -> Self {
        Self { encoding, cost: encoding.prior_cost(), languages: *encoding.languages() }
    }
}

/// The common encodings, which open the table. Of two that tie, the earlier wins.
pub(super) static PRIORS: [Prior; 35] = {
    let mut priors = [Prior::of(Encoding::UTF_8); 35];
    let mut index = 0;
    while index < priors.len() {
        priors[index] = Prior::of(Encoding::at(index));
        assert!(matches!(priors[index].encoding.tier(), Tier::Common));
        index += 1;
    }
    priors
};

/// The languages of country domains that are not spelt as their language's tag is. The rest, such
/// as `ru` and `pl`, are in [`DOMAINS_LIKE_TAGS`].
const DOMAINS: [(&str, &str); 27] = [
    ("jp", "ja"),
    ("kr kp", "ko"),
    ("cn sg", "zh-hans"),
    ("tw hk mo", "zh-hant"),
    ("cz", "cs"),
    ("si", "sl"),
    ("rs me ba", "sr hr"),
    ("ua", "uk ru"),
    ("by", "be ru"),
    ("su kz kg рф xn--p1ai", "ru"),
    ("gr cy", "el"),
    ("il", "he"),
    ("ir af", "fa"),
    ("pk", "ur"),
    ("ae bh dz eg iq jo kw lb ly ma om ps qa sa sd sy tn ye", "ar"),
    ("vn", "vi"),
    ("ee", "et"),
    ("se", "sv"),
    ("dk", "da"),
    ("at", "de"),
    ("be ch lu ca", "fr de nl"),
    ("br", "pt"),
    ("ar cl mx pe uy ve", "es"),
    ("cat", "ca"),
    ("al", "sq"),
    ("md", "ro ru"),
    ("ie", "ga"),
];
const DOMAINS_LIKE_TAGS: &str =
    "bg de es fi fo fr hr hu is it lt lv mk mn mt nl no pl pt ro ru sk th tr";

/// The languages that `options` point to, and how strongly.
#[derive(Clone, Debug)]
pub(super) struct Hints(Vec<(Language, Cost)>);

impl Hints {
    pub(super) fn new(options: &Options) -> Self {
        let of_domain = options.tld.as_deref().and_then(|tld| {
            let listed = |domains: &str| domains.split(' ').any(|domain| domain == tld);
            let tags = DOMAINS.iter().find(|(domains, _)| listed(domains)).map(|&(_, tags)| tags);
            tags.or(listed(DOMAINS_LIKE_TAGS).then_some(tld))
        });
        let tags =
            of_domain.into_iter().flat_map(|tags| tags.split(' ')).map(|tag| (tag, DOMAIN_HINT));
        let tags = tags.chain(options.lang.as_deref().map(|tag| (tag, LANGUAGE_HINT)));
        Self(
            tags.flat_map(|(tag, weight)| {
                Language::for_tag(tag).map(move |language| (language, weight))
            })
            .collect(),
        )
    }

    /// Favours the hinted languages, and the encoding too if it serves one of them.
    pub(super) fn adjust(&self, prior: &Prior) -> Prior {
        let mut adjusted = *prior;
        for &(language, weight) in &self.0 {
            if prior.languages.cost(language) <= SERVED {
                adjusted.cost = adjusted.cost.min(prior.cost - weight);
                adjusted.languages = adjusted.languages.with(language, 0);
            }
        }
        adjusted
    }
}
