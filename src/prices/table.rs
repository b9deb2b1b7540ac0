//! The table of prices.
//!
//! A row is `name: unit start => fitted`. The start is an estimate, from which the fit sets out and
//! to which it holds where the data says little. `corpora/prices/fit` writes the fitted value.
//!
//! Costs are measured against *an unknown encoding*: one that is none of the candidates, and is
//! taken to read every word at a flat cost.

super::prices! {
    // What ordinary text costs, beyond the letters and symbols that the model's tables price. These
    // are the scale of all other prices and limits, those of repair too, so the fit leaves them. So
    // it does the ceilings on UTF-8 and on damage, since neither sound UTF-8 nor an honest error is
    // to be traded for a legacy word.
    held {
        /// A word in an unknown encoding. A right reading costs about a third less.
        unknown_word: nats 5.0 => 5.0,
        /// Each ASCII byte of it.
        unknown_ascii_byte: nats 2.75 => 2.75,
        /// Each other byte.
        unknown_high_byte: nats 4.75 => 4.75,
        /// The most for a word in UTF-8, which can hold any script and the garbling of earlier tools.
        any_utf8_word: nats 6.0 => 6.0,
        /// The same if it has one sequence. One odd character in UTF-8 is far commoner than one
        /// ideograph in a legacy encoding.
        any_utf8_word_of_one_sequence: nats 2.0 => 2.0,
        /// Each sequence of such a word.
        any_utf8_sequence: nats 6.5 => 6.5,
        /// Each ASCII byte of it.
        any_utf8_ascii_byte: nats 2.5 => 2.5,
        /// An undecodable sequence or a control code, in a word that the model does not price.
        error: nats 24.0 => 24.0,
        /// One byte of UTF-8 text that nothing explains.
        stray_byte: nats 17.0 => 17.0,
        /// The most that an ordinary accent adds to the cost of a word.
        ordinary_accent: nats 5.0 => 5.0,
        /// Words that are this odd together, close to each other, may be in another encoding.
        odd_stretch: nats 10.0 => 10.0,
        /// The oddity from which a passage is read. No one word has it, for none could pay for a span.
        due_stretch: nats 15.0 => 15.0,
        /// A word is unreadable if it costs this much more than in an unknown encoding.
        unreadable_word: nats 12.0 => 12.0,
        /// A change of language from one word to the next, as for a foreign name or quote.
        language_switch: nats 5.0 => 5.0,
        /// Each word and each pair of CJK characters, since the lexicon takes a share of the odds.
        outside_lexicon: nats 0.625 => 0.625,
        /// The end of a run of CJK characters.
        cjk_run_end: nats 1.5 => 1.5,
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

    // What a caller's hints are worth. That depends on how often callers are right, which the
    // development set can only assume.
    held {
        /// How far the likeliest preferred encoding is ahead of the likeliest of the others.
        preference: nats 7.0 => 7.0,
        /// Taken off the encodings of the stated language.
        language_hint: nats 6.0 => 6.0,
        /// Taken off those of the languages under a country's domain.
        domain_hint: nats 4.0 => 4.0,
    }

    // What text costs that the model's sources have too little of.
    spelling {
        /// The most for the first half-width katakana of a run.
        first_half_width_kana: nats 8.0 => 9.0,
        /// The most for each one after it.
        next_half_width_kana: nats 4.0 => 3.5,
        /// A run is no word but a list of letters, as `äöüß` is.
        list_of_letters: nats 8.0 => 8.5,
        /// Each letter of a list that keeps the alphabet's order.
        letter_in_order: nats 1.5 => 0.5,
        /// The most for each letter of a list of Latin letters, whatever their language. It is one
        /// of about 26.
        letter_in_any_list: nats 3.25 => 4.75,
        /// The same if it is the last letter with another accent, as in `éèê`.
        letter_with_another_accent: nats 1.25 => 1.0,
        /// Each letter of a list that has it in both cases, as a keyboard's `йЙцЦ` does.
        letter_in_both_cases: nats 4.0 => 5.75,
    }

    // What a word costs as one encoding reads it.
    reading {
        /// Each other character of a word that has several errors.
        character_beside_errors: nats 4.0 => 4.0,
        /// Added to a first word that is one letter of another alphabet than Latin. Text in such an
        /// alphabet seldom starts so, while a Latin letter or a sign is often all there is.
        lone_first_letter: nats 2.0 => 2.25,
        /// Added to a first word that is one sign, but for the punctuation of everyday English.
        lone_first_sign: nats 1.0 => 2.0,
        /// The same for punctuation that belongs on a word, as `…` does.
        lone_first_punctuation: nats 4.0 => 4.25,
        /// The weight of what the model says of a word whose bytes look like a list of letters.
        listed_word: percent 30 => 50,
        /// Taken off for each sequence of UTF-8, which other encodings seldom form by chance.
        utf8_sequence_gain: nats 2.0 => 2.0,
        /// Taken off an error in UTF-8 after sound words, since pages take in legacy snippets.
        error_after_sound_utf8_gain: nats 5.0 => 5.0,
        /// Each sequence of UTF-8 that a code page garbles. All pay alike, so that an advert cannot
        /// choose among them.
        misread_utf8_sequence: nats 14.0 => 10.5,
    }

    // What is likely before any word is read, beyond the priors in the table of encodings.
    priors {
        /// How far a label puts its encoding ahead of the likeliest guess.
        claim: nats 10.0 => 8.125,
        /// The same for windows-1252, which servers and editors name when nobody chose.
        default_claim: nats 7.0 => 6.125,
        /// Added to each encoding outside the Encoding Standard.
        rare_encoding: nats 0.0 => 0.0,
        /// Added to an encoding that is made for another script, each time that the ASCII bytes for
        /// each other byte double, from 8 on. Such input is most likely English with a name or a sign.
        mostly_ascii: nats 0.75 => 1.25,
        /// The same for an encoding that is made for other languages in the Latin script.
        mostly_ascii_for_latin: nats 0.375 => 0.875,
    }

    // How much a word counts against an encoding that reads it worse than another does.
    evidence {
        /// A reading is odd beyond this share of an unknown encoding's cost, plus the next price.
        odd_from_share: percent 80 => 112,
        /// What is added to that share.
        odd_from: nats 2.0 => 3.25,
        /// The weight of the cost beyond that. The word may be a typing error, a foreign name or a
        /// stray byte, and then it says little that one bad reading is worse than another.
        odd_cost: percent 50 => 42,
        /// Added for a reading that has an error, which even an odd word seldom has.
        word_with_error: nats 3.0 => 2.75,
        /// The most that a word counts if it has one byte beyond ASCII, which may be a stray.
        most_for_a_word: nats 12.0 => 16.5,
        /// The same if that byte is at best a sign, such as `©` or `´`, which is pasted into any file.
        most_for_a_sign: nats 9.0 => 11.25,
        /// What each further byte beyond ASCII adds.
        most_for_a_further_byte: nats 3.0 => 3.0,
        /// The weight of a word with a byte that no word before it in the batch has.
        word_with_new_byte: percent 100 => 116,
        /// The weight if each of its bytes came before. What made one word misleading, such as a
        /// stray `´`, makes the next one so too.
        word_of_bytes_seen_once: percent 80 => 72,
        /// The weight if each came twice.
        word_of_bytes_seen_twice: percent 70 => 70,
        /// The weight if each came more often.
        word_of_bytes_seen_often: percent 60 => 60,
        /// Taken off the loss on a word that is at best in another language than the many before
        /// it. It may be a name or a slip, which some other language spells a little better.
        word_in_another_language: nats 3.0 => 3.0,
        /// A word that comes again counts only for what it loses beyond this, so that the model's
        /// small errors do not add up.
        free_on_repeat: nats 8.0 => 10.0,
        /// The weight of that loss, each time that the word's count doubles.
        repeats_doubled: percent 100 => 104,
    }

    // What it costs to read a part of an input in another encoding.
    spans {
        /// Spans of UTF-8 in legacy text. Few words are valid UTF-8 by chance.
        utf8_span: nats 3.0 => 3.25,
        /// Each end of one, at a line end or a tag.
        utf8_span_edge: nats 1.0 => 1.25,
        /// An end within a line.
        utf8_span_inner_edge: nats 4.0 => 4.0,
        /// Legacy spans in UTF-8, as from an older file. The encoding's prior is added.
        span_in_utf8: nats 2.0 => 2.5,
        /// Each end of one, at a line end or a tag.
        span_in_utf8_edge: nats 1.5 => 2.0,
        /// An end within a line.
        span_in_utf8_inner_edge: nats 2.0 => 2.0,
        /// Spans of one legacy encoding in another. The best of so many reads any odd word a little
        /// better, so this needs much evidence.
        legacy_span: nats 20.0 => 18.75,
        /// Each end of one, at a line end or a tag.
        legacy_span_edge: nats 5.0 => 5.0,
        /// An end within a line.
        legacy_span_inner_edge: nats 14.0 => 14.0,
        /// Spans of a near relative of an encoding that was chosen on little.
        relative_span: nats 3.0 => 3.0,
        /// Each end of one, at a line end or a tag.
        relative_span_edge: nats 0.5 => 0.5,
        /// An end within a line.
        relative_span_inner_edge: nats 2.0 => 2.0,
        /// The most that a word with one byte beyond ASCII gains in another legacy encoding.
        lone_byte_gain: nats 10.0 => 9.375,
        /// A character that was cut short, in place of the price of an error.
        cut_character: nats 8.0 => 11.0,
        /// Each character of a word that is valid UTF-8 and makes no sense so.
        senseless_utf8: nats 6.0 => 6.75,
    }

    // From costs to a confidence. These are fitted last, on inputs that the others never saw.
    confidence {
        /// The weight of a lead in cost as log odds.
        lead: percent 72 => 44,
        /// How far behind the likeliest guess an unknown encoding starts. It cannot win, but it
        /// takes confidence away.
        unknown_encoding: nats 10.0 => 10.625,
        /// The share of the answer's prior by which it is nearer than that.
        rarity_of_answer: percent 20 => 0,
        /// The share of a claim's or a hint's worth by which it is further behind.
        backing_of_answer: percent 72 => 76,
        /// How much nearer it is for each byte by which the whole input is shorter than 16. A word
        /// alone comes from a tag, a cell or a file's name, where any encoding is met.
        byte_short_of_a_line: nats 0.5 => 0.875,
        /// A word speaks for an unknown encoding by what it costs beyond this share of its cost there.
        misfit_from_share: percent 100 => 100,
        /// The most that one word speaks for it, as the word may be a name.
        most_misfit_of_a_word: nats 7.0 => 6.125,
        /// The weight of that if the word is well-shaped, as the names in a table are.
        misfit_of_shapely_word: percent 50 => 42,
        /// The most that one speaks against it, since encodings share most of their bytes.
        most_fit_of_a_word: nats 2.0 => 4.0,
        /// The weight of all that as log odds.
        misfit: percent 72 => 92,
    }
}
