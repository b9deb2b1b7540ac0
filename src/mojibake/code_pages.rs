//! The single-byte encodings that text is misread through, indexed by character so that one
//! look-up answers for them all.

use std::iter;
use std::sync::LazyLock;

use super::prices;
use crate::Encoding;
use crate::codec::SingleByte;
use crate::model::Cost;

/// After windows-1252, these garble the most text.
const NOTORIOUS: [Encoding; 4] = [
    Encoding::named("windows-1251"),
    Encoding::named("windows-1250"),
    Encoding::named("macintosh"),
    Encoding::named("IBM437"),
];

/// Windows reads the undefined bytes of some pages as private use, in order from these characters.
const PRIVATE_STAND_INS: [(&str, char); 4] = [
    ("windows-1255", '\u{F88D}'),
    ("windows-874", '\u{F8C1}'),
    ("windows-1253", '\u{F8F9}'),
    ("windows-1257", '\u{F8FC}'),
];

const MOST_PAGES: usize = PageSet::BITS as usize;

/// A set of code pages, with a bit for each.
pub(super) type PageSet = u64;

/// A single-byte encoding. The likelier it is to be assumed, the lower its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CodePage(u8);

/// What a non-ASCII character is in each page.
#[derive(Debug)]
pub(super) struct Roles {
    /// Its byte, or zero.
    bytes: [u8; MOST_PAGES],
    /// The pages that have it.
    pub(super) known: PageSet,
    /// The pages in which it is a byte that goes on a sequence of UTF-8.
    pub(super) trail: PageSet,
    /// The pages in which it is a byte that opens one of two, three or four bytes.
    pub(super) leads: [PageSet; 3],
    pub(super) is_lower_case: bool,
}

struct Table {
    encoding: Encoding,
    rarity: Cost,
    chars: [Option<char>; 128],
    undefined_trails: Vec<u8>,
}

struct Index {
    tables: Vec<Table>,
    /// For each character of the BMP, its place in `roles`.
    places: Vec<u16>,
    roles: Vec<Roles>,
}

static INDEX: LazyLock<Index> = LazyLock::new(Index::new);

impl CodePage {
    /// windows-1252, which takes in Latin-1.
    pub(super) const WESTERN: Self = Self(0);

    pub(super) fn of(encoding: Encoding) -> Option<Self> {
        let number = INDEX.tables.iter().position(|table| table.encoding.decodes_like(encoding))?;
        Some(Self(number as u8))
    }

    /// The members of `pages`, likeliest first.
    pub(super) fn each_in(mut pages: PageSet) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let page = (pages != 0).then(|| Self(pages.trailing_zeros() as u8))?;
            pages &= pages - 1;
            Some(page)
        })
    }

    pub(super) const fn alone(self) -> PageSet {
        1 << self.0
    }

    pub(super) fn encoding(self) -> Encoding {
        self.table().encoding
    }

    /// How rare it is for a tool to assume it wrongly.
    pub(super) fn rarity(self) -> Cost {
        self.table().rarity
    }

    /// The character that `byte` stands for.
    pub(super) fn char(self, byte: u8) -> Option<char> {
        byte.checked_sub(0x80)
            .map_or(Some(byte.into()), |high| self.table().chars[usize::from(high)])
    }

    /// The byte that a tool, even a lax one, reads as `char`.
    #[inline]
    pub(super) fn byte(self, char: char) -> Option<u8> {
        match char {
            '\0'..='\x7F' => Some(char as u8),
            ..='ÿ' if self == Self::WESTERN => Some(char as u8),
            _ => Some(Roles::of(char).bytes[usize::from(self.0)]).filter(|&byte| byte != 0),
        }
    }

    /// The trail bytes of UTF-8 that a strict tool refuses in this page.
    pub(super) fn undefined_trails(self) -> &'static [u8] {
        &self.table().undefined_trails
    }

    fn table(self) -> &'static Table {
        &INDEX.tables[usize::from(self.0)]
    }
}

