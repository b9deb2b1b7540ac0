//! Encodings that mix sequences of several lengths, and keep no state between them.

use encoding_rs as rs;

use super::row::MultiByte;
use super::step::Step;
use super::{euc, johab, shift_jis_2004, standard};

impl MultiByte {
    /// The first sequence, unless it is unfinished.
    #[inline]
    pub(super) fn step(self, bytes: &[u8]) -> Option<Step> {
        match *bytes.first()? {
            byte @ ..0x80 if self != Self::ShiftJis2004 => Some(Step::char(1, byte.into())),
            _ => self.remembering(bytes, |bytes| self.work_out(bytes)),
        }
    }

    fn work_out(self, bytes: &[u8]) -> Option<Step> {
        match self {
            Self::Big5 => standard::step(rs::BIG5, bytes),
            Self::EucJp => standard::step(rs::EUC_JP, bytes),
            Self::EucKr => standard::step(rs::EUC_KR, bytes),
            Self::Gb18030 => standard::gb18030_step(bytes),
            Self::ShiftJis => standard::step(rs::SHIFT_JIS, bytes),
            Self::EucJis2004 => euc::jis_2004(bytes),
            Self::EucJpMs => euc::jp_ms(bytes),
            Self::EucTw => euc::tw(bytes),
            Self::Johab => johab::step(bytes),
            Self::ShiftJis2004 => shift_jis_2004::step(bytes),
        }
    }
}
