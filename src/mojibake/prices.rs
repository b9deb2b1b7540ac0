//! The prices of misreadings, set on the part `tuning` of the sets in `corpora/mending`.

use crate::model::{Cost, nats};

// The readings.

/// Assuming that UTF-8 was misread through windows-1252. Few words are valid UTF-8 by chance.
pub(super) const MISREAD_UTF8: Cost = nats(6.0);
/// Each end of a span of it, at a line end or a tag.
pub(super) const MISREAD_UTF8_EDGE: Cost = nats(2.0);
/// Each end within a line.
pub(super) const MISREAD_UTF8_INNER_EDGE: Cost = nats(3.0);
/// Assuming that a legacy encoding was misread so, which any word fits.
pub(super) const MISREAD_LEGACY: Cost = nats(15.0);
/// Each end of a span of it, at a line end or a tag.
pub(super) const MISREAD_LEGACY_EDGE: Cost = nats(4.0);
/// Each end within a line.
pub(super) const MISREAD_LEGACY_INNER_EDGE: Cost = nats(7.0);
/// More for misreading through windows-1250 or 1251, the Macintosh's page or IBM437.
pub(super) const THROUGH_NOTORIOUS_PAGE: Cost = nats(3.0);
/// More for another page that tools often assume.
pub(super) const THROUGH_COMMON_PAGE: Cost = nats(4.5);
/// More for any other page.
pub(super) const THROUGH_RARE_PAGE: Cost = nats(8.0);
/// More for a multi-byte encoding.
pub(super) const THROUGH_MULTI_BYTE: Cost = nats(7.0);
/// Misread UTF-8 whose evidence falls short by no more than this is flagged, and not mended.
pub(super) const DOUBT_OF_UTF8: Cost = nats(2.0);
/// The same for a legacy encoding.
pub(super) const DOUBT_OF_LEGACY: Cost = nats(6.0);
/// Another layer of misreading under the one that is taken off.
pub(super) const FURTHER_LAYER: Cost = nats(3.0);
/// The model takes `Ã` for a rare letter, and does not know how often it is garbling.
pub(super) const TYPICAL_GARBLING: Cost = nats(-4.0);
/// A restored accent that the model lets pass on any letter, though hardly any text has it.
pub(super) const RARE_ACCENT: Cost = nats(10.0);

// What a reading leaves, and what was lost.

/// A letter that stays as it is within a misread word.
pub(super) const SOUND_LETTER_AMID_GARBLING: Cost = nats(6.0);
/// Punctuation that does, which is often added later.
pub(super) const SOUND_MARK_AMID_GARBLING: Cost = nats(2.0);
/// A stretch that does, and that the assumed encoding cannot hold.
pub(super) const SOUND_STRETCH_AMID_GARBLING: Cost = nats(3.0);
/// A malformed sequence in a word that shows a loss.
pub(super) const ERROR_AT_A_LOSS: Cost = nats(4.0);
/// Any other in misread UTF-8.
pub(super) const ERROR_IN_MISREAD_UTF8: Cost = nats(9.0);
/// Any other in a misread legacy encoding.
pub(super) const ERROR_IN_MISREAD_LEGACY: Cost = nats(20.0);
/// A character that went with a pair of bytes which a tool could not read.
pub(super) const LOST_WITH_A_PAIR: Cost = nats(1.0);
/// A no-break space became a space.
pub(super) const SPACE_FOR_NO_BREAK_SPACE: Cost = nats(1.0);
/// It merged with the space after it.
pub(super) const MERGED_SPACE: Cost = nats(2.5);
/// It was trimmed from the end of a word.
pub(super) const TRIMMED_SPACE: Cost = nats(4.5);
/// It vanished from within a word.
pub(super) const VANISHED_SPACE: Cost = nats(6.5);
/// A quote, a dash or an ellipsis became ASCII.
pub(super) const STRAIGHTENED_MARK: Cost = nats(4.0);
/// A byte that the code page lacks became U+FFFD.
pub(super) const BYTE_BECAME_REPLACEMENT: Cost = nats(1.0);
/// It became `?`.
pub(super) const BYTE_BECAME_QUESTION_MARK: Cost = nats(3.0);
/// It was dropped, as the first byte of a quote or a dash may be.
pub(super) const BYTE_DROPPED: Cost = nats(4.0);
/// The letter case of a misread sequence was changed afterwards.
pub(super) const CASE_CHANGED: Cost = nats(4.0);
/// A completion is invisible, or a bracket with no partner, or joins two words.
pub(super) const COMPLETION_OUT_OF_PLACE: Cost = nats(4.0);
/// A completion is taken only if it is this much likelier than any other.
pub(super) const COMPLETION_MARGIN: Cost = nats(3.0);
/// Less will do where U+FFFD shows that the text is broken as it stands.
pub(super) const COMPLETION_MARGIN_AT_REPLACEMENT: Cost = nats(2.0);

// Evidence.

/// The most that a word costs in a language that the model lacks, besides its characters.
pub(super) const UNFAMILIAR_WORD: Cost = nats(5.0);
/// Each letter of such a word.
pub(super) const UNFAMILIAR_LETTER: Cost = nats(3.5);
/// Each symbol in a formula or an ornament, and each half-width katakana.
pub(super) const UNFAMILIAR_SYMBOL: Cost = nats(4.5);
/// Each rare ideograph or Hangul syllable.
pub(super) const UNFAMILIAR_IDEOGRAPH: Cost = nats(10.0);
/// Each place where a word is shaped as no language's words are.
pub(super) const FAULT_OF_SHAPE: Cost = nats(8.0);
/// What a word with no such fault must gain before it counts as evidence.
pub(super) const SLIGHT_GAIN: Cost = nats(2.0);
/// What each word must gain beyond that, on average, where only one letter changes.
pub(super) const CLEAR_GAIN: Cost = nats(2.5);
/// The most that a word says for a legacy encoding, for each different character in it.
pub(super) const MOST_FOR_A_CHARACTER: Cost = nats(7.0);
/// Mending makes one word in a script that the text does not have.
pub(super) const LONE_WORD_IN_NEW_SCRIPT: Cost = nats(12.0);
/// The most by which mended Latin words and their neighbours may miss being in one language.
pub(super) const MOST_MISFIT_OF_MENDED_WORDS: Cost = nats(1.25);