impl Roles {
    const NONE: Self =
        Self { bytes: [0; MOST_PAGES], known: 0, trail: 0, leads: [0; 3], is_lower_case: false };

    #[inline]
    pub(super) fn of(char: char) -> &'static Self {
        let index = &*INDEX;
        &index.roles[index.places.get(char as usize).map_or(0, |&place| place.into())]
    }

    pub(super) fn lead(&self) -> PageSet {
        self.leads[0] | self.leads[1] | self.leads[2]
    }
}

/// The pages that have every character of `word`.
pub(super) fn pages_with_all(word: &str) -> PageSet {
    let mut pages = PageSet::MAX;
    for char in word.chars().filter(|char| !char.is_ascii()) {
        pages &= Roles::of(char).known;
        if pages == 0 {
            break;
        }
    }
    pages
}

impl Index {
    fn new() -> Self {
        let mut tables = Vec::from_iter(Encoding::all().filter_map(Table::of));
        tables.sort_by_key(|table| table.rarity);
        debug_assert!(tables.len() <= MOST_PAGES);
        tables.truncate(MOST_PAGES);
        let mut index =
            Self { tables: Vec::new(), places: vec![0; 1 << 16], roles: vec![Roles::NONE] };
        for (page, table) in (0..).map(CodePage).zip(&tables) {
            let stand_ins =
                PRIVATE_STAND_INS.iter().find(|(name, _)| *name == table.encoding.name());
            let mut stand_ins = stand_ins.into_iter().flat_map(|&(_, first)| first..);
            for (byte, char) in (0x80..=0xFF).zip(table.chars) {
                let is_latin1 = page == CodePage::WESTERN && byte < 0xA0;
                // Lax tools let an undefined byte keep its number.
                let numbered = (char.is_none() || is_latin1).then_some(byte.into());
                let private = char.is_none().then(|| stand_ins.next()).flatten();
                for char in [char, numbered, private].into_iter().flatten() {
                    index.add(char, page, byte);
                }
            }
        }
        Self { tables, ..index }
    }

    fn add(&mut self, char: char, page: CodePage, byte: u8) {
        let Some(place) = self.places.get_mut(char as usize).filter(|_| !char.is_ascii()) else {
            return;
        };
        if *place == 0 {
            *place = self.roles.len() as u16;
            self.roles.push(Roles {
                is_lower_case: char.is_lowercase() && !"ªºµⁿ".contains(char),
                ..Roles::NONE
            });
        }
        let roles = &mut self.roles[usize::from(*place)];
        if roles.known & page.alone() != 0 {
            return;
        }
        roles.bytes[usize::from(page.0)] = byte;
        roles.known |= page.alone();
        match byte {
            ..0xC0 => roles.trail |= page.alone(),
            0xC0 | 0xC2..=0xF4 => roles.leads[byte.leading_ones() as usize - 2] |= page.alone(),
            _ => {}
        }
    }
}

impl Table {
    fn of(encoding: Encoding) -> Option<Self> {
        let is_page =
            |_: &_| encoding.canonical() == encoding && encoding.altered_ascii() >> b'@' == 0;
        let codec = SingleByte::of(encoding).filter(is_page)?;
        Some(Self {
            encoding,
            rarity: match encoding {
                Encoding::WINDOWS_1252 => 0,
                _ if NOTORIOUS.contains(&encoding) => prices::THROUGH_NOTORIOUS_PAGE,
                _ if encoding.is_often_assumed() => prices::THROUGH_COMMON_PAGE,
                _ => prices::THROUGH_RARE_PAGE,
            },
            // The Encoding Standard passes undefined bytes as controls.
            undefined_trails: (0x80..0xC0)
                .filter(|&byte| codec.char(byte).is_none_or(char::is_control))
                .collect(),
            chars: std::array::from_fn(|high| codec.char(0x80 + high as u8)),
        })
    }
}
