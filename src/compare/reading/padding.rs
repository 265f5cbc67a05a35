//! *Padding* is what an answer holds beside its results, though it looks like one: the input again, as
//! in "7 is prime", the numbers of its lines, the 2 of "cm2", a rule of dashes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::matching::is_same_value;
use super::piece::{Piece, lines, neighbours, pieces};

/// A longer input is data, and no sentence quotes it.
const LONGEST_INPUT: usize = 400;

/// In pieces. A longer line or answer is data too.
const LONGEST_SENTENCE: usize = 60;
const LONGEST_ANSWER: usize = 2000;

/// What stands on either side of a number, and how many numbers its list has.
type Setting = ([String; 2], usize);

/// What a number is, each time that it has some setting.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Role {
    /// The input's number at this place, counted from its start or from its end.
    Given(usize),
    GivenFromEnd(usize),
    Fixed(String),
    /// 1 the first time, then 2.
    Count,
}

/// The numbers of one setting, in all answers.
#[derive(Default)]
struct Uses {
    /// Those that each of them could have.
    roles: HashSet<Role>,
    /// The cases that have one.
    users: HashSet<usize>,
    values: HashSet<String>,
}

#[derive(Debug, Default)]
pub struct Padding {
    numbers: HashMap<Setting, HashSet<Role>>,
    /// The lines of the input that every answer quotes whole.
    quoted_lines: Vec<usize>,
    /// The lone lines of marks that every answer has.
    rules: HashSet<String>,
}

impl Padding {
    /// Each case is an input and the pieces of its answer.
    pub fn of(cases: &[(&str, &[Piece])]) -> Self {
        let cases: Vec<_> = cases.iter().filter(|(_, it)| it.len() <= LONGEST_ANSWER).collect();
        let mut seen: HashMap<Setting, Uses> = HashMap::new();
        for (case, &&(input, answer)) in cases.iter().enumerate() {
            for (number, setting, roles) in numbers(input, answer) {
                let first = || Uses { roles: roles.clone(), ..Uses::default() };
                let uses = seen.entry(setting).or_insert_with(first);
                uses.roles.retain(|role| roles.contains(role));
                uses.users.insert(case);
                uses.values.insert(number.key.to_string());
            }
        }
        let numbers =
            seen.into_iter().filter_map(|(setting, Uses { mut roles, users, values })| {
                // One value shows only that it is fixed, and takes every case to show even that.
                // A list that is not always as long is a result, though it may always end in the input.
                let is_everywhere = users.len() == cases.len();
                roles.retain(|role| match role {
                    Role::Fixed(_) => is_everywhere,
                    _ => values.len() > 1 && (is_everywhere || setting.1 == 1),
                });
                (users.len() > 1 && !roles.is_empty()).then_some((setting, roles))
            });
        let is_quoted = |line: &usize| {
            cases.iter().all(|(input, answer)| quotation(input, *line, answer).is_some())
        };
        let rules = cases.iter().map(|(_, answer)| rules(answer).map(text_of).collect());
        Self {
            numbers: numbers.collect(),
            quoted_lines: (0..4).filter(is_quoted).collect(),
            rules: rules.reduce(|all: HashSet<_>, own| &all & &own).unwrap_or_default(),
        }
    }

    /// Where each piece of it starts.
    pub fn within(&self, input: &str, answer: &[Piece]) -> HashSet<usize> {
        let answer = if answer.len() <= LONGEST_ANSWER { answer } else { &[] };
        let numbers = numbers(input, answer).into_iter().filter_map(|(number, setting, roles)| {
            (!self.numbers.get(&setting)?.is_disjoint(&roles)).then_some(number)
        });
        let quoted = self.quoted_lines.iter().filter_map(|&line| quotation(input, line, answer));
        let rules = rules(answer).filter(|rule| self.rules.contains(&text_of(rule))).flatten();
        numbers
            .chain(quoted.flat_map(|range| &answer[range]))
            .chain(rules)
            .map(|it| it.at)
            .collect()
    }
}

/// The numbers that have wording beside them, with the roles that each could have. In a bare list,
/// every number is a result.
fn numbers<'p, 't>(
    input: &str,
    answer: &'p [Piece<'t>],
) -> Vec<(&'p Piece<'t>, Setting, HashSet<Role>)> {
    let mut given = if input.len() <= LONGEST_INPUT { pieces(input) } else { Vec::new() };
    given.retain(Piece::is_number);
    let (mut found, mut counts) = (Vec::new(), HashMap::<_, usize>::new());
    let is_worded = |line: &&[Piece]| {
        line.len() <= LONGEST_SENTENCE && line.iter().any(|it| it.is_word() || it.text == "=")
    };
    for line in lines(answer).filter(is_worded) {
        for (at, number) in line.iter().enumerate().filter(|(_, it)| it.is_number()) {
            let setting = neighbours(line, at).map(|side| match side {
                Some(piece) if piece.is_number() => "0".to_owned(),
                side => side.map_or("", |piece| piece.key.trim_end_matches('s')).to_owned(),
            });
            // The word before a colon or a sign says more than that does.
            let label = line[..at].iter().rfind(|it| !it.is_mark()).filter(|it| it.is_word());
            let label = label.filter(|_| setting[0].chars().any(|c| ":=$€£".contains(c)));
            let [before, after] = setting;
            let is_listed = |piece: &&Piece| piece.is_number() || piece.text == ",";
            let list = line[..at].iter().rev().take_while(is_listed);
            let list = list.chain(line[at..].iter().take_while(is_listed));
            let sides = [format!("{}{before}", label.map_or("", |it| &it.key)), after];
            let setting = (sides, list.filter(|piece| piece.is_number()).count());
            let count = counts.entry(setting.clone()).and_modify(|n| *n += 1).or_insert(1);
            let places = (0..given.len()).filter(|&at| is_same_value(&given[at], number));
            let roles = places
                .flat_map(|at| [Role::Given(at), Role::GivenFromEnd(given.len() - at)])
                .chain([Role::Fixed(number.key.to_string())])
                .chain((number.key == count.to_string()).then_some(Role::Count));
            found.push((number, setting, roles.collect()));
        }
    }
    found
}

/// Where the answer has this line of the input, if that is text and no mere number.
fn quotation(input: &str, line: usize, answer: &[Piece]) -> Option<Range<usize>> {
    let quoted = pieces(input.lines().nth(line).filter(|it| it.len() <= LONGEST_INPUT)?);
    let is_it = |run: &[Piece]| run.iter().map(|it| it.text).eq(quoted.iter().map(|it| it.text));
    let is_text = quoted.len() > 1 || quoted.first()?.is_word();
    let start = answer.windows(quoted.len()).position(is_it).filter(|_| is_text)?;
    Some(start..start + quoted.len())
}

/// Two such lines in a row are a drawing.
fn rules<'p, 't>(answer: &'p [Piece<'t>]) -> impl Iterator<Item = &'p [Piece<'t>]> {
    let is_marks = |line: &&[Piece]| line.iter().all(Piece::is_mark);
    let rows: HashSet<_> = lines(answer).filter(is_marks).map(|line| line[0].line).collect();
    lines(answer).filter(is_marks).filter(move |line| {
        let row = line[0].line;
        line.len() > 2 && !rows.contains(&(row + 1)) && !rows.contains(&row.wrapping_sub(1))
    })
}

fn text_of(line: &[Piece]) -> String {
    line.iter().map(|piece| piece.text).collect()
}
