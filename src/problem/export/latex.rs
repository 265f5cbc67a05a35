//! A statement in LaTeX, the one form that every judge reads, from the little Markdown ours use.

pub fn from_markdown(markdown: &str) -> String {
    let parts = markdown.split("```\n").enumerate();
    let latex = parts.map(|(at, part)| match at % 2 {
        0 => part.trim().split("\n\n").map(block).collect(),
        _ => format!("\\begin{{verbatim}}\n{part}\\end{{verbatim}}\n\n"),
    });
    format!("{}\n", latex.collect::<String>().trim_end())
}

fn block(text: &str) -> String {
    let latex = match text.split_once(' ') {
        Some(("#", title)) => format!("\\problemname{{{}}}", inline(title)),
        Some(("##", title)) => format!("\\section*{{{}}}", inline(title)),
        Some(("-", _)) => list("itemize", text),
        Some(("1.", _)) => list("enumerate", text),
        Some(("|", _)) => table(text),
        _ => inline(text),
    };
    latex + "\n\n"
}

fn list(kind: &str, text: &str) -> String {
    let line = |line: &str| match line.split_once(' ') {
        Some((marker, item)) if !marker.is_empty() => format!("\\item {}\n", inline(item)),
        _ => inline(line) + "\n",
    };
    format!("\\begin{{{kind}}}\n{}\\end{{{kind}}}", text.lines().map(line).collect::<String>())
}

fn table(text: &str) -> String {
    let row = |line: &str| match line.starts_with("|-") {
        true => "\\hline\n".into(),
        false => inline(line.trim_matches(['|', ' '])).replace('|', "&") + " \\\\\n",
    };
    let columns = "l".repeat(text.lines().next().map_or(0, |head| head.matches(" |").count()));
    let rows: String = text.lines().map(row).collect();
    format!("\\begin{{tabular}}{{{columns}}}\n{rows}\\end{{tabular}}")
}

fn inline(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '≤' => "$\\le$".into(),
        '×' => "$\\times$".into(),
        '−' => "$-$".into(),
        _ => c.into(),
    };
    let escaped: String = text.chars().map(escape).collect();
    let parts = escaped.split('`').enumerate();
    parts
        .map(|(at, part)| if at % 2 == 0 { part.into() } else { format!("\\texttt{{{part}}}") })
        .collect()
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
