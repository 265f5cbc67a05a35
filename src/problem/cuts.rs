//! Smaller versions of an input whose format is unknown. Its validator weeds out the illegal ones.

use std::ops::Range;
use std::rc::Rc;

use crate::case::Input;

type Lines = Vec<Vec<String>>;

/// How many lines above a cut may hold the count of what was cut.
const COUNT_LINES: usize = 3;

/// Less of its main part, then less of a file, then a plainer argument.
pub fn of(input: &Input) -> impl Iterator<Item = Input> + use<> {
    let [a, b, c] = [(); 3].map(|()| input.clone());
    let shorter = of_text(input.text()).map(move |text| a.with_text(&text));
    let cut_files =
        input.files.clone().into_iter().flat_map(|(path, content)| {
            of_text(content.text()).map(move |text| (path.clone(), text))
        });
    let with_file = cut_files.map(move |(path, text)| {
        let mut cut = b.clone();
        cut.files.insert(path, (*text).into());
        cut
    });
    // Any other argument may be an option, or name a file.
    let numbers = (0..).zip(input.args.clone()).filter(|(_, word)| word.parse::<i64>().is_ok());
    let plain_numbers =
        numbers.flat_map(|(at, word)| plainer(&word).into_iter().map(move |word| (at, word)));
    let with_argument = plain_numbers.map(move |(at, word): (usize, _)| {
        let mut cut = c.clone();
        cut.args[at] = word;
        cut
    });
    shorter.chain(with_file).chain(with_argument)
}

/// Fewer lines, then fewer words on a line, then plainer numbers.
fn of_text(input: &str) -> impl Iterator<Item = String> + use<> {
    let lines: Rc<Lines> =
        Rc::new(input.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect());
    let (a, b, c) = (lines.clone(), lines.clone(), lines.clone());
    let fewer_lines = spans(lines.len()).flat_map(move |span| {
        let mut cut = Lines::clone(&a);
        cut.drain(span.clone());
        with_counts_lowered(cut, 0..span.start.min(COUNT_LINES), span.len())
    });
    let places = move |lines: Rc<Lines>| (0..lines.len()).map(move |row| (row, lines[row].len()));
    let word_spans =
        places(lines.clone()).flat_map(|(row, words)| spans(words).map(move |span| (row, span)));
    let fewer_words = word_spans.flat_map(move |(row, span)| {
        let mut cut = Lines::clone(&b);
        cut[row].drain(span.clone());
        with_counts_lowered(cut, row.saturating_sub(COUNT_LINES)..row + 1, span.len())
    });
    let words = places(lines).flat_map(|(row, words)| (0..words).map(move |column| (row, column)));
    let plainer = words.flat_map(move |(row, column)| {
        let lines = c.clone();
        plainer(&c[row][column])
            .into_iter()
            .map(move |word| print(&replaced(&lines, row, column, word)))
    });
    fewer_lines.chain(fewer_words).chain(plainer)
}

/// Halves, then quarters, and so on down to single items.
fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes =
        std::iter::successors(Some(length / 2), |size| Some(size / 2)).take_while(|&size| size > 0);
    sizes.flat_map(move |size| {
        (0..length / size).map(move |n| length - (n + 1) * size..length - n * size)
    })
}

/// The cut with each number that might count what was removed lowered in turn, then as it is.
fn with_counts_lowered(cut: Lines, rows: Range<usize>, removed: usize) -> Vec<String> {
    let leading =
        rows.rev().flat_map(|row| (0..cut[row].len().min(3)).map(move |column| (row, column)));
    // A long line is data, unless its first number counts the rest.
    let counts = leading.filter(|&(row, column)| column == 0 || cut[row].len() <= 3);
    let lowered = counts.filter_map(|(row, column)| {
        let count = cut[row][column].parse::<usize>().ok()?.checked_sub(removed)?;
        Some(print(&replaced(&cut, row, column, count.to_string())))
    });
    lowered.chain([print(&cut)]).collect()
}

fn plainer(word: &str) -> Vec<String> {
    match word.parse::<i64>() {
        Ok(number) => {
            let smaller =
                [0, number.signum(), number / 2, number - number / 8, number - number.signum()];
            smaller.iter().filter(|&&other| other != number).map(i64::to_string).collect()
        }
        Err(_) => {
            let chars: Vec<_> = word.chars().collect();
            spans(chars.len())
                .take(8)
                .map(|span| chars[..span.start].iter().chain(&chars[span.end..]).collect())
                .collect()
        }
    }
}

fn replaced(lines: &Lines, row: usize, column: usize, word: String) -> Lines {
    let mut lines = lines.clone();
    lines[row][column] = word;
    lines
}

fn print(lines: &Lines) -> String {
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cut_can_lower_the_count_of_what_it_removes() {
        let offers = |input| super::of_text(input).collect::<Vec<_>>();
        assert!(offers("4\n7 8 9 -6\n").contains(&"2\n9 -6\n".into()));
        assert!(offers("2\na b\nc d\n").contains(&"1\nc d\n".into()));
        assert!(offers("1\n-6\n").contains(&"1\n-1\n".into()));
        assert!(offers("0\n").is_empty());
    }
}
