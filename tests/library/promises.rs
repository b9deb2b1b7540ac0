//! One encoding exactly, whatever the chunks and the adapter. Since output is never taken back,
//! these show too that no prefix is garbled.

use std::io::ErrorKind;

use unbake::html::html5ever::tendril::TendrilSink;
use unbake::html::html5ever::{ParseOpts, parse_document};
use unbake::html::rcdom::RcDom;
use unbake::{DeclarationMode, Detection, ErrorMode, Gate, Options};

use crate::support::*;

fn random_case(rng: &mut Rng) -> (Vec<u8>, Options) {
    let (page, truth) = random_page(rng);
    (page, random_options(rng, truth))
}

/// The outcome of each streaming adapter, on a chunking of its own.
fn streamed(rng: &mut Rng, options: &Options, page: &[u8]) -> Vec<Outcome> {
    let size = pick(rng, &[1, 2, 3, 5, 4096]);
    vec![
        by_transcoder(options, random_chunks(rng, page)),
        by_read(options, Scripted::failing(random_chunks(rng, page), ErrorKind::WouldBlock), size),
        by_buf_read(options, Scripted::failing(random_chunks(rng, page), ErrorKind::Interrupted)),
        #[cfg(feature = "stream")]
        by_stream(options, &random_chunks(rng, page)),
    ]
}

#[test]
fn the_output_is_the_decoding_in_the_reported_encoding_unless_it_is_mixed() {
    for_each_seed(1500, |rng| {
        let (page, options) = random_case(rng);
        let decoded = options.decode(&page).unwrap();
        let report = decoded.report();
        if report.mixed().is_empty() {
            let expected = oracle_under(&options, &page, report.detection().encoding().name());
            assert_same(decoded.text(), &expected.replacing("\u{FFFD}"));
            assert_eq!(report.replaced(), expected.errors());
            assert_eq!(report.first_replaced(), expected.first_error);
        }
        assert_eq!(report.detection(), &options.detect(&page));
        assert!(report.detection().is_final());
    });
}

#[test]
fn every_adapter_gives_the_same_text_and_report() {
    for_each_seed(600, |rng| {
        let (page, options) = random_case(rng);
        let whole = options.decode(&page).unwrap();
        for outcome in streamed(rng, &options, &page) {
            assert_eq!(&outcome.report, whole.report());
            assert_same(&outcome.text, whole.text());
            assert_eq!(outcome.error, None);
        }
    });
}

#[test]
fn every_adapter_makes_the_same_edits() {
    for_each_seed(600, |rng| {
        let (page, options) = random_case(rng);
        let options = with_random_edits(rng, options);
        let whole = by_transcoder(&options, [&page[..]]);
        match options.decode(&page) {
            Ok(decoded) => assert_same(decoded.text(), &whole.text),
            Err(error) => assert_eq!(Some(error), whole.error),
        }
        for outcome in streamed(rng, &options, &page) {
            assert_same(&outcome.text, &whole.text);
            assert_eq!(outcome.error, whole.error);
            // After an error, the report is on as much as had arrived.
            if whole.error.is_none() {
                assert_eq!(outcome.report, whole.report);
                // Where repair read parts in other encodings, the confidence is in all the parts.
                if outcome.report.mixed().is_empty() {
                    assert_eq!(outcome.report.detection(), &options.detect(&page));
                }
            }
        }
    });
}

#[test]
fn error_modes_change_only_the_undecodable_bytes() {
    for_each_seed(400, |rng| {
        let (page, options) = random_case(rng);
        let detection = options.detect(&page);
        let expected = oracle_under(&options, &page, detection.encoding().name());
        let mut run = |options: Options| by_transcoder(&options, random_chunks(rng, &page));
        if !detection.is_mixed() {
            assert_same(&run(options.clone().replacement("_")).text, &expected.replacing("_"));
            // A mark stays where its neighbours would join into markup.
            let unmarked = |text: &str| text.replace(['\u{FFFD}', '\u{FEFF}'], "");
            let skipped = run(options.clone().errors(ErrorMode::Skip)).text;
            assert_same(&unmarked(&skipped), &unmarked(&expected.replacing("")));
        }
        let strict = run(options.errors(ErrorMode::Strict));
        assert_same(&strict.text, expected.before_first_error());
        assert_eq!(strict.error.map(|error| error.offset()), expected.first_error);
    });
}

