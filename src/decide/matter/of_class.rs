//! Finds the matters that belong to no one answer: of a rubric, of adjustments, and of stray entries.

use std::collections::{BTreeMap, HashSet};

use super::topic::{Matter, Topic};
use crate::decide::question::same_words;
use crate::decide::{Adjustment, Amount, Decision, Decisions, Entry};
use crate::model::{ProblemSummary, Results};

impl<'a> Matter<'a> {
    pub fn of_class(results: &'a Results, decisions: &'a Decisions) -> Vec<Self> {
        let matter =
            |topic, entries| Self { entries, ..Self::new(topic, &results.exam, decisions) };
        let mut matters = Vec::new();
        for problem in &results.exam.problems {
            let rubric = decisions.rubric(&problem.id);
            let twins = rubric.items.iter().filter(|known| {
                known.twins.iter().any(|(_, twin)| twin.points != known.item().points)
            });
            let twins = twins.map(|known| known.twins.iter().map(|&(entry, _)| entry).collect());
            let conflicts = rubric.standing.0.values().filter_map(|sides| sides.conflict());
            matters.extend(conflicts.chain(twins).map(|sides| matter(Topic::Conflict, sides)));

            let entries = rubric.standing.entries().into_iter().map(|(entry, _)| entry);
            let entries: Vec<_> = entries.filter(|entry| is_reweighed(entry, problem)).collect();
            if !entries.is_empty() {
                matters.push(matter(Topic::Reweighed(problem.id.clone()), entries));
            }
        }

        let mut disputes = BTreeMap::new();
        for student in &results.students {
            let deadlines = decisions.standing_of_student(&student.id);
            for sides in deadlines.0.values().filter_map(|sides| sides.conflict()) {
                matters.push(Self { adjusted: vec![student], ..matter(Topic::Conflict, sides) });
            }
            for rivals in decisions.rival_adjustments(student) {
                let first = rivals[0].1;
                let differs = |rival: &Adjustment| {
                    rival.amount != first.amount || !same_words(&rival.reason, &first.reason)
                };
                if rivals.iter().any(|(_, rival)| differs(rival)) {
                    let sides: Vec<_> = rivals.iter().map(|&(entry, _)| entry).collect();
                    let ids: Vec<_> = sides.iter().map(|&side| &side.id).collect();
                    disputes
                        .entry(ids)
                        .or_insert(matter(Topic::Conflict, sides))
                        .adjusted
                        .push(student);
                }
            }
        }
        matters.extend(disputes.into_values());
        let strays = strays(results, decisions).into_iter();
        matters.extend(strays.map(|(name, entries)| matter(Topic::Stray(name), entries)));
        matters
    }
}

fn is_reweighed(entry: &Entry, problem: &ProblemSummary) -> bool {
    let differs = |then: Option<f64>| then.is_some_and(|then| then != problem.points);
    match &entry.decision {
        Decision::ByHand(by_hand) => {
            by_hand.points.0 > problem.points || by_hand.points.0 > 0.0 && differs(by_hand.out_of)
        }
        Decision::Item(item) => {
            !item.removed && matches!(item.points, Amount::Points(_)) && differs(item.out_of)
        }
        _ => false,
    }
}

/// The entries in force that name what is not there, by that name.
fn strays<'a>(results: &Results, decisions: &'a Decisions) -> BTreeMap<String, Vec<&'a Entry>> {
    let class: HashSet<_> = results.students.iter().map(|student| &student.id).collect();
    let rubrics: BTreeMap<_, _> = results
        .exam
        .problems
        .iter()
        .map(|problem| (&problem.id, decisions.rubric(&problem.id)))
        .collect();
    let unknown = |entry: &'a Entry| {
        let problem = match &entry.decision {
            Decision::Adjustment(adjustment) => adjustment.problem.as_ref(),
            Decision::Extension(_) => None,
            _ => entry.about.as_ref().map(|(subject, _)| &subject.problem),
        };
        let student = entry.students().iter().find(|id| !class.contains(id));
        let other = || match &entry.decision {
            Decision::Mark(mark)
                if !mark.removed && rubrics[&mark.problem].item(&mark.item).is_none() =>
            {
                Some(&mark.item)
            }
            // The judge's own undo outlives an entry that somebody deleted.
            Decision::Undo(undo)
                if entry.marker().is_none() && decisions.targets(entry).next().is_none() =>
            {
                Some(&undo.of)
            }
            _ => None,
        };
        problem.filter(|id| !rubrics.contains_key(id)).or(student).or_else(other)
    };
    let mut strays = BTreeMap::<_, Vec<_>>::new();
    for entry in decisions.all().iter().filter(|entry| decisions.is_in_force(entry)) {
        unknown(entry)
            .into_iter()
            .for_each(|name| strays.entry(name.clone()).or_default().push(entry));
    }
    strays.values_mut().for_each(|entries| entries.sort_by_key(|entry| entry.order()));
    strays
}
