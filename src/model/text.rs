//! Text that is safe and short enough to show, from untrusted bytes and from numbers.

use std::borrow::Cow;

/// UTF-8, or UTF-16 where a byte-order mark says so. Broken sequences become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// As compilers count them: a line ends with LF, CR LF, or CR alone.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Writes control and invisible characters as escapes, keeping line breaks and tabs.
pub fn visible(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_invisible(c) && c != '\n' && c != '\t')
}

/// Like [`visible`], for text that must stay on one line, such as a name.
pub fn visible_line(text: &str) -> Cow<'_, str> {
    escape(text, is_invisible)
}

/// The start of `text`: at most `lines` lines and `chars` characters, with `…` where it was cut.
pub fn head(text: &str, lines: usize, chars: usize) -> String {
    let kept: String =
        text.split_inclusive('\n').take(lines).flat_map(str::chars).take(chars).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

/// The end of `text`, cut as [`head`] cuts the start.
pub fn tail(text: &str, lines: usize, chars: usize) -> String {
    let last_lines = text.split_inclusive('\n').rev().take(lines);
    let kept: usize =
        last_lines.flat_map(|line| line.chars().rev()).take(chars).map(char::len_utf8).sum();
    let (cut, end) = text.split_at(text.len() - kept);
    if cut.is_empty() { end.to_owned() } else { format!("…{end}") }
}

/// "1 student", "14 students".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// A number as a person types it, with a decimal point or comma. `1,000` could be either of two.
pub fn number(typed: &str) -> Option<f64> {
    let typed = typed.trim();
    let may_be_thousands = typed.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
    typed.replace(',', ".").parse().ok().filter(|_| !may_be_thousands)
}

/// At most two decimals, and no trailing zeros.
pub fn points(value: f64) -> String {
    hundredths(value).to_string()
}

/// The one rounding of a score, as it is written out. A half goes up, whatever binary made of it.
pub fn hundredths(value: f64) -> f64 {
    // Adding zero turns -0, the sum of no scores, into 0.
    ((value * 1e8).round() / 1e6).round() / 100.0 + 0.0
}

/// For serde, which writes a score as every other export does.
pub fn as_points<S: serde::Serializer>(
    score: &(impl Into<Option<f64>> + Copy),
    to: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&(*score).into().map(hundredths), to)
}

pub fn percent(share: f64) -> String {
    format!("{}%", points(share * 100.0))
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202f}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn escape(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            c if !needs_escape(c) => shown.push(c),
            '\0' => shown.push_str("\\0"),
            c => shown.extend(c.escape_default()),
        }
    }
    shown.into()
}

/// The first few names, if there are any.
pub fn some_of(names: &[impl std::borrow::Borrow<str>]) -> Option<String> {
    let (shown, rest) = names.split_at(names.len().min(5));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!names.is_empty()).then(|| shown.join(", ") + &more)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_would_drive_a_terminal_or_hide() {
        assert_eq!(visible("a\u{1b}[2J\0\r\n\u{a0}é"), "a\\u{1b}[2J\\0\\r\n\\u{a0}é");
        assert_eq!(visible_line("a\nb"), "a\\nb");
    }

    #[test]
    fn reads_a_decimal_comma_but_no_thousands_or_lists() {
        assert_eq!(["14,5", " 14.5 ", "14,50"].map(number), [Some(14.5); 3]);
        assert_eq!(["1,000", "1,2,3", "1.000,5", "14, 5", ","].map(number), [None; 5]);
    }

    #[test]
    fn marks_each_cut() {
        assert_eq!(head("é\nb\nc\n", 2, 99), "é\nb\n…");
        assert_eq!(head("abc", 2, 3), "abc");
        assert_eq!(tail("a\nb\né\n", 2, 3), "…\né\n");
    }
}
