"""The model's languages, and the words that stand for each."""

from __future__ import annotations

import random
import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from opencc import OpenCC

import lingua
import sources
import tesseract
import vocabulary
from cache import Words, kept
from glyphs import LAM_ALEF, Script, fold, words_of

# Titles and menus hold rarer words than running text does, so counts are flattened.
DAMPING = 0.8
# A program's messages repeat a narrow vocabulary, so theirs are flattened more.
MESSAGE_DAMPING = 0.6
# The weight of messages beside word frequencies, where a language has both.
MESSAGE_SHARE = 0.15
# Their weight beside a bare list of words.
MESSAGE_SHARE_BESIDE_LIST = 0.4
# The weight of a word in the news that holds a letter which its language lacks.
FOREIGN_WORD = 0.3
# One line in this many is kept out of training, for the development set.
HELD_BACK = 10
# The weight of what people write on boards and no source holds.
CHAT_SHARE = 0.003
# About how many words jieba counted.
JIEBA_WORDS = 6e7
NAMES = {"und-Latn": "OtherLatin", "und-Cyrl": "OtherCyrillic", "und-Arab": "OtherArabic", "und-fonipa": "Phonetic"}


@dataclass(frozen=True)
class Language:
    tag: str
    script: Script
    lingua: str = ""
    tesseract: str = ""
    libreoffice: str = ""
    manual: str = ""
    firefox: str = ""
    cldr: str = ""
    reversed: bool = False

    @property
    def is_mixture(self) -> bool:
        return self.tag.startswith("und")

    @property
    def identifier(self) -> str:
        return NAMES.get(self.tag, self.tag.title().replace("-", "")) + ("Visual" if self.reversed else "")


def common(tag: str, crate: str, script: Script = Script.LATIN, **locales: str) -> Language:
    """A language that has word frequencies."""
    return Language(tag, script, **{"lingua": crate, "libreoffice": tag, "cldr": tag, **locales}, reversed=False)


def small(tag: str, script: Script = Script.LATIN, **locales: str) -> Language:
    """A language that has only translated messages, and perhaps a list of words."""
    return Language(tag, script, **{"libreoffice": tag, "firefox": tag, "cldr": tag, **locales}, reversed=False)


def several(languages: str, script: Script = Script.LATIN) -> list[Language]:
    return [common(tag, crate, script) for tag, crate in (pair.split(":") for pair in languages.split())]


# Languages without a model of their own share one for each script, so that their text is not taken for garbage.
OTHER_LATIN = "ak ast az bm dsb ee ff fur fy ha haw ig kab lb ln mi rm sc smn tk to uz wo yo"
OTHER_CYRILLIC = "az_Cyrl ce ky os sah tt uz_Cyrl"
OTHER_ARABIC = "ckb ks ps sd ug"
MESSAGES = ("libreoffice", "manual", "firefox")

