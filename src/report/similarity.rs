//! What every report says about similar programs. It states what was seen, and never why.

use super::wording;
use crate::model::text::count;
use crate::model::{ComparedProgram, Comparison, Rarity, RarityKind, SimilarPair};

pub const CAUTION: &str = "Similarity alone does not show how two programs came to be alike. A \
    shared lesson, textbook or tutor can explain it, so read both and ask their authors. No score \
    was changed.";

/// Below this many programs, the size of the class is a main reason that little is rare.
const SMALL_CLASS: usize = 10;

/// A share as a whole percentage, rounded down so that only the whole is 100%.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0 + 1e-6).floor())
}

pub fn author(program: &ComparedProgram) -> String {
    let upload = program.upload.map_or(String::new(), |number| format!(" in upload {number}"));
    wording::with_id(&program.name, &program.id) + &upload
}

/// Such as "Ann (17) and Ben (40)".
pub fn authors(comparison: &Comparison, pair: &SimilarPair) -> String {
    let named =
        |side| comparison.side(pair, side).map_or_else(|| pair.students[side].clone(), author);
    [0, 1].map(named).join(" and ")
}

/// The whole lines of a pair's rare part, in one of its programs.
pub struct Excerpt<'c> {
    pub program: &'c ComparedProgram,
    pub path: &'c str,
    /// From 1.
    pub first: usize,
    pub last: usize,
    pub lines: Vec<&'c str>,
}

pub fn excerpt<'c>(
    comparison: &'c Comparison,
    pair: &SimilarPair,
    side: usize,
) -> Option<Excerpt<'c>> {
    let (program, span) = (comparison.side(pair, side)?, &pair.part.as_ref()?[side]);
    let file = program.files.get(span.file)?;
    let line_of = |byte| Some(file.text.get(..byte)?.matches('\n').count() + 1);
    let (first, last) = (line_of(span.bytes.start)?, line_of(span.bytes.end)?);
    let lines = file.text.lines().take(last).skip(first - 1).collect();
    Some(Excerpt { program, path: &file.path, first, last, lines })
}

/// Such as "a rare part of 24 lines", where that and not the whole is what stands out.
pub fn part(comparison: &Comparison, pair: &SimilarPair) -> Option<String> {
    let excerpt = excerpt(comparison, pair, 0).filter(|_| pair.overlap < comparison.threshold)?;
    Some(format!("a rare part of {}", count(excerpt.lines.len(), "line")))
}

/// Such as "44 programs in C, and 3 from outside the class".
pub fn scope(comparison: &Comparison) -> String {
    let class = format!("{} in {}", count(comparison.students, "program"), comparison.language);
    match comparison.outside {
        0 => class,
        outside => format!("{class}, and {outside} from outside the class"),
    }
}

/// Says which programs could not have been flagged, where there are any.
pub fn shortness(comparison: &Comparison) -> Option<String> {
    let Comparison { too_short, students, .. } = comparison;
    if comparison.is_too_short() {
        let or_small = if *students < SMALL_CLASS { ", or the class too small," } else { "" };
        return Some(format!(
            "This problem is too short{or_small} for similarity to mean anything: {too_short} of \
             {students} programs have too little of their own ever to be flagged."
        ));
    }
    (*too_short > 0).then(|| format!("Too short to be flagged: {}.", count(*too_short, "program")))
}

/// How many groups stand out, and from what.
pub fn outcome(comparison: &Comparison) -> String {
    let found = match comparison.groups.len() {
        0 => "No pair stands out".into(),
        1 => "1 group stands out".into(),
        groups => format!("{groups} groups stand out"),
    };
    format!("{found}. A typical student's closest match is {}.", percent(comparison.usual_overlap))
}

/// Where the pair stands in the class.
pub fn standing(comparison: &Comparison, pair: &SimilarPair) -> String {
    let (usual, threshold) = (percent(comparison.usual_overlap), percent(comparison.threshold));
    let outcome = if let Some(part) = part(comparison, pair) {
        format!("As wholes they do not stand out, but they share {part}.")
    } else if pair.is_flagged {
        format!("A pair stands out from {threshold}, as this one does.")
    } else if pair.overlap >= comparison.threshold {
        "This pair is not flagged, because so little code can be alike by chance.".into()
    } else {
        format!("A pair stands out from {threshold}, so this one is not flagged.")
    };
    format!(
        "{} of the smaller program's structure is in the other too. For a typical student here, \
         the closest match is {usual}. {outcome}",
        percent(pair.overlap)
    )
}

pub fn rarity_title(kind: RarityKind) -> &'static str {
    match kind {
        RarityKind::Comment => "Comment",
        RarityKind::String => "String",
        RarityKind::Word => "Word",
        RarityKind::Name => "Name",
        RarityKind::Number => "Number",
        RarityKind::WrongOutput => "Wrong output",
    }
}

/// Such as "only these two of 200".
pub fn holders(comparison: &Comparison, rarity: &Rarity) -> String {
    let all = comparison.students + comparison.outside;
    match rarity.programs {
        2 => format!("only these two of {all}"),
        programs => format!("{programs} of {all}"),
    }
}
