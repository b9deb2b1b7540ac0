//! The table of formats: how each is recognised, where it names its encoding, and what that label
//! becomes. Places are [patterns](super::pattern) for a line.
//!
//! Tags are not bound to lines, so metas, the XML declaration and `@charset` have their syntax in
//! [`declaration`](super::declaration), and a server page's in [`directive`](super::directive).

use super::pattern::matches_any;
use crate::chunk::has_prefix;
use crate::{Encoding, Options};

#[derive(Debug)]
pub(super) struct Format {
    pub(super) kind: Kind,
    extensions: &'static str,
    /// A line that shows the format, if no line but comments has come before it.
    signs: &'static [&'static str],
    pub(super) places: &'static [Place],
    /// A line after which labels are only quoted.
    pub(super) until: &'static [&'static str],
    /// Lines whose labels are about something else than their own bytes.
    pub(super) except: &'static [&'static str],
    /// Labels that stay, since they name no legacy encoding.
    kept: &'static str,
    /// The format's own names for encodings. An empty meaning is an encoding that we cannot name.
    aliases: &'static [(&'static str, &'static str)],
    /// What text other than ASCII needs if it has no label.
    pub(super) addition: Option<Addition>,
    /// Its reader takes it for the system's code page unless it has a BOM.
    needs_bom: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Markup, whose tags are its own.
    Page,
    /// A program that may write a page. Its tags count, unless it only searches for them.
    ServerProgram,
    /// Text whose tags are only quoted.
    Text,
    /// The same, and so are its comments to editors.
    Data,
    /// SQL, whose labels count all through it.
    Dump,
    /// Contacts or appointments, in which each field may have a label.
    Cards,
    /// RTF, whose raw bytes are in the code page of the font that they are set in.
    RichText,
}

/// Where a label stands, and what it becomes.
#[derive(Debug)]
pub(super) struct Place {
    pub(super) pattern: &'static str,
    pub(super) utf8: &'static str,
    pub(super) role: Role,
    /// If it counts only in the opening comments, the last line on which it does.
    pub(super) last_line: Option<u64>,
    /// Patterns for the labels that it takes. The first place that takes a label has it.
    pub(super) takes: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It names the file's encoding.
    Label,
    /// It does so if it is a name that we know; else it is some other word.
    LabelIfKnown,
    /// It must agree with the label, and is no claim of its own.
    Companion,
}

/// A first line to add, to a file that has one of the `signs` on any line.
#[derive(Debug)]
pub(super) struct Addition {
    pub(super) signs: &'static [&'static str],
    pub(super) line: &'static str,
}

const fn label(pattern: &'static str, utf8: &'static str) -> Place {
    Place { pattern, utf8, role: Role::Label, last_line: None, takes: &["&"] }
}

const fn if_known(pattern: &'static str, utf8: &'static str) -> Place {
    Place { role: Role::LabelIfKnown, ..label(pattern, utf8) }
}

const fn companion(pattern: &'static str, utf8: &'static str) -> Place {
    Place { role: Role::Companion, ..label(pattern, utf8) }
}

impl Place {
    const fn if_label_starts(self, takes: &'static [&'static str]) -> Self {
        Self { takes, ..self }
    }

    const fn up_to_line(self, last_line: u64) -> Self {
        Self { last_line: Some(last_line), ..self }
    }
}

const TEXT: Format = Format {
    kind: Kind::Text,
    extensions: "",
    signs: &[],
    places: &[],
    until: &[],
    except: &[],
    kept: "",
    aliases: &[],
    addition: None,
    needs_bom: false,
};

