//! Compares a class's programs problem by problem, and flags the groups that stand out.

mod corpus;
mod gather;

pub use corpus::Corpus;
pub use gather::Corpora;

use crate::model::text::count;
use crate::model::{Comparison, Flag, FlagKind, Results};

/// Adds the comparisons and their flags to the results. `corpora` holds none of the class yet.
pub fn compare(results: &mut Results, mut corpora: Corpora) {
    corpora.add_graded(&results.students);
    let insights = &mut results.insights;
    for corpus in corpora.all {
        let survey = corpus.survey(corpora.languages);
        let (comparisons, unchanged) = (survey.comparisons(), survey.unchanged_starters());
        // Two students who hand the starter code back have not shared anything.
        insights.flags.retain(|flag| {
            let is_identical = flag.kind == FlagKind::Identical && flag.problem == corpus.problem;
            !(is_identical && flag.students.iter().all(|id| unchanged.contains(id.as_str())))
        });
        insights.flags.extend(comparisons.iter().flat_map(flags));
        insights.similarity.comparisons.extend(comparisons);
        insights.similarity.uncompared.extend(corpus.uncompared);
    }
}

/// One for each group.
fn flags(comparison: &Comparison) -> impl Iterator<Item = Flag> {
    let is_student = |id: &&String| comparison.program(id).is_some_and(|it| !it.is_outside);
    comparison.groups.iter().map(move |group| {
        let others = match &group[1..] {
            [other] => other.clone(),
            others => count(others.len(), "other"),
        };
        Flag {
            kind: FlagKind::Similar,
            problem: comparison.problem.clone(),
            summary: format!("{} is far more like {others} than is usual in this class", group[0]),
            students: group.iter().filter(is_student).cloned().collect(),
        }
    })
}
