//! The constants of a Java class file, which name all that the class can use.

const TEXT: u8 = 1;
const CLASS: u8 = 7;

/// Where the count of constants stands. They follow it.
const COUNT_AT: usize = 8;

pub struct ClassFile<'a> {
    bytes: &'a [u8],
    /// Where each constant starts, by its number. Unused numbers have 0.
    starts: Vec<usize>,
    end: usize,
}

/// A field or a method that the class refers to.
pub struct Member<'a> {
    /// Such as `java/lang/System`.
    pub owner: &'a str,
    pub name: &'a str,
    start: usize,
}

impl<'a> ClassFile<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut class = Self { bytes, starts: vec![0], end: COUNT_AT + 2 };
        while class.starts.len() < class.number(COUNT_AT)? {
            class.starts.push(class.end);
            class.end += match *bytes.get(class.end)? {
                TEXT => 3 + class.number(class.end + 1)?,
                CLASS | 8 | 16 | 19 | 20 => 3,
                15 => 4,
                3 | 4 | 9..=12 | 17 | 18 => 5,
                // Longs and doubles take two numbers.
                5 | 6 => {
                    class.starts.push(0);
                    9
                }
                _ => return None,
            };
        }
        (class.end <= bytes.len()).then_some(class)
    }

    pub fn has_text(&self, wanted: &str) -> bool {
        self.starts.iter().any(|&start| self.text(start) == Some(wanted))
    }

    pub fn members(&self) -> Option<Vec<Member<'a>>> {
        let member = |&start: &usize| {
            let named_at = |at| self.text(self.follow(self.follow(at)? + 1)?);
            Some(Member { owner: named_at(start + 1)?, name: named_at(start + 3)?, start })
        };
        self.starts
            .iter()
            .filter(|&&start| matches!(self.bytes[start], 9..=11))
            .map(member)
            .collect()
    }

    /// The class, with `member` looked for in `owner` instead.
    pub fn redirected(&self, member: &Member, owner: &str) -> Option<Vec<u8>> {
        let number = |n: usize| u16::try_from(n).ok().map(u16::to_be_bytes);
        let (count, (constants, rest)) = (self.starts.len(), self.bytes.split_at(self.end));
        let name = [&[TEXT][..], &number(owner.len())?, owner.as_bytes()].concat();
        let mut bytes = [constants, &name, &[CLASS], &number(count)?, rest].concat();
        bytes[COUNT_AT..][..2].copy_from_slice(&number(count + 2)?);
        bytes[member.start + 1..][..2].copy_from_slice(&number(count + 1)?);
        Some(bytes)
    }

    fn number(&self, at: usize) -> Option<usize> {
        Some(u16::from_be_bytes(*self.bytes.get(at..)?.first_chunk()?).into())
    }

    /// Where the constant starts whose number stands at `at`.
    fn follow(&self, at: usize) -> Option<usize> {
        self.starts.get(self.number(at)?).copied()
    }

    fn text(&self, start: usize) -> Option<&'a str> {
        let length = self.number(start + 1).filter(|_| self.bytes[start] == TEXT)?;
        str::from_utf8(self.bytes.get(start + 3..start + 3 + length)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    /// A long, and then a call of `System.exit`.
    const CALLS_EXIT: &[u8] = b"\xca\xfe\xba\xbe\0\0\0\x3d\0\x08\x05longlong\x0a\0\x04\0\x05\
        \x07\0\x06\x0c\0\x07\0\x07\x01\0\x06System\x01\0\x04exit rest";

    fn members(bytes: &[u8]) -> Option<Vec<(&str, &str)>> {
        Some(ClassFile::read(bytes)?.members()?.iter().map(|it| (it.owner, it.name)).collect())
    }

    #[test]
    fn a_call_can_be_sent_to_another_class() {
        let class = ClassFile::read(CALLS_EXIT).unwrap();
        let changed = class.redirected(&class.members().unwrap()[0], "Host").unwrap();
        assert_eq!(members(CALLS_EXIT).unwrap(), [("System", "exit")]);
        assert_eq!(members(&changed).unwrap(), [("Host", "exit")]);
        assert!(changed.ends_with(b" rest"));
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_damaged_class_is_refused_or_read(at in 0..CALLS_EXIT.len(), byte in 0..24u8, cut in 0..9usize) {
            let mut bytes = CALLS_EXIT.to_vec();
            bytes[at] = byte;
            bytes.truncate(bytes.len() - cut);
            prop_assert!(members(&bytes).is_none_or(|found| found.len() < 8));
        }
    }
}