/// Coding lines, which count in the opening comments of any file but data.
pub(super) const CODING_LINES: Format = Format {
    places: &[
        if_known("# coding : @", "utf-8").up_to_line(2),
        if_known("# coding = @", "utf-8").up_to_line(2),
        if_known("# encoding : @", "utf-8").up_to_line(2),
        if_known("# encoding = @", "utf-8").up_to_line(2),
        if_known("#~file uses~encoding: @", "utf-8").up_to_line(2),
        label("~-*-~coding : @", "utf-8").up_to_line(2),
        label("~-*-~encoding : @", "utf-8").up_to_line(2),
        label("~vim:~fileencoding=@", "utf-8").up_to_line(5),
        label("~vim:~fenc=@", "utf-8").up_to_line(5),
        label("% ! tex encoding = @", "UTF-8").up_to_line(20),
    ],
    // To Ruby these say that a string is bytes.
    kept: "ascii us-ascii ascii-8bit binary raw-text no-conversion undecided prefer-utf-8",
    aliases: &[
        ("latin", "latin1"),
        ("mbcs", ""),
        ("iso-latin-1", "latin1"),
        ("iso-latin-2", "latin2"),
        ("iso-latin-9", "latin9"),
        ("cyrillic-koi8", "koi8-r"),
        ("euc-japan", "euc-jp"),
        ("japanese-iso-8bit", "euc-jp"),
        ("japanese-shift-jis", "shift_jis"),
        ("japanese-cp932", "shift_jis"),
        ("junet", "iso-2022-jp"),
        ("chinese-big5", "big5"),
        ("chinese-gbk", "gbk"),
        ("chinese-iso-8bit", "gbk"),
        ("korean-iso-8bit", "euc-kr"),
    ],
    ..TEXT
};

