//! What a problem's answers, taken together, say about which parts of an output matter.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::form::{Form, Results};
use super::frame::Frame;
use super::padding::Padding;
use super::piece::{Piece, input_words, lines, pieces, words};
use super::prompts::Prompts;
use super::sense::SharedLines;
use super::transcript::Transcript;
use super::{Target, grammar, labels};

/// Marks that are no part of an answer while they touch a word or a number.
const PUNCTUATION: &[&str] = &[".", ",", ";", ":", "!", "?", "\"", "'", "#"];

/// Answers with more different words than this are text, not a choice among phrases.
const MOST_PHRASE_WORDS: usize = 24;

/// With more different answers that hold no value, those are no exceptions.
const MOST_MESSAGES: usize = 3;

#[derive(Debug, Default)]
pub struct AnswerKey {
    /// Where a few answers are a message in place of the values, their words, and the key of the
    /// others. Only that shows the values' labels to be labels.
    beside_messages: Option<(HashSet<Vec<String>>, Box<Self>)>,
    pub(super) frame: Frame,
    pub(super) padding: Padding,
    /// `None` where the problem's rule has the last word on letter case and spacing.
    pub(super) form: Option<Form>,
    pub(super) prompts: Prompts,
    pub(super) shared_lines: SharedLines,
    labels: HashSet<String>,
    /// The words and marks that tell answers apart, less those that only come from the input.
    vocabulary: HashSet<String>,
    kept_punctuation: Vec<&'static str>,
    /// The words of each line of results.
    phrases: HashSet<Vec<String>>,
    /// The telling words of each answer, where one line of it chooses among a few things to say.
    choices: HashSet<BTreeSet<String>>,
    /// The labels of answers that differ in one word, such as `grade`.
    pub(super) around_choice: Vec<String>,
    /// The words that stand on every line that holds a result, such as `Case`.
    pub(super) line_label: Vec<String>,
    pub(super) has_numbers: bool,
    pub(super) has_words: bool,
    pub(super) has_marks: bool,
    /// The answers' words are worked out or copied from the input, so even an article counts.
    pub(super) is_text: bool,
    /// Every line of an answer is also in another, so the lines are chosen and not worked out.
    pub(super) has_only_set_phrases: bool,
    pub(super) is_one_line: bool,
    /// The answers differ in how many results they hold.
    pub(super) is_list: bool,
}

