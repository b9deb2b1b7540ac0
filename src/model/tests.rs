use super::{LanguagePrior, Reader, cost_of, language_of, nats};

/// Each text must be far likelier than the other reading of its bytes.
#[track_caller]
fn assert_likelier(pairs: &[(&str, &str)]) {
    for (sound, garbled) in pairs {
        let costs = (cost_of(sound.chars()), cost_of(garbled.chars()));
        assert!(costs.0 + nats(4.0) <= costs.1, "{sound} against {garbled}: {costs:?}");
    }
}

#[test]
fn frames_and_shades_are_likelier_than_the_letters_with_their_bytes() {
    assert_likelier(&[
        ("╔══════╗", "ÉÍÍÍÍÍÍ»"),
        ("├───┼───┤", "ГДДДЕДДДґ"),
        ("──────", "哪哪哪"),
        ("░░▒▒▓▓██", "°°±±²²ÛÛ"),
        ("●●●○○○", "〈〈〈〕〕〕"),
    ]);
}

#[test]
fn box_characters_that_make_no_frame_are_unlikely() {
    assert_likelier(&[
        ("при", "╨┐╤Ç╨╕"),
        ("привет", "╨╥╔╫┼╘"),
        ("café", "caf├⌐"),
        ("była", "by│a"),
        ("čas", "─ìas"),
    ]);
}

#[test]
fn a_list_of_letters_is_likelier_than_a_word_of_no_language() {
    assert_likelier(&[("öäüÄÖÜ", "цдьДЦЬ"), ("ąćęłńóśźż", "±æê³ñó¶¼¿"), ("ｱｲｳｴｵ", "ｵｱｴｲｳ")]);
}

#[test]
fn an_accent_may_stand_for_an_apostrophe() {
    assert_likelier(&[("it´s", "itīs"), ("don´t", "donŽt"), ("l´homme", "l┤homme")]);
}

#[test]
fn units_emoji_and_transcriptions_are_likelier_than_their_mojibake() {
    assert_likelier(&[
        ("5μm", "5Î¼m"),
        ("kΩ", "kÎ©"),
        ("ʃiːp", "ÊƒiËp"),
        ("saṃsāra", "saá¹ƒsÄra"),
        ("ἄνδρα", "á¼„νδρα"),
        ("❤\u{FE0F}", "❤ï¸"),
        ("है", "à¤¹à¥ˆ"),
        ("և", "Ö‡"),
    ]);
}

#[test]
fn letters_that_nobody_writes_are_dearer_than_those_in_daily_use() {
    assert_likelier(&[("ն", "ߓ"), ("ع", "ؼ"), ("ə", "ȴ")]);
}

#[test]
fn romanian_costs_the_same_with_commas_below_as_with_cedillas() {
    assert_eq!(cost_of("Științe".chars()), cost_of("Ştiinţe".chars()));
    // So what tells ISO-8859-16 from ISO-8859-2 is its quotation marks.
    assert_likelier(&[("„științe”", "Ľştiinţeľ"), ("«țară»", "Ťţarăť")]);
}

#[test]
fn punctuation_belongs_to_its_script() {
    assert_likelier(&[("Østergaard", "״stergaard"), ("צה״ל", "צהØל")]);
}

#[test]
fn korean_chat_repeats_bare_letters() {
    assert_likelier(&[("ㅋㅋㅋㅋ", "せせせせ"), ("ㅠㅠ", "ばば")]);
}

#[test]
fn the_languages_of_rare_encodings_are_known() {
    for (text, tag) in [
        ("Ҳамаи одамон озод ба дунё меоянд ва ҳуқуқи баробар доранд", Some("tg")),
        ("Кітапхана келесі аптада жабық болады", Some("kk")),
        ("Bókasafnið verður lokað í næstu viku", Some("is")),
        ("Pirtûkxane dê hefteya pêş girtî be û paşê vebe", Some("ku")),
        ("ﺍﻟﻤﻜﺘﺒﺔ ﻣﻐﻠﻘﺔ ﻓﻲ ﺍﻟﺼﺒﺎﺡ", Some("ar")),
        ("حابصلا يف ةقلغم ةبتكملا", Some("ar")),
        ("ðə ˈlaɪbɹəɹi ɪz kləʊzd", None),
    ] {
        assert_eq!(language_of(&Vec::from_iter(text.chars()), &LanguagePrior::ANY), tag, "{text}");
    }
}

#[test]
fn a_long_text_costs_the_same_in_one_piece() {
    let text = Vec::from_iter("Die Bücherei „Süd“ ist zu. Библиотека закрыта. ".repeat(9).chars());
    assert_eq!(cost_of(text.iter().copied()), Reader::new().read_chars(&text, &LanguagePrior::ANY));
}

#[test]
fn every_character_has_a_cost_however_long_its_run() {
    for char in ('\0'..='\u{FFFF}').chain(('\u{10000}'..=char::MAX).step_by(97)) {
        let times = if char.is_alphabetic() && char < '\u{3400}' { 70 } else { 2 };
        let text = [char, 'a', char].into_iter().chain(std::iter::repeat_n(char, times));
        assert!(cost_of(text) > 0, "{char:?}");
    }
}
