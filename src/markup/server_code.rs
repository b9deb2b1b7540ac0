//! Follows PHP, JSP and ASP far enough to tell where their code ends.

use memchr::memmem::find;

/// Whether `page` ends within a program's code, wherever in the markup that began.
pub(crate) fn ends_in_code(mut page: &[u8]) -> bool {
    while let Some(start) = page.windows(2).position(|pair| matches!(pair, b"<?" | b"<%")) {
        let code = &page[start + 2..];
        let rest = match page[start + 1] {
            b'%' => after(code, b"%>"),
            _ if code.starts_with(b"xml") => after(code, b">"),
            _ => after_php(code),
        };
        let Some(rest) = rest else { return true };
        page = rest;
    }
    false
}

fn after<'a>(bytes: &'a [u8], closing: &[u8]) -> Option<&'a [u8]> {
    Some(&bytes[find(bytes, closing)? + closing.len()..])
}

/// What follows the `?>` that is in no string or block comment. A here-document is not followed.
fn after_php(mut code: &[u8]) -> Option<&[u8]> {
    loop {
        code = match code {
            [] | [b'<', b'<', b'<', ..] => return None,
            [b'?', b'>', rest @ ..] => return Some(rest),
            [quote @ (b'"' | b'\'' | b'`'), rest @ ..] => after_string(rest, *quote)?,
            [b'/', b'*', rest @ ..] => after(rest, b"*/")?,
            [b'/', b'/', rest @ ..] | [b'#', rest @ ..] => {
                let ends =
                    |&at: &usize| matches!(rest[at..], [b'\r' | b'\n', ..] | [b'?', b'>', ..]);
                &rest[(0..rest.len()).find(ends)?..]
            }
            [_, rest @ ..] => rest,
        };
    }
}

fn after_string(mut string: &[u8], quote: u8) -> Option<&[u8]> {
    loop {
        string = match string {
            [] => return None,
            [byte, rest @ ..] if *byte == quote => return Some(rest),
            [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
        };
    }
}