impl AnswerKey {
    pub fn of<'t>(targets: impl IntoIterator<Item = Target<'t>>, learns_form: bool) -> Self {
        let targets: Vec<_> = targets.into_iter().collect();
        let mut key = Self::of_all(&targets, learns_form);
        if !learns_form {
            return key;
        }
        let (with_values, others): (Vec<_>, Vec<_>) =
            targets.iter().partition(|target| key.has_values(target));
        let said = |target: &Target| words(&key.required(&grammar::unprompted(target.answer)));
        let messages: HashSet<_> = others.iter().map(said).collect();
        if (1..=MOST_MESSAGES).contains(&messages.len())
            && with_values.windows(2).any(|pair| pair[0].answer != pair[1].answer)
        {
            key.beside_messages = Some((messages, Self::of_all(&with_values, learns_form).into()));
        }
        key
    }

    fn has_values(&self, target: &Target) -> bool {
        let results = self.required(&grammar::unprompted(target.answer));
        results.iter().any(|piece| !piece.is_mark() && !self.tells_apart(piece))
    }

    /// The key of the answers with values, if this is one and the output has none of the messages.
    pub(super) fn for_values(&self, target: Target, output: &Transcript) -> Option<&Self> {
        let (messages, key) = self.beside_messages.as_ref().filter(|_| self.has_values(&target))?;
        let said = input_words(output.after_waits());
        let is_said =
            |words: &Vec<_>| !words.is_empty() && words.iter().all(|it| said.contains(it));
        (!messages.iter().any(is_said)).then_some(key)
    }

    fn of_all(targets: &[Target], learns_form: bool) -> Self {
        let (inputs, answers): (Vec<_>, Vec<_>) =
            targets.iter().map(|target| (target.input, grammar::unprompted(target.answer))).unzip();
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
        if learns_form && key.has_words {
            key.kept_punctuation = kept_punctuation(&inputs, &cores).collect();
            key.vocabulary.extend(key.kept_punctuation.iter().map(|&mark| mark.into()));
        }
        let required: Vec<_> = answers.iter().map(|answer| key.required(answer)).collect();
        key.learn_lines(&answers, &required);
        key.shared_lines = SharedLines::of(
            answers.iter().zip(&required).map(|(all, results)| (&all[..], &results[..])),
        );
        if learns_form {
            key.learn_choices(&required);
            let cases = inputs.iter().copied().zip(answers.iter().map(Vec::as_slice));
            key.padding = Padding::of(&cases.collect::<Vec<_>>());
            let results = targets
                .iter()
                .zip(&required)
                .map(|(it, pieces)| Results { text: it.answer, pieces });
            let mut phrase_words = key.vocabulary.clone();
            phrase_words.retain(|word| word.len() > 1 && key.vocabulary.len() <= MOST_PHRASE_WORDS);
            key.form = Some(Form::of(&inputs, &results.collect::<Vec<_>>(), phrase_words, copied));
        }
        key
    }

    /// The solution's prompts are no part of any output that has them too.
    pub fn with_prompts(mut self, prompts: Prompts) -> Self {
        if let Some((_, key)) = &mut self.beside_messages {
            key.prompts = prompts.clone();
        }
        Self { prompts, ..self }
    }

    /// What counts beyond the words, and why.
    pub fn describe(&self) -> String {
        self.form.as_ref().map(Form::describe).unwrap_or_default()
    }

    pub fn has_shared_lines(&self, output: &str) -> bool {
        self.shared_lines.are_all_in(output)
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

    fn learn_lines(&mut self, answers: &[Vec<Piece>], required: &[Vec<Piece>]) {
        let mut label: Option<BTreeSet<String>> = None;
        let mut lengths = HashSet::new();
        self.is_one_line = true;
        for (answer, required) in answers.iter().zip(required) {
            self.is_one_line &= lines(required).count() <= 1;
            lengths
                .insert(required.iter().filter(|piece| self.is_text || !piece.is_word()).count());
            self.phrases.extend(lines(required).map(words));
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
        let mut uses: HashMap<_, usize> = HashMap::new();
        required
            .iter()
            .flat_map(|results| lines(results))
            .for_each(|line| *uses.entry(words(line)).or_default() += 1);
        self.has_only_set_phrases = !self.has_numbers && uses.values().all(|&count| count > 1);
        self.is_list = lengths.len() > 1;
        self.line_label = label.into_iter().flatten().collect();
    }

    fn learn_choices(&mut self, required: &[Vec<Piece>]) {
        let is_one_choice = |results: &Vec<Piece>| {
            lines(results).filter(|line| !self.choice_in(line).is_empty()).count() <= 1
        };
        if self.vocabulary.len() <= MOST_PHRASE_WORDS && required.iter().all(is_one_choice) {
            self.choices = required.iter().map(|results| self.choice_in(results)).collect();
        }
    }

    /// Whether the words that tell answers apart are a choice, though the input may stand beside them.
    pub(super) fn chooses_words(&self) -> bool {
        !self.is_text || self.choices.len() > 1
    }

    /// Whether answers choose one phrase, and no two phrases differ only in their order.
    pub(super) fn has_free_word_order(&self) -> bool {
        let sets = || self.phrases.iter().map(BTreeSet::from_iter).collect::<HashSet<_>>();
        !self.is_text
            && !self.is_list
            && self.choices.len() > 1
            && sets().len() == self.phrases.len()
    }

    pub(super) fn choice_in(&self, pieces: &[Piece]) -> BTreeSet<String> {
        let telling = pieces.iter().filter(|piece| self.is_telling_word(piece));
        telling.map(|piece| piece.key.to_string()).collect()
    }

    /// Whether, beside a copy of the input, the claims are just the words of another answer.
    pub(super) fn is_other_choice(&self, required: &[Piece], claims: &[Piece]) -> bool {
        let given = self.choice_in(claims);
        self.is_text
            && !given.is_empty()
            && given != self.choice_in(required)
            && self.choices.contains(&given)
            && claims
                .iter()
                .all(|it| self.tells_apart(it) || keys(required).any(|key| key == it.key))
    }

    /// Whether the `given` words differ less from the `wanted` choice than from any other, and
    /// make no second one.
    pub(super) fn is_nearest(&self, wanted: &BTreeSet<String>, given: &BTreeSet<String>) -> bool {
        let distance = |choice: &BTreeSet<String>| choice.symmetric_difference(given).count();
        let others = self.choices.iter().filter(|choice| *choice != wanted);
        let is_said_too = |other: &BTreeSet<_>| other.is_subset(given) && !other.is_subset(wanted);
        !others.clone().any(is_said_too)
            && others.map(distance).min().is_some_and(|least| distance(wanted) < least)
    }

    /// Whether the answers differ only in how often they say the same line.
    pub(super) fn repeats_one_line(&self) -> bool {
        self.has_words && self.has_only_set_phrases && !self.is_one_line && self.phrases.len() == 1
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

    pub(super) fn is_telling_word(&self, piece: &Piece) -> bool {
        piece.is_word() && self.tells_apart(piece)
    }

    pub(super) fn is_kept_punctuation(&self, piece: &Piece) -> bool {
        piece.is_any(&self.kept_punctuation)
    }

    pub(super) fn is_label(&self, piece: &Piece) -> bool {
        self.labels.contains(&*piece.key)
    }

    /// Whether the answers themselves use a word or a mark as mere wording.
    pub(super) fn is_wording(&self, piece: &Piece) -> bool {
        self.is_wording_word(&piece.key)
    }

    pub(super) fn is_wording_word(&self, word: &str) -> bool {
        self.labels.contains(word) || self.frame.has(word)
    }

    /// Whether a line says just what a line of some answer does, which no menu would.
    pub(super) fn is_result(&self, line: &str) -> bool {
        self.is_phrase(&self.required(&grammar::unprompted(line)))
    }

    /// Whether the words among these pieces are just those of a line of some answer.
    pub(super) fn is_phrase(&self, pieces: &[Piece]) -> bool {
        let words = words(pieces);
        !words.is_empty() && self.phrases.contains(&words)
    }
}

fn keys<'p>(pieces: &'p [Piece]) -> impl Iterator<Item = &'p str> {
    pieces.iter().map(|piece| &*piece.key)
}

/// The punctuation that each answer has just as often as its input does, which is so the text's own.
fn kept_punctuation(inputs: &[&str], cores: &[&[Piece]]) -> impl Iterator<Item = &'static str> {
    let count = |all: &[Piece], mark: &str| all.iter().filter(|piece| piece.text == mark).count();
    PUNCTUATION.iter().copied().filter(move |mark| {
        let counts = cores.iter().map(|core| count(core, mark));
        counts.clone().min() < counts.clone().max()
            && counts.eq(inputs.iter().map(|input| count(&pieces(input), mark)))
    })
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