#[test]
fn a_bom_is_all_that_asking_for_one_adds() {
    for_each_seed(200, |rng| {
        let (page, options) = random_case(rng);
        let plain = options.decode(&page).unwrap().into_string();
        let bom = if plain.is_empty() { "" } else { "\u{FEFF}" };
        let marked = by_transcoder(&options.bom(true), random_chunks(rng, &page));
        assert_same(&marked.text, &format!("{bom}{plain}"));
    });
}

#[test]
fn an_answer_that_is_final_never_changes() {
    for_each_seed(400, |rng| {
        let (page, options) = random_case(rng);
        let last = options.detect(&page);
        let mut transcoder = options.transcoder();
        for chunk in page.chunks(rng.usize(200..900)) {
            transcoder.push(chunk.to_vec().into());
            drain(&mut transcoder, &mut String::new()).unwrap();
            let report = transcoder.report();
            if report.detection().is_final() {
                assert_eq!(report.detection().encoding(), last.encoding());
            }
        }
    });
}

#[test]
fn sniff_gives_back_the_bytes_or_their_text() {
    for_each_seed(600, |rng| {
        let (page, options) = random_case(rng);
        let options =
            options.declaration(pick(rng, &[DeclarationMode::Keep, DeclarationMode::Rewrite]));
        let whole = options.decode(&page).unwrap();
        let mut sniff = || {
            let source = Scripted::failing(random_chunks(rng, &page), ErrorKind::Interrupted);
            (options.sniff(source).unwrap(), pick(rng, &[1, 2, 5, 4096]))
        };

        let ((detection, mut rewound), _) = sniff();
        let mut raw = Vec::new();
        std::io::copy(&mut rewound, &mut raw).unwrap();
        assert!(raw == page);
        if detection.is_final() {
            assert_eq!(detection.encoding(), whole.report().detection().encoding());
        }

        let ((_, rewound), size) = sniff();
        assert_same(str::from_utf8(&read_all(rewound.into_utf8(), size).0).unwrap(), whole.text());
    });
}

#[test]
fn tokens_trees_and_text_are_those_of_the_decoded_page() {
    for_each_seed(400, |rng| {
        let (page, options) = random_case(rng);
        let options = with_random_edits(rng, options).errors(ErrorMode::Replace).bom(false);
        let decoded = options.decode(&page).unwrap();
        let text = decoded.text();
        let told = forcing("UTF-8").input_type(decoded.report().detection().input_type());
        let mut source = || Scripted::of(random_chunks(rng, &page));

        let tokens = tokens_of(&options, source()).unwrap();
        assert_same(&tokens, &tokens_of(&told, text.as_bytes()).unwrap());
        assert_same(&text_of(&options, source()), &text_of(&told, text.as_bytes()));

        let mut settings = ParseOpts::default();
        settings.tokenizer.discard_bom = false;
        let dom = parse_document(RcDom::default(), settings).one(text);
        assert_same(&tree_of(&options, source()).unwrap(), &outline(&dom.document));
    });
}

#[test]
fn the_gate_gives_one_assessment_for_any_chunks() {
    for_each_seed(400, |rng| {
        let (page, options) = random_case(rng);
        let page = if rng.bool() { unbake::decode(&page).into_string().into_bytes() } else { page };
        let assess = |chunks: &[&[u8]]| {
            let mut gate = Gate::new(&options);
            chunks.iter().for_each(|chunk| gate.push(chunk));
            gate.finish()
        };
        assert_eq!(assess(&random_chunks(rng, &page)), assess(&[&page]));
    });
}

#[test]
fn confidences_are_probabilities_of_different_texts() {
    let texts = |detection: &Detection, page: &[u8]| {
        let others = detection.alternatives().iter().map(|other| other.encoding());
        let all = others.chain([detection.encoding()]);
        Vec::from_iter(all.map(|encoding| oracle(page, encoding.name()).replacing("\u{FFFD}")))
    };
    for_each_seed(600, |rng| {
        let (page, options) = random_case(rng);
        let detection = options.detect(&page);
        let others = Vec::from_iter(detection.alternatives().iter().map(|it| it.confidence()));
        assert!(others.is_sorted_by(|earlier, later| earlier >= later), "{detection:?}");
        assert!(detection.confidence() >= 0.0, "{detection:?}");
        assert!(detection.confidence() + others.iter().sum::<f64>() < 1.0001, "{detection:?}");
        let texts = texts(&detection, &page);
        assert!((1..texts.len()).all(|at| !texts[..at].contains(&texts[at])), "{detection:?}");
    });
}
