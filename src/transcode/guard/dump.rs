//! Checks that each value of a MySQL dump is text that its column can hold.
//!
//! It follows only brackets, commas and a few words of `CREATE TABLE` and `INSERT`.

use std::collections::HashMap;

use super::charsets::Charset;
use crate::Error;
use crate::chunk::{Chunk, as_text, ascii_len};
use crate::error::Breakage;
use crate::markup::{SqlLexer, SqlPiece};

/// MySQL's longest name has 64 characters.
const LONGEST_WORD: usize = 256;
/// Beyond this many columns the earlier tables are forgotten. A table has 4096 at most.
const MOST_COLUMNS: usize = 16 << 10;
/// Binary data shows a control byte within this many bytes.
const LONGEST_DOUBT: u64 = 1024;

const BINARY_TYPES: &str = "binary varbinary tinyblob blob mediumblob longblob bit vector geometry \
    point linestring polygon multipoint multilinestring multipolygon geometrycollection";

type Name = Vec<u8>;

#[derive(Clone, Debug)]
struct Column {
    name: Name,
    /// `None` until the table's default is known.
    charset: Option<Charset>,
}

#[derive(Default)]
pub(super) struct Dump {
    lexer: SqlLexer,
    /// The word that is being read, in lower case, and the one before it.
    word: Name,
    previous: Name,
    statement: Statement,
    depth: u32,
    /// The table that the statement is about, and its columns in the statement's order.
    table: Name,
    columns: Vec<Column>,
    /// Which item within the brackets this is, and how many words it has had.
    item: usize,
    words: usize,
    tables: HashMap<Name, Vec<Column>>,
    stored_columns: usize,
    /// After `SET NAMES binary` the server stores each string's bytes as they come.
    sends_bytes: bool,
    /// The next string names its own legacy encoding, as in `_latin1'…'`.
    is_introduced: bool,
    value: Value,
    spare: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Statement {
    #[default]
    Unknown,
    Set,
    Create,
    /// `CREATE TABLE`, with the table's default once that has come.
    Table(Option<Charset>),
    Insert,
    Values,
    Other,
}

/// What a value has shown, which matters where its column is not known.
#[derive(Clone, Copy, Debug, Default)]
struct Value {
    is_marked_binary: bool,
    has_control: bool,
    first_changed: Option<u64>,
    is_text: bool,
}

impl Dump {
    /// Where the text starts that may yet turn out to be binary.
    pub(super) fn doubt(&self) -> Option<u64> {
        self.value.first_changed
    }

    /// An error comes with the index in `text` at which it was found.
    pub(super) fn check(
        &mut self,
        text: Chunk<'_>,
        is_changed: bool,
    ) -> Result<(), (usize, Error)> {
        let mut read = 0;
        while read < text.bytes.len() {
            let (length, kind) = self.lexer.next(&text.bytes[read..]);
            let piece = text.skip(read).take(length);
            match kind {
                SqlPiece::Code => piece.bytes.iter().for_each(|&byte| self.read_code(byte)),
                SqlPiece::Name => piece.bytes.iter().for_each(|&byte| self.add_to_word(byte)),
                SqlPiece::Other => self.end_word(),
                _ if self.statement != Statement::Values && !self.is_introduced => {}
                SqlPiece::Escaped if !b"0Z".contains(&piece.bytes[0]) => {}
                SqlPiece::Escaped => self.note_control().map_err(|it| (read, it))?,
                SqlPiece::String => {
                    self.read_string(piece, is_changed).map_err(|(at, it)| (read + at, it))?
                }
            }
            read += length;
        }
        Ok(())
    }

    fn read_string(&mut self, string: Chunk<'_>, is_changed: bool) -> Result<(), (usize, Error)> {
        let known = self.columns.get(self.item).and_then(|column| column.charset);
        let is_binary = self.sends_bytes || self.is_introduced || self.value.is_marked_binary;
        let Some(charset) = is_binary.then_some(Charset::Binary).or(known) else {
            return self.read_unknown(string, is_changed);
        };
        let start = ascii_len(string.bytes);
        if !is_changed || charset == Charset::Unlimited || start == string.bytes.len() {
            return Ok(());
        }
        let mut chars = as_text(&string.bytes[start..]).char_indices();
        let misfit = chars.find(|&(_, it)| !it.is_ascii() && !charset.holds(it, &mut self.spare));
        let Some((index, char)) = misfit else { return Ok(()) };
        let breakage = match charset {
            _ if self.is_introduced => Breakage::Introducer,
            _ if self.sends_bytes => Breakage::DumpOfBytes,
            Charset::Binary => Breakage::BinaryColumn(self.column_name()),
            _ => Breakage::NarrowColumn {
                column: self.column_name(),
                lacks: char,
                beside_binary: (self.tables.values().flatten())
                    .any(|column| column.charset == Some(Charset::Binary)),
            },
        };
        Err((start + index, Error::refused(string.offset_of(start + index), breakage)))
    }

    /// Without the table's definition, only control bytes tell binary data from text.
    fn read_unknown(&mut self, string: Chunk<'_>, is_changed: bool) -> Result<(), (usize, Error)> {
        for (index, &byte) in string.bytes.iter().enumerate() {
            let offset = string.offset_of(index);
            if self.value.first_changed.is_some_and(|first| offset - first > LONGEST_DOUBT) {
                self.value = Value { is_text: true, ..Value::default() };
            }
            if byte >= 0xC0 && is_changed && !self.value.is_text {
                self.value.first_changed.get_or_insert(offset);
            }
            if matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F) || self.value.has_control {
                self.note_control().map_err(|error| (index, error))?;
            }
        }
        Ok(())
    }

