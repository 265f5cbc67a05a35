//! Whether a student's tables are the solution's.

use std::collections::{HashMap, HashSet, VecDeque};

use super::table::{Row, Table, Tie, without_ranks};
use crate::compare::Unclear;
use crate::model::text::{self, count};
use crate::model::{Detail, DiffLine, Failure, Verdict};
use crate::question::Judgement;

const SHOWN_LINES: usize = 10;

/// How many ways to pair the columns are tried.
const MOST_PAIRINGS: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Never,
    /// Where the answer ranks its rows, and in one that was stated as bare rows if `in_bare_rows`.
    AsRanked {
        in_bare_rows: bool,
    },
    Always,
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub order: Order,
    pub tolerance: Option<f64>,
}

impl Comparison {
    pub fn judge(self, answer: &str, output: &str) -> Judgement {
        let (mut wanted, mut given) = (Table::all(answer), Table::all(output));
        let [wanted_designs, given_designs] = [&mut wanted, &mut given].map(|tables| {
            tables
                .extract_if(.., |table| table.title.starts_with("The design of "))
                .collect::<Vec<_>>()
        });
        if wanted.is_empty() && given.iter().any(|table| table.title.is_empty()) {
            wanted.push(Table::default());
        }
        let (queries, changes): (Vec<_>, Vec<_>) =
            wanted.iter().partition(|it| it.title.is_empty());
        let results: Vec<_> = given.iter().filter(|table| table.title.is_empty()).collect();
        let difference = match queries.is_empty() {
            true => self.in_changes(&changes, &given),
            false => self.in_results(&queries, &results),
        };
        let Some(summary) = difference else {
            return self.judge_designs(&wanted_designs, &given_designs);
        };
        let shown = |tables: &str| -> Vec<_> {
            let line = |line| text::visible_line(&text::head(line, 1, 200)).into_owned();
            text::head(tables, SHOWN_LINES, usize::MAX).lines().map(line).collect()
        };
        let lines = shown(&without_ranks(answer)).into_iter().map(DiffLine::Expected);
        let lines = lines.chain(shown(output).into_iter().map(DiffLine::Actual));
        let failure =
            Failure { summary, detail: Detail::Diff(lines.collect()), ..Failure::default() };
        let is_among = |run: &[&Table]| self.in_results(&queries, run).is_none();
        match !queries.is_empty() && results.windows(queries.len()).any(is_among) {
            true => Judgement::Unclear(Unclear::AmongOtherLines, failure),
            false => Judgement::Rejected(Verdict::WrongAnswer, failure),
        }
    }

    /// The statement may not have asked for every name and rule that the solution has.
    fn judge_designs(self, wanted: &[Table], given: &[Table]) -> Judgement {
        let lacking = wanted.iter().find_map(|wanted| {
            let same = given.iter().filter(|given| given.title == wanted.title);
            self.first_beyond(wanted.rows(), same.flat_map(Table::rows))
        });
        match lacking.map(Vec::as_slice) {
            Some([column, rule]) => {
                let summary = format!("its table lacks `{}: {}`", column.text, rule.text);
                Judgement::Unclear(Unclear::Notation, Failure::new(summary, ""))
            }
            _ => Judgement::Accepted(1.0),
        }
    }

    fn in_results(self, wanted: &[&Table], given: &[&Table]) -> Option<String> {
        match given.len() {
            0 => Some("it has no query, such as a `SELECT`".into()),
            n if n != wanted.len() => {
                Some(format!("it gives {}, not {}", count(n, "result"), wanted.len()))
            }
            _ => wanted.iter().zip(given).find_map(|(wanted, given)| self.in_table(wanted, given)),
        }
    }

