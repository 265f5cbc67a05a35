//! What a problem's answers, taken together, say about which parts of an output matter.

use std::collections::{BTreeSet, HashSet};

use super::frame::Frame;
use super::piece::{Piece, lines};
use super::{Question, grammar, labels};

/// Marks that are no part of an answer while they touch a word or a number.
const PUNCTUATION: &[&str] = &[".", ",", ";", ":", "!", "?", "\"", "'", "#"];

/// Answers with more different words than this are text, not a choice among phrases.
const MOST_PHRASE_WORDS: usize = 24;

#[derive(Debug, Default)]
pub struct AnswerKey {
    pub(super) frame: Frame,
    labels: HashSet<String>,
    /// The words and marks that tell answers apart, less those that only come from the input.
    vocabulary: HashSet<String>,
    /// The words of each answer that is a choice among phrases.
    phrases: HashSet<Vec<String>>,
    /// The labels of answers that differ in one word, such as `grade`.
    pub(super) around_choice: Vec<String>,
    /// The words that stand on every line that holds a result, such as `Case`.
    pub(super) line_label: Vec<String>,
    pub(super) has_numbers: bool,
    pub(super) has_words: bool,
    pub(super) has_marks: bool,
    /// The answers' words are worked out or copied from the input, so even an article counts.
    pub(super) is_text: bool,
    pub(super) is_one_line: bool,
    /// The answers differ in how many results they hold.
    pub(super) is_list: bool,
}

