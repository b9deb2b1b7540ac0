//! The prices of reading a part of an input in another encoding.

use crate::model::{Cost, nats};
use crate::spans::Prices;

/// Few words are valid UTF-8 by chance, and fewer still make sense so.
pub(super) const UTF8_IN_LEGACY: Prices = Prices::in_nats(3.0, 1.0, 4.0);
/// Pages in UTF-8 often take in a line or a name from an older file. The encoding's prior is added.
pub(super) const LEGACY_IN_UTF8: Prices = Prices::in_nats(2.0, 1.5, 2.0);
/// The best of so many encodings reads any odd word a little better, so this needs much evidence.
pub(super) const LEGACY_IN_LEGACY: Prices = Prices::in_nats(20.0, 5.0, 14.0);
/// A near relative of an encoding that was chosen on little, which reads all so far alike.
pub(super) const RELATIVE: Prices = Prices::in_nats(3.0, 0.5, 2.0);
/// An encoding that the input has used already costs this fraction of its entry.
pub(super) const KNOWN_DIVISOR: Cost = 4;
/// A stray byte is likelier a letter of the text's own language than a word of another. So an
/// encoding that lacks that language costs as much more as one such byte can gain.
pub(super) const FOREIGN_ENCODING: Cost = STRAY_BYTE;

/// Odd text counts this many times as much against such an encoding.
pub(super) const ODD_AND_FOREIGN: Cost = 3;

/// A character that was cut short, in place of the price of an error.
pub(super) const CUT_CHARACTER: Cost = nats(8.0);
/// One byte of UTF-8 text that nothing explains.
pub(super) const STRAY_BYTE: Cost = nats(17.0);
/// Each character of a word that is valid UTF-8 and makes no sense so.
pub(super) const SENSELESS_UTF8: Cost = nats(6.0);

/// The most that an ordinary accent adds to the cost of a word.
pub(super) const ACCENT: Cost = nats(5.0);
/// Words that are this odd together, close to each other, may be in another encoding.
pub(super) const ODD_STRETCH: Cost = nats(10.0);
/// A word is unreadable if it costs this much more than in an unknown encoding.
pub(super) const UNREADABLE: Cost = nats(12.0);
/// More than any other reading of a word costs.
pub(super) const FORBIDDEN: Cost = nats(1000.0);
