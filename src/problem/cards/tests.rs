//! What holds for every card problem.

use std::collections::HashSet;
use std::path::Path;

use proptest::prelude::*;

use super::input::Input;
use super::*;
use crate::model::testing::seeded;

/// Coverage is by construction, so it must hold at each of these.
pub const SEEDS: std::ops::Range<u64> = 0..100;

/// A group's inputs at one seed.
pub fn dealt<I: Input>(name: &str, seed: u64) -> Vec<I> {
    let group = I::GROUPS.iter().find(|group| group.name == name).unwrap();
    (group.deal)(&mut dice::Dice::new(seed, &[name]))
}

/// An exam's inputs at one seed.
pub fn exam<I: Input>(seed: u64) -> Vec<I> {
    find(I::ID).unwrap().cases(seed).iter().map(|case| I::read(&case.input).unwrap()).collect()
}

pub fn distinct<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<HashSet<_>>().len()
}

pub fn complaint<I: Input>(text: &str) -> String {
    I::read(text).err().unwrap().to_string()
}

/// A change here changes the cases of every exam that has already been set.
#[test]
fn a_seed_always_gives_the_same_cases() {
    fn digest<I: Input>() -> String {
        let problem = find(I::ID).unwrap();
        let is_before_edges = |case: &Generated| {
            *case.name <= *format!("{}/{:02}", case.group, dealt::<I>(case.group, 1).len())
        };
        let cases = problem.cases(1).into_iter().filter(is_before_edges);
        let cases = cases.map(|case| case.name + &case.input);
        let text: String = cases.chain(problem.random(None, 1)).collect();
        blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
    }
    let digests = [
        digest::<magic_cards::Show>(),
        digest::<card_flip::Session>(),
        digest::<card_combinations::Puzzle>(),
    ];
    assert_eq!(digests, ["b6eb4715b7e29d4e", "c311d3da7057db90", "93cf33529377ecc5"]);
}

#[test]
fn cases_are_valid_and_no_two_share_an_answer() {
    for (problem, seed) in ALL.iter().flat_map(|problem| SEEDS.map(move |seed| (problem, seed))) {
        let cases = problem.cases(seed);
        let answers: Vec<_> = cases.iter().map(|c| problem.solve(&c.input).unwrap()).collect();
        assert!(answers.iter().all(|answer| !answer.is_empty()));
        assert_eq!(distinct(answers), cases.len(), "{} at seed {seed}", problem.id());
        assert_eq!(distinct(cases.iter().map(|case| case.group)), problem.groups().len());
    }
}

#[test]
fn random_inputs_vary_within_every_group() {
    for problem in ALL {
        for GroupInfo { name, .. } in problem.groups() {
            assert!(distinct((0..20).map(|seed| problem.random(Some(name), seed))) > 8, "{name}");
        }
        assert_eq!(problem.random(Some("no-such-group"), 1), None);
    }
}

#[test]
fn samples_and_fixtures_have_the_reference_answers() {
    for problem in ALL {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems").join(problem.id());
        let files = walkdir::WalkDir::new(data.join("data")).into_iter();
        let paths = files.map(|file| file.unwrap().into_path());
        let inputs: Vec<_> = paths.filter(|path| path.extension() == Some("in".as_ref())).collect();
        assert!(inputs.len() >= 4);
        for path in inputs {
            let input = std::fs::read_to_string(&path).unwrap();
            let answer = std::fs::read_to_string(path.with_extension("ans")).unwrap();
            assert_eq!(problem.solve(&input), Ok(answer), "{path:?}");
            assert_eq!(problem.normalise(&input), Ok(input), "{path:?}");
        }
    }
}

fn any_input() -> impl Strategy<Value = (usize, String)> {
    (0..ALL.len(), any::<u64>()).prop_map(|(i, seed)| (i, ALL[i].random(None, seed).unwrap()))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn spacing_does_not_matter((i, input) in any_input(), gap in "[ \t\r\n]{1,3}") {
        let spaced = format!("\u{feff}{gap}{}", input.replace([' ', '\n'], &gap));
        prop_assert_eq!(ALL[i].normalise(&spaced), Ok(input));
    }

    #[test]
    fn junk_after_the_end_is_refused_on_its_line((i, input) in any_input()) {
        let refusal = ALL[i].solve(&format!("{input}7\n")).unwrap_err();
        prop_assert_eq!(refusal.line, input.lines().count() + 1);
    }

    #[test]
    fn damage_is_refused_or_understood(
        (i, mut input) in any_input(),
        at in any::<prop::sample::Index>(),
        junk in "[-0-9, \nTLUDé\u{0}]{0,4}|9{30}|\\PC{0,3}",
    ) {
        let at = at.index(input.len());
        input.replace_range(at..=at, &junk);
        match ALL[i].normalise(&input) {
            Ok(tidy) => prop_assert_eq!(ALL[i].solve(&tidy), ALL[i].solve(&input)),
            Err(refusal) => prop_assert!((1..=input.lines().count()).contains(&refusal.line)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_path_of_smaller_inputs_is_valid_and_ends((i, mut input) in any_input(), seed: u64) {
        let mut dice = dice::Dice::new(seed, &[]);
        let mut seen = HashSet::new();
        loop {
            prop_assert_eq!(&ALL[i].normalise(&input).unwrap(), &input);
            prop_assert!(seen.insert(input.clone()));
            let offers: Vec<_> = ALL[i].smaller(&input).take(60).collect();
            if offers.is_empty() {
                break;
            }
            input = dice.pick(&offers).clone();
        }
    }
}
