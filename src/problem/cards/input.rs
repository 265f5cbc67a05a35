//! What a problem must provide, and how that becomes a [`CardProblem`].

use std::collections::HashSet;
use std::fmt::Display;
use std::marker::PhantomData;

use super::dice::Dice;
use super::tokens::Tokens;
use super::{CardProblem, Generated, GroupInfo, Invalid, Rules};
use crate::model::Drawing;
use crate::problem::reference::Features;

const MOST_CARDS_DRAWN: usize = 160;

/// One valid input of a problem. `Display` writes it in the statement's layout.
pub trait Input: Display + Sized + 'static {
    const ID: &str;
    const RULES: Rules = Rules::PLAIN;
    const GROUPS: &[Group<Self>];
    const EDGES: &[Edges<Self>];

    fn parse(tokens: &mut Tokens) -> Result<Self, Invalid>;

    fn solve(&self) -> String;

    fn describe(&self) -> String;

    fn draw(&self) -> Vec<Drawing>;

    /// Measures of size, the one that matters most first. Shrinking ends because they only fall.
    fn complexity(&self) -> Vec<usize>;

    /// Valid inputs worth trying in place of this one, the boldest first.
    /// Those that turn out no simpler are dropped.
    fn simplifications(&self) -> Vec<Self>;

    fn features(&self) -> Features {
        Features::new()
    }

    fn probes() -> Vec<Self> {
        Vec::new()
    }

    fn stops_early(&self) -> bool {
        false
    }

    fn respell(&self) -> Option<String> {
        None
    }

    fn read(text: &str) -> Result<Self, Invalid> {
        let mut tokens = Tokens::new(text);
        let input = Self::parse(&mut tokens)?;
        tokens.end()?;
        Ok(input)
    }
}

/// Cases that test one behaviour.
pub struct Group<I> {
    pub name: &'static str,
    pub about: &'static str,
    pub deal: fn(&mut Dice) -> Vec<I>,
}

/// More cases for the end of a group. They are dealt last, so they change no other case of a seed.
pub struct Edges<I> {
    pub group: &'static str,
    pub deal: fn(&mut Dice) -> Vec<I>,
}

/// Deals until every answer is new, so that no constant output can pass two cases.
fn deal_unlike<I: Input>(
    deal: fn(&mut Dice) -> Vec<I>,
    answers: &mut HashSet<String>,
    mut dice: Dice,
) -> Vec<I> {
    const ATTEMPTS: usize = 100;
    let mut inputs = Vec::new();
    for _ in 0..ATTEMPTS {
        inputs = deal(&mut dice);
        let new: HashSet<String> = inputs.iter().map(I::solve).collect();
        if new.len() == inputs.len() && new.is_disjoint(answers) {
            answers.extend(new);
            break;
        }
    }
    inputs
}

/// The problem whose inputs are `I`.
pub struct Typed<I>(PhantomData<fn() -> I>);

impl<I> Typed<I> {
    pub const PROBLEM: Self = Self(PhantomData);
}

impl<I: Input> CardProblem for Typed<I> {
    fn id(&self) -> &'static str {
        I::ID
    }

    fn rules(&self) -> Rules {
        I::RULES
    }

    fn groups(&self) -> Vec<GroupInfo> {
        I::GROUPS.iter().map(|&Group { name, about, .. }| GroupInfo { name, about }).collect()
    }

    fn cases(&self, seed: u64) -> Vec<Generated> {
        let mut answers = HashSet::new();
        let mut deal = |deal, purpose, group| {
            deal_unlike(deal, &mut answers, Dice::new(seed, &[purpose, I::ID, group]))
        };
        let dealt: Vec<_> =
            I::GROUPS.iter().map(|group| (group, deal(group.deal, "exam", group.name))).collect();
        let mut cases = Vec::new();
        for (group, mut inputs) in dealt {
            let edges = I::EDGES.iter().filter(|edges| edges.group == group.name);
            inputs.extend(edges.flat_map(|edges| deal(edges.deal, "edges", group.name)));
            cases.extend(inputs.iter().zip(1..).map(|(input, number)| Generated {
                name: format!("{}/{number:02}", group.name),
                group: group.name,
                input: input.to_string(),
            }));
        }
        cases
    }

    fn random(&self, group: Option<&str>, seed: u64) -> Option<String> {
        let mut dice = Dice::new(seed, &["random", I::ID]);
        let group = match group {
            Some(name) => I::GROUPS.iter().find(|group| group.name == name)?,
            None => dice.pick(I::GROUPS),
        };
        let inputs = (group.deal)(&mut dice);
        Some(dice.pick(&inputs).to_string())
    }

    fn solve(&self, input: &str) -> Result<String, Invalid> {
        Ok(I::read(input)?.solve())
    }

    fn normalise(&self, input: &str) -> Result<String, Invalid> {
        Ok(I::read(input)?.to_string())
    }

    fn smaller(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        let Ok(input) = I::read(input) else { return Box::new(std::iter::empty()) };
        let bound = input.complexity();
        let simpler = input.simplifications().into_iter().filter(move |i| i.complexity() < bound);
        Box::new(simpler.map(|input| input.to_string()))
    }

    fn features(&self, input: &str) -> Features {
        I::read(input).map(|input| input.features()).unwrap_or_default()
    }

    fn probes(&self) -> Vec<String> {
        I::probes().iter().map(I::to_string).collect()
    }

    fn describe(&self, input: &str) -> String {
        I::read(input).map(|input| input.describe()).unwrap_or_default()
    }

    fn draw(&self, input: &str) -> Vec<Drawing> {
        let drawings = I::read(input).map(|input| input.draw()).unwrap_or_default();
        let cards = drawings.iter().flat_map(|drawing| &drawing.rows).flatten().count();
        if cards <= MOST_CARDS_DRAWN { drawings } else { Vec::new() }
    }

    fn stops_early(&self, input: &str) -> bool {
        I::read(input).is_ok_and(|input| input.stops_early())
    }

    fn respell(&self, input: &str) -> Option<String> {
        I::read(input).ok()?.respell()
    }
}