    /// A student may make tables of their own along the way, but change no other.
    fn in_changes(self, wanted: &[&Table], given: &[Table]) -> Option<String> {
        let name = |table: &Table| {
            table.title.splitn(3, ' ').last().unwrap_or_default().trim_end_matches(':').to_owned()
        };
        let wrong = wanted.iter().find_map(|wanted| {
            match given.iter().find(|table| table.title == wanted.title) {
                Some(given) => {
                    Some(format!("in {}, {}", name(given), self.in_table(wanted, given)?))
                }
                None => Some(format!("it does not do to `{}` what it should", name(wanted))),
            }
        });
        let is_unwanted = |table: &&Table| {
            !table.title.is_empty()
                && !table.title.starts_with("The new ")
                && wanted.iter().all(|wanted| wanted.title != table.title)
        };
        let unwanted = given.iter().find(is_unwanted);
        wrong.or(unwanted.map(|table| format!("it should leave `{}` as it is", name(table))))
    }

    fn in_table(self, wanted: &Table, given: &Table) -> Option<String> {
        if wanted.width() != given.width() && wanted.width() > 0 {
            let (wanted, given) = (count(wanted.width(), "column"), given.width());
            return Some(format!("expected {wanted}, but it gives {given}"));
        }
        let (ties, rows) = (self.ties(wanted), given.rows().cloned().collect::<Vec<_>>());
        let arranged = |places: &Vec<usize>| -> Vec<Row> {
            let row = |row: &Row<'_>| places.iter().all(|&at| at < row.len());
            let whole = rows.iter().filter(|it| row(it));
            whole.map(|row| places.iter().map(|&at| row[at]).collect()).collect()
        };
        if self.holds(&ties, &rows) {
            return None;
        }
        let pairings = pairings(wanted, given);
        if pairings.iter().any(|places| self.holds(&ties, &arranged(places))) {
            return None;
        }
        Some(self.describe(wanted, pairings.first().map_or(rows.clone(), arranged)))
    }

    fn ties<'t>(self, wanted: &Table<'t>) -> Vec<Tie<'t>> {
        let is_strict = match self.order {
            Order::Never => return vec![as_one_tie(wanted)],
            Order::AsRanked { in_bare_rows } => in_bare_rows && wanted.columns.is_empty(),
            Order::Always => true,
        };
        match is_strict && !wanted.is_ranked {
            true => {
                wanted.rows().map(|row| Tie { rows: vec![row.clone()], spare: vec![] }).collect()
            }
            false => wanted.ties.clone(),
        }
    }

    fn holds(self, ties: &[Tie], mut rest: &[Row]) -> bool {
        ties.iter().all(|tie| {
            let given = rest.split_off(..tie.rows.len());
            given.is_some_and(|given| {
                self.first_beyond(given.iter(), tie.rows.iter().chain(&tie.spare)).is_none()
            })
        }) && rest.is_empty()
    }

    /// One of `rows` that `pool` has no row left for.
    fn first_beyond<'r, 't: 'r, 'p, 'u: 'p>(
        self,
        rows: impl Iterator<Item = &'r Row<'t>>,
        pool: impl Iterator<Item = &'p Row<'u>>,
    ) -> Option<&'r Row<'t>> {
        // With a tolerance, only text says for certain which rows go together.
        let key = |row: &Row| -> Vec<_> {
            let keys = row.iter().map(|cell| cell.key());
            keys.map(|(number, text)| (self.tolerance.is_none().then_some(number), text.to_owned()))
                .collect()
        };
        // In the same order, a row's match is nearly always the next in the pool.
        let (mut rows, mut pool): (Vec<_>, Vec<_>) = (rows.collect(), pool.collect());
        rows.sort_by_cached_key(|row| Vec::from_iter(row.iter().map(|cell| cell.key())));
        pool.sort_by_cached_key(|row| Vec::from_iter(row.iter().map(|cell| cell.key())));
        let mut left: HashMap<_, VecDeque<_>> = HashMap::new();
        pool.into_iter().for_each(|row| left.entry(key(row)).or_default().push_back(row));
        rows.into_iter().find(|row| {
            let is_same =
                |other: &&Row| other.iter().zip(*row).all(|(a, b)| a.is_met_by(*b, self.tolerance));
            let Some(alike) = left.get_mut(&key(row)) else { return true };
            let Some(at) = alike.iter().position(is_same) else { return true };
            alike.rotate_left(at);
            alike.pop_front();
            false
        })
    }

    fn describe(self, wanted: &Table, given: Vec<Row>) -> String {
        let all = as_one_tie(wanted);
        let quote = |row: &Row| {
            let cells: Vec<_> = row.iter().map(|cell| cell.text).collect();
            text::visible_line(&text::head(&cells.join(" | "), 1, 80)).into_owned()
        };
        let pool = || all.rows.iter().chain(&all.spare);
        let extra = self.first_beyond(given.iter(), pool()).map(|row| {
            match self.first_beyond([row].into_iter(), pool()) {
                Some(_) => format!("the row `{}` does not belong", quote(row)),
                None => format!("the row `{}` comes too often", quote(row)),
            }
        });
        let missing = self.first_beyond(all.rows.iter(), given.iter());
        let missing = missing.map(|row| format!("the row `{}` is missing", quote(row)));
        match (extra, missing) {
            (extra, missing) if given.len() != all.rows.len() => {
                let example = extra.or(missing).map(|it| format!(": {it}")).unwrap_or_default();
                let wanted = count(all.rows.len(), "row");
                format!("expected {wanted}, but it gives {}{example}", given.len())
            }
            (Some(extra), Some(missing)) => format!("{missing}, and {extra}"),
            (None, Some(missing)) => missing,
            _ => "the rows are right, but in the wrong order".into(),
        }
    }
}

