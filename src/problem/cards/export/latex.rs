//! A statement in LaTeX, the one form that every judge reads, from the little Markdown ours use.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub fn from_markdown(markdown: &str) -> String {
    let mut latex = String::new();
    let mut is_verbatim = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => {
                is_verbatim = matches!(tag, Tag::CodeBlock(_));
                latex += &opening(tag);
            }
            Event::End(tag) => {
                is_verbatim = false;
                // The last cell of a row has no `&` after it.
                if matches!(tag, TagEnd::TableHead | TagEnd::TableRow) {
                    latex.truncate(latex.len() - CELL_END.len());
                }
                latex += closing(tag);
            }
            Event::Text(text) if is_verbatim => latex += &text,
            Event::Text(text) => latex += &escape(&text),
            Event::Code(code) => latex += &format!("\\texttt{{{}}}", escape(&code)),
            Event::SoftBreak => latex.push('\n'),
            _ => {}
        }
    }
    format!("{}\n", latex.trim_end())
}

const CELL_END: &str = " & ";

fn opening(tag: Tag) -> String {
    match tag {
        Tag::Heading { level: HeadingLevel::H1, .. } => "\\problemname{".into(),
        Tag::Heading { .. } => "\\section*{".into(),
        Tag::CodeBlock(_) => "\\begin{verbatim}\n".into(),
        Tag::List(None) => "\\begin{itemize}\n".into(),
        Tag::List(Some(_)) => "\\begin{enumerate}\n".into(),
        Tag::Item => "\\item ".into(),
        Tag::Table(columns) => format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len())),
        _ => String::new(),
    }
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::Paragraph => "\n\n",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        TagEnd::TableHead => " \\\\\n\\hline\n",
        TagEnd::TableRow => " \\\\\n",
        TagEnd::TableCell => CELL_END,
        _ => "",
    }
}

fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '≤' => "$\\le$".into(),
        '×' => "$\\times$".into(),
        '−' => "$-$".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn converts_each_kind_of_block() {
        let markdown = "# T\n\n- n ≤ `#`\n  more\n\n| a | b |\n|---|---|\n\n```\n1#\n\n2\n```\n";
        let latex = r"\problemname{T}

\begin{itemize}
\item n $\le$ \texttt{\#}
more
\end{itemize}

\begin{tabular}{ll}
a & b \\
\hline
\end{tabular}

\begin{verbatim}
1#

2
\end{verbatim}
";
        assert_eq!(super::from_markdown(markdown), latex);
    }
}
