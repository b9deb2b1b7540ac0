//! Saved pages, messages and mailboxes.

use std::io::Read;

use data_encoding::BASE64;
use encoding_rs::{ISO_2022_JP, KOI8_R, SHIFT_JIS, WINDOWS_1251};
use unbake::ContainerErrorKind::{self, CutShort, Damaged, TooLarge, Undecodable, WrongFormat};
use unbake::http::Body;
use unbake::mime::{Content, Goal, is_mime};
use unbake::{ContainerError, ErrorMode, InputType, Options, Report, WarningKind};

use crate::reading::{Broken, Trickle};
use crate::writing::gzip;

const RUSSIAN: &str = "В понедельник читальный зал будет закрыт на ремонт.";
const JAPANESE: &str = "図書館は来週の月曜日から、蔵書点検のため休館します。";
const SENDER: &str = "From: a@example.org\nMIME-Version: 1.0\n";
const FROM_LINE: &str = "From a@example.org Mon Jan  1 10:00:00 2001\n";

macro_rules! bytes {
    ($($piece:expr),+ $(,)?) => { [$(AsRef::<[u8]>::as_ref(&$piece)),+].concat() };
}

fn encode(encoding: &'static encoding_rs::Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

fn base64(bytes: impl AsRef<[u8]>) -> String {
    BASE64.encode(bytes.as_ref())
}

fn word(label: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("=?{label}?B?{}?=", base64(bytes))
}

fn part(content_type: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    bytes!["Content-Type: ", content_type, "\n\n", body]
}

fn in_base64(content_type: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    part(&format!("{content_type}\nContent-Transfer-Encoding: base64"), base64(body))
}

/// The boundary is the subtype.
fn multipart(subtype: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.iter().flat_map(|part| bytes!["--", subtype, "\n", part, "\n"]);
    let body = bytes![Vec::from_iter(body), "--", subtype, "--\n"];
    part(&format!("multipart/{subtype}; boundary={subtype}"), body)
}

fn mail(subject: impl AsRef<[u8]>, entity: impl AsRef<[u8]>) -> Vec<u8> {
    bytes![SENDER, "Subject: ", subject, "\n", entity]
}

#[derive(Debug, PartialEq)]
struct Outcome {
    text: String,
    error: Option<ContainerErrorKind>,
    report: Option<Report>,
}

fn read_from(source: impl Read, options: &Options, goal: Goal) -> Outcome {
    let mut content = match Content::new(Body::from_reader(source).unwrap(), options, goal) {
        Ok(content) => content,
        Err(error) => return Outcome { text: "".into(), error: Some(error.kind()), report: None },
    };
    let mut bytes = Vec::new();
    let error = content.read_to_end(&mut bytes).err().map(|it| ContainerError::from(it).kind());
    assert!(!content.is_mail() || str::from_utf8(&bytes).is_ok());
    let decoded = match goal {
        Goal::Text => content.options().text(&bytes).unwrap(),
        _ => content.options().decode(&bytes).unwrap(),
    };
    let report = content.report().or_else(|| Some(decoded.report().clone()));
    Outcome { text: decoded.into_string(), error, report }
}

/// The outcome must not depend on how the bytes arrive.
#[track_caller]
fn read(input: &[u8], goal: Goal) -> Outcome {
    let outcome = read_from(input, &Options::new(), goal);
    assert_eq!(read_from(Trickle(input, 1), &Options::new(), goal), outcome, "when it trickles");
    outcome
}

#[track_caller]
fn sound(input: &[u8], goal: Goal) -> String {
    let outcome = read(input, goal);
    assert_eq!(outcome.error, None, "{}", outcome.text);
    outcome.text
}

fn warnings(outcome: &Outcome) -> Vec<WarningKind> {
    outcome.report.iter().flat_map(Report::warnings).map(|warning| warning.kind()).collect()
}

/// The text, which must be the same once the mail is converted. It then has nothing to warn of, and
/// a second conversion changes nothing.
#[track_caller]
fn text(input: &[u8]) -> String {
    let (text, converted) = (sound(input, Goal::Text), sound(input, Goal::Convert));
    let again = read(converted.as_bytes(), Goal::Text);
    assert_eq!((&again.text, warnings(&again)), (&text, vec![]), "{converted}");
    assert_eq!(sound(converted.as_bytes(), Goal::Convert), converted);
    text
}

#[test]
fn a_saved_page_gives_its_main_document() {
    let page = encode(WINDOWS_1251, &format!("<meta charset=windows-1251><p>{RUSSIAN}"));
    let head = "text/html; charset=\"utf-8\"\nContent-Transfer-Encoding: quoted-printable";
    let parts = [part(head, quoted_printable::encode(page)), in_base64("image/gif", "GIF89a")];
    let saved = bytes!["MIME-Version: 1.0\n", multipart("related", &parts)];
    let titled = bytes!["From: <Saved by a browser>\nSubject: A\nContent-Location: a.ru\n", saved];
    for input in [gzip(&saved), bytes![b"\xEF\xBB\xBF", saved], titled, saved] {
        let outcome = read(&input, Goal::Text);
        assert_eq!((&*outcome.text, outcome.error), (&*format!("{RUSSIAN}\n"), None));
        assert_eq!(warnings(&outcome), [WarningKind::Overruled]);
        assert!(sound(&input, Goal::Convert).ends_with(&format!("><p>{RUSSIAN}")));
    }
}

#[test]
fn the_main_document_need_not_come_first() {
    let parts = [part("text/css", "a {}"), part("text/html\nContent-ID: <b>", "<p>Main")];
    let saved = String::from_utf8(multipart("related", &parts)).unwrap();
    let saved = saved.replace("boundary=", "start=\"<b>\";\n\tboundary=");
    assert_eq!(sound(saved.as_bytes(), Goal::Text), "Main\n");
}

#[test]
fn a_message_gives_its_subject_and_its_body_once() {
    let alternatives = [part("text/plain", "Plain"), part("text/html", "<title>News</title>Rich")];
    let parts = [
        multipart("alternative", &alternatives),
        part("text/plain\nContent-Disposition: attachment", "Attached"),
        part("text/plain; name=a.txt", "Attached"),
        in_base64("image/png", b"\x89PNG"),
        part("message/rfc822", mail("Earlier", part("text/plain", "Forwarded"))),
        bytes!["\nA footer"],
    ];
    let message = mail("News", multipart("mixed", &parts));
    assert_eq!(text(&message), "News\nRich\nEarlier\nForwarded\nA footer\n");
    assert_eq!(sound(&message, Goal::Convert).as_bytes(), message);
    let picture =
        [part("text/plain", "Plain"), part("text/html", "<title>A</title><img src=a.png>")];
    assert_eq!(text(&mail("News", multipart("alternative", &picture))), "News\nPlain\n");
    let with_picture = mail("News", multipart("related", &[part("text/html", "<p>Rich")]));
    assert_eq!(text(&with_picture), "News\nRich\n");
}

#[test]
fn encoded_words_are_joined_before_they_are_decoded() {
    let subject = |field: &[u8]| text(&mail(field, part("text/plain", "")));
    let (start, end) = RUSSIAN.as_bytes().split_at(4);
    let split = format!("{}\r\n {}", word("UTF-8", start), word("utf-8", end));
    assert_eq!(subject(split.as_bytes()), format!("{RUSSIAN}\n"));
    let jis = |text| word("ISO-2022-JP", encode(ISO_2022_JP, text));
    let koi8 = word("koi8-r*ru", encode(KOI8_R, "зал"));
    for (field, expected) in [
        (format!("{} {}", jis("図書館は"), jis("休館します")), "図書館は休館します\n"),
        (format!("Re: {koi8} =?iso-8859-1?q?_caf=E9_?= x"), "Re: зал café x\n"),
        ("Is 1=?2, or =?a?x?b?=".into(), "Is 1=?2, or =?a?x?b?=\n"),
    ] {
        assert_eq!(subject(field.as_bytes()), expected);
    }
}

#[test]
fn each_part_has_its_own_encoding_whatever_its_label() {
    let parts = [
        in_base64("text/plain; charset=iso-8859-1", encode(WINDOWS_1251, RUSSIAN)),
        part("text/html; charset=us-ascii (Plain text)", encode(SHIFT_JIS, JAPANESE)),
        part("text/plain", encode(ISO_2022_JP, JAPANESE)),
        part("text/plain\nContent-Transfer-Encoding: Quoted-Printable", encode(KOI8_R, RUSSIAN)),
        part("text/plain; charset=koi8-r", RUSSIAN),
    ];
    let short = encode(WINDOWS_1251, "Зал");
    for subject in [word("iso-8859-1", &short).into_bytes(), short] {
        let message = mail(subject, multipart("mixed", &parts));
        let expected = format!("Зал\n{RUSSIAN}\n{JAPANESE}\n{JAPANESE}\n{RUSSIAN}\n{RUSSIAN}\n");
        assert_eq!(text(&message), expected);
        let report = read(&message, Goal::Text).report.unwrap();
        assert_eq!(report.detection().encoding().name(), "windows-1251");
        assert_eq!(report.warnings()[0].kind(), WarningKind::Overruled);
    }
}

#[test]
fn plain_text_may_be_in_utf7_and_a_page_may_not() {
    let notice = part("text/plain; charset=unicode-1-1-utf-7", "K+APY-ln");
    assert_eq!(text(&mail("=?utf-7?Q?K+APY-ln?=", notice)), "Köln\nKöln\n");
    let outcome = read(&mail("", part("text/html; charset=utf-7", "+ADw-b+AD4-")), Goal::Text);
    assert_eq!(warnings(&outcome), [WarningKind::UnknownLabel]);
    assert_eq!(outcome.text, "+ADw-b+AD4-\n");
}

#[test]
fn a_converted_message_says_what_it_is() {
    let head = "text/plain; CHARSET=\"koi8-r\";\n format=fixed\nContent-Length: 51";
    let message = mail("A", part(head, encode(KOI8_R, RUSSIAN)));
    let head = "text/plain; charset=utf-8;\n format=fixed\nContent-Transfer-Encoding: 8bit";
    assert_eq!(sound(&message, Goal::Convert).as_bytes(), mail("A", part(head, RUSSIAN)));
}

#[test]
fn an_attachment_keeps_its_bytes() {
    let table = encode(SHIFT_JIS, JAPANESE);
    let attached = |label| format!("text/csv; charset={label}\nContent-Disposition: attachment");
    for (given, expected) in [
        (part("text/x-patch", b"-caf\xE9"), in_base64("text/x-patch", b"-caf\xE9")),
        (part("text/xml; charset=sjis", &table), in_base64("text/xml; charset=sjis", &table)),
        (part("image/png", b"\x89PNG"), in_base64("image/png", b"\x89PNG")),
        (part(&attached("sjis"), &table), in_base64(&attached("sjis"), &table)),
        (in_base64(&attached("utf-8"), &table), in_base64(&attached("Shift_JIS"), &table)),
    ] {
        let with = |part| mail("A", multipart("mixed", &[part]));
        assert_eq!(sound(&with(given), Goal::Convert).as_bytes(), with(expected));
    }
}

#[test]
fn signed_mail_passes_as_it_is_or_is_refused() {
    let signed = |part| mail("A", multipart("signed", &[part]));
    let (head, koi8) = ("text/plain; charset=koi8-r", encode(KOI8_R, RUSSIAN));
    let wrapped = signed(in_base64(head, &koi8));
    assert_eq!(sound(&wrapped, Goal::Convert).as_bytes(), wrapped);
    for message in [signed(part(head, &koi8)), signed(in_base64(head, RUSSIAN))] {
        let outcome = read(&message, Goal::Convert);
        assert_eq!((&*outcome.text, outcome.error), ("", Some(WrongFormat)));
        assert_eq!(sound(&message, Goal::Text), format!("A\n{RUSSIAN}\n"));
    }
    let quoting = mail("A", part(head, bytes![koi8, "\n> -----BEGIN PGP SIGNED MESSAGE-----"]));
    assert!(sound(&quoting, Goal::Convert).contains(RUSSIAN));
    let sealed = read(&mail("A", multipart("encrypted", &[part("a/b", "")])), Goal::Text);
    assert_eq!((&*sealed.text, sealed.error), ("A\n", Some(WrongFormat)));
}

#[test]
fn text_does_not_become_a_boundary() {
    let head = "text/plain\nContent-Transfer-Encoding: quoted-printable";
    let body = bytes![encode(KOI8_R, RUSSIAN), "\n=2D-mixed--\nMore"];
    let message = mail("A", multipart("mixed", &[part(head, body)]));
    assert_eq!(text(&message), format!("A\n{RUSSIAN}\n--mixed--\nMore\n"));
}

#[test]
fn an_inner_boundary_may_start_with_the_outer_one() {
    let inner = multipart("mixed.inner", &[part("text/plain", "One"), part("text/plain", "Two")]);
    assert_eq!(text(&mail("A", multipart("mixed", &[inner]))), "A\nOne\nTwo\n");
}

#[test]
fn wrapped_lines_are_joined() {
    let body = "one  \ntw \no\n From\n> a  \n> b\n-- \nMe\n";
    let message = mail("A", part("text/plain; format=flowed; delsp=yes", body));
    assert_eq!(text(&message), "A\none two\nFrom\n> a b\n-- \nMe\n");
}

#[test]
fn a_mailbox_is_read_message_by_message() {
    let quoting = "From 10:00 on\nwe are open.\n";
    let bare = "From: b@example.org\nSubject: Two\n\n";
    let mailbox = bytes![
        FROM_LINE,
        mail("One", in_base64("text/plain; charset=koi8-r", encode(KOI8_R, RUSSIAN))),
        "\n\n",
        FROM_LINE,
        bare,
        encode(SHIFT_JIS, JAPANESE),
        "\n\n",
        quoting,
    ];
    assert_eq!(text(&mailbox), format!("One\n{RUSSIAN}\n\nTwo\n{JAPANESE}\n\n{quoting}"));
    assert_eq!(sound(&mailbox, Goal::Convert).matches(&format!("\n\n{FROM_LINE}")).count(), 1);
}

#[test]
fn a_message_with_no_label_gains_none() {
    let head = "From: b@example.org\nSubject: A\n\n";
    let message = bytes![head, encode(KOI8_R, RUSSIAN)];
    assert_eq!(sound(&message, Goal::Convert), format!("{head}{RUSSIAN}"));
    assert_eq!(text(&message), format!("A\n{RUSSIAN}\n"));
    let patch = format!("{FROM_LINE}{head}+{RUSSIAN}\n");
    assert_eq!(sound(patch.as_bytes(), Goal::Convert), patch);
}

#[test]
fn damaged_mail_gives_what_it_holds_and_then_an_error() {
    let whole = mail("A", multipart("mixed", &[part("text/plain", "One two")]));
    let wrapped = mail("A", in_base64("text/plain", "One two three"));
    let in_mailbox = |message: &[u8]| bytes![FROM_LINE, message, "\n\n"];
    let packed = gzip(&whole);
    for (input, text, error) in [
        (&whole[..whole.len() - 15], "A\nOne\n", CutShort),
        (&wrapped[..wrapped.len() - 9], "A\nOne two \n", CutShort),
        (&mail("A", part("a/b", ""))[..SENDER.len() + 10], "A\n", CutShort),
        (&packed[..packed.len() - 4], "A\nOne two\n", CutShort),
        (&bytes![wrapped, "\n* Not base64\n"], "A\nOne two three\n", Damaged),
        (&mail("A", part("multipart/mixed; boundary=b", "One")), "A\nOne\n", CutShort),
        (
            &bytes![in_mailbox(&whole[..whole.len() - 11]), in_mailbox(&whole)],
            "A\nOne two\n\nA\nOne two\n",
            CutShort,
        ),
    ] {
        let outcome = read(input, Goal::Text);
        assert_eq!((&*outcome.text, outcome.error), (text, Some(error)));
        assert_eq!(read(input, Goal::Convert).error, Some(error), "{text}");
    }
    let outcome = read_from(whole.chain(Broken), &Options::new(), Goal::Text);
    assert_eq!((&*outcome.text, outcome.error), ("A\nOne two\n", Some(ContainerErrorKind::Io)));
}

#[test]
fn undecodable_bytes_are_counted_over_all_parts() {
    let bad = part("text/plain; charset=utf-8", bytes![RUSSIAN, b"\xD0 ", RUSSIAN]);
    let message = mail("A", multipart("mixed", &[bad.clone(), bad]));
    let report = read(&message, Goal::Text).report.unwrap();
    let first = message.windows(2).position(|pair| pair == b"\xD0 ").unwrap() as u64;
    assert_eq!((report.replaced(), report.first_replaced()), (2, Some(first)));
    let strict = Options::new().errors(ErrorMode::Strict);
    assert_eq!(read_from(&message[..], &strict, Goal::Text).error, Some(Undecodable));
}

#[test]
fn mail_past_a_limit_is_refused() {
    let nested =
        |depth| (0..depth).fold(part("text/plain", "a"), |it, _| part("message/rfc822", it));
    let many = |count| multipart("mixed", &vec![part("a/b", ""); count]);
    let error = |entity| read_from(&mail("", entity)[..], &Options::new(), Goal::Text).error;
    assert_eq!([nested(32), many(9_999)].map(error), [None; 2]);
    assert_eq!([nested(33), many(10_000)].map(error), [Some(TooLarge); 2]);
    let endless = SENDER.as_bytes().chain(std::io::repeat(b'\n'));
    assert_eq!(read_from(endless, &Options::new(), Goal::Text).error, Some(TooLarge));
}

#[test]
fn other_text_is_not_taken_for_mail() {
    for input in [
        "",
        "Date: today\nSubject: the roof\n\nIt leaks.\n",
        "From: Anna\nTo: all staff\nDate: Monday\nSubject: the roof\n\nIt leaks.\n",
        "from: a@example.org\nsubject: Hi\ncontent-type: text/html\n\nfooter: Bye\n",
        "From: a@example.org\nSubject: Hi\nStatus: sent\n",
        "From: a@example.org\nDate: 3 May\n\nFrom: b@example.org\n",
        "From 10:00 on we are open.\nDate: Monday\n",
        "Content-Type: text/html\n\n<p>A program's output",
        "Package: a\nMIME-Version: 1.0\n\n",
        "Subject: how mail works\nA message starts so:\nMIME-Version: 1.0\n\n",
        "msgid \"\"\nmsgstr \"\"\n\"MIME-Version: 1.0\\n\"\n",
    ] {
        assert!(!is_mime(input.as_bytes(), &Options::new()), "{input}");
        let expected = Options::new().decode(input.as_bytes()).unwrap().into_string();
        assert_eq!(sound(input.as_bytes(), Goal::Convert), expected);
    }
    let (message, as_text) = (mail("A", "\nb"), Options::new().input_type(InputType::Text));
    assert!(is_mime(&message, &Options::new()) && !is_mime(&message, &as_text));
    assert_eq!(read_from(&message[..], &as_text, Goal::Text).text.as_bytes(), message);
}

#[test]
fn a_log_is_not_held_back() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("it waited for more")
        }
    }
    for line in ["INFO: started\n", "web-1: started\n", "From here on\n", "<p>"] {
        let body = Body::from_reader(line.as_bytes().chain(Silent)).unwrap();
        assert!(!Content::new(body, &Options::new(), Goal::Convert).unwrap().is_mail());
    }
}

#[test]
fn no_damage_makes_it_panic_or_write_anything_but_utf8() {
    let koi8 = encode(KOI8_R, RUSSIAN);
    let parts = [
        multipart("alternative", &[part("text/plain; format=flowed", &koi8)]),
        part("text/html\nContent-Transfer-Encoding: quoted-printable", "a=\n=C1"),
        part("message/rfc822", mail(&koi8, in_base64("text/plain; name*0*=utf-8''%41", &koi8))),
    ];
    let whole = bytes![FROM_LINE, mail(word("koi8-r", &koi8), multipart("mixed", &parts))];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let mut input = whole[rng.usize(..2) * FROM_LINE.len()..].to_vec();
        for _ in 0..4 {
            let at = rng.usize(..input.len() - 8);
            let inserted = rng.choice(b"\n\r \t-=?;\":\xFF\x1B\0").copied();
            input.splice(at..at + rng.usize(..8), inserted);
        }
        input.truncate(rng.usize(..input.len() * 2));
        for goal in [Goal::Convert, Goal::Text] {
            read_from(&input[..], &Options::new(), goal);
        }
    }
}
