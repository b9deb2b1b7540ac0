//! Guesses on little or odd evidence, and what tips them.

use unbake::Options;

use crate::support::*;

fn preferring(labels: &str) -> Options {
    Options::new().set("prefer", labels).unwrap()
}

#[test]
fn a_preferred_encoding_wins_a_close_guess() {
    assert_eq!(convert(&preferring("koi8-u"), encode("Їжак", "koi8-u")), "Їжак");
    assert_eq!(convert(&preferring("big5,cp1251"), encode("Аид\n", "cp1251")), "Аид\n");
    assert_eq!(convert(&preferring("cp437"), b"Passe \x85 la ligne."), "Passe à la ligne.");
}

#[test]
fn a_preference_never_outweighs_plain_text_or_a_label() {
    for options in ["cp1251", "cp1252", "gbk", "cp850,hz,utf-16,cp037,utf-7"].map(preferring) {
        for sample in SAMPLES {
            for label in sample.encodings() {
                assert_same(&convert(&options, encode(sample.text, label)), sample.text);
            }
        }
        for text in ["café", "Аид", "£5", "100% of ~a"] {
            assert_eq!(convert(&options, text), text);
        }
        let labelled = options.content_type("text/plain; charset=koi8-r");
        assert_eq!(convert(&labelled, encode("мир", "koi8-r")), "мир");
    }
}

#[test]
fn a_preference_does_not_widen_only() {
    let options = preferring("koi8-u").only([encoding("cp1251")]);
    assert_eq!(found(&options, encode("Їжак", "koi8-u")).0, "windows-1251");
}

#[track_caller]
fn assert_right_or_unsure(bytes: &[u8], text: &str) {
    let decoded = unbake::decode(bytes);
    let confidence = decoded.report().detection().confidence();
    assert!(decoded.text() == text || confidence < 0.9, "{confidence}: {}", decoded.text());
}

#[test]
fn stray_bytes_do_not_make_russian_hebrew() {
    let script = "var a = \"Скриншот\", b = \"из\";\n// Donґt alter these\n// Letґs see it.\n";
    assert_right_or_unsure(&encode(script, "cp1251"), script);
    assert_eq!(found(&preferring("cp1251"), encode(script, "cp1251")).0, "windows-1251");
}

#[test]
fn a_list_of_accents_is_no_word_of_another_script() {
    let source =
        "# Strip accents\nclean <- function(x) chartr(\"éèêâûò\", \"eeeauo\", tolower(x))\n";
    assert_eq!(convert(&Options::new(), encode(source, "cp1252")), source);
}

#[test]
fn little_or_odd_evidence_is_right_or_unsure() {
    let keys = "ёЁйЙцЦуУкКеЕнНгГшШщЩзЗхХъЪфФыЫвВаАпПрРоОлЛдДжЖэЭяЯчЧсСмМиИтТьЬбБюЮ\n";
    for (text, label) in [(keys, "cp1251"), ("Zoë", "macintosh")] {
        assert_right_or_unsure(&encode(text, label), text);
    }
    let help = "Send to:\n  -a  Envoie tout à la console.\n  -b  Passe à la ligne.\n  -c  Revient à la page.\n";
    let in_dos = Vec::from_iter(help.chars().map(|it| if it == 'à' { 0x85 } else { it as u8 }));
    assert_right_or_unsure(&in_dos, help);
}

#[test]
fn one_word_alone_is_never_beyond_doubt() {
    // In GBK these bytes are two common characters.
    assert!(unbake::detect(&encode("Їжак", "koi8-u")).confidence() < 0.99);
}

#[test]
fn half_width_katakana_alone_are_japanese() {
    let items = ["ｼｬﾂ", "ｽｶｰﾄ", "ｺｰﾄ", "ｿｯｸｽ", "ﾈｸﾀｲ"];
    let page = String::from_iter(items.map(|item| format!("<p>{item} 180</p>\n")));
    assert_eq!(convert(&Options::new(), encode(&page, "Shift_JIS")), page);
}

#[test]
fn one_typing_error_does_not_choose_the_code_page() {
    let line = "Biblioteka e qytetit është e mbyllur të hënën, për shkak të punimeve në çati. \
                Librat që keni marrë mund të kthehen çdo ditë në kutinë pranë derës së jashtme.\n";
    let text = format!("{}Ju lutemi tê prisni.\n{line}", line.repeat(100));
    assert_same(&convert(&Options::new(), encode(&text, "cp1252")), &text);
}

#[test]
fn a_table_of_names_is_not_taken_for_an_unknown_encoding() {
    let names = "Åström Franzén André Sjöblom Lindén Nyström Åkesson Wikström Öberg Hägglund Norén Söderlund";
    let table = String::from_iter(names.split(' ').map(|name| format!("7;{name};10.50\n")));
    let decoded = unbake::decode(&encode(&table, "cp1252")).report().detection().clone();
    assert!(
        decoded.encoding().name() == "windows-1252" && decoded.confidence() >= 0.9,
        "{decoded:?}"
    );
}

#[test]
fn a_table_of_lone_letters_is_right_or_unsure() {
    let table = String::from_iter(('А'..='Я').map(|letter| format!("{letter} ")));
    for label in ["cp866", "koi8-r", "x-mac-cyrillic"] {
        assert_right_or_unsure(&encode(&table, label), &table);
    }
}

#[test]
fn a_rare_twin_gains_nothing_by_being_preferred_beside_a_common_one() {
    let bytes = encode("Set it to ¨mono¨ or ¨rgb¨.", "cp1252");
    let chance_of_twin = |options: &Options| {
        let detection = options.detect(&bytes);
        let others = detection.alternatives().iter().map(|it| (it.encoding(), it.confidence()));
        let mut all = others.chain([(detection.encoding(), detection.confidence())]);
        all.find(|it| it.0 == encoding("latin9")).map_or(0.0, |it| it.1)
    };
    assert!(chance_of_twin(&preferring("cp1252,latin9")) < chance_of_twin(&preferring("latin9")));
    assert!(chance_of_twin(&preferring("cp1252,latin9")) < 0.9);
}