LANGUAGES = [
    common("en", "english", libreoffice="en-gb"),
    *several("de:german fr:french es:spanish pt:portuguese it:italian nl:dutch da:danish nb:bokmal sv:swedish"),
    *several("fi:finnish is:icelandic ca:catalan lv:latvian lt:lithuanian pl:polish cs:czech sk:slovak hu:hungarian"),
    *several("sl:slovene ro:romanian tr:turkish vi:vietnamese hr:croatian et:estonian nn:nynorsk ga:irish"),
    small("gl", tesseract="glg"),
    common("eu", "basque"),
    small("gd"),
    common("cy", "welsh"),
    small("br"),
    *several("af:afrikaans eo:esperanto"),
    common("sq", "albanian", libreoffice="", firefox="sq"),
    small("hsb", libreoffice=""),
    Language("fo", Script.LATIN, tesseract="fao", cldr="fo"),
    Language("mt", Script.LATIN, tesseract="mlt", cldr="mt"),
    *(Language(tag, Script.LATIN, cldr=tag) for tag in ("se", "kl")),
    Language("ku", Script.LATIN, tesseract="kmr", libreoffice="kmr", cldr="ku"),
    Language("und-Latn", Script.LATIN, cldr=OTHER_LATIN),
    Language("und-fonipa", Script.LATIN),
    *several("ru:russian uk:ukrainian bg:bulgarian mk:macedonian sr:serbian be:belarusian", Script.CYRILLIC),
    # Lingua's Kazakh words are cut wherever its corpus had a Latin letter in place of a Cyrillic one.
    small("kk", Script.CYRILLIC, tesseract="kaz"),
    common("mn", "mongolian", Script.CYRILLIC),
    small("tg", Script.CYRILLIC, tesseract="tgk"),
    Language("und-Cyrl", Script.CYRILLIC, cldr=OTHER_CYRILLIC),
    common("el", "greek", Script.GREEK),
    common("he", "hebrew", Script.HEBREW),
    Language("he", Script.HEBREW, lingua="hebrew", libreoffice="he", cldr="he", reversed=True),
    Language("yi", Script.HEBREW, tesseract="yid", cldr="yi"),
    common("ar", "arabic", Script.ARABIC),
    Language("ar", Script.ARABIC, lingua="arabic", libreoffice="ar", cldr="ar", reversed=True),
    common("fa", "persian", Script.ARABIC),
    common("ur", "urdu", Script.ARABIC, libreoffice="", firefox="ur"),
    Language("und-Arab", Script.ARABIC, cldr=OTHER_ARABIC),
    small("th", Script.THAI),
    common("ja", "japanese", Script.CJK, tesseract="jpn", manual="ja", firefox="ja"),
    small("zh-Hans", Script.CJK, tesseract="chi-sim", cldr="zh", **dict.fromkeys(MESSAGES, "zh-cn")),
    small("zh-Hant", Script.CJK, tesseract="chi-tra", cldr="zh_Hant", **dict.fromkeys(MESSAGES, "zh-tw")),
    common("ko", "korean", Script.CJK, tesseract="kor", manual="ko", firefox="ko"),
]


@cache
def lines(language: Language, held_back: bool) -> list[str]:
    """The distinct lines of the language's messages: those for training, or those held back."""
    readers: list[tuple[str, Callable[[str], Iterator[str]]]] = [
        (language.libreoffice, sources.libreoffice),
        (language.manual, sources.libreoffice_help),
        (language.firefox, sources.firefox),
        (language.cldr, sources.cldr),
    ]
    found = {" ".join(line.split()) for names, read in readers for name in names.split() for line in read(name)}
    return sorted(line for line in found if (zlib.crc32(line.encode()) % HELD_BACK == 0) == held_back)


@kept
def message_counts(tag: str) -> Words:
    language = next(language for language in LANGUAGES if language.tag == tag)
    return {**Counter(" ".join(lines(language, False)).split())}


def tally(counted: Iterable[tuple[str, float]], script: Script, damping: float = 1) -> Words:
    """The share of each folded word of the script in the counted texts."""
    counts: Words = defaultdict(float)
    for text, count in counted:
        for word in words_of(text, script):
            counts[word] += count
    total = sum(count**damping for count in counts.values())
    return {word: count**damping / total for word, count in counts.items()}


def blend(words: Words, others: Words, share: float) -> Words:
    return {word: (1 - share) * words.get(word, 0) + share * others.get(word, 0) for word in words | others}


def with_variant(words: Words, respell: Callable[[str], str], share: float) -> Words:
    """The words, with `share` of each one's weight moved to another spelling of it."""
    variants: Words = defaultdict(float)
    for word, weight in words.items():
        variants[respell(word)] += weight
    return blend(words, variants, share) if share < 1 else variants


def with_combining_tones(word: str) -> str:
    """Vietnamese as windows-1258 holds it: a vowel, then its tone."""
    tones = "\u0300\u0301\u0303\u0309\u0323"
    spelt = ""
    for letter in word:
        parts = unicodedata.normalize("NFD", letter)
        vowel = unicodedata.normalize("NFC", "".join(part for part in parts if part not in tones))
        spelt += vowel + "".join(part for part in parts if part in tones)
    return spelt


def with_combining_tones_where_needed(word: str) -> str:
    return "".join(letter if letter.encode("cp1258", "ignore") else with_combining_tones(letter) for letter in word)


def to_half_width(word: str) -> str:
    narrow = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF65, 0xFFA0)}
    parts = unicodedata.normalize("NFD", word)
    return "".join(narrow[part] for part in parts) if all(part in narrow for part in parts) else word


def as_folded_greek_capitals(word: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace("\u0301", "")).replace("ς", "σ")


