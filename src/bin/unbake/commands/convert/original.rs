//! The start of an input, read ahead so that it can be looked at more than once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use memchr::memmem::{find, rfind};
use unbake::{Encoding, Options, Report, Source, WarningKind};

use super::target;
use crate::args::{Destination, Settings};
use crate::commands::pump::pump;
use crate::input::Input;
use crate::messages::warnings;

/// How much of a file `--diff` shows. Without `--repair`, all edits fall in the first window.
const MOST_DIFFED: usize = 32 << 20;
/// Enough for a small file at one read.
const FIRST_READ: usize = 16 << 10;

const LONGEST_BOM: usize = 4;
const BOMS: [&[u8]; 5] =
    [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"\0\0\xFE\xFF", b"\x84\x31\x95\x33"];

pub struct Original<'a> {
    pub path: &'a Path,
    /// Empty in a pipe, which must not wait.
    pub start: Vec<u8>,
    /// Whether `start` is all of the input.
    pub is_whole: bool,
    /// Whether the output is to take its place.
    pub is_replaced: bool,
    /// Mail is decoded part by part as it is read, so `start` is not what it was.
    pub is_mail: bool,
    /// Where the rest can be read again.
    file: Option<&'a Path>,
}

impl<'a> Original<'a> {
    pub fn read(settings: &'a Settings, path: &'a Path, input: &mut Input) -> io::Result<Self> {
        let replaced = target::replaced_input(settings, path);
        let most = match settings.destination {
            _ if settings.diff => MOST_DIFFED.max(settings.window()),
            _ if settings.dry_run || replaced.is_some() => settings.window(),
            _ if target::is_read_as_ansi(settings, path) => settings.window(),
            _ if settings.habits.keeps_bom => LONGEST_BOM,
            Destination::Stdout | Destination::File(_) => 0,
            _ => settings.window(),
        };
        let mut start = Vec::with_capacity(FIRST_READ);
        let count = input.take(most as u64).read_to_end(&mut start)?;
        let is_whole = count < most;
        let is_plain = |file: &&Path| input.is_plain() && file.is_file();
        let file = Some(replaced.unwrap_or(path)).filter(|it| !is_whole && is_plain(it));
        Ok(Self {
            path,
            start,
            is_whole,
            file,
            is_replaced: replaced.is_some(),
            is_mail: input.is_mail(),
        })
    }

    /// At most `count` bytes from `offset`.
    pub fn bytes_at(&self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut source = self.open()?;
        io::copy(&mut source.by_ref().take(offset), &mut io::sink())?;
        source.take(count).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn read_again(&self, options: &Options, output: &mut impl Write) -> io::Result<Report> {
        let mut reader = options.reader(self.open()?);
        pump(&mut reader, output)?;
        Ok(reader.report())
    }

    /// Of an input that cannot be read twice, only the start.
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self.file {
            Some(file) => Box::new(File::open(file)?),
            None => Box::new(&*self.start),
        })
    }

    pub fn has_bom(&self) -> bool {
        BOMS.iter().any(|bom| self.start.starts_with(bom))
    }

    pub fn is_utf8(&self) -> bool {
        match simdutf8::compat::from_utf8(&self.start) {
            Ok(text) => !text.contains(['\0', '\x1B']),
            Err(error) => error.error_len().is_none() && !self.is_whole,
        }
    }

    /// Whether this is a UTF-8 page whose metas say so, however late they stand, or which leaves it
    /// to its program to say. It needs no other meta.
    pub fn declares_its_utf8(&self, options: &Options) -> bool {
        if !self.is_utf8() {
            return false;
        }
        let detection = options.clone().force(Encoding::UTF_8).detect(&self.start);
        let mut in_page = detection.declarations().iter().filter(|it| it.offset().is_some());
        let unknown_labels_are_code =
            warnings::find(&detection, WarningKind::UnknownLabel).is_none();
        let is_php =
            || ["<?php", "<?="].iter().any(|it| find(&self.start, it.as_bytes()).is_some());
        (in_page.clone().any(|declaration| declaration.source() == Source::Meta) || is_php())
            && in_page.all(|declaration| {
                ["utf-8", "utf8"].iter().any(|name| declaration.label().eq_ignore_ascii_case(name))
                    || (declaration.encoding().is_none() && unknown_labels_are_code)
                    || (declaration.source() == Source::Meta
                        && declaration.offset().is_some_and(|offset| self.is_within_php(offset)))
            })
    }

    /// A meta there may be what the program looks for, and not what it sends.
    fn is_within_php(&self, offset: u64) -> bool {
        let before = self.start.get(..offset as usize).unwrap_or_default();
        rfind(before, b"<?php") > rfind(before, b"?>")
    }
}
