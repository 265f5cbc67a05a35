//! How likely a word is after the two before it, learnt from the program itself and from a page of
//! its language's idioms.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::edit::code::Code;
use crate::language::Kind;

/// A word, or a line break with the change of indentation that it brings.
#[derive(Clone, Copy)]
pub struct Sign<'t> {
    pub text: &'t str,
    /// The same for all names, for all numbers and for all strings.
    pub shape: &'t str,
    /// Its place among the code's words; `None` for a line break.
    pub word: Option<usize>,
}

/// The length of the runs that are counted.
const RUN: usize = 3;

/// How much of a rare run's count goes to the shorter run.
const DISCOUNT: f64 = 0.8;

pub fn idioms(code: &Code) -> &'static str {
    match &*code.language.id {
        "python" | "python2" => include_str!("idioms/python.txt"),
        "java" => include_str!("idioms/java.txt"),
        "cpp" => concat!(include_str!("idioms/c.txt"), include_str!("idioms/cpp.txt")),
        _ => include_str!("idioms/c.txt"),
    }
}

pub fn signs<'t>(code: &Code<'t>) -> Vec<Sign<'t>> {
    let line_break = |text| Sign { text, shape: text, word: None };
    let mut signs = Vec::new();
    for (at, word) in code.words.iter().enumerate() {
        if at == 0 {
            signs.push(line_break("\n"));
        } else if code.starts_line(at) {
            // A lone space is what a lost word leaves behind, and no indentation.
            let depth = |at| code.indentation(at).replace('\t', "    ").len() / 2;
            signs.push(line_break(match depth(at).cmp(&depth(at - 1)) {
                Ordering::Less => "\n<",
                Ordering::Equal => "\n",
                Ordering::Greater => "\n>",
            }));
        }
        let shape = match word.kind {
            Kind::Name => "a name",
            Kind::Number => "a number",
            Kind::String => "a string",
            _ => word.text,
        };
        signs.push(Sign { text: word.text, shape, word: Some(at) });
    }
    signs
}

pub struct Usage<'t> {
    texts: Counts<'t>,
    shapes: Counts<'t>,
}

impl<'t> Usage<'t> {
    pub fn of(program: &[Sign<'t>], idioms: &[Sign<'t>]) -> Self {
        let counts = |view: View<'t>| Counts::of(program, idioms, view);
        Self { texts: counts(|sign| sign.text), shapes: counts(|sign| sign.shape) }
    }

    /// Whether a word of this shape was ever seen beside each of the neighbours of `gap`.
    pub fn may_fit(&self, signs: &[Sign<'t>], gap: usize, shape: &'t str) -> bool {
        let [_, left, right, _] = self.shapes.around(signs, gap);
        [[left, shape], [shape, right]].iter().all(|pair| self.shapes.get(pair).times > 0)
    }

    /// For any new word, how much likelier the code is with it at `gap`, as a natural logarithm.
    pub fn gain(&self, signs: &[Sign<'t>], gap: usize) -> impl Fn(&Sign<'t>) -> f64 {
        let gains = [&self.texts, &self.shapes].map(|counts| {
            let [a, b, c, d] = counts.around(signs, gap);
            let without = counts.likelihood(&[a, b, c, d], 1);
            move |new: &Sign<'t>| counts.likelihood(&[a, b, (counts.view)(new), c, d], 0) - without
        });
        move |new| 0.6 * gains.iter().map(|gain| gain(new)).sum::<f64>()
    }
}

/// What is counted of a sign.
type View<'t> = fn(&Sign<'t>) -> &'t str;

/// How often each run of up to [`RUN`] signs occurs. A shorter run starts with empty strings.
type Tally<'t> = HashMap<[&'t str; RUN], Tallied>;

#[derive(Clone, Copy, Default)]
struct Tallied {
    times: usize,
    /// How many different signs follow it.
    followers: usize,
}

fn padded<'t>(run: &[&'t str]) -> [&'t str; RUN] {
    std::array::from_fn(|at| (at + run.len()).checked_sub(RUN).map_or("", |at| run[at]))
}

fn tally<'t>(signs: &[&'t str]) -> Tally<'t> {
    let mut tally = Tally::new();
    tally.entry(padded(&[])).or_default().times = signs.len();
    for run in (1..=RUN).flat_map(|length| signs.windows(length)) {
        let tallied = tally.entry(padded(run)).or_default();
        tallied.times += 1;
        if tallied.times == 1 {
            tally.entry(padded(&run[..run.len() - 1])).or_default().followers += 1;
        }
    }
    tally
}

struct Counts<'t> {
    view: View<'t>,
    tally: Tally<'t>,
}

impl<'t> Counts<'t> {
    fn of(program: &[Sign<'t>], idioms: &[Sign<'t>], view: View<'t>) -> Self {
        let [mut tally, idioms] =
            [program, idioms].map(|signs| tally(&signs.iter().map(view).collect::<Vec<_>>()));
        for (run, more) in idioms {
            let own = tally.entry(run).or_default();
            (own.times, own.followers) =
                (own.times + more.times, own.followers.max(more.followers));
        }
        Self { view, tally }
    }

    fn get(&self, run: &[&'t str]) -> Tallied {
        self.tally.get(&padded(run)).copied().unwrap_or_default()
    }

    /// The two signs on each side of `gap`.
    fn around(&self, signs: &[Sign<'t>], gap: usize) -> [&'t str; 4] {
        [gap.wrapping_sub(2), gap.wrapping_sub(1), gap, gap + 1]
            .map(|place| signs.get(place).map_or("", self.view))
    }

    /// The logarithm of the chance of all but the first two signs. Those that stand in the program
    /// were counted `in_place` times, which is no evidence for them.
    fn likelihood(&self, signs: &[&'t str], in_place: usize) -> f64 {
        let chance = |run: &[&'t str]| {
            (0..RUN).rev().fold(0.005, |shorter, start| {
                let context = self.get(&run[start..RUN - 1]);
                let Some(total) = context.times.checked_sub(in_place).filter(|&total| total > 0)
                else {
                    return shorter;
                };
                let seen = self.get(&run[start..]).times.saturating_sub(in_place) as f64;
                let spare = DISCOUNT * context.followers.clamp(1, total) as f64;
                ((seen - DISCOUNT).max(0.0) + spare * shorter) / total as f64
            })
        };
        signs.windows(RUN).map(|run| chance(run).ln()).sum()
    }
}
