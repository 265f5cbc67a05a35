//! The text that a browser shows for a page.

use std::sync::LazyLock;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex::Regex;

/// Whether the text has a tag or an entity that pages commonly do.
pub fn is_html(text: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let tags = "html|body|head|br|hr|p|div|span|pre|h[1-6]|t[rdh]|table|[uo]l|li|[biu]|strong|em|font|center|code|textarea";
        Regex::new(&format!(r"(?i)</?(?:{tags})(?:\s[^<>]*)?/?>|<!(?:--|doctype)|&(?:nbsp|#\w+);"))
            .expect("valid")
    });
    SIGN.is_match(text)
}

const UNSHOWN: &[&str] = &["script", "style", "title", "template", "noscript", "iframe"];

const VOID: &[&str] = &["br", "hr", "img", "input", "link", "meta", "wbr"];

/// Elements that do not separate the text on either side of them.
const INLINE: &[&str] = &[
    "a", "abbr", "b", "big", "cite", "code", "em", "font", "i", "kbd", "label", "mark", "output",
    "q", "s", "samp", "small", "span", "strong", "sub", "sup", "tt", "u", "var", "wbr",
];

pub fn rendered_text(page: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    // The element that hides its contents, and how many of its name are open.
    let mut hiding: Option<(Vec<u8>, usize)> = None;
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match (token, &mut hiding) {
            (Token::StartTag(tag), Some((name, open))) if *tag.name == *name => *open += 1,
            (Token::EndTag(tag), Some((name, 1))) if *tag.name == *name => hiding = None,
            (Token::EndTag(tag), Some((name, open))) if *tag.name == *name => *open -= 1,
            (_, Some(_)) => {}
            (Token::StartTag(tag), None) if hides(&tag) => hiding = Some((tag.name.to_vec(), 1)),
            (Token::StartTag(tag), None) => text.push_str(separator(&tag.name)),
            (Token::EndTag(tag), None) => text.push_str(separator(&tag.name)),
            (Token::String(part), None) => text.push_str(&String::from_utf8_lossy(&part)),
            _ => {}
        }
    }
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}

fn is_among(names: &[&str], name: &[u8]) -> bool {
    names.iter().any(|known| known.as_bytes() == name)
}

fn hides(tag: &StartTag<()>) -> bool {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes());
    let style = attribute("style").map(|style| String::from_utf8_lossy(style).replace(' ', ""));
    let is_hidden =
        attribute("hidden").is_some() || style.is_some_and(|s| s.contains("display:none"));
    is_among(UNSHOWN, &tag.name) || is_hidden && !is_among(VOID, &tag.name)
}

fn separator(name: &[u8]) -> &'static str {
    match name {
        b"td" | b"th" => " ",
        _ if is_among(INLINE, name) => "",
        _ => "\n",
    }
}
