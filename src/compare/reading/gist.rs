//! The second look at an output that lacks some of the answer: whether it has all but the `padding`,
//! and whether its words come nearer to this answer than to any other.

use std::collections::{BTreeSet, HashSet};

use super::claims::Claims;
use super::grammar::unprompted;
use super::key::AnswerKey;
use super::matching::{Comparison, is_same_value};
use super::piece::{Kind, Piece, lines, pieces, words};
use super::{Reading, Target, Unclear, Wording, is_too_long};
use crate::model::Failure;

/// A longer answer is a list or a table, and is matched whole.
const MOST_RESULTS: usize = 200;

impl AnswerKey {
    /// For a text that is wrong as it stands, with this `failure`.
    pub(super) fn read_gist(
        &self,
        target: Target,
        required: &[Piece],
        text: &str,
        wording: &Wording,
        failure: Failure,
    ) -> Reading {
        let Target { input, answer, rule } = target;
        // A problem that has a rule of its own keeps it.
        if self.form.is_none() || is_too_long(target, text) || text.trim().is_empty() {
            return Reading::Wrong(failure);
        }
        let whole = unprompted(answer);
        let Some(gist) = Gist::of(self, input, &whole, required) else {
            return Reading::Wrong(failure);
        };
        let output = unprompted(text);
        let claims = Claims::new(self, wording, target, required, &output);
        let narrowed = claims.narrowing();
        let compare = |claims| Comparison { rule, answer, required, output: text, claims };
        let mut all = narrowed.iter().map(|step| compare(step));
        if let Some((kept, all)) = all.find_map(|all| Some((gist.kept_by(&all)?, all))) {
            return match self.read_text(target, &kept, text, wording) {
                Reading::Wrong(_) => Reading::Wrong(failure),
                Reading::Right if !gist.loses_nothing(&kept, &all) => {
                    Reading::Unclear(Unclear::Notation, failure)
                }
                reading => reading,
            };
        }
        if gist.has_padding() {
            let essentials: Vec<_> = gist.essentials().cloned().collect();
            let adds_lines = narrowed.iter().all(|it| lines(it).count() > lines(required).count());
            match self.read_text(target, &essentials, text, wording) {
                reading @ Reading::Unclear(Unclear::OtherWords { .. }, _) => return reading,
                reading @ Reading::Unclear(Unclear::AmongOtherLines, _) if adds_lines => {
                    return reading;
                }
                _ => {}
            }
        }
        // In the answer's own sentences, a result that has moved is a mistake.
        let claimed = narrowed.iter().find(|step| gist.has_values_in(step));
        let Some(claimed) =
            claimed.filter(|it| !is_worded_as(&output, &whole) || gist.stays_in(&compare(it)))
        else {
            return Reading::Wrong(failure);
        };
        match [required, claimed].map(|pieces| self.choice_in(pieces)) {
            [wanted, given] if wanted == given && gist.has_padding() => {
                Reading::Unclear(Unclear::Notation, failure)
            }
            [wanted, given] if wanted != given && self.is_nearest(&wanted, &given) => {
                let (wanted, given) = (Vec::from_iter(wanted), claims.own_words());
                Reading::Unclear(Unclear::OtherWords { wanted, given }, failure)
            }
            _ => Reading::Wrong(failure),
        }
    }
}

fn is_worded_as(output: &[Piece], answer: &[Piece]) -> bool {
    let sentence = |line: &[Piece]| {
        let count = line.iter().filter(|piece| piece.is_number()).count();
        (BTreeSet::from_iter(words(line)), count)
    };
    let known: HashSet<_> = lines(answer).map(sentence).collect();
    lines(output).all(|line| known.contains(&sentence(line)))
}

struct Gist<'g, 't> {
    key: &'g AnswerKey,
    required: &'g [Piece<'t>],
    /// Where the pieces that may be left out start.
    padding: HashSet<usize>,
}

