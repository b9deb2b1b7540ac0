//! What repair must leave as it is: sound text, and the shape of any data.

use serde_json::{Value, json};
use unbake::{InputType, Options, Verdict, check, repair};

use crate::support::*;

fn western(bytes: &[u8]) -> String {
    forcing("windows-1252")
        .input_type(InputType::Text)
        .decode(&[b" ", bytes].concat())
        .unwrap()
        .text()[1..]
        .into()
}

fn assert_sound<'a>(texts: impl IntoIterator<Item = &'a str>) {
    assert_none(texts.into_iter().filter_map(|text| {
        let (repaired, verdict) =
            (convert(&Options::new().repair(true), text), check(text).verdict());
        let is_left = repaired == convert(&Options::new(), text);
        (!is_left || verdict == Verdict::Garbled)
            .then(|| format!("{text:?} is {verdict}, and gave {repaired:?}"))
    }));
}

#[test]
fn a_language_that_the_model_lacks_is_no_damage() {
    assert_sound([
        "La libertât e la dignitât a son di ducj. La citât e à une universitât, e la comunitât \
         e fevele de veretât, de societât e de identitât cun serenitât.",
        "The pañcadvaravajjana comes before the dvipañca-viññana, and pañña after the sañña.",
        "Lö tola öfalua da'ö, börö me lö so khöu. Haogö nga'örö si bohou ba fa'ötö ia.",
        "Nhà sách ở Ðà Nẵng mở cửa lúc tám giờ.",
        "Ðã đến Ðà Lạt",
    ]);
}

#[test]
fn formulas_faces_and_ornaments_are_no_damage() {
    let rule = "＿―￣―".repeat(20);
    assert_sound([
        &rule,
        "lemma : m≤n → s≤s m≤n",
        "¬≤-this; ¬≤-next",
        "Ø±0.05 mm",
        "Use a Ø¼\" drill",
        "█▓▒░ ├▒ ┬░",
        "Thanks a lot (ΦзΦ)",
        "¤#,##0.00 or 0K¤",
    ]);
}

#[test]
fn tables_of_characters_and_letters_that_are_named_are_no_damage() {
    let entities =
        ["Agrave", "Acirc", "Atilde", "Auml"].map(|name| format!("{name} | &{name}; |\n"));
    let replacements =
        ('À'..'à').map(|it| format!("$s = str_replace('{it}', '&#{};', $s);\n", u32::from(it)));
    assert_sound([
        &format!("<pre>\n{}</pre>", entities.concat()),
        &String::from_iter(replacements),
        r#"var plain={"À":"A","Á":"A","Â":"A","Ã":"A","Î":"I","Ï":"I"};"#,
        r#"var upper = "\u00c0\u00c1\u00c2\u00c3\u00c4\u00c5", range = /[\u00c2-\u00df]/;"#,
        r"if (/[\u0080-\uFFFF]/.test(text)) text = text.replace(/[a-z\u0085\u009f]/, '');",
        "Right-Ctrl ~ A is composed as the character Ã (a capital with a tilde), and é as an accent.",
        "some umlauts: ÄÄÄÄääääÖÖÖÖööööÅÅÅÅåååå",
        "la lettre «Â»",
        "A letra «Ã» é usada",
        "Chữ “Â” trong tiếng Việt",
        "Â\u{A0}: a circonflexe",
        "àèìòù âêîôû äëïöü",
        "[abcdefghijklmnopqrstuvwxyzñùéâêà]",
        "яЯ  вВ  еЕ  рР  тТ  ыЫ",
    ]);
}

#[test]
fn words_of_a_dictionary_are_not_taken_for_utf8() {
    assert_sound([
        "症状\n状态\n抓爪\n",
        "친\n친구\n치킨\n",
        "โกง\nโงน\nกลางวัน\nขนมปัง\n",
        "樂洛烙珞絡落諾酪駱",
    ]);
}

#[test]
fn one_garbled_word_does_not_spread_to_sound_ones() {
    assert_eq!(repair("cafÃ©\n20 Å²").text(), "café\n20 Å²");
    let sound = "Ðã đến Ðà Lạt.\nThe letter (Ã) is Portuguese.\n„zu Fuß“ nach Évora\n".repeat(3);
    assert_eq!(
        repair(&format!("{sound}Un cafÃ© crÃ¨me\n{sound}")).text(),
        format!("{sound}Un café crème\n{sound}")
    );
}

#[test]
fn mojibake_whose_case_was_changed_is_mended_or_left() {
    let latin1 = |text: &str| String::from_iter(text.bytes().map(char::from));
    let words = "gökyüzü\nçiçekçi\nyağmur\nayçiçeği\ngüneş\n";
    let cases = [
        (latin1(words).to_lowercase(), words),
        (latin1("D’Arcangel").to_uppercase(), "D’ARCANGEL"),
        ("ÎÁ".into(), "на"),
    ];
    for (garbled, sound) in cases {
        let repaired = repair(&garbled);
        assert!([&garbled, sound].contains(&repaired.text()), "{:?}", repaired.text());
    }
}

