//! What each group of cases earns.

use crate::model::{Aggregation, CaseResult, Group, Rejections, SAMPLE_GROUP, Verdict};

/// A group's parts of the whole problem, from 0 to 1.
pub struct Share<'g> {
    pub group: &'g Group,
    pub earned: f64,
    pub possible: f64,
    /// Its cases earned something, but the package's rules on failures take that away.
    pub is_withheld: bool,
}

/// One program's results in one group.
struct Tried<'g, 'c> {
    group: &'g Group,
    cases: &'c [CaseResult],
    credit: Credit<'c>,
}

/// The share of its own points that a case earns.
pub type Credit<'c> = &'c dyn Fn(&CaseResult) -> f64;

/// What a case earns by its verdict alone.
pub fn verdict_credit(case: &CaseResult, format_credit: f64) -> f64 {
    match case.verdict {
        Verdict::Accepted => case.credit.unwrap_or(1.0),
        Verdict::WrongFormat => format_credit,
        // A failed unit test may award a part of its points, or take some away.
        _ => case.credit.unwrap_or(0.0),
    }
}

/// The share of a problem's points that verdicts earn, before any allowance's credit or decision.
pub fn earned_share(groups: &[Group], cases: &[CaseResult], format_credit: f64) -> f64 {
    let shares = shares(groups, cases, &|case| verdict_credit(case, format_credit));
    shares.iter().fold(0.0, |sum, share| sum + share.earned)
}

pub fn shares<'g>(groups: &'g [Group], cases: &[CaseResult], credit: Credit) -> Vec<Share<'g>> {
    let total: f64 = groups.iter().map(|group| group.weight).sum();
    let tried: Vec<_> = cases
        .chunk_by(|a, b| a.group == b.group)
        .filter_map(|cases| {
            let group = groups.iter().find(|group| *group.name == *cases[0].group)?;
            Some(Tried { group, cases, credit })
        })
        .collect();
    let share = |run: &Tried<'g, '_>| {
        let lacks_required = tried.iter().any(|other| {
            run.group.requires.contains(&other.group.name)
                && other.cases.iter().any(|case| !case.passed)
        });
        let counts = !lacks_required
            && run.group.rejections.is_none_or(|rules| survives(run.group, rules, &tried));
        let possible = if total > 0.0 { run.group.weight / total } else { 0.0 };
        let earned = run.part() * possible;
        Share {
            group: run.group,
            earned: if counts { earned } else { 0.0 },
            possible,
            is_withheld: !counts && earned > 0.0,
        }
    };
    tried.iter().map(share).collect()
}

/// Whether a legacy package gets as far as `group`, and accepts the program as a whole.
fn survives(group: &Group, rules: Rejections, tried: &[Tried]) -> bool {
    let (samples, hidden): (Vec<_>, Vec<_>) = tried
        .iter()
        .filter(|run| run.group.rejections.is_some())
        .partition(|run| run.group.name == SAMPLE_GROUP);
    let sample = samples.first().map(|run| run.is_accepted());
    if rules.root.stops && sample == Some(false) {
        return false;
    }
    let reached = rules.secret.reached(&hidden, |run| run.is_accepted());
    let secret = rules.secret.accepts(reached.iter().map(|run| run.is_accepted()));
    let sample = sample.filter(|_| !rules.ignores_sample);
    reached.iter().any(|run| run.group.name == group.name)
        && rules.root.accepts(sample.into_iter().chain([secret]))
}

impl Tried<'_, '_> {
    /// The share of the group's own points that its cases earn.
    fn part(&self) -> f64 {
        let reached = self.reached();
        let credits = reached.iter().map(|case| (self.credit)(case));
        match self.group.aggregation {
            Aggregation::Mean => {
                // Where the exam weighs a group whose tests have no weight, they count alike.
                let is_weighted = reached.iter().any(|case| case.weight != Some(0.0));
                let weight = |case: &CaseResult| case.weight.filter(|_| is_weighted).unwrap_or(1.0);
                let earned = credits.zip(reached).map(|(credit, case)| credit * weight(case));
                earned.sum::<f64>() / reached.iter().map(weight).sum::<f64>()
            }
            Aggregation::UntilFailure => {
                let passed = self.cases.iter().take_while(|case| self.accepts(case));
                passed.map(|case| (self.credit)(case)).sum::<f64>() / self.cases.len() as f64
            }
            Aggregation::Min => credits.fold(1.0, f64::min),
            Aggregation::Max => credits.fold(0.0, f64::max),
        }
    }

    fn is_accepted(&self) -> bool {
        let verdicts = self.reached().iter().map(|case| self.accepts(case));
        self.group.rejections.is_none_or(|rules| rules.group.accepts(verdicts))
    }

    fn reached(&self) -> &[CaseResult] {
        let rules = self.group.rejections;
        rules.map_or(self.cases, |rules| rules.group.reached(self.cases, |case| self.accepts(case)))
    }

    fn accepts(&self, case: &CaseResult) -> bool {
        case.passed || (self.credit)(case) > 0.0
    }
}