impl AnswerKey {
    pub fn of<'q>(questions: impl IntoIterator<Item = Question<'q>>) -> Self {
        let (inputs, answers): (Vec<_>, Vec<_>) = questions
            .into_iter()
            .map(|question| (question.input, grammar::unprompted(question.answer)))
            .unzip();
        let copied = copied_words(&inputs, &answers);
        let denied = answers.iter().flat_map(|answer| lines(answer)).flat_map(grammar::denied);
        let mut meaningful: HashSet<_> =
            denied.map(|word| word.key.to_string()).chain(copied.clone()).collect();

        let frame = |meaningful: &HashSet<String>| {
            Frame::of(&answers, |piece| meaningful.contains(&*piece.key))
        };
        let cores = |frame: &Frame| -> Vec<_> {
            answers.iter().map(|answer| &answer[frame.inside(answer)]).collect()
        };
        // Beside "right triangle", the answer "triangle" must still be said.
        let first = frame(&meaningful);
        let is_choice =
            copied.is_empty() && cores(&first).iter().all(|core| core.iter().all(Piece::is_word));
        if is_choice && cores(&first).iter().any(|core| core.is_empty()) {
            meaningful.extend(first.nearest_word().map(String::from));
        }
        let frame = frame(&meaningful);
        let cores = cores(&frame);

        let differ = |pair: &[&[Piece]]| keys(pair[0]).ne(keys(pair[1]));
        let mut labels =
            if cores.windows(2).any(differ) { labels::labels(&cores) } else { HashSet::new() };
        labels.retain(|label| !meaningful.contains(*label));
        let mut key = Self {
            labels: labels.into_iter().map(String::from).collect(),
            frame,
            ..Self::default()
        };
        let around_choice = labels::around_one_choice(&cores).into_iter().map(String::from);
        key.around_choice = around_choice
            .filter(|word| {
                key.labels.contains(word) && !cores.iter().all(|core| words(core).contains(word))
            })
            .collect();
        key.learn_vocabulary(&cores, &copied);
        key.learn_lines(&answers);
        key
    }

    fn learn_vocabulary(&mut self, cores: &[&[Piece]], copied: &HashSet<String>) {
        let chunks = cores.iter().flat_map(|core| core.chunk_by(Piece::touches));
        for chunk in chunks {
            self.has_numbers |= chunk.iter().any(Piece::is_number);
            let stands_alone = chunk.iter().all(Piece::is_mark);
            let counts = |piece: &&Piece| {
                !piece.is_number()
                    && !self.labels.contains(&*piece.key)
                    && (stands_alone || !piece.is_any(PUNCTUATION))
            };
            for piece in chunk.iter().filter(counts) {
                self.has_words |= piece.is_word();
                self.has_marks |= stands_alone;
                self.is_text |= copied.contains(&*piece.key);
                if !copied.contains(&*piece.key) {
                    self.vocabulary.insert(piece.key.to_string());
                }
            }
        }
        self.is_text |= self.vocabulary.len() > MOST_PHRASE_WORDS;
    }

    fn learn_lines(&mut self, answers: &[Vec<Piece>]) {
        let mut label: Option<BTreeSet<String>> = None;
        let mut lengths = HashSet::new();
        self.is_one_line = true;
        for answer in answers {
            let required = self.required(answer);
            self.is_one_line &= lines(&required).count() <= 1;
            lengths
                .insert(required.iter().filter(|piece| self.is_text || !piece.is_word()).count());
            self.phrases.insert(words(&required));
            let result_lines: HashSet<_> = required.iter().map(|piece| piece.line).collect();
            for line in
                lines(answer).filter(|line| !self.is_text && result_lines.contains(&line[0].line))
            {
                let after_prompts =
                    line.rsplit(|piece| piece.is_any(&[">", "?"])).next().unwrap_or(line);
                let mut own: HashSet<_> = words(after_prompts).into_iter().collect();
                own.retain(|word| !self.vocabulary.contains(word));
                label
                    .get_or_insert_with(|| own.iter().cloned().collect())
                    .retain(|word| own.contains(word));
            }
        }
        self.is_list = lengths.len() > 1;
        self.line_label = label.into_iter().flatten().collect();
    }

    /// The pieces of an answer that an output must have.
    pub(super) fn required<'t>(&self, answer: &[Piece<'t>]) -> Vec<Piece<'t>> {
        let mut required = Vec::new();
        for line in lines(&answer[self.frame.inside(answer)]) {
            let counts = |&(at, piece): &(usize, &Piece)| match piece.is_mark() {
                true => {
                    self.tells_apart(piece) || !piece.is_any(PUNCTUATION) && !self.is_label(piece)
                }
                false => !self.is_label(piece) && (self.is_text || !grammar::is_article(line, at)),
            };
            required.extend(line.iter().enumerate().filter(counts).map(|(_, piece)| piece.clone()));
        }
        required
    }

    pub(super) fn tells_apart(&self, piece: &Piece) -> bool {
        self.vocabulary.contains(&*piece.key)
    }

    pub(super) fn is_label(&self, piece: &Piece) -> bool {
        self.labels.contains(&*piece.key)
    }

    /// Whether the answers themselves use a word or a mark as mere wording.
    pub(super) fn is_wording(&self, piece: &Piece) -> bool {
        self.is_label(piece) || self.frame.has(piece)
    }

    /// Whether the words among these pieces are just those of some answer.
    pub(super) fn is_phrase(&self, pieces: &[Piece]) -> bool {
        let words = words(pieces);
        !words.is_empty() && self.phrases.contains(&words)
    }
}

fn keys<'p>(pieces: &'p [Piece]) -> impl Iterator<Item = &'p str> {
    pieces.iter().map(|piece| &*piece.key)
}

pub fn words(pieces: &[Piece]) -> Vec<String> {
    pieces.iter().filter(|piece| piece.is_word()).map(|piece| piece.key.to_string()).collect()
}

/// The words that answers hold only where their input does.
fn copied_words(inputs: &[&str], answers: &[Vec<Piece>]) -> HashSet<String> {
    let (mut copied, mut own) = (HashSet::new(), HashSet::new());
    for (input, answer) in
        inputs.iter().zip(answers).filter(|(_, answer)| answer.iter().any(Piece::is_word))
    {
        let given = input_words(input);
        for word in words(answer) {
            if given.contains(&word) { &mut copied } else { &mut own }.insert(word);
        }
    }
    &copied - &own
}

pub fn input_words(input: &str) -> HashSet<String> {
    let words = input.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
