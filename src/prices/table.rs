//! The table of prices.
//!
//! A row is `name: unit start => fitted`. The start is an estimate, from which the fit sets out and
//! to which it holds where the data says little. `corpora/prices/fit` writes the fitted value.
//!
//! Costs are measured against *an unknown encoding*: one that is none of the candidates, and is
//! taken to read every word at a flat cost.

super::prices! {
    // What a text costs, beyond the letters and symbols that the model's tables price.
    spelling {
        /// A change of language from one word to the next, as for a foreign name or quote.
        language_switch: nats 5.0 => 5.0,
        /// Each word and each pair of CJK characters, since the lexicon takes a share of the odds.
        outside_lexicon: nats 0.625 => 0.625,
        /// The end of a run of CJK characters.
        cjk_run_end: nats 1.5 => 1.5,
        /// The most for the first half-width katakana of a run.
        first_half_width_kana: nats 8.0 => 20.0,
        /// The most for each one after it.
        next_half_width_kana: nats 4.0 => 4.0,
        /// A word's first letter is a capital.
        first_capital: nats 0.625 => 0.625,
        /// So is its second.
        second_capital: nats 2.0 => 2.0,
        /// `aB`, which is what swapped code pages look like.
        capital_after_lower: nats 6.0 => 6.0,
        /// `ABc`, likewise.
        lower_after_capitals: nats 4.5 => 4.5,
        /// A word's first vowel point or loose accent.
        first_mark: nats 4.5 => 4.5,
        /// One on a later letter. A word that has one is likely to have one on every letter.
        mark_on_another_letter: nats 3.0 => 3.0,
        /// A run is no word but a list of letters, as `äöüß` is.
        list_of_letters: nats 8.0 => 8.0,
        /// Each letter of a list that keeps the alphabet's order.
        letter_in_order: nats 1.5 => 1.5,
        /// The most for each letter of a list of Latin letters, whatever their language.
        letter_in_any_list: nats 4.0 => 12.0,
        /// Each letter of a list that has it in both cases, as a keyboard's `йЙцЦ` does.
        letter_in_both_cases: nats 4.0 => 30.0,
        /// A run of ASCII letters may take whichever language suits it, so without this it would
        /// pay to split a word at a symbol.
        ascii_run: nats 1.5 => 1.5,
        /// Each letter of such a run, if it is not taken for English.
        foreign_ascii_letter: nats 0.375 => 0.375,
        /// The most for all those letters.
        most_for_foreign_ascii: nats 3.0 => 3.0,
        /// An apostrophe that starts a word beyond ASCII. In Greek it is a misread `Ά`.
        opening_apostrophe: nats 8.0 => 8.0,
        /// An English `’s` or `’t`.
        english_ending: nats 2.5 => 2.5,
        /// The same with `´` or `‘`.
        english_ending_with_accent: nats 4.0 => 4.0,
        /// The same with `¹`, which mail programs on the Macintosh sent.
        english_ending_from_mac: nats 9.0 => 9.0,
        /// The power in `m²` or `m³`.
        power_of_metres: nats 3.0 => 3.0,
        /// A symbol whose code follows those of the three before it, as in a table of characters.
        next_symbol_in_table: nats 1.5 => 1.5,
        /// Letters of two scripts that the model lacks, in one word.
        two_unknown_scripts: nats 12.0 => 12.0,
        /// A Greek letter that stands for a quantity or a unit, as in `Δt` and `kΩ`.
        scientific_letter: nats 9.0 => 9.0,
        /// The letter that ends a terminal's escape sequence, as in `[1;33m`.
        end_of_escape: nats 4.0 => 4.0,
    }

    // What a word costs as one encoding reads it.
    reading {
        /// A word in an unknown encoding. A right reading costs about a third less.
        unknown_word: nats 5.0 => 5.0,
        /// Each ASCII byte of it.
        unknown_ascii_byte: nats 2.75 => 2.75,
        /// Each other byte.
        unknown_high_byte: nats 4.75 => 4.75,
        /// An undecodable sequence or a control code, in a word that the model does not price.
        error: nats 24.0 => 24.0,
        /// Each other character of a word that has several errors.
        character_beside_errors: nats 4.0 => 4.0,
        /// Taken off for each sequence of UTF-8, which other encodings seldom form by chance.
        utf8_sequence_gain: nats 2.0 => 2.0,
        /// The most for a word in UTF-8, which can hold any script and the garbling of earlier tools.
        any_utf8_word: nats 6.0 => 6.0,
        /// The same if it has one sequence. One odd character in UTF-8 is far commoner than one
        /// ideograph in a legacy encoding.
        any_utf8_word_of_one_sequence: nats 2.0 => 2.0,
        /// Each sequence of such a word.
        any_utf8_sequence: nats 6.5 => 6.5,
        /// Each ASCII byte of it.
        any_utf8_ascii_byte: nats 2.5 => 2.5,
        /// Taken off an error in UTF-8 after sound words, since pages take in legacy snippets.
        error_after_sound_utf8_gain: nats 5.0 => 5.0,
        /// Each sequence of UTF-8 that a code page garbles. All pay alike, so that an advert cannot
        /// choose among them.
        misread_utf8_sequence: nats 14.0 => 14.0,
    }

    // What is likely before any word is read, beyond the priors in the table of encodings.
    priors {
        /// How far a label puts its encoding ahead of the likeliest guess.
        claim: nats 10.0 => 10.0,
        /// The same for windows-1252, which servers and editors name when nobody chose.
        default_claim: nats 7.0 => 7.0,
        /// How far a preferred encoding is ahead of the likeliest of the others.
        preference: nats 6.0 => 6.0,
        /// Taken off the encodings of the stated language.
        language_hint: nats 6.0 => 6.0,
        /// Taken off those of the languages under a country's domain.
        domain_hint: nats 4.0 => 4.0,
        /// Added to each encoding outside the Encoding Standard.
        rare_encoding: nats 0.0 => 0.0,
        /// Added to an encoding that is not made for English, each time that the ASCII bytes for
        /// each other byte double, from 8 on. Such input is most likely English with a name or a sign.
        mostly_ascii: nats 0.75 => 0.75,
    }

    // How much a word counts against an encoding that reads it worse than another does.
    evidence {
        /// A reading is odd beyond this share of an unknown encoding's cost, plus the next price.
        odd_from_share: percent 80 => 80,
        /// See above.
        odd_from: nats 2.0 => 2.0,
        /// The weight of the cost beyond that. The word may be a typing error, a foreign name or a
        /// stray byte, and then it says little that one bad reading is worse than another.
        odd_cost: percent 60 => 100,
        /// Added for a reading that has an error, which even an odd word seldom has.
        word_with_error: nats 3.0 => 0.0,
        /// The most that one word counts, as it may be a fragment in another encoding.
        most_for_a_word: nats 24.0 => 30.0,
        /// The weight of a word with a byte that no word before it in the round has.
        word_with_new_byte: percent 100 => 100,
        /// The weight if each of its bytes came before. What made one word misleading, such as a
        /// stray `´`, makes the next one so too.
        word_of_bytes_seen_once: percent 80 => 100,
        /// The weight if each came twice.
        word_of_bytes_seen_twice: percent 70 => 100,
        /// The weight if each came more often.
        word_of_bytes_seen_often: percent 60 => 100,
        /// The weight of later rounds, which hold only the words that near relatives dispute.
        later_round: percent 90 => 100,
        /// A word that comes again counts only for what it loses beyond this, so that the model's
        /// small errors do not add up.
        free_on_repeat: nats 8.0 => 12.0,
        /// The weight of that loss, each time that the word's count doubles.
        repeats_doubled: percent 100 => 200,
    }

    // From costs to a confidence. These are fitted last, on inputs that the others never saw.
    confidence {
        /// The weight of a lead in cost as log odds.
        lead: percent 72 => 72,
        /// How far behind the likeliest guess an unknown encoding starts. It cannot win, but it
        /// takes confidence away.
        unknown_encoding: nats 10.0 => 10.0,
        /// The share of the winner's prior by which it is nearer than that.
        rarity_of_winner: percent 20 => 0,
        /// The share of a claim's or a hint's worth by which it is further behind.
        backing_of_winner: percent 72 => 72,
        /// A word speaks for an unknown encoding by what it costs beyond this share of its cost there.
        misfit_from_share: percent 100 => 100,
        /// The most that one word speaks for it, as the word may be a name.
        most_misfit_of_a_word: nats 7.0 => 7.0,
        /// The most that one speaks against it, since encodings share most of their bytes.
        most_fit_of_a_word: nats 2.0 => 2.0,
        /// The weight of all that as log odds.
        misfit: percent 72 => 72,
    }
}
