//! Text that was made for a terminal, in a page.

/// A stretch of text, and the CSS class of its style.
pub struct Span<'t> {
    pub class: &'static str,
    pub text: &'t str,
}

/// Each escape is the judge's own: the report has spelt out those that a program printed.
pub fn spans(styled: &str) -> Vec<Span<'_>> {
    let mut pieces = styled.split("\u{1b}[");
    let first = pieces.next().map(|text| Span { class: "", text });
    let styled = pieces.filter_map(|piece| piece.split_once('m')).map(|(code, text)| {
        let classes =
            [("1", "strong"), ("2", "faint"), ("31", "bad"), ("32", "good"), ("33", "warn")];
        let class = classes.iter().find(|(known, _)| *known == code);
        Span { class: class.map_or("", |(_, class)| class), text }
    });
    first.into_iter().chain(styled).filter(|span| !span.text.is_empty()).collect()
}
