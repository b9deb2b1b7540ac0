//! HZ, which puts GB 2312 between `~{` and `~}`, as RFC 1843 says.

use super::plane::GB_2312;
use super::step::Step;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hz {
    in_chinese: bool,
}

impl Hz {
    /// The first sequence, unless it is unfinished.
    pub(super) fn step(&mut self, bytes: &[u8]) -> Option<Step> {
        Some(match (self.in_chinese, *bytes.first()?) {
            (_, b'~') => match (self.in_chinese, *bytes.get(1)?) {
                (false, b'~') => Step::char(2, '~'),
                (false, b'\n') => Step::shift(2),
                (false, b'{') | (true, b'}') => {
                    self.in_chinese = !self.in_chinese;
                    Step::shift(2)
                }
                _ => Step::malformed(1),
            },
            (false, byte @ ..0x80) => Step::char(1, byte.into()),
            (true, lead @ b'!'..b'~') => match *bytes.get(1)? {
                trail @ b'!'..=b'~' => {
                    Step { length: 2, meaning: GB_2312.of_bytes(b'!', lead, trail) }
                }
                _ => Step::malformed(1),
            },
            (_, byte) => {
                // Every line starts in ASCII, so a lost `~}` spoils one line at most.
                self.in_chinese &= byte != b'\n';
                Step::malformed(1)
            }
        })
    }
}