fn as_one_tie<'t>(table: &Table<'t>) -> Tie<'t> {
    let spare = table.ties.iter().flat_map(|tie| tie.spare.clone()).collect();
    Tie { rows: table.rows().cloned().collect(), spare }
}

/// For each wanted column, the place of a given one that has only its values. A column that bears
/// the name of a wanted one can stand for no other.
fn pairings(wanted: &Table, given: &Table) -> Vec<Vec<usize>> {
    let all = as_one_tie(wanted);
    let mut pairings = vec![Vec::new()];
    for column in 0..wanted.width() {
        let cells = all.rows.iter().chain(&all.spare).filter_map(|row| row.get(column));
        let values: HashSet<_> = cells.map(|cell| cell.key()).collect();
        let fits = |&at: &usize| {
            let is_namesake = |other: &&str| {
                given.columns.get(at).is_some_and(|name| name.eq_ignore_ascii_case(other))
            };
            (wanted.columns.get(column).is_none_or(is_namesake)
                || !wanted.columns.iter().any(is_namesake))
                && given.rows().all(|row| row.get(at).is_some_and(|it| values.contains(&it.key())))
        };
        let places: Vec<_> = (0..given.width()).filter(fits).collect();
        let longer = pairings.iter().flat_map(|taken: &Vec<usize>| {
            let free = places.iter().filter(|at| !taken.contains(at));
            free.map(|&at| [&taken[..], &[at]].concat())
        });
        pairings = longer.take(MOST_PAIRINGS).collect();
    }
    pairings.retain(|places| !places.is_empty());
    pairings
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::question::Merit;

    const USUAL: Comparison =
        Comparison { order: Order::AsRanked { in_bare_rows: false }, tolerance: None };

    fn is_right(answer: &str, output: &str) -> bool {
        USUAL.judge(answer, output).merit() == Merit::Accepted
    }

    #[test]
    fn tied_rows_may_swap_and_take_the_last_place() {
        let answer = "# | name\n--+--\n1 | a\n2 | b\n2 | c\n4 | d\nor | e\n";
        let gives = |rows: &str| is_right(answer, &format!("x\n--\n{}", rows.replace(' ', "\n")));
        assert!(gives("a b c d") && gives("a c b e"));
        assert!(!gives("b a c d") && !gives("a b b d") && !gives("a b c d e") && !gives("a b e d"));
    }

    #[test]
    fn an_answer_is_shown_as_a_right_query_prints_it() {
        let plain = "\n'#' | n\n----+---\nor  | 1\n";
        let answer = format!("#  | name\n---+-----\n1  | a+b\n2  | or\nor | c\n{plain}");
        assert_eq!(without_ranks(&answer), format!("name\n----\na+b\nor\n{plain}"));
        assert!(is_right(&answer, &without_ranks(&answer)));
    }

    #[test]
    fn columns_may_swap_unless_their_names_say_otherwise() {
        let answer = "low | high\n--+--\n1 | 9\n2 | 8\n";
        assert!(is_right(answer, "high | low\n--+--\n8 | 2\n9 | 1\n"));
        assert!(is_right(answer, "max(x) | min(x)\n--+--\n8 | 2\n9 | 1\n"));
        assert!(!is_right(answer, "low | high\n--+--\n9 | 1\n8 | 2\n"));
        assert!(!is_right(answer, "a | b\n--+--\n9 | 1\n2 | 8\n"));
    }

    #[test]
    fn only_rounding_is_forgiven_in_a_value() {
        let same = |a: &str, b: &str| is_right(&format!("x\n--\n{a}"), &format!("y\n--\n{b}"));
        assert!(same("3", "3.0") && same("0.3", "0.30000000000000004"));
        for (a, b) in [("2.5", "2"), ("01060", "1060"), ("Ada", "ada"), ("NULL", "0")] {
            assert!(!same(a, b), "{a}");
        }
        assert!(!same("9007199254740993", "9007199254740992"));
    }

    #[test]
    fn a_tolerance_pairs_many_rows_in_any_order() {
        let table = |rows: Vec<String>| format!("x\n--\n{}", rows.concat());
        let answer = table((0..20_000).map(|n| format!("{n}.5\n")).collect());
        let output = table((0..20_000).rev().map(|n| format!("{n}.5000001\n")).collect());
        let judged = |tolerance| Comparison { tolerance, ..USUAL }.judge(&answer, &output).merit();
        assert_eq!([judged(Some(1e-6)), judged(None)], [Merit::Accepted, Merit::Wrong]);
    }

    #[test]
    fn an_answer_may_be_stated_as_the_shell_prints_it() {
        let output = "name | n\n--+--\nBo | NULL\nAda | 3\n";
        assert!(is_right("Ada|3\nBo|\n", output));
        assert!(is_right(
            "+--+--+\n| name | n |\n+--+--+\n| Ada | 3 |\n| Bo |  |\n+--+--+",
            output
        ));
        assert!(is_right("", "name\n--\n") && !is_right("", output));
    }

    #[test]
    fn a_right_result_among_others_is_for_a_person() {
        let judged = |output| USUAL.judge("x\n--\n1\n", output).merit();
        assert_eq!(judged("x\n--\n2\n\nx\n--\n1\n"), Merit::Unclear);
        assert_eq!(judged("x\n--\n2\n\nx\n--\n3\n"), Merit::Wrong);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn unranked_rows_are_a_multiset(
            a in prop::collection::vec(0..3, 0..5),
            b in prop::collection::vec(0..3, 0..5),
        ) {
            let table = |rows: &[i32]| rows.iter().fold("x\n--\n".to_owned(), |t, n| format!("{t}{n}\n"));
            let sorted = |rows: &[i32]| { let mut rows = rows.to_vec(); rows.sort(); rows };
            prop_assert_eq!(is_right(&table(&a), &table(&b)), sorted(&a) == sorted(&b));
        }

        #[test]
        fn any_text_can_be_judged(a in "[-+|#a1or \n]{0,40}", b in "[-+|#a1or \n]{0,40}") {
            USUAL.judge(&a, &b);
        }
    }
}