def with_an_accent(word: str) -> str:
    """A made-up name or loan word. English words are only ever weighed when they are such."""
    accented = {"a": "áàâäå", "c": "ç", "e": "ééééèëê", "i": "íïî", "n": "ññ", "o": "óööôø", "u": "úüü"}
    ways = [word[:at] + new + word[at + 1 :] for at, old in enumerate(word) for new in accented.get(old, "")]
    return ways[zlib.crc32(word.encode()) % len(ways)] if ways and len(word) > 4 else word


def as_unspaced_phrases(counts: Words) -> list[tuple[str, float]]:
    """Words alone, drawn in threes and run together as Thai is written, and cut anywhere as long runs are."""
    drawn = random.Random(0).choices(list(counts), list(counts.values()), k=400_000)
    phrases = ["".join(drawn[at : at + 3]) for at in range(0, len(drawn), 3)]
    cut = "".join(drawn[:200_000])
    return [(text, 1) for text in (*drawn, *phrases, *(cut[at : at + 8] for at in range(0, len(cut), 8)))]


@kept
def chinese(tag: str) -> Words:
    respell = OpenCC("s2tw").convert if tag == "zh-Hant" else str
    return {respell(word): count for word, count in sorted(sources.jieba().items(), key=lambda pair: pair[1])}


def chinese_letters(tag: str) -> Words:
    """The share of each character in the news, most of which Lingua took from Taiwan."""
    return with_variant(lingua.letters("chinese"), OpenCC("t2s" if tag == "zh-Hans" else "s2tw").convert, 1)


def frequencies(language: Language) -> Iterable[tuple[str, float]]:
    """Word frequencies, or the best guess at them."""
    if language.tag == "th":
        return as_unspaced_phrases(sources.thai_national_corpus())
    if language.tag.startswith("zh"):
        counted = chinese(language.tag)
        listed = vocabulary.fitted_to_letters(tesseract.frequencies(language.tesseract), chinese_letters(language.tag))
        return [*counted.items(), *((word, share * JIEBA_WORDS) for word, share in listed.items())]
    if language.tag == "und-fonipa":
        return vocabulary.transcriptions().items()
    listed = tesseract.frequencies(language.tesseract) if language.tesseract else {}
    if language.script == Script.CJK:
        return vocabulary.fitted_to_letters(listed, lingua.letters(language.lingua)).items()
    counted = lingua.frequencies(language.lingua) if language.lingua else listed
    if counted and language.script in (Script.LATIN, Script.CYRILLIC):
        counted = vocabulary.without_misreadings(counted, own_letters(language), 0 if listed else FOREIGN_WORD)
    return counted.items()


def own_letters(language: Language) -> set[str]:
    letters = sources.alphabet(language.cldr)
    if language.script == Script.LATIN:
        letters |= set("abcdefghijklmnopqrstuvwxyz")
    return letters | set(map(fold, letters))


# Other spellings, each with a rough guess at how often it is met.
VARIANTS: dict[str, list[tuple[Callable[[str], str], float]]] = {
    "en": [(with_an_accent, 0.25)],
    "vi": [(with_combining_tones, 0.2), (with_combining_tones_where_needed, 0.3)],
    "ar": [(lambda word: re.sub("ل[اأإآ]", LAM_ALEF, word), 0.1)],
    "ja": [(to_half_width, 0.04)],
    "el": [(as_folded_greek_capitals, 0.1)],
    # Capitals: I is ı and İ is i, which folding cannot know.
    "tr": [
        (lambda word: re.sub("^i", "İ", word), 0.2),
        (lambda word: word.replace("i", "İ").replace("ı", "i"), 0.08),
    ],
}


def words(language: Language) -> Words:
    """Each folded word of the language, with its probability."""
    found = tally(message_counts(language.tag).items(), language.script, MESSAGE_DAMPING)
    if frequent := tally(frequencies(language), language.script, DAMPING):
        share = MESSAGE_SHARE_BESIDE_LIST if language.tesseract and language.script != Script.CJK else MESSAGE_SHARE
        found = blend(frequent, found, share) if found else frequent
    if chat := vocabulary.CHAT.get(language.tag):
        found = blend(found, tally(chat.items(), language.script), CHAT_SHARE)
    for respell, share in VARIANTS.get(language.tag, []):
        found = with_variant(found, respell, share)
    return {word[::-1]: share for word, share in found.items()} if language.reversed else found
