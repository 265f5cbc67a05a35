//! Results as the driver prints them, or as the `sqlite3` shell does.

pub type Row<'t> = Vec<Cell<'t>>;

#[derive(Debug, Default)]
pub struct Table<'t> {
    /// Empty for the result of a query. Otherwise it names a table that is new or changed.
    pub title: &'t str,
    /// Empty where only rows were stated.
    pub columns: Vec<&'t str>,
    /// In order. Where the rows have no ranks, there is just one.
    pub ties: Vec<Tie<'t>>,
    pub is_ranked: bool,
}

/// Rows that may come in any order.
#[derive(Debug, Default, Clone)]
pub struct Tie<'t> {
    pub rows: Vec<Row<'t>>,
    /// Those that a `LIMIT` left out, and might as well have kept.
    pub spare: Vec<Row<'t>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Cell<'t> {
    pub text: &'t str,
    number: Option<f64>,
}

impl<'t> Table<'t> {
    /// Each table in a text. A blank line ends one.
    pub fn all(text: &'t str) -> Vec<Self> {
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
        blocks.map(Self::read).collect()
    }

    fn read(lines: &[&'t str]) -> Self {
        let is_rule = |line: &&str| line.contains("--") && line.chars().all(|c| "-+| ".contains(c));
        let has_border = lines[0].starts_with("+-");
        let cells = |line: &'t str| {
            let line = if has_border { line.trim_matches('|') } else { line };
            line.split('|').map(str::trim).collect::<Vec<_>>()
        };
        let lines = &lines[usize::from(has_border)..];
        let rule = lines.iter().take(3).position(is_rule).filter(|&at| at > 0);
        let mut table = Self {
            title: if rule == Some(2) { lines[0] } else { "" },
            columns: rule.map(|at| cells(lines[at - 1])).unwrap_or_default(),
            ..Self::default()
        };
        table.is_ranked = table.columns.first() == Some(&"#");
        table.columns.drain(..usize::from(table.is_ranked));

        let mut rank = None;
        for line in lines[rule.unwrap_or(0)..].iter().filter(|line| !is_rule(line)) {
            let mut cells = cells(line);
            let mark = if table.is_ranked { cells.remove(0) } else { "" };
            if table.ties.is_empty() || mark != "or" && rank != Some(mark) {
                table.ties.push(Tie::default());
                rank = Some(mark);
            }
            let tie = table.ties.last_mut().expect("one was pushed");
            let rows = if mark == "or" { &mut tie.spare } else { &mut tie.rows };
            rows.push(cells.into_iter().map(Cell::new).collect());
        }
        table
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row<'t>> {
        self.ties.iter().flat_map(|tie| &tie.rows)
    }

    pub fn width(&self) -> usize {
        self.rows().next().map_or(self.columns.len(), Vec::len)
    }
}

/// The tables as a right query could print them: with no column of ranks, and no spare rows.
pub fn without_ranks(tables: &str) -> String {
    let (mut shown, mut is_ranked) = (String::new(), false);
    for line in tables.split_inclusive('\n') {
        let first = line.split_once(['|', '+']).map(|(mark, rest)| (mark.trim(), rest));
        is_ranked = first.is_some_and(|(mark, _)| is_ranked || mark == "#");
        match first.filter(|_| is_ranked) {
            Some(("or", _)) => {}
            Some((_, rest)) => shown += rest.strip_prefix([' ', '-']).unwrap_or(rest),
            None => shown += line,
        }
    }
    shown
}

impl<'t> Cell<'t> {
    fn new(text: &'t str) -> Self {
        // The shell prints nothing for NULL, and the driver quotes an empty text.
        let text = if text.is_empty() { "NULL" } else { text };
        let digits = text.trim_start_matches('-').as_bytes();
        let is_code = matches!(digits, [b'0', b'0'..=b'9', ..]);
        let is_number = digits.first().is_some_and(u8::is_ascii_digit) && !is_code;
        Self { text, number: text.parse().ok().filter(|_| is_number) }
    }

    fn is_whole(self) -> bool {
        !self.text.contains(['.', 'e'])
    }

    /// Fractions that differ only by the order in which they were added up are the same.
    pub fn is_met_by(self, given: Self, tolerance: Option<f64>) -> bool {
        const ROUNDING: f64 = 1e-11;
        let is_exact = tolerance.is_none() && self.is_whole() && given.is_whole();
        match self.number.zip(given.number).filter(|_| !is_exact) {
            Some((a, b)) => (a - b).abs() <= tolerance.unwrap_or(ROUNDING) * a.abs().max(1.0),
            None => self.text == given.text,
        }
    }

    /// For sorting. It leaves out the last digits of a fraction, which rounding may have changed.
    pub fn key(self) -> (i128, &'t str) {
        match self.number {
            Some(number) => ((number * 1e6).round() as i128, ""),
            None => (i128::MAX, self.text),
        }
    }
}