    fn note_control(&mut self) -> Result<(), Error> {
        self.value.has_control = true;
        let Some(first) = self.value.first_changed else { return Ok(()) };
        Err(Error::refused(first, Breakage::BinaryColumn(self.column_name())))
    }

    fn column_name(&self) -> Box<str> {
        let table = String::from_utf8_lossy(&self.table);
        match self.columns.get(self.item) {
            Some(column) => format!("{table}.{}", String::from_utf8_lossy(&column.name)).into(),
            None => format!("{} of {table}", self.item + 1).into(),
        }
    }

    fn add_to_word(&mut self, byte: u8) {
        if self.word.len() < LONGEST_WORD {
            self.word.push(byte.to_ascii_lowercase());
        }
    }

    fn read_code(&mut self, byte: u8) {
        if byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..) {
            return self.add_to_word(byte);
        }
        self.end_word();
        self.is_introduced &= byte.is_ascii_whitespace();
        match byte {
            b';' => self.end_statement(),
            b'(' => {
                self.depth = self.depth.saturating_add(1);
                if self.depth == 1 {
                    self.start_item(0);
                }
            }
            b')' => (self.depth, self.value) = (self.depth.saturating_sub(1), Value::default()),
            b',' if self.depth == 1 => self.start_item(self.item + 1),
            _ => {}
        }
    }

    fn start_item(&mut self, item: usize) {
        (self.item, self.words, self.value) = (item, 0, Value::default());
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() {
            let word = std::mem::take(&mut self.word);
            self.read_word(&word);
            self.words += 1;
            self.word = std::mem::replace(&mut self.previous, word);
            self.word.clear();
        }
    }

    fn read_word(&mut self, word: &[u8]) {
        let introduced = word.strip_prefix(b"_").filter(|name| !name.contains(&b'_'));
        self.is_introduced = matches!(introduced.map(Charset::named), Some(Charset::Legacy(..)));
        let names_charset = matches!(&*self.previous, b"charset" | b"set" | b"collate");
        self.statement = match (self.statement, self.depth, word) {
            // The version in `/*!40101 SET`.
            (Statement::Unknown, _, [b'0'..=b'9', ..]) => Statement::Unknown,
            (Statement::Unknown, _, b"set") => Statement::Set,
            (Statement::Unknown, _, b"create") => Statement::Create,
            (Statement::Unknown, _, b"insert" | b"replace") => Statement::Insert,
            (Statement::Unknown, ..) => Statement::Other,
            (Statement::Create, 0, b"table") => Statement::Table(None),
            (Statement::Table(None), 0, _) if !self.columns.is_empty() && names_charset => {
                Statement::Table(Some(Charset::named(word)))
            }
            (Statement::Insert, 0, b"values" | b"value") if self.previous != b"into" => {
                self.find_columns();
                Statement::Values
            }
            (statement, depth, _) => {
                match (statement, depth) {
                    (Statement::Set, _) if self.previous == b"names" => {
                        self.sends_bytes = word == b"binary";
                    }
                    (Statement::Table(_) | Statement::Insert, 0) if self.columns.is_empty() => {
                        word.clone_into(&mut self.table);
                    }
                    (Statement::Table(_) | Statement::Insert, 1) => {
                        self.read_column(word, names_charset);
                    }
                    (Statement::Values, _) => self.value.is_marked_binary |= word == b"_binary",
                    _ => {}
                }
                statement
            }
        };
    }

    fn read_column(&mut self, word: &[u8], names_charset: bool) {
        if self.words == 0 && self.columns.len() < MOST_COLUMNS {
            return self.columns.push(Column { name: word.to_vec(), charset: None });
        }
        let Some(Column { charset: charset @ None, .. }) = self.columns.last_mut() else { return };
        if self.words == 1 && BINARY_TYPES.split(' ').any(|name| name.as_bytes() == word) {
            *charset = Some(Charset::Binary);
        } else if names_charset && self.words > 2 {
            *charset = Some(Charset::named(word));
        }
    }

    /// Looks up the columns that an `INSERT` has named, or else all of its table's.
    fn find_columns(&mut self) {
        let Some(defined) = self.tables.get(&self.table) else { return };
        if self.columns.is_empty() {
            return self.columns.clone_from(defined);
        }
        for (index, column) in self.columns.iter_mut().enumerate() {
            // They mostly come in the table's own order.
            let mut from_here = defined.iter().skip(index).chain(defined);
            column.charset = from_here.find(|it| it.name == column.name).and_then(|it| it.charset);
        }
    }

    fn end_statement(&mut self) {
        let mut columns = std::mem::take(&mut self.columns);
        if let Statement::Table(default) = self.statement {
            for column in &mut columns {
                column.charset.get_or_insert(default.unwrap_or(Charset::Unlimited));
            }
            self.stored_columns += columns.len() + 1;
            if self.stored_columns > MOST_COLUMNS {
                (self.tables, self.stored_columns) = (HashMap::new(), columns.len());
            }
            self.tables.insert(std::mem::take(&mut self.table), columns);
        }
        (self.statement, self.depth, self.value) = (Statement::Unknown, 0, Value::default());
    }
}