const FORMATS: &[Format] = &[
    Format {
        extensions: "py pyw pyx rb rake gemspec",
        signs: &["#!~python", "#!~ruby", "import & $", "from & import &"],
        // PEP 263, which Ruby follows too.
        places: &[
            if_known("#~coding : @", "utf-8").up_to_line(2),
            if_known("#~coding = @", "utf-8").up_to_line(2),
            if_known("#~encoding : @", "utf-8").up_to_line(2),
            if_known("#~encoding = @", "utf-8").up_to_line(2),
        ],
        ..CODING_LINES
    },
    Format {
        kind: Kind::ServerProgram,
        extensions: "pl pm pod cgi",
        signs: &[
            "#!~perl",
            "use strict",
            "use warnings",
            "use utf8",
            "package & ;",
            "package &::",
            "=head",
            "=pod",
            "=encoding",
        ],
        places: &[
            label("=encoding @ $", "UTF-8"),
            if_known("print~content-type : text/html ; charset = @\\", "utf-8"),
            if_known("content-type : text/html ; charset = @ $", "utf-8"),
        ],
        ..TEXT
    },
    Format {
        kind: Kind::ServerProgram,
        extensions: "php php3 php4 php5 phtml ctp",
        signs: &["<?php", "<?=", "<? $", "#!~php"],
        places: &[
            if_known("~header ( 'content-type : text/html ; charset = @ '", "utf-8"),
            if_known("~header ( 'content-type : text/html ; charset = @ ; '", "utf-8"),
            if_known("~ini_set ( 'default_charset' , '@'", "utf-8"),
        ],
        ..TEXT
    },
    Format {
        kind: Kind::ServerProgram,
        extensions: "asp asa jsp jspf jspx",
        signs: &["<%"],
        // JSP's directives may also follow the page's first tags.
        places: &[
            companion("~<%?@ page ?>pageencoding = '@'", "UTF-8"),
            companion("~<%?@ page ?>contenttype = 'text/html ; charset = @'", "UTF-8"),
            companion("~<jsp:directive.page ?>pageencoding = '@'", "UTF-8"),
            companion("~<jsp:directive.page ?>contenttype = 'text/html ; charset = @'", "UTF-8"),
        ],
        ..TEXT
    },
    Format {
        kind: Kind::ServerProgram,
        extensions: "aspx ascx master asax ashx asmx cshtml vbhtml",
        needs_bom: true,
        ..TEXT
    },
    Format { extensions: "ps1 psm1 psd1", needs_bom: true, ..TEXT },
    // Visual Studio's resources.
    Format {
        extensions: "rc rc2",
        places: &[label("# pragma code_page ( @ )", "65001")],
        kept: "65001",
        aliases: &[("default", "")],
        addition: Some(Addition {
            signs: &["# include", "stringtable", "language & ,", "& versioninfo", "& dialog"],
            line: "#pragma code_page(65001)\r\n",
        }),
        ..TEXT
    },
    // A gettext catalogue, whose header is its first entry.
    Format {
        extensions: "po pot",
        signs: &["msgid \"\""],
        places: &[
            label("\"~charset=@", "UTF-8"),
            label("msgstr \"~content-type:~charset=@", "UTF-8"),
        ],
        until: &["$", "msgid \"&"],
        kept: "charset",
        ..TEXT
    },
    Format {
        extensions: "tex ltx sty cls",
        signs: &["\\document", "\\usepackage", "\\requirepackage", "\\needstexformat", "\\input"],
        // Of several options, the last is the one in force.
        places: &[
            label("\\~[ @ ] {inputen", "utf8"),
            label("\\~, @ ] {inputen", "utf8"),
            label("\\inputencoding {@}", "utf8"),
        ],
        until: &["\\begin {document}"],
        aliases: &[("ansinew", "cp1252"), ("applemac", "macintosh"), ("macce", "x-mac-ce")],
        ..TEXT
    },
    // OFX 1. Its second version is XML.
    Format {
        kind: Kind::Page,
        signs: &["ofxheader :"],
        places: &[label("~charset : @", "NONE"), companion("~encoding : @", "UTF-8")],
        until: &["<"],
        kept: "none unicode",
        aliases: &[("8859-1", "latin1")],
        ..TEXT
    },
    Format {
        kind: Kind::Dump,
        extensions: "sql",
        signs: &[
            "-- mysql dump",
            "-- mariadb dump",
            "-- phpmyadmin",
            "-- postgresql database",
            "/*!",
            "/*m!",
            "set names ^&^ ;",
            "set names ^&^ collate",
            "set & = ~;",
            "set character set & ;",
            "set client_encoding",
            "set sql dialect",
            "\\encoding & $",
            "use ^&^ ; $",
            "use ^&^ ; set",
            "pragma & =",
            "begin ; $",
            "begin transaction ;",
            "start transaction ;",
            "lock tables ^&^ write",
            "create database ~; $",
            "create table if not exists",
            "create table ^&^ (",
            "drop table ~; $",
            "alter table ~; $",
            "delete from ~; $",
            "update ^&^ set ^&^ =",
            "insert into ^&^ (",
            "insert into ^&^ values",
            "insert into `",
            "insert ignore into",
            "replace into `",
        ],
        places: &[
            // Firebird's and PostgreSQL's names are none of MySQL's.
            label("set names ^@", "UTF8").if_label_starts(&["win", "iso", "dos", "euc_", "none"]),
            label("set names ^@", "utf8mb4"),
            label("/*!& set names ^@", "utf8mb4"),
            companion("set names ^&^ collate ^@", "utf8mb4_general_ci"),
            companion("/*!& set names ^&^ collate ^@", "utf8mb4_general_ci"),
            companion("set character set ^@", "utf8mb4"),
            // A trigger, a routine or a view is dumped as the client that made it sent it.
            companion("set character_set_client = ^@", "utf8mb4"),
            companion("/*!& set character_set_client = ^@", "utf8mb4"),
            label("set client_encoding = '@'", "UTF8"),
            label("set client_encoding to '@'", "UTF8"),
            label("\\encoding @ $", "UTF8"),
        ],
        kept: "binary default unicode",
        aliases: &[("macce", "x-mac-ce"), ("hp8", "hp-roman8"), ("sql_ascii", ""), ("none", "")],
        ..TEXT
    },
    // vCard 2.1 and vCalendar 1.0. A field in quoted-printable or base64 keeps its bytes, and so its label.
    Format {
        kind: Kind::Cards,
        extensions: "vcf vcs",
        signs: &["begin:vcard $", "begin:vcalendar $"],
        // The rest of a field's parameters, if they are folded, may be such an encoding.
        places: &[if_known("&?:;charset=^@?::", "UTF-8")],
        except: &["&?:quoted-printable", "&?:base64", "&?:encoding=b", "&?:fmttype"],
        ..TEXT
    },
    // GEDCOM, whose header ends with the next record.
    Format {
        extensions: "ged",
        signs: &["0 head $"],
        // We lack ANSEL, so that label gets a warning and stays.
        places: &[
            label("1 char @ $", "ANSEL").if_label_starts(&["ansel"]),
            label("1 char @ $", "UTF-8"),
        ],
        until: &["0 ?@"],
        aliases: &[("ansi", "windows-1252"), ("ibmpc", "ibm437"), ("unicode", "utf-16le")],
        ..TEXT
    },
    // The record of a game of Go.
    Format {
        extensions: "sgf",
        signs: &["(;gm[", "(;ff[", "(;ca["],
        places: &[if_known("~ca[@]", "UTF-8")],
        ..TEXT
    },
    Format { kind: Kind::RichText, signs: &["{\\rtf"], ..TEXT },
    Format {
        kind: Kind::Data,
        extensions: "md markdown json jsonl ndjson ipynb patch diff",
        signs: &["diff --git", "diff -", "from & mon sep 17"],
        ..TEXT
    },
    // What PHP's `serialize` writes, alone or as a session.
    Format {
        kind: Kind::Data,
        signs: &["a:&:{", "o:&:\"", "s:&:\"", "&|a:&:{", "&|s:&:\""],
        ..TEXT
    },
    // Other programs and settings.
    Format {
        extensions: "sh bash bat cmd c h cc cpp hpp cs java kt go rs ts lua tcl el r yml yaml toml rst",
        signs: &["#!"],
        ..TEXT
    },
];

