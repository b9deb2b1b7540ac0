"""Turns what the sources hold into words that a language really has."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict

from cache import Words

# What the web corpora were misread from, as windows-1252, before they were counted.
MISREAD = ("cp1250", "iso8859_2", "cp1254", "cp1257", "utf-8")
FITTING_ROUNDS = 5

# The consonants and the vowels of each way to write sounds, from common to rare.
TRANSCRIPTIONS = [
    ("ntsɹldkmpbzfvʃŋɡwhjðʒrɾʁɲʔɣʎɫɕʂʐʑɦɬɳʈɖʋʀɰɥɟħʕɸʝɭɽɱɴʰʲʷ", "əɪiɛaæʊuɔɑoeʌɒɜɐɚɨøœyʏɯɝɵʉɤɘ", "ˈˈˈˌ", "ːːː"),
    ("tnrmsvdkpyhcgṣśṇṃjbḥlṭñṅḍṁḷ", "aaāiueoīūṛ", "", "h"),
    ("hzsjgdxylcbmqtwfnkrp", "iuìàāéíùǐǎīáōèēǒòóūúǔěüǚǜǘǖ", "", "nno"),
]

# Bare Korean letters stand for laughter and tears, and Taiwan's phonetic letters for small words.
CHAT: dict[str, Words] = {
    "ko": {
        letter * times: 10 if letter in "ㅋㅎㅠㅜㅡ" else 1
        for letter in "ㅋㅎㅠㅜㅡㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅌㅍ"
        for times in (1, 2, 3, 5)
    },
    "zh-Hant": dict.fromkeys("ㄅㄆㄇㄉㄋㄌㄍㄎㄏㄚㄛㄜㄝㄞㄟㄡㄢㄣㄧㄨㄩ", 1),
}


def without_misreadings(words: Words, alphabet: set[str], foreign_weight: float) -> Words:
    """Drops words that hold one of the language's letters misread, and weighs those with other foreign ones."""
    readings = (letter.encode(codec, "ignore").decode("cp1252", "ignore") for letter in alphabet for codec in MISREAD)
    misread = set("".join(readings).lower()) - alphabet
    weighed = {
        word: count if alphabet.issuperset(word) else count * foreign_weight * misread.isdisjoint(word)
        for word, count in words.items()
    }
    return {word: count for word, count in weighed.items() if count}


def fitted_to_letters(listed: Words, shares: Words) -> Words:
    """Frequencies for a bare list of CJK words, under which each character has about its known share."""
    words = {word: 1.0 for word in [*listed, *shares] if all(char in shares for char in word)}
    for _ in range(FITTING_ROUNDS):
        counts: Words = defaultdict(float)
        for word, weight in words.items():
            for char in word:
                counts[char] += weight
        lacking = {char: math.log(shares[char] / count) for char, count in counts.items()}
        words = {word: old * math.exp(sum(map(lacking.__getitem__, word)) / len(word)) for word, old in words.items()}
    return words


def transcriptions() -> Words:
    """Made-up words in the phonetic alphabet, in the Latin spelling of Sanskrit and Pali, and in pinyin."""
    chance = random.Random(0)

    def draw(letters: str) -> str:
        return chance.choices(letters, [1 / (rank + 4) for rank in range(len(letters))])[0]

    def sometimes(letters: str, share: float) -> str:
        return draw(letters) if letters and chance.random() < share else ""

    def word(consonants: str, vowels: str, before: str, after: str) -> str:
        return "".join(
            sometimes(before, 0.3)
            + sometimes(consonants, 0.85)
            + draw(vowels)
            + sometimes(after, 0.15)
            + sometimes(consonants, 0.4)
            for _ in range(chance.randint(1, 3))
        )

    return {**Counter(word(*letters) for letters in [TRANSCRIPTIONS[0], *TRANSCRIPTIONS] for _ in range(10_000))}
