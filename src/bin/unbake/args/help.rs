//! The text around the flags, in `--help` and the man page.

pub const EXAMPLES: &str = "  unbake old.html > new.html          a page in any encoding, as UTF-8
  curl -sL \"$url\" | unbake            the same, in a pipe
  unbake detect old.html              which encoding, and why
  unbake --in-place --dry-run site/   what moving a site would change
  unbake warc --text crawl.warc.gz    a line of JSON for each page in an archive
  curl -siL \"$url\" | unbake text --http --check --min-chars 200
                                      readable plain text, or a failure";

pub const EXIT_CODES: &str = "  0  done
  1  garbled text, or a file left unconverted
  2  an error
  3  no page: too little text, a status outside 2xx, or a body cut short";

pub const NOT_FOR_ARCHIVES: &str = "\
These do not apply to archives: --http, --in-place, --out-dir, --dry-run, --report, --overwrite, -g,
and the flags for moving a site.";
