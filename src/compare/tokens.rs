//! The ways of cutting a text into the pieces that are compared.

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub at: usize,
    pub text: &'a str,
}

/// As C's `isspace`. Other spaces are characters like any other, to be pointed at.
pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r')
}

/// Cuts `text` between each two neighbours that `join` refuses.
pub fn runs(text: &str, join: fn(char, char) -> bool) -> impl Iterator<Item = Token<'_>> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (at, mut last) = chars.next()?;
        while let Some((_, next)) = chars.next_if(|&(_, next)| join(last, next)) {
            last = next;
        }
        Some(Token { at, text: &text[at..chars.peek().map_or(text.len(), |&(end, _)| end)] })
    })
}

/// Everything but spacing: runs of letters and digits, and each mark by itself.
pub fn marks_and_words(text: &str) -> impl Iterator<Item = Token<'_>> {
    let pieces = runs(text, |a, b| a.is_alphanumeric() && b.is_alphanumeric());
    pieces.filter(|token| !token.text.starts_with(is_space))
}

pub fn characters(text: &str, skip_space_after_colon: bool) -> impl Iterator<Item = Token<'_>> {
    let is_optional = move |token: &Token| {
        skip_space_after_colon && token.text == " " && text[..token.at].ends_with(':')
    };
    runs(text, |_, _| false).filter(move |token| !is_optional(token))
}

/// Where two texts part: an offset into each, which is its length if it ends first.
pub type Parting = (usize, usize);

pub fn part<'a, I: Iterator<Item = Token<'a>>>(
    (expected, actual): (&'a str, &'a str),
    split: impl Fn(&'a str) -> I,
    same: impl Fn(&str, &str) -> bool,
) -> Option<Parting> {
    let (mut wanted, mut given) = (split(expected), split(actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if same(a.text, b.text) => {}
            (a, b) => {
                return Some((
                    a.map_or(expected.len(), |a| a.at),
                    b.map_or(actual.len(), |b| b.at),
                ));
            }
        }
    }
}
