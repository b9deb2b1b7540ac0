//! The cost of a text, word by word, in whichever languages suit it best.

use std::array;

use super::run::Run;
use super::script::{CJK, CLOSED, LATIN, Lanes, NARROW, WIDE};
use super::spelling::spell;
use super::spellings::Spelling;
use super::tables::{LANGUAGES, SCRIPTS};
use super::{Cost, Language, nats};
use crate::kernels::with_wide_vectors;
use crate::prices::PRICES;

/// The cost of starting to write in each language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LanguagePrior([u8; LANGUAGES.len() + NARROW]);

impl LanguagePrior {
    /// For text that may be in any language. Most are one in about 60, and a few are far rarer.
    pub(crate) const ANY: Self = {
        use Language::*;
        Self::uniform(nats(4.0))
            .with_all(&[Nn, Ga, Gd, Cy, Br, Af, Eo, Hsb, Fo, Mt, Se, Kl, Ku, Tg, Yi], nats(5.5))
            .with_all(&[OtherLatin, OtherCyrillic, OtherArabic, Phonetic], nats(6.0))
            .with_all(&[HeVisual, ArVisual], nats(7.0))
    };

    pub(crate) const fn uniform(cost: Cost) -> Self {
        Self([cost as u8; LANGUAGES.len() + NARROW])
    }

    pub(crate) const fn with(mut self, language: Language, cost: Cost) -> Self {
        self.0[language as usize] = cost as u8;
        self
    }

    const fn with_all(self, languages: &[Language], cost: Cost) -> Self {
        match languages {
            [language, others @ ..] => self.with(*language, cost).with_all(others, cost),
            [] => self,
        }
    }

    pub(crate) fn cost(&self, language: Language) -> Cost {
        self.0[language as usize].into()
    }

    /// The cost of the likeliest language in the Latin script.
    pub(crate) fn cost_of_latin(&self) -> Cost {
        self.of_script(LATIN)[..SCRIPTS[LATIN].languages]
            .iter()
            .copied()
            .fold(u8::MAX, u8::min)
            .into()
    }

    fn of_script(&self, script: usize) -> &[u8] {
        &self.0[SCRIPTS[script].first as usize..]
    }
}

impl Language {
    /// The languages that a BCP 47 tag in lower case can mean.
    pub(crate) fn for_tag(tag: &str) -> impl Iterator<Item = Self> {
        let mut subtags = tag.split('-');
        let primary = match subtags.next().unwrap_or_default() {
            "no" => "nb",
            "iw" => "he",
            "bs" | "sh" => "hr",
            primary => primary,
        };
        let excluded = subtags.find_map(|subtag| match subtag {
            "hant" | "tw" | "hk" | "mo" => Some(Self::ZhHans),
            "hans" | "cn" | "sg" => Some(Self::ZhHant),
            _ => None,
        });
        let matches = move |&(language, tag): &(Self, &str)| {
            let is_whole = |rest: &str| rest.is_empty() || rest.starts_with('-');
            Some(language) != excluded && tag.strip_prefix(primary).is_some_and(is_whole)
        };
        LANGUAGES.into_iter().filter(matches).map(|(language, _)| language)
    }
}

/// Reads one text. It remembers how well each language has suited the latest words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader {
    script: Option<usize>,
    /// How far each language of that script is behind the best.
    behind: Lanes,
}

impl Reader {
    pub(crate) const fn new() -> Self {
        Self { script: None, behind: [0; WIDE] }
    }

    /// A number for the language that has suited the latest words best.
    pub(crate) fn language(&self) -> Option<usize> {
        let lane = self.behind.iter().position(|&behind| behind == 0)?;
        Some(SCRIPTS[self.script?].first as usize + lane)
    }

    /// The cost of the next word.
    pub(crate) fn read(&mut self, word: Spelling<'_>, prior: &LanguagePrior) -> Cost {
        word.rest + word.runs.iter().map(|run| self.read_run(run, prior)).sum::<Cost>()
    }