impl Format {
    pub(super) fn by_extension(options: &Options) -> Option<&'static Self> {
        let extension = options.extension.as_deref()?;
        FORMATS.iter().find(|format| is_listed(extension, format.extensions))
    }

    /// The format that a line at the start of a file shows.
    pub(super) fn by_sign(line: &[u8]) -> Option<&'static Self> {
        // Most lines are blank or a page's first, and this spares them the table.
        let is_page =
            matches!(line.trim_ascii_start(), [] | [b'<', b'!' | b'A'..=b'Z' | b'a'..=b'z', ..]);
        FORMATS.iter().find(|format| !is_page && matches_any(format.signs, line))
    }

    /// Whether a tag in it can be its own.
    pub(super) fn has_tags(&self) -> bool {
        matches!(self.kind, Kind::Page | Kind::ServerProgram)
    }

    /// Whether the label is left as it is, and says nothing of the encoding.
    pub(super) fn keeps(&self, label: &str) -> bool {
        is_listed(label, self.kept)
    }

    /// `Some` if the label is known to name an encoding, with that encoding if we have it.
    pub(super) fn meaning(&self, label: &str) -> Option<Option<Encoding>> {
        match self.aliases.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(label)) {
            Some((_, meaning)) => Some(Encoding::for_label(meaning)),
            None if says_utf8(label) => Some(Some(Encoding::UTF_8)),
            None => Encoding::for_label(label).map(Some),
        }
    }
}

/// In any format's spelling, such as `utf8x`, `utf8mb3` and `utf-8-with-signature`.
pub(super) fn says_utf8(label: &str) -> bool {
    ["utf8", "utf-8", "utf_8"].iter().any(|start| has_prefix(label.as_bytes(), start))
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

impl Options {
    /// Whether a file of this [`path`](Self::path) is read as the system's code page unless it
    /// starts with a BOM, as ASP.NET pages and PowerShell scripts are. If you save the output as
    /// such a file, ask for a [`bom`](Self::bom).
    ///
    /// ```
    /// assert!(unbake::Options::new().path("Default.aspx").reader_needs_bom());
    /// ```
    #[must_use]
    pub fn reader_needs_bom(&self) -> bool {
        Format::by_extension(self).is_some_and(|format| format.needs_bom)
    }
}
