//! One problem as the kit has it, which is all that the server can show of it.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex::regex;

use crate::exam::Loaded;
use crate::http::Reply;
use crate::model::File;

const STATEMENT_FOLDERS: &[&str] = &["statement", "problem_statement", ""];
/// What a browser may show in place. Nothing here can run a script.
const SHOWN: &[(&str, &[&str])] = &[
    ("image/png", &["png"]),
    ("image/jpeg", &["jpg", "jpeg"]),
    ("image/gif", &["gif"]),
    ("image/webp", &["webp"]),
    ("image/svg+xml", &["svg"]),
    ("text/plain; charset=utf-8", &["in", "ans", "txt", "md", "tex"]),
];

pub struct Handout {
    pub id: String,
    pub title: String,
    pub points: f64,
    pub is_bonus: bool,
    /// From the problem's folder.
    pub files: Vec<File>,
}

impl Handout {
    pub fn all(problems: &[Loaded], kit: &[File]) -> Vec<Self> {
        let handout = |(entry, package): &Loaded| {
            let folder = format!("problems/{}/", entry.id);
            let inside = |file: &File| Some(file.at(file.path.strip_prefix(&folder)?));
            let mut files: Vec<_> = kit.iter().filter_map(inside).collect();
            files.sort_by(|a, b| a.path.cmp(&b.path));
            let title = if package.title.is_empty() { &entry.id } else { &package.title };
            let (points, is_bonus) = (entry.points.0, entry.bonus);
            Self { id: entry.id.clone(), title: title.clone(), points, is_bonus, files }
        };
        problems.iter().map(handout).collect()
    }

    /// The statement that a page can show: Markdown before plain text, and English first.
    pub fn statement(&self) -> Option<&File> {
        let kind =
            |file: &File| ["md", "txt", "tex"].iter().position(|kind| *kind == file.extension());
        let rank = |file: &&File| {
            let is_main = ["problem", "statement"].iter().any(|name| file.name().starts_with(name));
            (!is_main, kind(file), !file.name().contains(".en."))
        };
        self.statement_files().filter(|file| kind(file).is_some()).min_by_key(rank)
    }

    pub fn starter_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.path.starts_with("starter/"))
    }

    /// Statements that cannot be shown in the page, attachments and starter files.
    pub fn is_prominent(&self, file: &File) -> bool {
        ["starter/", "attachments/"].iter().any(|folder| file.path.starts_with(folder))
            || STATEMENT_FOLDERS.contains(&file.folder())
                && ["pdf", "html"].contains(&file.extension())
    }

    pub fn send(&self, path: &str) -> Option<Reply> {
        let file = self.files.iter().find(|file| file.path == path)?;
        let extension = file.extension().to_lowercase();
        Some(match SHOWN.iter().find(|(_, extensions)| extensions.contains(&&*extension)) {
            Some((media_type, _)) if !file.path.starts_with("starter/") => {
                Reply::bytes(media_type, file.bytes.clone())
            }
            _ => Reply::bytes("application/octet-stream", file.bytes.clone()).saved(),
        })
    }

    fn statement_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| STATEMENT_FOLDERS.contains(&file.folder()))
    }
}

/// A statement as HTML. Its relative links and pictures are looked for under the path `folder`.
pub fn statement_html(statement: &File, folder: &str) -> String {
    let text = statement.text();
    let markdown = regex!(r"(?ms)^<!--.*?-->").replace_all(&text, "");
    let place = |url: &str| match url.starts_with(['#', '/']) || url.contains(':') {
        true => url.to_owned().into(),
        false => format!("{folder}/{url}").into(),
    };
    // The page's own headings come first.
    let lower = |level| HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6);
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH);
    let events = events.map(|mut event| {
        match &mut event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                *dest_url = place(dest_url);
            }
            Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                *level = lower(*level);
            }
            Event::InlineHtml(tag) if is_plain_markup(tag) => {}
            // `List<String>` must be seen as it was typed, and no tag may break the page.
            Event::Html(tag) | Event::InlineHtml(tag) => event = Event::Text(tag.clone()),
            Event::InlineMath(math) | Event::DisplayMath(math) => {
                event = Event::Text(format!("${math}$").into());
            }
            _ => {}
        }
        event
    });
    let mut html = String::new();
    if statement.extension() == "md" {
        pulldown_cmark::html::push_html(&mut html, events);
    } else {
        let verbatim = Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Indented);
        let events =
            [Event::Start(verbatim), Event::Text((*text).into()), Event::End(TagEnd::CodeBlock)];
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
    }
    html
}

fn is_plain_markup(tag: &str) -> bool {
    ["sub", "sup", "br", "kbd"].contains(&tag.trim_matches(['<', '>', '/', ' ']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_keeps_its_text_and_finds_its_pictures() {
        let text = "<!-- to do -->\n# Sum\nReturn a List<String><sup>2</sup> of $a_1 * b_1 * c$. ![plot](plot.png)";
        assert_eq!(
            statement_html(&File::new("statement/problem.md", text), "/here"),
            "<h3>Sum</h3>\n<p>Return a List&lt;String&gt;<sup>2</sup> of $a_1 * b_1 * c$. \
             <img src=\"/here/plot.png\" alt=\"plot\" /></p>\n"
        );
    }
}