impl<'g, 't> Gist<'g, 't> {
    /// `answer` is all of its pieces.
    fn of(
        key: &'g AnswerKey,
        input: &str,
        answer: &[Piece],
        required: &'g [Piece<'t>],
    ) -> Option<Self> {
        let padding =
            (required.len() <= MOST_RESULTS).then(|| key.padding.within(input, answer))?;
        let gist = Self { key, required, padding };
        let has_result = gist.essentials().any(|piece| !piece.is_mark());
        has_result.then_some(gist)
    }

    fn is_padding(&self, piece: &Piece) -> bool {
        self.padding.contains(&piece.at)
    }

    fn essentials(&self) -> impl Iterator<Item = &'g Piece<'t>> {
        self.required.iter().filter(|piece| !self.is_padding(piece))
    }

    /// The results that the claims are, if they leave out only padding.
    fn kept_by(&self, all: &Comparison) -> Option<Vec<Piece<'t>>> {
        // For each count of claims, one way to have matched that many so far.
        let mut ways: Vec<Option<Vec<usize>>> = vec![None; all.claims.len().min(MOST_RESULTS) + 1];
        ways[0] = Some(Vec::new());
        for (result, piece) in self.required.iter().enumerate() {
            for count in (0..ways.len()).rev() {
                let before = count.checked_sub(1).filter(|&claim| all.agree(result, claim));
                let matched = before.and_then(|claim| ways[claim].clone());
                let skipped = ways[count].take().filter(|_| self.is_padding(piece));
                ways[count] = skipped.or(matched.map(|way| [way, vec![result]].concat()));
            }
        }
        let kept = ways.get(all.claims.len())?.as_ref()?;
        Some(kept.iter().map(|&at| self.required[at].clone()).collect())
    }

    /// Whether what is left out can be no part of the task. A name in a greeting or a count on a
    /// line of its own may be, and a result may only seem to be there if the padding has moved.
    fn loses_nothing(&self, kept: &[Piece], all: &Comparison) -> bool {
        let said = pieces(all.output);
        let answer = pieces(all.answer);
        let has_moved = |piece: &Piece| {
            let lead = answer.iter().rfind(|it| it.at < piece.at).filter(|it| it.is_word());
            let is_it = |pair: &[Piece]| {
                lead.is_some_and(|it| it.key == pair[0].key) && is_same_value(piece, &pair[1])
            };
            said.windows(2).any(is_it)
        };
        let sentence = answer.iter().filter(|piece| piece.is_word() && !self.is_padding(piece));
        let is_rephrased = sentence.map(|it| &*it.key).ne(words(&said).iter().map(String::as_str));
        let is_about_the_input = self.essentials().all(|piece| match piece.kind {
            Kind::Word => self.key.tells_apart(piece),
            Kind::Number => is_rephrased,
            Kind::Mark => true,
        });
        lines(self.required).all(|line| {
            let has_result = line.iter().any(|it| !self.is_padding(it) && !it.is_mark());
            let mut lost = line.iter().filter(|it| kept.iter().all(|own| own.at != it.at));
            lost.all(|piece| {
                piece.is_mark()
                    || has_result && !has_moved(piece) && (piece.is_number() || is_about_the_input)
            })
        })
    }

    /// Whether the claims have the numbers and the text in order, and beside them only padding.
    fn has_values_in(&self, claims: &[Piece]) -> bool {
        let is_value = |piece: &&Piece| !piece.is_mark() && !self.key.tells_apart(piece);
        let mut wanted = self.essentials().filter(is_value).peekable();
        let mut spare: Vec<_> = self.required.iter().filter(|it| self.is_padding(it)).collect();
        let is_explained = |claim: &Piece| {
            wanted.next_if(|result| is_same_value(result, claim)).is_some()
                || (spare.iter().position(|padding| is_same_value(padding, claim)))
                    .map(|at| spare.swap_remove(at))
                    .is_some()
        };
        claims.iter().filter(is_value).all(is_explained) && wanted.next().is_none()
    }

    /// Whether each result is in its place, so that only padding has moved, as in `2 x 3` for `3 x 2`.
    fn stays_in(&self, all: &Comparison) -> bool {
        let is_in_place = |(at, piece)| self.is_padding(piece) || all.agree(at, at);
        self.required.len() == all.claims.len() && self.required.iter().enumerate().all(is_in_place)
    }

    fn has_padding(&self) -> bool {
        self.required.iter().any(|piece| self.is_padding(piece))
    }
}
