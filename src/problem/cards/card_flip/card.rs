use std::fmt;
use std::rc::Rc;

pub const SUITS: &[u8] = b"CDHS";
pub const VALUES: &[u8] = b"23456789TJQKA";
pub const DECK: usize = SUITS.len() * VALUES.len();

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Card {
    Valid {
        down: bool,
        /// Suit and value, as a place in a sorted deck.
        face: usize,
        /// Which of the three characters are written in lower case.
        lower: [bool; 3],
    },
    /// Any other word, as it was written.
    Invalid(Rc<str>),
}

impl Card {
    /// Face up and in upper case.
    pub fn plain(face: usize) -> Self {
        Self::Valid { down: false, face: face % DECK, lower: [false; 3] }
    }

    pub fn read(word: &str) -> Self {
        Self::read_valid(word).unwrap_or_else(|| Self::Invalid(word.into()))
    }

    fn read_valid(word: &str) -> Option<Self> {
        let written: [u8; 3] = word.as_bytes().try_into().ok()?;
        let [side, suit, value] = written.map(|c| c.to_ascii_uppercase());
        let find = |set: &[u8], wanted| set.iter().position(|&c| c == wanted);
        Some(Self::Valid {
            down: find(b"UDF", side)? > 0,
            face: find(SUITS, suit)? * VALUES.len() + find(VALUES, value)?,
            lower: written.map(|c| c.is_ascii_lowercase()),
        })
    }

    pub fn is_valid(&self) -> bool {
        matches!(self, Self::Valid { .. })
    }

    pub fn is_down(&self) -> bool {
        matches!(self, Self::Valid { down: true, .. })
    }

    pub fn facing(&self, down: bool) -> Self {
        match *self {
            Self::Valid { face, lower, .. } => Self::Valid { down, face, lower },
            Self::Invalid(_) => self.clone(),
        }
    }

    pub fn showing(&self, face: usize) -> Self {
        match *self {
            Self::Valid { down, lower, .. } => Self::Valid { down, face: face % DECK, lower },
            Self::Invalid(_) => self.clone(),
        }
    }

    pub fn cased(&self, lower: [bool; 3]) -> Self {
        match *self {
            Self::Valid { down, face, .. } => Self::Valid { down, face, lower },
            Self::Invalid(_) => self.clone(),
        }
    }

    /// The card as an input writes it, with `down_letter` for face down.
    pub fn spelt(&self, down_letter: u8) -> String {
        match *self {
            Self::Valid { down, face, lower } => {
                let side = if down { down_letter } else { b'U' };
                let letters = [side, SUITS[face / VALUES.len()], VALUES[face % VALUES.len()]];
                let cased = |(c, lower): (u8, bool)| if lower { c.to_ascii_lowercase() } else { c };
                letters.into_iter().zip(lower).map(cased).map(char::from).collect()
            }
            Self::Invalid(ref word) => word.to_string(),
        }
    }

    /// Suit and value, as an answer writes them.
    pub fn name(&self) -> String {
        self.to_string().to_ascii_uppercase().chars().skip(1).collect()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spelt(b'D'))
    }
}
