//! Learns which parts of a problem's answers are the solution's prompts: from where it waits for
//! input, and from what the answers share.

use std::collections::{HashMap, HashSet};

use super::transcript::{Transcript, append_blank, before_lines, split_last_line};

/// Prompts and labels end with one of these.
const MARKS: [char; 3] = [':', '?', '>'];

#[derive(Debug, Default, Clone)]
pub struct Prompts {
    /// The [`shape`]s of the last lines before a wait that ask for something.
    questions: HashSet<String>,
    /// All that comes before the first wait is the same each time.
    has_opening: bool,
    /// Whole lines that are printed only on the way to a question, such as a menu's.
    menu: HashSet<String>,
    /// The [`shape`]s of the prompts that show without any wait, as the start of a line.
    requests: HashSet<String>,
}

/// A stretch of output that ends in a wait.
struct Asking<'t> {
    /// Which wait of its run.
    place: usize,
    last: &'t str,
    above: Vec<&'t str>,
}

impl Prompts {
    pub fn of(answers: &[&str], transcripts: &[&Transcript]) -> Self {
        let mut prompts = Self { requests: requests(answers), ..Self::default() };
        prompts.learn_from_waits(transcripts);
        if transcripts.is_empty() {
            prompts.learn_opening(answers);
        }
        prompts
    }

    fn learn_from_waits(&mut self, transcripts: &[&Transcript]) {
        let mut by_question: HashMap<_, Vec<Asking>> = HashMap::new();
        for (place, printed) in transcripts.iter().flat_map(|run| run.before_waits().enumerate()) {
            let mut above: Vec<_> = lines(printed).collect();
            if let Some(last) = above.pop() {
                by_question.entry(shape(last)).or_default().push(Asking { place, last, above });
            }
        }
        // What comes before any input is no result, unless an argument or a file has a say in it.
        let openings: Vec<_> =
            transcripts.iter().filter_map(|run| run.before_waits().next()).collect();
        let opening = openings.first().filter(|first| openings.iter().all(|it| it == *first));
        let opening: Vec<_> = opening.into_iter().flat_map(|text| lines(text)).collect();
        self.has_opening = !opening.is_empty();
        self.menu.extend(opening.iter().map(|line| line.trim().to_owned()));

        let results: HashSet<_> =
            transcripts.iter().flat_map(|run| lines(run.after_waits())).map(str::trim).collect();
        for (question, all) in by_question {
            let Asking { place, last, .. } = all[0];
            // A whole line with no mark may be a result, unless the solution is one that prompts.
            let is_always_asked =
                (self.has_opening || !last.ends_with('\n') || all[0].above.len() > 1)
                    && transcripts.len() > 1
                    && all.iter().filter(|it| it.place == place && it.last == last).count()
                        == transcripts.len()
                    && last.contains(char::is_alphabetic)
                    && !results.contains(last.trim());
            let is_marked = question.ends_with(MARKS) && (!last.ends_with('\n') || all.len() > 1);
            if is_marked || is_always_asked {
                if all.len() > 1 {
                    self.menu.extend(shared_end(&all).map(|line| line.trim().to_owned()));
                }
                self.questions.insert(question);
            }
        }
        self.menu.retain(|line| line.contains(char::is_alphabetic) && !results.contains(&**line));
    }

    /// Without a solution to watch, a menu shows by standing above every answer's first prompt.
    fn learn_opening(&mut self, answers: &[&str]) {
        let first = answers.first().into_iter().flat_map(|answer| answer.lines());
        let Some(count) = first.clone().position(|line| self.after_requests(line) != line) else {
            return;
        };
        let opening = first.take(count);
        if answers.iter().all(|answer| answer.lines().take(count).eq(opening.clone())) {
            self.menu.extend(opening.map(|line| line.trim().to_owned()));
        }
    }

    /// The solution's output without its prompts. Every line keeps its number.
    pub fn removed_at_waits(&self, run: &Transcript) -> String {
        let mut kept = String::new();
        for (place, printed) in run.before_waits().enumerate() {
            let (above, last) = split_last_line(printed);
            let rest = match self.questions.contains(&shape(last)) {
                _ if place == 0 && self.has_opening => "",
                true => above,
                false => printed,
            };
            let rest = before_lines(rest, |line| self.menu.contains(line));
            kept += rest;
            append_blank(&mut kept, &printed[rest.len()..]);
        }
        self.removed(&(kept + run.after_waits()))
    }

    /// Any text without those prompts that are known by their words.
    pub fn removed(&self, text: &str) -> String {
        let line = |line| match self.after_requests(line) {
            rest if self.menu.contains(rest.trim()) => &rest[rest.trim_end_matches('\n').len()..],
            rest => rest,
        };
        text.split_inclusive('\n').map(line).collect()
    }

    fn after_requests<'l>(&self, mut line: &'l str) -> &'l str {
        while let Some(part) =
            parts(line).next().filter(|part| self.requests.contains(&shape(part)))
        {
            line = &line[part.len()..];
            line = line.strip_prefix(' ').unwrap_or(line);
        }
        line
    }
}

