//! What is likely before any byte is seen: which encodings pages use, and for which languages.
//!
//! The costs are in nats. They are rounded estimates for legacy pages with no usable label, and
//! matter only while the evidence is a word or two.

use encoding_rs as rs;

use crate::model::Language::{self, *};
use crate::model::{Cost, LanguagePrior, nats};
use crate::{Encoding, Options};

/// A language that an encoding was not made for: a foreign name on the page, say.
const FOREIGN: Cost = nats(9.0);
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

type Homes = [(f32, &'static [Language])];

const fn prior(encoding: &'static rs::Encoding, cost: f32, mut homes: &Homes) -> Prior {
    let mut languages = LanguagePrior::uniform(FOREIGN);
    while let [(cost, group), rest @ ..] = homes {
        let mut group = *group;
        while let [language, others @ ..] = group {
            languages = languages.with(*language, nats(*cost));
            group = others;
        }
        homes = rest;
    }
    Prior { encoding: Encoding::standard(encoding), cost: nats(cost), languages }
}

const WESTERN: &Homes = &[
    (1.7, &[En, De, Fr, Es, Pt]),
    (2.8, &[It, Nl, Sv, Da, Nb, Fi]),
    (4.0, &[Ca, Et, Is]),
    (5.5, &[Nn, Gl, Eu, Ga, Af, Sq, Hu]),
    (7.0, &[Fo, Gd, Br, Cy, Kl]),
];
const CENTRAL: &Homes =
    &[(1.2, &[Pl, Cs, Hu]), (2.4, &[Sk, Hr, Sl, Ro]), (4.5, &[De]), (6.0, &[Sq, Hsb])];
const BALTIC: &Homes = &[(0.8, &[Lt]), (1.3, &[Lv, Et]), (6.0, &[Fi, Pl, De, Sv])];
const CYRILLIC: &Homes = &[(0.3, &[Ru]), (2.2, &[Uk, Bg]), (4.0, &[Be, Mk, Sr]), (6.0, &[Kk, Mn])];
const JAPANESE: &Homes = &[(0.0, &[Ja])];
const GREEK: &Homes = &[(0.0, &[El])];

/// Every encoding that can be guessed, less UTF-16 and UTF-32. Of two that tie, the earlier wins.
pub(super) static PRIORS: [Prior; 35] = [
    Prior { encoding: Encoding::UTF_8, cost: 0, languages: LanguagePrior::ANY },
    prior(&rs::WINDOWS_1252_INIT, 0.0, WESTERN),
    prior(&rs::WINDOWS_1251_INIT, 1.5, CYRILLIC),
    prior(&rs::SHIFT_JIS_INIT, 1.5, JAPANESE),
    prior(&rs::GBK_INIT, 1.5, &[(0.0, &[ZhHans]), (4.0, &[ZhHant]), (7.0, &[Ja])]),
    prior(&rs::EUC_KR_INIT, 2.0, &[(0.0, &[Ko])]),
    prior(&rs::EUC_JP_INIT, 2.0, JAPANESE),
    prior(&rs::BIG5_INIT, 2.0, &[(0.0, &[ZhHant])]),
    prior(&rs::ISO_8859_2_INIT, 2.0, CENTRAL),
    prior(&rs::WINDOWS_1250_INIT, 2.0, CENTRAL),
    prior(&rs::WINDOWS_1254_INIT, 2.75, &[(0.0, &[Tr])]),
    prior(&rs::WINDOWS_1256_INIT, 3.0, &[(0.2, &[Ar]), (2.0, &[Fa]), (4.0, &[Ur, Fr])]),
    prior(&rs::WINDOWS_874_INIT, 3.0, &[(0.0, &[Th])]),
    prior(&rs::WINDOWS_1255_INIT, 3.0, &[(0.0, &[He]), (3.0, &[HeVisual]), (4.5, &[Yi])]),
    prior(&rs::ISO_2022_JP_INIT, 3.0, JAPANESE),
    prior(&rs::KOI8_R_INIT, 3.0, &[(0.0, &[Ru]), (4.0, &[Bg])]),
    prior(&rs::WINDOWS_1253_INIT, 3.5, GREEK),
    prior(&rs::ISO_8859_7_INIT, 3.5, GREEK),
    prior(&rs::WINDOWS_1257_INIT, 3.5, BALTIC),
    prior(&rs::ISO_8859_15_INIT, 3.0, WESTERN),
    prior(&rs::IBM866_INIT, 5.0, CYRILLIC),
    prior(&rs::ISO_8859_5_INIT, 5.0, CYRILLIC),
    prior(&rs::ISO_8859_8_INIT, 4.5, &[(0.3, &[HeVisual]), (1.3, &[He])]),
    prior(&rs::ISO_8859_13_INIT, 5.0, BALTIC),
    prior(&rs::KOI8_U_INIT, 5.0, &[(0.3, &[Uk]), (2.0, &[Ru]), (3.0, &[Be])]),
    prior(&rs::WINDOWS_1258_INIT, 5.5, &[(0.0, &[Vi])]),
    prior(&rs::MACINTOSH_INIT, 6.0, WESTERN),
    prior(&rs::X_MAC_CYRILLIC_INIT, 6.5, CYRILLIC),
    prior(&rs::ISO_8859_6_INIT, 6.5, &[(0.0, &[Ar])]),
    prior(&rs::ISO_8859_4_INIT, 6.5, &[(1.2, &[Lt, Lv, Et]), (3.5, &[Se, Kl, Fi])]),
    prior(&rs::ISO_8859_3_INIT, 7.0, &[(0.5, &[Eo]), (1.3, &[Mt]), (2.5, &[Tr])]),
    prior(&rs::ISO_8859_16_INIT, 8.0, &[(0.3, &[Ro]), (3.5, &[Pl, Hr, Sl, Hu, Sq, Fr, De, It])]),
    prior(
        &rs::ISO_8859_10_INIT,
        8.5,
        &[(1.0, &[Se]), (2.3, &[Kl, Is, Fo, Lt]), (3.5, &[Nb, Da, Sv, Fi, Et, Lv])],
    ),
    prior(&rs::ISO_8859_14_INIT, 8.5, &[(0.5, &[Cy]), (2.0, &[Ga, Gd, Br])]),
    // It maps bytes to private use, so only a header or `only` can make it win.
    prior(&rs::X_USER_DEFINED_INIT, 30.0, &[]),
];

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
