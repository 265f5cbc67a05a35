//! What an output claims: its pieces that could be part of an answer, or change one's meaning.

use std::collections::{HashMap, HashSet};

use super::key::AnswerKey;
use super::piece::{Kind, Piece, input_words, lines, neighbours, pieces, words};
use super::{Target, Wording, grammar};

/// An input with more pieces than this is not looked for in the output.
const LONGEST_ECHO: usize = 200;

/// One output, line by line.
pub struct Claims<'c, 't> {
    key: &'c AnswerKey,
    wording: &'c Wording,
    input: &'c str,
    answer_marks: HashSet<&'c str>,
    /// The words of this case, which count even where the program's own text has them too.
    data: HashSet<String>,
    lines: HashMap<usize, &'c [Piece<'t>]>,
    /// The lines that offer alternatives.
    offering: HashSet<usize>,
    /// The lines' pieces, less the frame.
    inside: &'c [Piece<'t>],
}

impl<'c, 't> Claims<'c, 't> {
    pub fn new(
        key: &'c AnswerKey,
        wording: &'c Wording,
        target: Target<'c>,
        required: &[Piece],
        output: &'c [Piece<'t>],
    ) -> Self {
        let mut data: HashSet<_> = words(required).into_iter().collect();
        if key.is_text {
            data.extend(input_words(target.input));
        }
        let lines = lines(output).map(|line| (line[0].line, line)).collect();
        Self {
            key,
            wording,
            input: target.input,
            answer_marks: target.answer.matches(|c: char| !c.is_alphanumeric()).collect(),
            data,
            lines,
            offering: output
                .iter()
                .filter(|it| grammar::offers_alternative(it))
                .map(|it| it.line)
                .collect(),
            inside: &output[key.frame.inside(output)],
        }
    }

    /// The claims as they stand, then without more and more that cannot be the answer. No step
    /// looks at what the answer is.
    pub fn narrowing(&self) -> Vec<Vec<Piece<'t>>> {
        let whole = self.pick(|line, at| self.counts(line, at));
        let unquoted = self.pick(|line, at| self.counts(line, at) && !self.is_quoted(line, at));
        let worked = self.without_repeats(self.without_working(&unquoted));
        // A sentence of the program's own may end in a mark that answers also have.
        let is_stop = |last: &Piece| self.key.is_kept_punctuation(last) && self.wording.has(last);
        let unstopped =
            worked[..worked.len() - usize::from(worked.last().is_some_and(is_stop))].to_vec();
        let mut steps = vec![whole, unquoted, worked, unstopped];
        steps.dedup_by_key(|claims| claims.len());
        steps
    }

    fn pick(&self, counts: impl Fn(&[Piece], usize) -> bool) -> Vec<Piece<'t>> {
        let mut claims = Vec::new();
        for line in lines(self.inside) {
            let counted: Vec<_> = (0..line.len()).map(|at| counts(line, at)).collect();
            let is_relevant = counted.contains(&true);
            let reverses = |at| {
                !self.key.is_wording(&line[at])
                    && (grammar::is_negation(line, at) || grammar::is_loose_sign(line, at))
            };
            let kept = (0..line.len()).filter(|&at| counted[at] || is_relevant && reverses(at));
            claims.extend(kept.map(|at| self.claim(line, at)));
        }
        claims
    }

    /// Where answers deny with `not`, its other spellings are that word.
    fn claim(&self, line: &[Piece<'t>], at: usize) -> Piece<'t> {
        let (key, piece) = (self.key, &line[at]);
        let not = Piece { key: "not".into(), ..*piece };
        let is_respelt = grammar::is_not(line, at)
            && key.chooses_words()
            && key.tells_apart(&not)
            && !key.tells_apart(piece)
            && !self.data.contains(&*piece.key);
        if is_respelt { not } else { piece.clone() }
    }

    fn counts(&self, line: &[Piece], at: usize) -> bool {
        let (key, piece) = (self.key, &line[at]);
        let is_worked_out = || !self.wording.has(piece) && !key.is_wording(piece);
        let is_truth_value = || matches!(&line[..at], [.., word, mark] if key.tells_apart(word) && mark.ends_prompt());
        match piece.kind {
            // Where every answer is a phrase, a number matters only as a truth value: `prime: 0`.
            Kind::Number if !key.has_numbers && key.has_words && !key.is_text && !key.has_marks => {
                is_truth_value()
            }
            Kind::Word
                if piece.key == "true" && is_truth_value() && !self.data.contains("true") =>
            {
                key.tells_apart(piece)
            }
            Kind::Number => true,
            Kind::Word if !key.is_text && grammar::is_article(line, at) => false,
            Kind::Word => {
                key.tells_apart(piece)
                    || self.data.contains(&*piece.key)
                    || key.has_words && is_worked_out()
            }
            Kind::Mark => {
                let is_foreign =
                    (key.has_marks || key.is_text) && !self.answer_marks.contains(piece.text);
                key.tells_apart(piece) || is_foreign && is_worked_out()
            }
        }
    }

    /// Whether `line[at]` is in the middle of one of the program's own sentences, as the 3 in
    /// "of the 3 numbers".
    fn is_quoted(&self, line: &[Piece], at: usize) -> bool {
        let (piece, [before, after]) = (&line[at], neighbours(line, at));
        let follows =
            before.is_some_and(|word| word.is_word() && self.wording.has_pair(word, piece));
        let leads = after.is_some_and(|word| word.is_word() && self.wording.has_pair(piece, word));
        match piece.kind {
            Kind::Number => {
                (follows && leads || self.is_in_a_message(line, at))
                    && !self.offering.contains(&piece.line)
            }
            Kind::Word => (follows || leads) && !self.key.tells_apart(piece),
            Kind::Mark => follows && before.is_some_and(|word| word.touches(piece)),
        }
    }

    /// Whether `line[at]` is one of the numbers in a fixed text such as "Out of range (0-120)".
    fn is_in_a_message(&self, line: &[Piece], at: usize) -> bool {
        let holds = |phrase: &&[Piece]| phrase.iter().any(|piece| piece.at == line[at].at);
        let phrase = line.split_inclusive(Piece::ends_prompt).find(holds).unwrap_or_default();
        let is_range = |run: &[Piece]| {
            run[0].is_number() && run[1].is_any(&["-", "to", "and"]) && run[2].is_number()
        };
        phrase.windows(3).any(is_range)
            && phrase.iter().any(|piece| piece.is_word() && !self.key.is_wording(piece))
            && phrase.windows(2).all(|pair| self.wording.has_pair(&pair[0], &pair[1]))
    }

    /// Where answers label each line, as with `Case`, lines of mere numbers ahead of a labelled
    /// one are working.
    fn without_working(&self, claims: &[Piece<'t>]) -> Vec<Piece<'t>> {
        let label = &self.key.line_label;
        let last_labelled =
            self.lines.keys().copied().filter(|&line| self.is_labelled(line)).max().unwrap_or(0);
        let telling = label.iter().max_by_key(|word| word.len());
        let is_working = |claimed: &&[Piece]| {
            let line = self.lines[&claimed[0].line];
            claimed[0].line < last_labelled
                && !telling.is_some_and(|word| has(line, word))
                && !line.iter().any(|piece| {
                    self.key.is_telling_word(piece) || grammar::offers_alternative(piece)
                })
        };
        lines(claims).filter(|line| !is_working(line)).flatten().cloned().collect()
    }

    /// Whether the line has the label that every line of an answer has.
    pub fn is_labelled(&self, line: usize) -> bool {
        let label = &self.key.line_label;
        !label.is_empty() && label.iter().all(|word| has(self.lines[&line], word))
    }

    /// Where answers are one line, saying the same line again adds nothing.
    fn without_repeats(&self, claims: Vec<Piece<'t>>) -> Vec<Piece<'t>> {
        let said =
            |line: &[Piece]| line.iter().map(|piece| piece.key.to_string()).collect::<Vec<_>>();
        let first = lines(&claims).next().unwrap_or_default();
        let repeats = self.key.is_one_line
            && !self.key.is_list
            && lines(&claims).all(|line| said(line) == said(first));
        if repeats { first.to_vec() } else { claims }
    }

    /// The claims without the numbers that only count them, as in "Term 1: 0, term 2: 5".
    pub fn without_numbering(&self, claims: &[Piece<'t>]) -> Option<Vec<Piece<'t>>> {
        let is_label = |pair: &&[Piece]| {
            let line = self.lines[&pair[0].line];
            let [before, after] = neighbours(line, line.partition_point(|it| it.at < pair[0].at));
            pair[0].is_number()
                && pair[0].line == pair[1].line
                && before.is_none_or(|it| it.is_word() || it.is_any(&["#", "(", "["]))
                && after.is_some_and(|it| it.is_any(&[":", "=", ".", ")", "]"]))
        };
        let labels: Vec<_> = claims.windows(2).filter(is_label).map(|pair| &pair[0]).collect();
        let first = usize::from(labels.first()?.text != "0");
        let is_kept = |piece: &&Piece| labels.binary_search_by_key(&piece.at, |it| it.at).is_err();
        (labels.iter().zip(first..).all(|(label, count)| label.text == count.to_string()))
            .then(|| claims.iter().filter(is_kept).cloned().collect())
    }

    /// The claims without the marks that a language puts round a list of words, as in `['a', 'b']`.
    pub fn without_brackets(&self, claims: &[Piece<'t>]) -> Option<Vec<Piece<'t>>> {
        let ends = [claims.first()?.text, claims.last()?.text];
        let is_syntax = |piece: &Piece| {
            piece.is_any(&["[", "]", "{", "}", "(", ")", ",", ":", "'", "\""])
                && !self.key.tells_apart(piece)
        };
        let is_literal = matches!(ends, ["[", "]"] | ["{", "}"] | ["(", ")"])
            && !self.input.contains(['[', '{', '(']);
        is_literal.then(|| claims.iter().filter(|it| !is_syntax(it)).cloned().collect())
    }

    /// The claims without a copy of the whole input at their start or end, as in "7 is prime".
    pub fn without_echo<'p>(&self, claims: &'p [Piece<'t>]) -> Option<&'p [Piece<'t>]> {
        let input = self.input_as_claims();
        // A list is often echoed without the count that leads it.
        let is_counted =
            input.first().is_some_and(|first| first.text.parse() == Ok(input.len() - 1));
        let echoes = [Some(&input[..]), input.get(1..).filter(|rest| is_counted && rest.len() > 1)];
        echoes
            .into_iter()
            .flatten()
            .filter(|echo| (1..LONGEST_ECHO.min(claims.len())).contains(&echo.len()))
            .find_map(|echo| {
                let is_echo = |part: &[Piece]| {
                    part.iter().zip(echo).all(|(a, b)| super::matching::is_same_value(b, a))
                };
                let is_split = |at: usize| self.are_apart(&claims[at - 1], &claims[at], echo.len());
                let (start, end) = (echo.len(), claims.len() - echo.len());
                (is_echo(&claims[..start]) && is_split(start))
                    .then(|| &claims[start..])
                    .or_else(|| (is_echo(&claims[end..]) && is_split(end)).then(|| &claims[..end]))
            })
    }

    /// Whether the claims are the input and nothing more.
    pub fn is_echo(&self, claims: &[Piece]) -> bool {
        self.input_as_claims()
            .iter()
            .map(|piece| &piece.key)
            .eq(claims.iter().map(|piece| &piece.key))
    }

    fn input_as_claims(&self) -> Vec<Piece<'c>> {
        let mut input =
            if self.input.len() < 20 * LONGEST_ECHO { pieces(self.input) } else { Vec::new() };
        input.retain(|piece| {
            piece.is_number()
                || piece.is_word() && self.key.has_words
                || self.key.is_kept_punctuation(piece)
        });
        input
    }

    /// Whether two neighbouring claims are set apart as an echo and an answer are, and not listed
    /// as two candidates.
    fn are_apart(&self, first: &Piece, second: &Piece, echo_length: usize) -> bool {
        if self.offering.contains(&first.line) || self.offering.contains(&second.line) {
            return false;
        }
        if first.line != second.line {
            return echo_length > 2 || self.shape(first.line) != self.shape(second.line);
        }
        let mut between = self.lines[&first.line]
            .iter()
            .filter(|piece| piece.at > first.at && piece.at < second.at);
        first.kind != second.kind
            || between.any(|piece| piece.is_word() && piece.key != "and" || piece.ends_prompt())
    }

    /// A line's wording, which is alike for the lines that one statement prints.
    fn shape(&self, line: usize) -> Vec<&str> {
        let inside = self.inside.first().map_or(0, |piece| piece.at);
        let pieces = self.lines[&line].iter().filter(|piece| piece.at >= inside);
        let wording = pieces.filter(|piece| {
            !piece.is_number() && !self.key.tells_apart(piece) && !self.data.contains(&*piece.key)
        });
        let mut shape: Vec<_> = wording.map(|piece| &*piece.key).collect();
        shape.dedup();
        shape
    }

    /// Whether the claims are parts of one sentence, as in "the gap between 2 and 9 is 7".
    pub fn are_in_one_sentence(&self, claims: &[Piece]) -> bool {
        let Some((first, last)) =
            claims.first().zip(claims.last()).filter(|(first, last)| first.line == last.line)
        else {
            return false;
        };
        let mut between = self.lines[&first.line]
            .iter()
            .filter(|piece| (first.end()..last.at).contains(&piece.at));
        between
            .any(|piece| piece.is_word() && self.wording.has(piece) && !self.key.tells_apart(piece))
    }

    /// Whether no word stands beside the claims, and they do not start with the input.
    pub fn is_bare_list(&self, claims: &[Piece]) -> bool {
        let input = self.input_as_claims();
        let is_bare =
            |line: &[Piece]| !self.shape(line[0].line).concat().contains(char::is_alphabetic);
        lines(claims).all(is_bare)
            && self.shapes(claims) == 1
            && !claims.get(..input.len()).is_some_and(|start| self.is_echo(start))
    }

    /// How many differently worded lines the claims stand on.
    pub fn shapes(&self, claims: &[Piece]) -> usize {
        lines(claims).map(|line| self.shape(line[0].line)).collect::<HashSet<_>>().len()
    }

    /// Whether it is worded as the answers that one word chooses among, as "an F grade" is.
    pub fn offers_other_choice(&self) -> bool {
        let around = &self.key.around_choice;
        around.iter().any(|word| word.len() > 3 && has(self.inside, word))
    }

    /// Whether it says something in words of its own, and works none out.
    pub fn has_own_words(&self, claims: &[Piece]) -> bool {
        let is_own =
            |piece: &Piece| self.wording.has_word(&piece.key) || piece.is_any(grammar::CONSTANTS);
        claims.iter().all(|piece| !piece.is_word() || is_own(piece) || self.key.tells_apart(piece))
            && self.inside.iter().any(|piece| piece.is_word() && !self.key.is_wording(piece))
    }

    /// Whether each line is worded as one of the answers' lines, so that none stands for another.
    pub fn are_set_phrases(&self) -> bool {
        lines(self.inside).all(|line| {
            let mut said = line.to_vec();
            said.retain(|piece| piece.is_word() && !self.key.is_wording(piece));
            said.is_empty() || self.key.is_phrase(&said)
        })
    }

    /// Every word that is neither the frame's nor the input's.
    pub fn own_words(&self) -> Vec<String> {
        let given = input_words(self.input);
        self.all_words().into_iter().filter(|word| !given.contains(word)).collect()
    }

    /// Every word that is not the frame's.
    pub fn all_words(&self) -> Vec<String> {
        words(self.inside)
    }
}

fn has(line: &[Piece], word: &str) -> bool {
    line.iter().any(|piece| piece.key == word)
}