/// Input is not echoed, so a prompt runs straight into more wording, where a label has its value.
fn requests(answers: &[&str]) -> HashSet<String> {
    #[derive(Default)]
    struct Seen<'t> {
        /// How each answer has it, with its numbers.
        spelt: HashMap<usize, Vec<&'t str>>,
        followers: HashSet<String>,
        next_words: HashSet<&'t str>,
    }
    let mut seen: HashMap<String, Seen> = HashMap::new();
    for (answer, line) in
        (0..).zip(answers).flat_map(|(n, text)| text.lines().map(move |it| (n, it)))
    {
        let mut parts = parts(line).map(str::trim).peekable();
        while let Some(part) = parts.next() {
            if part.starts_with(char::is_alphabetic) && part.ends_with(MARKS) {
                let (entry, next) =
                    (seen.entry(shape(part)).or_default(), parts.peek().unwrap_or(&""));
                entry.spelt.entry(answer).or_default().push(part);
                entry.followers.insert(shape(next));
                entry.next_words.insert(next.split(' ').next().unwrap_or_default());
            }
        }
    }
    // Its numbers may count, but must not be results.
    let is_steady = |it: &Seen| {
        let longest = it.spelt.values().max_by_key(|all| all.len());
        it.spelt.values().all(|all| longest.is_some_and(|longest| longest.starts_with(all)))
    };
    let is_shared =
        |shape: &String| seen.get(shape).is_some_and(|it| it.spelt.len() == answers.len());
    let is_request = |(shape, it): &(&String, &Seen)| {
        let leads_wording = it.next_words.len() == 1
            && it.next_words.iter().all(|word| word.starts_with(char::is_alphabetic))
            && it.spelt.values().any(|all| all.len() > 1)
            && it.spelt.len() * 2 > answers.len();
        is_steady(it) && (is_shared(shape) && it.followers.iter().any(is_shared) || leads_wording)
    };
    seen.iter().filter(is_request).map(|(shape, _)| shape.clone()).collect()
}

fn parts(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(MARKS)
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n').filter(|line| !line.trim().is_empty())
}

/// The lines that stand above the question each time that it is asked.
fn shared_end<'t>(all: &[Asking<'t>]) -> impl Iterator<Item = &'t str> {
    let from_end = |asking: &Asking<'t>, n| asking.above.iter().nth_back(n).copied();
    (0..).map_while(move |n| {
        from_end(&all[0], n).filter(|line| all.iter().all(|it| from_end(it, n) == Some(line)))
    })
}

/// A text in lower case with each number as `#`, so that "Score 1:" is "Score 2:".
fn shape(text: &str) -> String {
    let lower = text.trim().to_lowercase();
    let marked = lower.chars().map(|c| if c.is_ascii_digit() { '#' } else { c });
    let mut shape: Vec<_> = marked.collect();
    shape.dedup_by(|a, b| (*a, *b) == ('#', '#'));
    shape.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of the first answer. In each, `|` stands for a wait that was seen.
    fn left(answers: &[&str]) -> String {
        let runs: Vec<_> = answers.iter().map(|answer| Transcript::marked(answer)).collect();
        let plain: Vec<_> = answers.iter().map(|answer| answer.replace('|', "")).collect();
        let watched: Vec<_> = runs.iter().filter(|_| answers[0].contains('|')).collect();
        let prompts = Prompts::of(&plain.iter().map(String::as_str).collect::<Vec<_>>(), &watched);
        prompts.removed_at_waits(&runs[0]).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    const TILL: [&str; 2] = [
        "1 - add, 0 - quit\nPick: |Amount: |Total 7\n1 - add, 0 - quit\nPick: |Amount: |Total 15\n1 - add, 0 - quit\nPick: |Bye\n",
        "1 - add, 0 - quit\nPick: |Amount: |Total 9\n1 - add, 0 - quit\nPick: |Bye\n",
    ];

    #[test]
    fn a_menu_goes_whether_or_not_the_solution_was_watched() {
        assert_eq!(left(&TILL), "Total 7 Total 15 Bye");
        let unwatched = TILL.map(|answer| answer.replace('|', ""));
        assert_eq!(left(&[&unwatched[0], &unwatched[1]]), "Total 7 Total 15 Bye");
        assert_eq!(
            left(&["Mark 1: Mark 2: Mean: 5", "Mark 1: Mean: 9"]).replace("Mean: ", ""),
            "5"
        );
    }

    #[test]
    fn a_prompt_needs_no_usual_word_or_mark() {
        assert_eq!(left(&["Name\n|Age\n|Al is 5\n", "Name\n|Age\n|Bo is 7\n"]), "Al is 5");
        assert_eq!(left(&["Name? |Hi Al, age? |5\n", "Name? |Hi Bo, age? |7\n"]), "5");
    }

    #[test]
    fn a_result_before_a_wait_or_a_label_stays() {
        for answers in [
            ["|Even\n|Odd\n|", "|Odd\n|Odd\n|"],
            ["|Even |Odd |", "|Odd |Even |"],
            ["|Wrong\n|Wrong\n|Right\n", "|Wrong\n|Right\n"],
            ["|WHAT?\n|NO\n|", "|YES\n|"],
            ["|Sum 5\n|Sum 9\n|", "|Sum 2\n|Sum 3\n|"],
            ["min: 1, max: 3, sum: 4", "min: 2, max: 3, sum: 5"],
            ["Case 1: yes\nCase 2: no", "Case 1: no\nCase 2: 4"],
            ["Prime: yes Even: no Sum: 5", "Prime: no Even: no Sum: 4"],
        ] {
            let whole = answers[0].replace('|', "");
            assert_eq!(left(&answers), whole.split_whitespace().collect::<Vec<_>>().join(" "));
        }
    }
}