    /// The cost of the next word or words, which are spelt on the spot.
    pub(crate) fn read_chars(&mut self, text: &[char], prior: &LanguagePrior) -> Cost {
        let mut runs = 0;
        spell(text, &mut |run| runs += self.read_run(run, prior)) + runs
    }

    fn read_run(&mut self, run: &Run, prior: &LanguagePrior) -> Cost {
        match run.script {
            LATIN => with_wide_vectors(
                #[inline(always)]
                || self.take::<WIDE>(run, prior),
            ),
            _ => self.take::<NARROW>(run, prior),
        }
    }

    /// One step of Viterbi's algorithm: each language either goes on, or is entered from the best.
    #[inline(always)]
    fn take<const N: usize>(&mut self, run: &Run, prior: &LanguagePrior) -> Cost {
        let switch = if self.script.is_some() { PRICES.language_switch as i16 } else { 0 };
        if self.script.replace(run.script) != Some(run.script) {
            self.behind[..N].fill(CLOSED);
        }
        // Each step is a plain loop over arrays, which the compiler turns into vector operations.
        let entries: [u8; N] = array::from_fn(|lane| prior.of_script(run.script)[..N][lane]);
        let costs: [i16; N] = array::from_fn(|lane| {
            self.behind[lane].min(switch + i16::from(entries[lane])) + run.costs[lane]
        });
        let best = costs.into_iter().fold(i16::MAX, i16::min);
        self.behind[..N].copy_from_slice(&costs.map(|cost| cost - best));
        best.into()
    }
}

/// The cost of a text that may be in any language.
pub(crate) fn cost_of(text: impl IntoIterator<Item = char>) -> Cost {
    let (mut reader, mut cost) = (Reader::new(), 0);
    let (mut held, mut len) = (['\0'; 96], 0);
    for char in text {
        if len == held.len() {
            // A cut after a space changes no cost.
            let cut = held.iter().rposition(char::is_ascii_whitespace).map_or(len, |at| at + 1);
            cost += reader.read_chars(&held[..cut], &LanguagePrior::ANY);
            held.copy_within(cut.., 0);
            len -= cut;
        }
        held[len] = char;
        len += 1;
    }
    cost + reader.read_chars(&held[..len], &LanguagePrior::ANY)
}

/// The tag of the language that best suits all of `text`, if there is enough to tell and
/// the model knows the language by name.
pub(crate) fn language_of(text: &[char], prior: &LanguagePrior) -> Option<&'static str> {
    /// One foreign word can count only this much against a language.
    const MOST_FOR_A_WORD: i16 = nats(8.0) as i16;
    /// Fewer letters are a name or a loan word, which says nothing of the page.
    const FEWEST_LETTERS: usize = 12;

    let mut behind = [[0; WIDE]; SCRIPTS.len()];
    let mut letters = [0; SCRIPTS.len()];
    spell(text, &mut |run| {
        let costs = &run.costs[..SCRIPTS[run.script].languages];
        let best = costs.iter().copied().fold(i16::MAX, i16::min);
        let most = if run.script == CJK { i16::MAX } else { MOST_FOR_A_WORD };
        for (behind, cost) in behind[run.script].iter_mut().zip(costs) {
            *behind += Cost::from((cost - best).min(most));
        }
        // A CJK character says about as much as three letters.
        letters[run.script] += run.len * if run.script == CJK { 3 } else { 1 };
    });
    let script = (0..SCRIPTS.len())
        .max_by_key(|&script| letters[script])
        .filter(|&most| letters[most] >= FEWEST_LETTERS)?;
    let cost = |&lane: &usize| behind[script][lane] + Cost::from(prior.of_script(script)[lane]);
    let lane = (0..SCRIPTS[script].languages).min_by_key(cost)?;
    Some(LANGUAGES[SCRIPTS[script].first as usize + lane].1).filter(|tag| !tag.starts_with("und"))
}
