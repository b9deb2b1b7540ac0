//! Content-Type as Fetch reads it, on the kinds of header that web-platform-tests tries.

use unbake::InputType::{self, Css, Html, Text};
use unbake::{Options, Policy, Source};

/// The type, and the encoding if the header names it.
fn read(policy: Policy, header: &str) -> (InputType, Option<&'static str>) {
    let found = Options::new().policy(policy).path("a.css").content_type(header).detect(b"");
    (found.input_type(), (found.source() == Source::Header).then(|| found.encoding().name()))
}

#[test]
fn joined_values_are_read_as_fetch_says() {
    let cases = [
        // The last valid one counts.
        (", text/plain", Text, None),
        ("text/plain, ", Text, None),
        ("text/plain, text/html", Html, None),
        ("text/html, text/plain", Text, None),
        ("text/html, nonsense", Html, None),
        ("text/html, text /plain", Html, None),
        ("text/html, */*", Html, None),
        ("*/*, text/html", Html, None),
        // A charset is inherited only within a run of one type, and from its first value.
        ("text/plain;charset=big5, text/html", Html, None),
        ("text/plain;charset=big5, text/html;charset=koi8-r", Html, Some("KOI8-R")),
        ("text/plain;charset=big5, TEXT/PLAIN", Text, Some("Big5")),
        ("text/plain;charset=big5, text/plain;charset=koi8-r", Text, Some("KOI8-R")),
        ("text/plain;charset=big5, text/plain;charset=koi8-r, text/plain", Text, Some("Big5")),
        ("text/html;charset=big5, text/plain, text/html", Html, None),
        // A comma within quotes joins nothing, even if they are never closed.
        ("text/html;charset=big5, text/html;a=\",text/plain", Html, Some("Big5")),
        ("text/html;a=\", text/plain", Html, None),
        ("text/html;\", text/plain", Html, None),
        ("text/html;a=\"\\\", b\", text/plain", Text, None),
        // Parameters.
        ("text/html;charset=\"big5\"junk;a=b", Html, Some("Big5")),
        ("text/html;charset=;charset=big5", Html, Some("Big5")),
        ("text/html;charset;charset=big5", Html, Some("Big5")),
        ("text/html;charset=\"big5", Html, Some("Big5")),
        ("*/*", Css, None),
    ];
    for (header, input_type, encoding) in cases {
        for policy in [Policy::Browser, Policy::Verify] {
            assert_eq!(read(policy, header), (input_type, encoding), "{header} under {policy}");
        }
    }
}

#[test]
fn a_charset_that_fetch_misses_counts_except_to_a_browser() {
    for header in [
        "text/html, */*;charset=big5",
        "text/html, charset=big5",
        "text/html charset=big5",
        "text/html;charset =big5",
        "text/html;charset=\"\";charset=big5",
        "text/plain;charset=gbk, text/html, charset=big5",
    ] {
        assert_eq!(read(Policy::Verify, header), (Html, Some("Big5")), "{header}");
        assert_eq!(read(Policy::Browser, header), (Html, None), "{header}");
    }
}
