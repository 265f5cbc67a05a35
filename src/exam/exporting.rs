//! What stands between the results and an export, and the command that settles it.

use super::deciding::Decided;
use super::folder::Exam;
use super::stale;
use crate::decide::{Matter, Topic};
use crate::model::text::some_of;

impl Exam {
    /// Why a grade of this problem, or of any, may be wrong. Each sentence ends with what to run.
    pub fn objections(&self, decided: &Decided, problem: Option<&str>) -> Vec<String> {
        let (exam, folder) = (&decided.results.exam, &self.config.folder);
        for path in exam.hand_ins.iter().filter(|path| !folder.join(path).exists()) {
            self.observer
                .warn(&format!("{path} is gone, so changes to the hand-ins cannot be seen"));
        }
        let unfinished = self.results_folder().unfinished();
        let mut causes = stale::changes(exam, &self.config);
        causes.extend(
            unfinished.as_ref().map(|_| "a grading was stopped, or is still running".into()),
        );
        let hand_ins = unfinished.unwrap_or_else(|| exam.hand_ins.clone());
        let paths = hand_ins.iter().map(|path| folder.join(path).display().to_string());
        let grade = self.command("grade", paths.filter(|_| hand_ins != ["submissions"]));
        let outdated = causes.iter().map(|cause| format!("{cause}: grade again with `{grade}`"));
        outdated
            .chain(in_question(&decided.matters(), problem, &self.command("review", [])))
            .collect()
    }

    fn command(&self, name: &str, arguments: impl IntoIterator<Item = String>) -> String {
        let elsewhere = self.file.iter().filter(|file| file.as_os_str() != "judge.toml");
        let config = elsewhere.flat_map(|file| ["--config".into(), file.display().to_string()]);
        let words: Vec<_> = arguments.into_iter().chain(config).collect();
        let words = ["judge", name].into_iter().chain(words.iter().map(String::as_str));
        shlex::try_join(words).unwrap_or_default()
    }
}

/// The open matters that put a grade of this problem, or of any, in question.
pub fn in_question(matters: &[Matter], problem: Option<&str>, review: &str) -> Vec<String> {
    let open = matters.iter().filter(|matter| {
        matter.puts_grade_in_question() && problem.is_none_or(|problem| matter.bears_on(problem))
    });
    let mut topics = std::collections::BTreeMap::<&Topic, Vec<String>>::new();
    open.for_each(|matter| topics.entry(&matter.topic).or_default().extend(matter.student_ids()));
    let sentence = |(topic, mut students): (&Topic, Vec<String>)| {
        students.dedup();
        let students = some_of(&students).map(|ids| format!(" ({ids})")).unwrap_or_default();
        format!("{}: {}{students}. Settle it with `{review}`", topic.kind(), topic.title())
    };
    topics.into_iter().map(sentence).collect()
}