#[test]
fn a_delimiter_is_never_the_last_byte_of_a_character() {
    let rows =
        [r#"{"b":"INFORMACIÃ","id":7}"#, "ÐŸÑ€Ð¸Ð²ÐµÑ,7", "VALUES ('ZaÅ¼Ã³Å',7);", "cafÃ© â,£5"];
    for row in rows {
        let delimiters = |text: &str| String::from_iter(text.matches(['"', '\'', ',']));
        assert_eq!(delimiters(repair(row).text()), delimiters(row), "{row}");
    }
}

#[test]
fn an_escaped_backslash_goes_whole() {
    let sound = "本日の予定を表示します";
    let row = json!({ "t": western(&encode(sound, "Shift_JIS")) }).to_string();
    assert_eq!(repair(&row).text(), json!({ "t": sound }).to_string());
}

/// A stretch of some sample that is cut at any byte, misread, and perhaps tidied.
fn random_value(rng: &mut Rng) -> String {
    let sample = &SAMPLES[rng.usize(..SAMPLES.len())];
    let label = if one_in(rng, 3) { sample.encodings().next().unwrap() } else { "UTF-8" };
    let bytes = encode(sample.text, label);
    let start = if rng.bool() { 0 } else { rng.usize(..bytes.len()) };
    let bytes = &bytes[start..rng.usize(start..=bytes.len().min(start + 60))];
    let read = pick(
        rng,
        &["windows-1252", "windows-1252", "windows-1251", "Shift_JIS", "GBK", "UTF-16LE"],
    );
    let value = forcing(read).input_type(InputType::Text).decode(bytes).unwrap().into_string();
    if one_in(rng, 4) { value.replace(char::is_control, "") } else { value }
}

fn random_rows(rng: &mut Rng) -> Vec<[String; 3]> {
    Vec::from_iter((0..rng.usize(1..6)).map(|_| [(); 3].map(|()| random_value(rng))))
}

#[test]
fn json_parses_to_the_same_shape_after_repair() {
    for_each_seed(150, |rng| {
        let rows = random_rows(rng);
        let mut text = json!(rows).to_string();
        if rng.bool() {
            let escape = |unit| {
                if unit < 0x80 { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") }
            };
            text = text.encode_utf16().map::<String, _>(escape).collect();
        }
        let repaired = repair(&text);
        let parsed = serde_json::from_str::<Vec<[Value; 3]>>(repaired.text());
        assert_eq!(parsed.map(|it| it.len()).ok(), Some(rows.len()), "{text}\n{}", repaired.text());
    });
}

#[test]
fn csv_has_the_same_delimiters_after_repair() {
    for_each_seed(150, |rng| {
        let (separator, quote) = (pick(rng, &[",", ";", "\t"]), pick(rng, &["", "\"", "'"]));
        let is_delimiter = |char| ",;\t\"'\r\n".contains(char);
        let field = |value: String| format!("{quote}{}{quote}", value.replace(is_delimiter, ""));
        let text = String::from_iter(
            random_rows(rng).into_iter().map(|row| row.map(field).join(separator) + "\r\n"),
        );
        let delimiters = |text: &str| String::from_iter(text.matches(is_delimiter));
        assert_eq!(delimiters(repair(&text).text()), delimiters(&text), "{text}");
    });
}

#[test]
fn markup_parses_to_the_same_shape_after_repair() {
    for_each_seed(150, |rng| {
        let page = String::from_iter(random_rows(rng).into_iter().map(|row| {
            let [alt, title, text] =
                row.map(|value| value.replace(['<', '"', '\'', '&', '\0'], ""));
            format!("<p><img alt=\"{alt}\" title='{title}' src=a.png>{text}</p>\n")
        }));
        let shape = |page: &str| {
            let document = scraper::Html::parse_document(page);
            let elements = document.tree.values().filter_map(scraper::Node::as_element);
            Vec::from_iter(elements.map(|it| (it.name().to_owned(), it.attrs().count())))
        };
        let repaired = Options::new().input_type(InputType::Html).repair_text(&page);
        assert_eq!(shape(repaired.text()), shape(&page), "{page}");
    });
}

#[test]
fn the_gate_flags_whatever_repair_changes() {
    for_each_seed(300, |rng| {
        let text = random_value(rng);
        assert!(repair(&text).text() == text || !check(&text).findings().is_empty(), "{text}");
    });
}

#[test]
fn noise_is_left_and_is_garbled() {
    let mut rng = Rng::with_seed(3);
    let bytes = western(&Vec::from_iter((0..100_000).map(|_| rng.u8(..))));
    let accents = String::from_iter(
        (0..50_000).map(|_| if one_in(&mut rng, 6) { ' ' } else { rng.char('À'..='ÿ') }),
    );
    for noise in [bytes, accents, "ŸïŸ?".repeat(5000)] {
        assert!(repair(&noise).text() == noise);
        assert_eq!(check(&noise).verdict(), Verdict::Garbled);
    }
}
