//! Labels, Content-Type headers, URLs, language tags and paths.

#![no_main]

use unbake::{Encoding, InputType, Options};
use unbake_fuzz::{POLICIES, assert_one_encoding_exactly, choose};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[mut setting], label)) = data.split_first_chunk() else { return };
    let named = Encoding::for_label(label);
    match encoding_rs::Encoding::for_label(label) {
        // The Encoding Standard bars ISO-2022-KR, ISO-2022-CN and HZ, which unbake reads.
        Some(standard) if standard == encoding_rs::REPLACEMENT => assert!(named.is_some()),
        Some(standard) => assert_eq!(named.map(Encoding::name), Some(standard.name())),
        None => {}
    }
    assert_eq!(Encoding::for_label(label.to_ascii_uppercase()), named);

    let text = String::from_utf8_lossy(label);
    let options = Options::new().policy(choose(&mut setting, &POLICIES));
    let options = options.content_type(label).url(&text).lang(&text).path(&*text);
    let page = [b"<meta charset='", label, b"'>\xC6\xFC\xCB\xDC"].concat();
    let output = assert_one_encoding_exactly(&options, &page, setting);
    assert!(
        options.input_type(InputType::Text).check_page(&output).chars()
            <= output.chars().count() as u64
    );
});
